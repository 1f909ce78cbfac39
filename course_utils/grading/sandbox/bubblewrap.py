"""The bubblewrap command line, which exposes only Python, its libraries and this package."""

import os
import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from course_utils._utils.paths import DATA_DIRECTORY, PACKAGE_DIRECTORY
from course_utils.exceptions import GradingError
from course_utils.homework.evaluator.connection import WORKER_ENVIRONMENT
from course_utils.registry import CONTENT_DIRECTORY

# On some processors, OpenBLAS computes incorrect results without these variables.
_INHERITED_VARIABLES = ("OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE")
_INSTALLATION_HELP = (
    "Students' code is run only in a sandbox, which needs Linux (or WSL 2) and bubblewrap: "
    "`sudo apt install bubblewrap`, or `conda install -c conda-forge bubblewrap`. "
    "--no-sandbox runs it with your user's permissions: use that only in a disposable virtual "
    "machine."
)
_USER_NAMESPACE_ERRORS = ("RTM_NEWADDR", "RTM_NEWLINK", "setting up uid map")
_APPARMOR_HELP = (
    "On Ubuntu 24.04 and later, AppArmor stops bubblewrap from using a user namespace. To allow "
    "it, save this as /etc/apparmor.d/bwrap and run `sudo systemctl reload apparmor`:\n"
    "  abi <abi/4.0>,\n"
    "  profile bwrap {executable} flags=(unconfined) {{ userns, }}"
)


def create_sandbox_command(hidden_paths: Sequence[Path]) -> list[str]:
    """Create the prefix that runs a command in the sandbox, and verify that it starts.

    Parameters
    ----------
    hidden_paths : sequence of Path
        Masked even inside a mounted directory. The homework sets, which contain the solutions, are
        always masked.

    Returns
    -------
    list of str

    Raises
    ------
    GradingError
        If bubblewrap is not installed, or Python fails to start under it.
    """
    if not (executable := shutil.which("bwrap")):
        raise GradingError(f"bubblewrap was not found. {_INSTALLATION_HELP}")
    command = [executable, "--die-with-parent", "--new-session", "--clearenv", "--cap-drop", "ALL"]
    command += ["--unshare-net", "--unshare-pid", "--unshare-ipc", "--unshare-uts", "--as-pid-1"]
    if (
        os.getuid() == 0
    ):  # the fork server needs these to drop root before any worker runs a student's code
        command += ["--cap-add", "CAP_SETUID", "--cap-add", "CAP_SETGID"]
    inherited = {name: os.environ[name] for name in _INHERITED_VARIABLES if name in os.environ}
    for name, value in ({"HOME": "/tmp"} | WORKER_ENVIRONMENT | inherited).items():
        command += ["--setenv", name, value]
    command += _create_mount_options(hidden_paths)

    probe_command = [*command, sys.executable, "-S", "-c", "pass"]
    probe = subprocess.run(probe_command, capture_output=True, encoding="utf-8", errors="replace")
    if probe.returncode:
        is_restricted = any(text in probe.stderr for text in _USER_NAMESPACE_ERRORS)
        advice = (
            _APPARMOR_HELP.format(executable=executable) if is_restricted else _INSTALLATION_HELP
        )
        raise GradingError(f"The sandbox does not start: {probe.stderr.strip()}\n{advice}")
    return command


def _create_mount_options(hidden_paths: Sequence[Path]) -> list[str]:
    options = ["--dev", "/dev", "--remount-ro", "/dev"]
    options += ["--perms", "1777", "--tmpfs", "/tmp"]
    mounted_paths = _list_mounted_paths()
    solution_paths = [CONTENT_DIRECTORY / "assignments", CONTENT_DIRECTORY / "problems"]
    for path in mounted_paths:
        for parent in reversed(path.parents[:-1]):
            options += ["--dir", str(parent)]
        options += ["--ro-bind", str(path), str(path)]
    for path in [*solution_paths, *hidden_paths]:
        if not any(map(path.is_relative_to, mounted_paths)):
            continue
        if path.is_dir():
            options += ["--tmpfs", str(path), "--remount-ro", str(path)]
        else:
            options += ["--bind", os.devnull, str(path)]
    return [*options, "--remount-ro", "/", "--chdir", "/tmp"]


def _list_mounted_paths() -> list[Path]:
    paths = [Path(name) for name in ("/usr/lib", "/usr/lib64", "/lib", "/lib64")]
    paths += [Path(sys.executable), Path(sys.executable).resolve(), Path(sys.prefix, "pyvenv.cfg")]
    for prefix in {sys.prefix, sys.base_prefix}:
        paths += [Path(prefix, "lib"), Path(prefix, "lib64")]
    paths += [Path(entry) for entry in sys.path if entry.endswith("-packages")]
    paths += [PACKAGE_DIRECTORY, DATA_DIRECTORY]
    return [path for path in dict.fromkeys(paths) if path.exists()]
