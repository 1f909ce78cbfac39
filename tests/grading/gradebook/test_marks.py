import shutil

import pytest
from openpyxl import load_workbook

from course_utils.language import translate
from tests.support.submissions import (
    WRITTEN_ANSWER_CODE,
    create_solved_notebook,
    read_feedback_page,
    read_grades,
    run_grade_command,
    write_submission,
)

pytestmark = pytest.mark.notebook

MODEL_ANSWER = translate("hw1_likelihood.independence_solution", "sr")


def load_sheet(output_directory):
    return load_workbook(output_directory / "marks.xlsx")["independence"]


def set_cells(output_directory, **values):
    sheet = load_sheet(output_directory)
    for coordinate, value in values.items():
        sheet[coordinate] = value
    sheet.parent.save(output_directory / "marks.xlsx")


@pytest.fixture(scope="module")
def regraded_directory(shared_output_directory, tmp_path_factory):
    """The output after entering a mark, adding a submission and changing the marked answer."""
    root = tmp_path_factory.mktemp("regraded")
    output_directory = shutil.copytree(shared_output_directory, root / "out")
    set_cells(output_directory, F2="2,5", G2="<i>dobro</i>", J2="custom column")
    write_submission(root / "in", "0_late", create_solved_notebook("late"))
    write_submission(root / "in", "a", create_solved_notebook("a", (WRITTEN_ANSWER_CODE, "'new'")))
    run_grade_command(root / "in", output_directory)
    return output_directory


@pytest.fixture(scope="module")
def deleted_column_directory(shared_batch_directory, shared_output_directory, tmp_path_factory):
    """The output after deleting the model answer column, entering a mark and regrading."""
    output_directory = tmp_path_factory.mktemp("deleted_column") / "out"
    sheet = load_sheet(shutil.copytree(shared_output_directory, output_directory))
    sheet.delete_cols(5)
    sheet["E2"] = 3
    sheet.parent.save(output_directory / "marks.xlsx")
    run_grade_command(shared_batch_directory, output_directory)
    return output_directory


def test_regrading_preserves_mark(regraded_directory):
    assert read_grades(regraded_directory)["a"]["total"] == "16.5"


def test_regrading_preserves_custom_column(regraded_directory):
    assert load_sheet(regraded_directory)["J2"].value == "custom column"


def test_regrading_notes_answer_changed_after_marking(regraded_directory):
    assert "changed" in load_sheet(regraded_directory)["H2"].value


def test_feedback_contains_escaped_comment(regraded_directory):
    assert "&lt;i&gt;dobro" in read_feedback_page(regraded_directory, "a")


def test_model_answer_column_follows_rubric(shared_output_directory):
    sheet = load_sheet(shared_output_directory)
    assert sheet["D1"].value == "rubric"
    assert MODEL_ANSWER in sheet["E2"].value


def test_regrading_restores_deleted_model_answer_column(deleted_column_directory):
    assert MODEL_ANSWER in load_sheet(deleted_column_directory)["H2"].value


def test_mark_column_is_found_by_header(deleted_column_directory):
    assert read_grades(deleted_column_directory)["a"]["total"] == "16"


def test_feedback_contains_model_answer_after_marking(deleted_column_directory):
    assert "Primer potpunog odgovora" in read_feedback_page(deleted_column_directory, "a")


def test_out_of_range_mark_aborts_without_modifying_workbook(batch_directory, graded_directory):
    set_cells(graded_directory, F2=30)
    original_content = (graded_directory / "marks.xlsx").read_bytes()
    result = run_grade_command(batch_directory, graded_directory)
    assert "cell F2: '30' is not a number from 0 to 3" in result.output
    assert (graded_directory / "marks.xlsx").read_bytes() == original_content
