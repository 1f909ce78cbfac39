"""Text from a submission is never interpreted as a formula or as HTML."""

import pytest
from openpyxl import load_workbook

from tests.support.submissions import (
    WRITTEN_ANSWER_CODE,
    create_solved_notebook,
    read_feedback_page,
    read_grades,
    run_grade_command,
    write_submission,
)

pytestmark = pytest.mark.notebook

STUDENT_ID = "=sum(a1);@x<b>"


@pytest.fixture(scope="module")
def output_directory(tmp_path_factory):
    root = tmp_path_factory.mktemp("escaping")
    answer_code = repr("=1+1<script>\x00\ud800")
    notebook = create_solved_notebook(STUDENT_ID, (WRITTEN_ANSWER_CODE, answer_code))
    write_submission(root / "in", "=2+2", notebook)
    result = run_grade_command(root / "in", root / "out")
    assert result.exit_code == 0, result.output
    return root / "out"


def test_csv_escapes_formulas(output_directory):
    assert read_grades(output_directory)["'=2+2"]["student"] == "'=sum(a1);'@x<b>"


@pytest.mark.parametrize("file_name", ["marks.xlsx", "grades.xlsx"])
def test_workbook_stores_formulas_as_text(output_directory, file_name):
    cells = [cell for row in load_workbook(output_directory / file_name).active for cell in row]
    assert STUDENT_ID in [cell.value for cell in cells]
    assert all(cell.data_type != "f" for cell in cells)


def test_feedback_escapes_written_answer(output_directory):
    assert "=1+1&lt;script&gt;" in read_feedback_page(output_directory, "=2+2")


def test_feedback_escapes_student_id(output_directory):
    assert "x<b>" not in read_feedback_page(output_directory, "=2+2")


def test_report_escapes_student_id(output_directory):
    assert "x<b>" not in (output_directory / "report.html").read_text(encoding="utf-8")
