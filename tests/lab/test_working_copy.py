import json

import pytest
from click.testing import CliRunner

from course_utils._utils.paths import NOTEBOOKS_DIRECTORY
from course_utils.cli import course
from course_utils.lab.working_copy import refresh_working_copy
from course_utils.publish.digests import compute_text_digest
from tests.support.prose import HEBREW_LETTER_PATTERN, SERBIAN_LETTER_PATTERN

EDITS = {
    "source": lambda notebook: notebook["cells"][0].update(source="edited"),
    "added cell": lambda notebook: notebook["cells"].append({"cell_type": "raw", "source": ""}),
    "deleted cell": lambda notebook: notebook["cells"].clear(),
    "attachment": lambda notebook: notebook["cells"][0].update(attachments={"a": {}}),
    "deleted metadata": lambda notebook: notebook["metadata"].clear(),
    "malformed cells": lambda notebook: notebook.update(cells=7),
}


@pytest.fixture
def publish_version(tmp_path):
    """Publish a one-cell lecture, refresh the copy, and return each copied file's text by stem."""
    (notebooks_directory := tmp_path / "notebooks").mkdir()

    def publish_source(source):
        notebook = {"cells": [{"cell_type": "code", "source": source, "outputs": []}]}
        notebook["metadata"] = {"course": {"text": compute_text_digest(notebook)}}
        (notebooks_directory / "00.ipynb").write_text(json.dumps(notebook))
        refresh_working_copy(tmp_path / "copy", notebooks_directory, "both")
        return {path.stem: path.read_text() for path in (tmp_path / "copy").glob("*.ipynb")}

    return publish_source


def edit_notebook(path, apply_edit):
    notebook = json.loads(path.read_text())
    apply_edit(notebook)
    path.write_text(json.dumps(notebook))
    return path.read_text()


def add_output(notebook):
    notebook["cells"][0]["outputs"] = ["1"]


@pytest.mark.parametrize("apply_edit", EDITS.values(), ids=EDITS)
def test_refresh_writes_new_copy_instead_of_overwriting_edit(publish_version, tmp_path, apply_edit):
    publish_version("version 1")
    edited_text = edit_notebook(tmp_path / "copy/00.ipynb", apply_edit)
    publish_version("version 2")
    files = publish_version("version 3")
    assert set(files) == {"00", "00_new1"}
    assert files["00"] == edited_text
    assert "version 3" in files["00_new1"]


def test_refresh_keeps_edited_new_copy(publish_version, tmp_path):
    publish_version("version 1")
    edit_notebook(tmp_path / "copy/00.ipynb", EDITS["source"])
    publish_version("version 2")
    edited_text = edit_notebook(tmp_path / "copy/00_new1.ipynb", EDITS["source"])
    files = publish_version("version 3")
    assert files["00_new1"] == edited_text
    assert "version 3" in files["00_new2"]


@pytest.mark.parametrize("apply_edit", [EDITS["source"], add_output], ids=["source", "outputs"])
def test_refresh_writes_nothing_for_unchanged_version(publish_version, tmp_path, apply_edit):
    publish_version("version 1")
    edited_text = edit_notebook(tmp_path / "copy/00.ipynb", apply_edit)
    assert publish_version("version 1") == {"00": edited_text}


def test_refresh_replaces_executed_but_unedited_notebook(publish_version, tmp_path):
    publish_version("version 1")
    edit_notebook(tmp_path / "copy/00.ipynb", add_output)
    files = publish_version("version 2")
    assert set(files) == {"00"}
    assert "version 2" in files["00"]


@pytest.fixture(autouse=True)
def launch_calls(monkeypatch):
    """Record the arguments of `launch_lab` instead of starting a server."""
    calls = []
    monkeypatch.setattr("course_utils.cli.launch_lab", lambda *args: calls.append(args))
    return calls


def run_lab_command(*arguments):
    return CliRunner().invoke(course, ["lab", *map(str, arguments)])


def test_lab_opens_first_lecture(launch_calls, tmp_path):
    copy_directory = tmp_path / "my course"
    assert run_lab_command(copy_directory).exit_code == 0
    assert launch_calls == [(copy_directory, copy_directory / "00_start_here.ipynb", [])]


@pytest.mark.parametrize(
    ("language", "foreign_pattern"), [("sr", HEBREW_LETTER_PATTERN), ("he", SERBIAN_LETTER_PATTERN)]
)
def test_lab_keeps_saved_language(tmp_path, language, foreign_pattern):
    run_lab_command(tmp_path)
    run_lab_command(tmp_path, "--lang", language)
    result = run_lab_command(tmp_path)
    assert result.exit_code == 0
    assert not foreign_pattern.search(result.output)
    copied_paths = list(tmp_path.rglob("*.ipynb"))
    assert len(copied_paths) == len(list((NOTEBOOKS_DIRECTORY / "source").rglob("*.md")))
    for path in copied_paths:
        assert not foreign_pattern.search(path.read_text(encoding="utf-8")), path.name


def test_lab_rejects_notebooks_directory(launch_calls, tmp_path, monkeypatch):
    monkeypatch.setattr("course_utils.cli.NOTEBOOKS_DIRECTORY", tmp_path)
    result = run_lab_command(tmp_path, "--lang", "sr")
    assert result.exit_code == 1
    assert "originali" in result.output
    assert not launch_calls


def test_lab_reports_unwritable_directory(tmp_path):
    (tmp_path / "file").touch()
    result = run_lab_command(tmp_path / "file" / "copy")
    assert result.exit_code == 1
    assert str(tmp_path / "file") in result.output
