"""Start JupyterLab in a working copy."""

import os
from collections.abc import Sequence
from pathlib import Path

lazy from jupyterlab.labapp import LabApp

from course_utils._utils.paths import PACKAGE_DIRECTORY
from course_utils.publish.saving import before_save


def launch_lab(
    root_directory: Path, notebook_path: Path, jupyter_options: Sequence[str] = ()
) -> None:
    """Run JupyterLab on the loopback interface, with token authentication, until interrupted.

    Parameters
    ----------
    root_directory : Path
        The directory to serve. It becomes the process's working directory.
    notebook_path : Path
        The notebook to open, directly in `root_directory`.
    jupyter_options : sequence of str, default=()
        Additional command-line arguments for JupyterLab.
    """
    os.chdir(root_directory)
    settings = {
        "ServerApp.ip": "127.0.0.1",
        "ServerApp.root_dir": root_directory,
        "ServerApp.allow_root": True,  # containers and WSL often have no other user
        "LabApp.default_url": f"/lab/tree/{notebook_path.name}",
        # Disables the news pop-up, the cell toolbar, and opening an uploaded file over the lecture.
        "LabApp.app_settings_dir": PACKAGE_DIRECTORY / "publish" / "lab_settings",
        "LabApp.check_for_updates_class": "jupyterlab.NeverCheckForUpdate",
        "ContentsManager.pre_save_hook": f"{before_save.__module__}.{before_save.__name__}",
    }
    LabApp.launch_instance(
        [*(f"--{name}={value}" for name, value in settings.items()), *jupyter_options]
    )
