import json

import pytest

from course_utils.exceptions import WebError
from course_utils.web.output_directory import MANIFEST_FILE_NAME, OutputDirectory

# As written by 22880f5. The checksum is that of b"1".
STORED_MANIFEST = {"groups": {"site": {"files": {"a": "6b86b273ff34fce1"}, "memo": ["02"]}}}


@pytest.fixture
def root(tmp_path):
    """An output directory whose group "site" has the one file "a"."""
    (tmp_path / "a").write_bytes(b"1")
    (tmp_path / ".course-web.json").write_text(json.dumps(STORED_MANIFEST))
    return tmp_path


def test_get_metadata_reads_stored_manifest(root):
    assert OutputDirectory(root).get_metadata("site") == ["02"]


def test_write_group_keeps_manifest_format(tmp_path):
    OutputDirectory(tmp_path).write_group("site", {"a": b"1"}, metadata=["02"])
    assert json.loads((tmp_path / MANIFEST_FILE_NAME).read_bytes()) == STORED_MANIFEST


def test_write_group_overwrites_generated_file(root):
    OutputDirectory(root).write_group("site", {"a": b"2"})
    assert (root / "a").read_bytes() == b"2"


def test_write_group_deletes_unlisted_generated_file(root):
    OutputDirectory(root).write_group("site", {})
    assert not (root / "a").exists()


def test_write_group_writes_nothing_if_file_was_edited(root):
    (root / "a").write_bytes(b"edited")
    with pytest.raises(WebError, match="edited"):
        OutputDirectory(root).write_group("site", {"new": b"2", "a": b"2"})
    assert not (root / "new").exists()
    assert (root / "a").read_bytes() == b"edited"


def test_write_group_keeps_unlisted_edited_file(root):
    (root / "a").write_bytes(b"edited")
    OutputDirectory(root).write_group("site", {})
    assert (root / "a").read_bytes() == b"edited"


def test_group_is_complete_if_all_files_exist(root):
    assert OutputDirectory(root).is_complete("site")


def test_group_is_incomplete_after_file_deletion(root):
    (root / "a").unlink()
    assert not OutputDirectory(root).is_complete("site")


def test_corrupt_manifest_raises(root):
    (root / MANIFEST_FILE_NAME).write_text("{")
    with pytest.raises(WebError, match="is corrupt"):
        OutputDirectory(root)
