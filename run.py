"""Set the course up in .venv, then run it. Needs only Python 3.15 or later, and pip.

python run.py lab [DIR] [--lang sr|he|both]    open the course; any `course` command works
python run.py site DIR, or slides DIR          write the static site, or the decks
python run.py test [pytest options]            run the tests
"""

import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT_DIRECTORY = Path(__file__).resolve().parent
VENV_DIRECTORY = ROOT_DIRECTORY / ".venv"
VENV_PYTHON = VENV_DIRECTORY / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def is_environment_outdated() -> bool:
    """Return whether .venv was created by a different minor version of Python."""
    config_path = VENV_DIRECTORY / "pyvenv.cfg"
    expected_version = f"version = {sys.version_info.major}.{sys.version_info.minor}."
    return config_path.exists() and expected_version not in config_path.read_text(encoding="utf-8")


def install_package(extras: str) -> None:
    """Install into .venv, unless it was already installed from this pyproject.toml."""
    pyproject = (ROOT_DIRECTORY / "pyproject.toml").read_text(encoding="utf-8")
    expected_stamp = f"{ROOT_DIRECTORY}\n{sys.version}\n{pyproject}"
    stamp_path = VENV_DIRECTORY / f"installed{extras}.txt"
    if stamp_path.exists() and stamp_path.read_text(encoding="utf-8") == expected_stamp:
        return
    venv.create(VENV_DIRECTORY, clear=is_environment_outdated(), symlinks=os.name != "nt")
    # The outer pip does the installing, because some systems' venv cannot add a pip of its own.
    pip = [sys.executable, "-m", "pip", "--python", str(VENV_PYTHON)]
    if subprocess.call([*pip, "install", "--editable", f".{extras}"], cwd=ROOT_DIRECTORY):
        sys.exit("The installation failed; pip's reason is above.")
    stamp_path.write_text(expected_stamp, encoding="utf-8")


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 15):  # run.py itself must start on older versions
        sys.exit(f"The course needs Python 3.15 or later, and this is {sys.version.split()[0]}.")
    if arguments[:1] == ["test"]:
        install_package("[test]")
        command, working_directory = ["pytest", "-n", "auto", "-q", *arguments[1:]], ROOT_DIRECTORY
    else:
        install_package("[web]" if arguments[:1] in (["site"], ["slides"]) else "")
        command, working_directory = ["course_utils", *(arguments or ["lab"])], Path.cwd()
    process = subprocess.Popen([str(VENV_PYTHON), "-m", *command], cwd=working_directory)
    while True:
        try:
            return process.wait()
        except KeyboardInterrupt:  # the child also received Ctrl+C; wait for it to exit
            continue


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
