import pytest

from course_utils.grading.gradebook.grades import GradeRow
from course_utils.homework.evaluator.judging import Evaluation
from tests.support.submissions import read_grades


@pytest.mark.parametrize(
    ("file_name", "expected"),
    [("CON", "_CON"), ("nul.ipynb", "_nul.ipynb"), ("Com1 .x", "_Com1 .x"), ("Conan", "Conan")],
)
def test_feedback_directory_avoids_reserved_windows_names(file_name, expected):
    row = GradeRow(file_name, Evaluation(), {}, {}, [])
    assert row.feedback_path.split("/")[1] == expected


@pytest.mark.notebook
def test_unmarked_answer_is_empty_and_excluded_from_total(shared_output_directory):
    row = read_grades(shared_output_directory)["a"]
    assert (row["total"], row["independence"]) == ("13", "")
