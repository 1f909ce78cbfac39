import pytest

from tests.support.submissions import (
    create_solved_notebook,
    insert_cell,
    read_grades,
    run_grade_command,
    write_submission,
)

pytestmark = pytest.mark.notebook


@pytest.fixture(scope="module")
def killed_run(tmp_path_factory):
    """Grade a batch in which one worker dies by SIGKILL on every attempt."""
    root = tmp_path_factory.mktemp("killed")
    write_submission(root / "in", "healthy", create_solved_notebook("healthy"))
    code = "import os\nos.kill(os.getpid(), 9)"
    write_submission(root / "in", "killed", insert_cell(create_solved_notebook("killed"), code))
    return run_grade_command(root / "in", root / "out"), root / "out"


def test_killed_submission_has_empty_points(killed_run):
    row = read_grades(killed_run[1])["killed"]
    assert (row["total"], row["likelihood"], row["flags"]) == ("", "", "not_graded")


def test_killed_submission_is_named_in_the_error(killed_run):
    assert killed_run[0].exit_code == 1
    assert "killed_1_assignsubmission_file" in killed_run[0].output


def test_killed_submission_is_not_cached(killed_run):
    assert len(list(killed_run[1].glob(".graded/" + "?" * 32 + ".json"))) == 1


def test_killed_submission_does_not_affect_others(killed_run):
    assert read_grades(killed_run[1])["healthy"]["total"] == "14"


def test_empty_cache_file_is_graded_again(batch_directory, graded_directory):
    next(graded_directory.glob(".graded/" + "?" * 32 + ".json")).write_bytes(b"")
    assert run_grade_command(batch_directory, graded_directory).exit_code == 0
    assert read_grades(graded_directory)["a"]["total"] == "13"


def test_regrading_reuses_cached_result(batch_directory, graded_directory):
    def get_modification_times():
        paths = (graded_directory / ".graded").iterdir()
        return {path: path.stat().st_mtime_ns for path in paths if path.name != "set.json"}

    original_times = get_modification_times()
    (graded_directory / "grades.csv").unlink()
    run_grade_command(batch_directory, graded_directory)
    assert len(original_times) == 1
    assert get_modification_times() == original_times
    assert read_grades(graded_directory)["a"]["total"] == "13"
