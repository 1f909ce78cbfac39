import json
import zipfile
from pathlib import Path

import pytest

from course_utils.exceptions import UnreadableSubmissionError
from course_utils.grading.submissions import discovery
from tests.support.submissions import create_solved_notebook, read_grades, run_grade_command


@pytest.fixture(scope="module")
def archive_path(tmp_path_factory):
    path = tmp_path_factory.mktemp("archive") / "in.zip"
    notebook_json = json.dumps(create_solved_notebook("a"))
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("all/נועה_1_x/hw.ipynb", notebook_json)
        archive.writestr("all/נועה_1_x/.ipynb_checkpoints/hw-checkpoint.ipynb", notebook_json)
        archive.writestr("all/../../path_traversal.ipynb", "{}")
        archive.writestr("__MACOSX/all/._hw.ipynb", "")
    return path


@pytest.fixture(scope="module")
def output_directory(archive_path):
    result = run_grade_command(archive_path, archive_path.with_name("out"))
    assert result.exit_code == 0, result.output
    return archive_path.with_name("out")


@pytest.mark.notebook
def test_zip_is_graded_without_metadata_files(output_directory):
    assert [row["total"] for row in read_grades(output_directory).values()] == ["0", "14"]


@pytest.mark.notebook
def test_zip_member_path_cannot_escape_output_directory(output_directory):
    assert not list(output_directory.parents[1].rglob("path_traversal*"))
    assert len(list(output_directory.glob("feedback/*"))) == 2


def test_read_bytes_rejects_oversized_file():
    submission = discovery.Submission(Path(), "", "", 30 * 10**6 + 1)
    with pytest.raises(UnreadableSubmissionError, match="too_large"):
        submission.read_bytes()


def test_batch_with_too_many_files_is_rejected(archive_path, tmp_path, monkeypatch):
    monkeypatch.setattr(discovery, "MAX_FILE_COUNT", 2)
    assert "exceeds the limit" in run_grade_command(archive_path, tmp_path / "out").output


def test_batch_that_is_not_a_zip_file_is_rejected(batch_directory, tmp_path):
    result = run_grade_command(next(batch_directory.rglob("*.ipynb")), tmp_path / "out")
    assert "neither a directory nor" in result.output
