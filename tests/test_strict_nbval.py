"""Inject one defect into each of several notebooks, and check that the plugin detects it."""

import re
import subprocess
import sys

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook, new_output

from course_utils._utils.paths import ROOT_DIRECTORY

pytestmark = pytest.mark.notebook

SCENE_SOURCE = """
import numpy as np
from course_utils.figures.output import show_scene
from course_utils.figures.scene import Scene, Slider
from course_utils.figures.style import create_figure
scale = 1
def create_scene():
    figure, (ax,) = create_figure(height=2)
    ax.set(xlabel="x", ylabel="y")
    (line,) = ax.plot([0, 1], [0, 1])
    def update(w):
        line.set_ydata([0, w / scale / 9])
        return str(w)
    return Scene(figure, "common.weight", {"w": Slider("w", range(10), 5)}, update, [line])
show_scene(create_scene)
"""
UPDATE_STATEMENT = "line.set_ydata([0, w / scale / 9])"


def create_cell(source, output=None, stream="stdout", execution_count=1, **metadata):
    outputs = [new_output("stream", name=stream, text=output)] if output else []
    return new_code_cell(
        source, execution_count=execution_count, outputs=outputs, metadata=metadata
    )


def create_scene_cell(old="", new=""):
    return create_cell(SCENE_SOURCE.replace(old, new), tags=["nbval-ignore-output"])


VALID_CELLS = [
    create_scene_cell(),
    create_cell("print(1 + 1)", "2\n", claims=["quoted('0.304', 7 / 23)"]),
]
CELLS_BY_DEFECT = {
    "output_mismatch": [create_cell("print(1 + 1)", "3\n")],
    "unexecuted_cell": [create_cell("print(1 + 1)", execution_count=None)],
    "saved_warning": [
        create_cell("import sys; print('warning', file=sys.stderr)", "warning\n", "stderr")
    ],
    "new_warning": [create_cell("import numpy; x = numpy.log(0)", tags=["nbval-ignore-output"])],
    "error_without_traceback": [
        create_cell("get_ipython().showtraceback = lambda *_, **__: None; 1 / 0")
    ],
    "stale_number_in_prose": [create_cell("rate = 8 / 23", claims=["quoted('0.304', rate)"])],
    "error_at_one_slider_value": [
        create_scene_cell(UPDATE_STATEMENT, f"{UPDATE_STATEMENT}; 1 / (w - 7)")
    ],
    "overflow_at_slider_maximum": [
        create_scene_cell(UPDATE_STATEMENT, f"{UPDATE_STATEMENT}; np.exp(80.0 * w)")
    ],
    "reassigned_global": [create_scene_cell(), create_cell("scale = 'invalid'")],
    "slider_without_effect": [create_scene_cell(UPDATE_STATEMENT, "pass")],
    "unlabelled_axis": [create_scene_cell(', ylabel="y"', "")],
}


@pytest.fixture(scope="module")
def pytest_output(tmp_path_factory):
    notebook_directory = tmp_path_factory.mktemp("notebooks")
    for name, cells in {**CELLS_BY_DEFECT, "valid": VALID_CELLS}.items():
        nbformat.write(new_notebook(cells=cells), notebook_directory / f"{name}.ipynb")
    options = ["-c", ROOT_DIRECTORY / "pyproject.toml", "--rootdir", notebook_directory]
    process = subprocess.run(
        [sys.executable, "-m", "pytest", *options, "--tb=no", "-rA", notebook_directory],
        capture_output=True,
        text=True,
        cwd=ROOT_DIRECTORY,
    )
    return process.stdout + process.stderr


def find_failed_notebooks(pytest_output):
    return set(re.findall(r"FAILED \S*?(\w+)\.ipynb", pytest_output))


@pytest.mark.parametrize("defect", CELLS_BY_DEFECT)
def test_notebook_with_defect_fails(pytest_output, defect):
    assert defect in find_failed_notebooks(pytest_output), pytest_output


def test_valid_notebook_has_no_failures(pytest_output):
    assert "valid" not in find_failed_notebooks(pytest_output), pytest_output


def test_slider_sweep_runs_on_valid_notebook(pytest_output):
    assert re.search(r"PASSED \S*valid.ipynb::sweep", pytest_output), pytest_output
