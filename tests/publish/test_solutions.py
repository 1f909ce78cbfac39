import json
import subprocess
import sys

import nbformat
import pytest

from course_utils._utils.paths import NOTEBOOKS_DIRECTORY, ROOT_DIRECTORY
from course_utils.publish.build import find_targets
from course_utils.publish.solutions import (
    FULL_SCORE_CLAIM,
    SOLUTION_PATTERN,
    remove_solution_markers,
    replace_solutions_with_stubs,
)
from course_utils.publish.source import read_cells

FUNCTION_CELL = "def f(y):\n    ### BEGIN SOLUTION\n    return 1\n    ### END SOLUTION\n"
NUMBER_CELL = "### BEGIN SOLUTION\nq = 1\nsurvey_rate = q\n### END SOLUTION\nprint()"
SOURCE_PATHS = sorted((NOTEBOOKS_DIRECTORY / "source" / "homework").glob("*.md"))


def test_function_stub_raises_not_implemented():
    stub = replace_solutions_with_stubs(FUNCTION_CELL, "hw1_likelihood")
    assert stub == "def f(y):\n    raise NotImplementedError\n"


def test_number_stub_assigns_none():
    stub = replace_solutions_with_stubs(NUMBER_CELL, "hw1_likelihood")
    assert stub == "survey_rate = None\nprint()"


def test_marker_removal_keeps_solution_body():
    assert remove_solution_markers(NUMBER_CELL) == "q = 1\nsurvey_rate = q\nprint()"


@pytest.mark.parametrize(
    "code",
    [
        FUNCTION_CELL.replace("### END", "## END"),
        FUNCTION_CELL.lower(),
        NUMBER_CELL.replace("survey_rate", "x"),
    ],
    ids=["unpaired marker", "lower-case markers", "no answer assigned"],
)
def test_stub_creation_raises_on_malformed_solution(code):
    with pytest.raises(ValueError, match="solution"):
        replace_solutions_with_stubs(code, "hw1_likelihood")


@pytest.mark.parametrize("source_path", SOURCE_PATHS, ids=lambda path: path.stem)
def test_student_notebooks_contain_no_solution(source_path):
    solutions = [
        match["body"]
        for cell in read_cells(source_path)
        for match in SOLUTION_PATTERN.finditer(cell.source)
    ]
    assert len(solutions) >= 7
    for path in NOTEBOOKS_DIRECTORY.rglob(f"{source_path.stem}.ipynb"):
        text = "".join("".join(cell["source"]) for cell in json.loads(path.read_bytes())["cells"])
        assert not [solution for solution in solutions if solution in text]


@pytest.mark.notebook
def test_solved_notebooks_get_full_score_under_nbval(tmp_path):
    targets = [
        target
        for target in find_targets(NOTEBOOKS_DIRECTORY, ["hw"], solutions_directory=tmp_path)
        if target.with_solutions and target.language_choice == "both"
    ]
    assert len(targets) == len(SOURCE_PATHS)
    for target in targets:
        notebook = target.create_notebook()
        for cell in notebook.cells:  # there are no saved outputs; the claims verify the results
            if cell.cell_type == "code":
                cell.execution_count, cell.metadata.tags = 1, ["nbval-ignore-output"]
        assert notebook.cells[-1].metadata.claims[-1] == FULL_SCORE_CLAIM
        nbformat.write(notebook, target.output_path)
    options = ["-c", ROOT_DIRECTORY / "pyproject.toml", "--rootdir", tmp_path, "-q", tmp_path]
    process = subprocess.run(
        [sys.executable, "-m", "pytest", *options], capture_output=True, cwd=ROOT_DIRECTORY
    )
    assert process.returncode == 0, process.stdout.decode()
