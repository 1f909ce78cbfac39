import json

import pytest

from tests.support.submissions import (
    create_solved_notebook,
    read_grades,
    run_grade_command,
    write_submission,
)


def test_output_directory_inside_batch_is_rejected(batch_directory):
    result = run_grade_command(batch_directory, batch_directory / "out")
    assert "inside the submissions" in result.output


@pytest.mark.notebook
def test_output_directory_of_another_set_is_rejected(batch_directory, graded_directory):
    result = run_grade_command(batch_directory, graded_directory, set_name="hw2")
    assert "contains the grades of hw1" in result.output


@pytest.mark.notebook
def test_all_or_nothing_is_remembered_until_it_is_changed(tmp_path):
    write_submission(tmp_path / "in", "a", create_solved_notebook("a", ("k > 0", "k >= 0")))
    totals = []
    for options in (["--all-or-nothing"], [], ["--partial-credit"]):
        run_grade_command(tmp_path / "in", tmp_path / "out", *options)
        totals.append(read_grades(tmp_path / "out")["a"]["total"])
    assert totals == ["11", "11", "12.5"]


def test_output_directory_of_a_later_format_is_rejected(batch_directory, tmp_path):
    (tmp_path / "out/.graded").mkdir(parents=True)
    (tmp_path / "out/.graded/set.json").write_text(json.dumps({"version": 99}))
    assert "format version 99" in run_grade_command(batch_directory, tmp_path / "out").output
