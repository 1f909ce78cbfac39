"""Start-up times: imports, the command, JupyterLab and the first cells.

python -m benchmarks.startup
"""

import compileall
import subprocess
import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from course_utils._utils.paths import PACKAGE_DIRECTORY
from tests.support.jupyterlab import launch_browser, open_notebook, run_course_lab

TIME_IMPORT_CODE = (
    "from time import perf_counter as now; start = now(); import {}; print(now() - start)"
)

# Runs the index code cell, and resolves with the seconds that it took.
RUN_CELL = """async index => {
  const notebook = jupyterapp.shell.currentWidget.content;
  const cell = notebook.widgets.filter(widget => widget.model.type == 'code')[index];
  notebook.activeCellIndex = notebook.widgets.indexOf(cell);
  const start = performance.now();
  await jupyterapp.commands.execute('notebook:run-cell');
  return (performance.now() - start) / 1000;
}"""
FIRST_CELL_COUNT = 3  # the language, the imports with the data, and the first figure or check


def time_command(*command) -> float:
    start = perf_counter()
    subprocess.run(command, check=True, capture_output=True)
    return perf_counter() - start


def time_imports() -> None:
    commands = [
        [sys.executable, "-c", TIME_IMPORT_CODE.format(name)] for name in ("course_utils", "numpy")
    ]
    rounds = [[float(subprocess.check_output(command)) for command in commands] for _ in range(15)]
    package_ms, numpy_ms = (1000 * median(durations) for durations in zip(*rounds, strict=True))
    ratio = package_ms / numpy_ms
    print(f"import course_utils: {package_ms:.0f} ms, {ratio:.2f} times numpy's {numpy_ms:.0f} ms")
    course = Path(sys.executable).with_name("course")
    print(f"course --help: {median(time_command(course, '--help') for _ in range(15)):.2f} s")


def time_lab_startup(chromium, directory: str, label: str) -> None:
    page, start = chromium.new_page(), perf_counter()
    with run_course_lab(directory) as server:
        listening = perf_counter() - start
        open_notebook(page, server)
        opened = perf_counter() - start
        print(f"course lab, {label}: listens in {listening:.1f} s, page ready in {opened:.1f} s")
        page.close()


def time_first_cells(chromium, directory: str) -> None:
    with run_course_lab(directory) as server:
        for name in ("02_likelihood", "10_evaluation", "homework/hw4_thresholds"):
            page = chromium.new_page()
            open_notebook(page, server, f"{name}.ipynb")
            durations = [
                f"{page.evaluate(RUN_CELL, index):.2f}" for index in range(FIRST_CELL_COUNT)
            ]
            print(f"The first cells of {name}: {', '.join(durations)} s")
            page.close()


def main() -> None:
    compileall.compile_dir(PACKAGE_DIRECTORY, quiet=1)  # as pip does on installing
    time_imports()
    with TemporaryDirectory() as directory, launch_browser() as chromium:
        time_lab_startup(chromium, directory, "a new copy")
        time_lab_startup(chromium, directory, "the same copy again")
        time_first_cells(chromium, directory)


if __name__ == "__main__":
    main()
