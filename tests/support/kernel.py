"""Run a homework notebook in a real kernel, and read the points that it displays."""

import json
import os
import re
from html import unescape
from tempfile import TemporaryDirectory

import nbformat
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient


def execute_in_kernel(notebook, saved_path):
    """Run every cell, also after an error, in a kernel that believes it has `saved_path` open."""
    node = nbformat.reads(json.dumps(notebook), as_version=4)
    with TemporaryDirectory() as socket_directory:
        manager = AsyncKernelManager(transport="ipc", ip=f"{socket_directory}/kernel")
        NotebookClient(node, manager, allow_errors=True, timeout=300).execute(
            cwd=str(saved_path.parent),
            env=os.environ | {"JPY_SESSION_NAME": str(saved_path)},
            cleanup_kc=True,
        )
    return node


def read_cell_text(notebook, source):
    """Return the HTML output of the last cell that has `source` in it, without tags."""
    cell = next(
        cell for cell in reversed(notebook.cells) if source in cell.source and "outputs" in cell
    )
    html = "".join(output.get("data", {}).get("text/html", "") for output in cell.outputs)
    return unescape(re.sub("<.*?>", " ", html))


def parse_points(text):
    """Map each exercise in a table of points to its points, or to "?" for a written answer."""
    return dict(re.findall(r"\d  +(\w+)  +([\d.]+|\?) / \d", text))
