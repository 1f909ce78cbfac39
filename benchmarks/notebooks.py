"""Each bilingual notebook from top to bottom, the kernel's start included, and its slowest cell.

python -m benchmarks.notebooks
"""

from datetime import datetime
from time import perf_counter

import nbformat
from nbclient import NotebookClient

from course_utils._utils.paths import NOTEBOOKS_DIRECTORY
from course_utils.publish.editions import list_notebook_files


def get_cell_duration(cell) -> float:
    timestamps = cell.metadata.execution
    busy, idle = (
        datetime.fromisoformat(timestamps[f"iopub.status.{status}"]) for status in ("busy", "idle")
    )
    return (idle - busy).total_seconds()


def main() -> None:
    print("| Notebook | Whole, s | Slowest cell, s |\n| --- | --: | --: |")
    for path in list_notebook_files(NOTEBOOKS_DIRECTORY, "ipynb"):
        notebook, start = nbformat.read(path, 4), perf_counter()
        NotebookClient(notebook, extra_arguments=["--IPKernelApp.log_level=ERROR"]).execute()
        total_seconds = perf_counter() - start
        slowest = max(
            get_cell_duration(cell) for cell in notebook.cells if cell.cell_type == "code"
        )
        print(f"| {path.stem} | {total_seconds:.1f} | {slowest:.1f} |", flush=True)


if __name__ == "__main__":
    main()
