"""Files stored in format version 1 open with the same content.

Commit 22880f5 wrote everything in format_1/; never regenerate it. To keep it small, the archives
omit images, cell outputs and third-party scripts, and code_cells.json has only the code cells of
the Serbian notebooks, with what they printed.
"""

import json
import shutil
from contextlib import redirect_stdout
from io import StringIO
from pathlib import Path

import pytest
from click.testing import CliRunner
from openpyxl import load_workbook

from course_utils._utils.paths import NOTEBOOKS_DIRECTORY
from course_utils.cli import course
from course_utils.figures.capture import capture_scenes
from course_utils.lab.working_copy import read_saved_language, refresh_working_copy
from tests.support.submissions import read_grades, run_grade_command

FIXTURES = Path(__file__).with_name("format_1")
CODE_CELLS = json.loads((FIXTURES / "code_cells.json").read_bytes())


def unpack_fixture(name, directory):
    shutil.unpack_archive(FIXTURES / f"{name}.zip", directory)
    return directory


def read_marks(output_directory):
    return {
        sheet.title: list(sheet.values) for sheet in load_workbook(output_directory / "marks.xlsx")
    }


@pytest.fixture(scope="module")
def regraded(tmp_path_factory):
    """The stored output directory, and a copy that this version has graded again."""
    stored, current = (unpack_fixture("grading", tmp_path_factory.mktemp("g")) for _ in range(2))
    result = run_grade_command(current / "submissions", current / "out", "--no-sandbox")
    assert result.exit_code == 0, result.output
    return stored / "out", current / "out"


@pytest.mark.notebook
def test_regrading_gives_stored_grades(regraded):
    stored, current = regraded
    assert read_grades(current) == read_grades(stored)


@pytest.mark.notebook
def test_regrading_keeps_entered_marks_and_comments(regraded):
    stored, current = regraded
    assert read_marks(current) == read_marks(stored)


@pytest.mark.notebook
@pytest.mark.parametrize("name", CODE_CELLS)
def test_stored_notebook_code_runs_and_prints_stored_text(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    variables = {"__name__": "__main__"}
    with capture_scenes() as scene_factories:
        for cell in CODE_CELLS[name]:
            with redirect_stdout(StringIO()) as stdout:
                exec(cell["source"], variables)
            # Outside a kernel `display` prints too, so the stored text is only a part.
            assert cell["stdout"] in stdout.getvalue(), cell["source"]
    for create_scene in scene_factories:
        assert create_scene().figure.axes


def test_working_copy_keeps_its_language(tmp_path):
    assert read_saved_language(unpack_fixture("working_copy", tmp_path)) == "he"


def test_refresh_keeps_edited_notebook(tmp_path):
    path = unpack_fixture("working_copy", tmp_path) / "homework/hw1_likelihood.ipynb"
    stored = path.read_bytes()
    refresh_working_copy(tmp_path, NOTEBOOKS_DIRECTORY, "he")
    assert path.read_bytes() == stored


def test_refresh_updates_unedited_notebook(tmp_path):
    path = unpack_fixture("working_copy", tmp_path) / "02_likelihood.ipynb"
    refresh_working_copy(tmp_path, NOTEBOOKS_DIRECTORY, "he")
    assert path.read_bytes() == (NOTEBOOKS_DIRECTORY / "he" / path.name).read_bytes()


def test_site_directory_keeps_its_lectures_when_extended(tmp_path):
    arguments = ["site", str(unpack_fixture("site", tmp_path)), "02", "--stills"]
    result = CliRunner().invoke(course, arguments)
    assert result.exit_code == 0, result.output
    assert "03_log_likelihood.html" in (tmp_path / "he/index.html").read_text(encoding="utf-8")
