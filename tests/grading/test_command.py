import json

import pytest

from course_utils._utils.paths import NOTEBOOKS_DIRECTORY
from course_utils.homework.exercises.base import load_exercises
from course_utils.homework.exercises.written import WrittenExercise
from course_utils.registry import list_assignments
from tests.support.submissions import (
    create_solved_json,
    read_grades,
    run_grade_command,
    write_submission,
)


@pytest.fixture(scope="module", params=list_assignments())
def set_name(request):
    return request.param


@pytest.fixture(scope="module")
def grades(set_name, tmp_path_factory):
    root = tmp_path_factory.mktemp(set_name)
    blank_content = (NOTEBOOKS_DIRECTORY / "homework" / f"{set_name}.ipynb").read_bytes()
    write_submission(root / "in", "solved", json.loads(create_solved_json(set_name, "both")))
    write_submission(root / "in", "blank", blank_content)
    result = run_grade_command(root / "in", root / "out", set_name=set_name)
    assert result.exit_code == 0, result.output
    return read_grades(root / "out")


@pytest.mark.notebook
def test_solved_set_earns_all_automatic_points(set_name, grades):
    for name, exercise in load_exercises(set_name).items():
        expected = "" if isinstance(exercise, WrittenExercise) else str(exercise.points)
        assert grades["solved"][name] == expected


@pytest.mark.notebook
def test_blank_set_earns_no_points(grades):
    assert (grades["blank"]["total"], grades["blank"]["flags"]) == ("0", "no_id")


@pytest.mark.notebook
def test_student_without_notebook_gets_flagged_row(tmp_path):
    write_submission(tmp_path / "in", "only_pdf", b"%PDF", file_name="hw.pdf")
    run_grade_command(tmp_path / "in", tmp_path / "out")
    assert read_grades(tmp_path / "out")["only_pdf"]["flags"] == "not_a_notebook"


def test_unknown_set_lists_valid_names(batch_directory, tmp_path):
    result = run_grade_command(batch_directory, tmp_path / "out", set_name="hw9")
    assert "hw1_likelihood" in result.output
