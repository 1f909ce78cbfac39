"""Execute a notebook, and normalise its outputs so that they display without a kernel."""

import os
from base64 import b64decode, b64encode
from io import BytesIO
from tempfile import TemporaryDirectory

from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell
from PIL import Image

from course_utils.publish.claims import create_claims_source
from course_utils.publish.saving import remove_widgets

CELL_TIMEOUT_SECONDS = 300


def execute_notebook(notebook: NotebookNode) -> None:
    """Execute a notebook and its claims in an empty temporary directory.

    Parameters
    ----------
    notebook : nbformat.NotebookNode
        Receives the outputs in place.

    Raises
    ------
    nbclient.exceptions.CellExecutionError
        If a cell raises, or a claim is false.
    ValueError
        If a cell writes to stderr, as a warning does.
    """
    visible_cells = notebook.cells
    notebook.cells = []
    for cell in visible_cells:
        notebook.cells.append(cell)
        if claims := cell.metadata.get("claims"):
            notebook.cells.append(new_code_cell(create_claims_source(claims)))

    # With empty `kernel_dirs`, the only available kernel is the current interpreter.
    kernel_manager = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
    client = NotebookClient(
        notebook,
        kernel_manager,
        timeout=CELL_TIMEOUT_SECONDS,
        record_timing=False,
        coalesce_streams=True,
    )
    client.extra_arguments = ["--IPKernelApp.log_level=ERROR"]
    with TemporaryDirectory() as working_directory, TemporaryDirectory() as socket_directory:
        if os.name != "nt":  # kernels that start together can pick the same free TCP port
            kernel_manager.transport, kernel_manager.ip = "ipc", f"{socket_directory}/kernel"
        client.execute(cwd=working_directory, cleanup_kc=True)

    notebook.cells = visible_cells
    notebook.metadata.language_info = {"name": "python"}  # the version varies between machines
    remove_widgets(notebook)
    code_cells = (cell for cell in visible_cells if cell.cell_type == "code")
    for execution_count, cell in enumerate(code_cells, start=1):
        _normalise_outputs(cell, execution_count)


def _normalise_outputs(cell: NotebookNode, execution_count: int) -> None:
    """Renumber `cell` as if no claims cell had run, compress its images, and reject stderr."""
    cell.execution_count = execution_count
    if "nbval-ignore-output" in cell.metadata.get("tags", []):  # it depends on the reader's files
        cell.outputs = []
    for output in cell.outputs:
        if output.get("name") == "stderr":
            raise ValueError(f"this cell writes to stderr:\n{cell.source}\n{output.text}")
        if "execution_count" in output:
            output.execution_count = execution_count
        if "image/png" in output.get("data", {}):
            output.data["image/png"] = _quantize_png(output.data["image/png"])


def _quantize_png(base64_png: str) -> str:
    """Convert to a 256-colour palette, which cuts a figure's size to a third."""
    image = Image.open(BytesIO(b64decode(base64_png))).convert("RGB")
    image.quantize(256, Image.Quantize.MAXCOVERAGE).save(buffer := BytesIO(), "png")
    return b64encode(buffer.getvalue()).decode()
