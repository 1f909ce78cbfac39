"""The kernel's memory while an explorable's cell is rerun repeatedly in JupyterLab.

python -m benchmarks.reruns
"""

from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from nbformat.v4 import new_code_cell, new_notebook

from benchmarks.startup import RUN_CELL
from course_utils.publish.source import KERNELSPEC
from tests.support.jupyterlab import launch_browser, open_notebook, run_course_lab

RUN_COUNTS = (1, 9, 50, 50)
SETUP = """import psutil
from ipywidgets.widgets.widget import _instances
from course_utils import explore, load
from course_utils.homework import Homework
y, hw = load("challenger").failure.to_numpy(), Homework("hw1_likelihood")"""
CELLS = ["explore.likelihood_of_a_rate(y)", 'hw.check("pooled_rate")']
REPORT = 'print(f"{psutil.Process().memory_info().rss / 1e6:.0f} MB, {len(_instances)} widgets")'
LAST_OUTPUT = "jupyterapp.shell.currentWidget.model.cells.get(2).outputs.toJSON()[0].text"


def main() -> None:
    with (
        TemporaryDirectory() as directory,
        run_course_lab(directory) as server,
        launch_browser() as chromium,
    ):
        for index, source in enumerate(CELLS):
            cells = [new_code_cell(code) for code in (SETUP, source, REPORT)]
            notebook = new_notebook(cells=cells, metadata={"kernelspec": KERNELSPEC})
            nbformat.write(notebook, Path(directory, f"reruns{index}.ipynb"))
            open_notebook(page := chromium.new_page(), server, f"reruns{index}.ipynb")
            page.evaluate(RUN_CELL, 0)
            total_run_count = 0
            for run_count in RUN_COUNTS:
                for _ in range(run_count):
                    page.evaluate(RUN_CELL, 1)
                page.evaluate(RUN_CELL, 2)
                total_run_count += run_count
                print(
                    f"{source} after {total_run_count}: {page.evaluate(LAST_OUTPUT).strip()}",
                    flush=True,
                )
            page.close()


if __name__ == "__main__":
    main()
