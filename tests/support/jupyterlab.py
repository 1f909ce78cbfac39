"""Start JupyterLab with `course lab` and control it from headless Chromium."""

import json
import os
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
# JupyterLab attaches a long notebook's cells to the DOM in batches.
_ALL_CELLS_RENDERED_SCRIPT = """jupyterapp.shell.currentWidget.content.widgets.every(
  cell => cell.node.isConnected && !cell.isPlaceholder() && cell.node.innerText.trim()
)"""


def _read_server_info(runtime_directory):
    """Parse the server's info file, or return None if it is missing or incomplete."""
    with suppress(StopIteration, ValueError):
        return json.loads(next(runtime_directory.glob("jpserver-*.json")).read_bytes())


@contextmanager
def run_course_lab(working_directory, *options):
    """Run `course lab` with temporary Jupyter directories, and yield the server info."""
    with TemporaryDirectory() as jupyter_directory:
        variable_names = [
            "JUPYTER_CONFIG_DIR",
            "JUPYTER_DATA_DIR",
            "JUPYTER_RUNTIME_DIR",
            "IPYTHONDIR",
        ]
        environment = os.environ | dict.fromkeys(variable_names, jupyter_directory)
        # Port 0 selects a free port; concurrent servers would otherwise both choose 8888.
        environment["JUPYTER_PORT"] = "0"
        config = {"LabApp": {"expose_app_in_browser": True, "extension_manager": "readonly"}}
        Path(jupyter_directory, "jupyter_lab_config.json").write_text(json.dumps(config))
        command = [
            sys.executable,
            "-m",
            "course_utils",
            "lab",
            working_directory,
            "--no-browser",
            *options,
        ]
        with (log_path := Path(jupyter_directory, "log")).open("w") as log_file:
            process = subprocess.Popen(command, env=environment, stdout=log_file, stderr=log_file)
        try:
            deadline = time.monotonic() + 120
            while not (server_info := _read_server_info(Path(jupyter_directory))):
                if process.poll() is not None or time.monotonic() > deadline:
                    raise RuntimeError(log_path.read_text(errors="replace"))
                time.sleep(0.05)
            yield server_info
        finally:
            process.terminate()
            process.wait(60)


@contextmanager
def launch_browser():
    """Yield a headless Chromium that resolves no host other than 127.0.0.1."""
    with sync_playwright() as playwright:
        resolver_rules = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
        options = ["--disable-gpu", "--disable-background-networking", "--no-proxy-server"]
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=[*options, resolver_rules])


def open_notebook(page, server, name=None):
    """Open the notebook `name`, or the server's default page, and wait for an idle kernel."""
    url_suffix = f"lab/tree/{name}?reset&" if name else "?"
    page.set_default_timeout(120_000)
    page.goto(f"{server['url']}{url_suffix}token={server['token']}")
    page.wait_for_function(
        "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status == 'idle'"
    )
    page.locator("#jupyterlab-splash").wait_for(state="detached")


def execute_command(page, command_id):
    """Run a JupyterLab command and wait until it finishes."""
    page.evaluate("id => jupyterapp.commands.execute(id).then(() => 0)", command_id)


def run_all_cells(page):
    """Run the open notebook and wait until every code cell has an execution count."""
    execute_command(page, "notebook:run-all-cells")
    page.wait_for_function(
        "jupyterapp.shell.currentWidget.content.widgets.every("
        "cell => cell.model.type != 'code' || cell.model.executionCount)"
    )


def show_every_cell(page):
    """Enlarge the viewport and wait until JupyterLab has rendered every cell."""
    page.set_viewport_size({**page.viewport_size, "height": 32_000})
    page.wait_for_function(_ALL_CELLS_RENDERED_SCRIPT)
    page.wait_for_timeout(2000)
