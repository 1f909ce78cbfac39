import json
import shutil

import pytest
from click.testing import CliRunner

from course_utils._utils.paths import NOTEBOOKS_DIRECTORY
from course_utils.cli import course
from course_utils.exceptions import BuildError
from course_utils.publish.build import build_target, find_targets
from course_utils.publish.saving import WIDGET_VIEW_MIME_TYPE

SOURCE = """<!-- #region tags=["sr"] -->
# Naslov
<!-- #endregion -->

<!-- #region tags=["he"] -->
# כותרת
<!-- #endregion -->

```python
from course_utils import explore

explore.likelihood_of_a_rate([0, 1, 1])
```

```python tags=["claims"]
quoted("0.67", 2 / 3)
```
"""


@pytest.fixture(scope="module")
def built_directory(tmp_path_factory):
    directory = tmp_path_factory.mktemp("course") / "notebooks"
    (directory / "source").mkdir(parents=True)
    (directory / "source/01_a.md").write_text(SOURCE, encoding="utf-8")
    assert [build_target(target) for target in find_targets(directory)] == [None] * 3
    return directory


@pytest.fixture
def notebooks_directory(built_directory, tmp_path, monkeypatch):
    """A copy of `built_directory`, on which `course build` operates."""
    monkeypatch.setattr("course_utils.cli.NOTEBOOKS_DIRECTORY", tmp_path / "notebooks")
    return shutil.copytree(built_directory, tmp_path / "notebooks")


def run_build_command(*options):
    return CliRunner().invoke(course, ["build", *options])


def replace_in_file(path, old_text, new_text):
    path.write_text(path.read_text(encoding="utf-8").replace(old_text, new_text), encoding="utf-8")


@pytest.mark.notebook
@pytest.mark.usefixtures("notebooks_directory")
def test_check_passes_after_build():
    assert run_build_command("--check").exit_code == 0


@pytest.mark.notebook
def test_build_restores_deleted_notebook_byte_for_byte(notebooks_directory):
    path = notebooks_directory / "01_a.ipynb"
    expected_bytes = path.read_bytes()
    path.unlink()
    assert run_build_command().output.count("built") == 1
    assert path.read_bytes() == expected_bytes


@pytest.mark.notebook
def test_check_reports_edited_source(notebooks_directory):
    replace_in_file(notebooks_directory / "source/01_a.md", "Naslov", "Drugi")
    result = run_build_command("--check")
    assert result.exit_code == 1
    assert "notebooks/sr/01_a.ipynb is out of date" in result.output


@pytest.mark.notebook
def test_check_writes_nothing(notebooks_directory):
    replace_in_file(notebooks_directory / "source/01_a.md", "Naslov", "Drugi")
    run_build_command("--check")
    assert "Drugi" not in (notebooks_directory / "01_a.ipynb").read_text(encoding="utf-8")


@pytest.mark.notebook
def test_build_refuses_to_overwrite_manual_edit(notebooks_directory):
    replace_in_file(path := notebooks_directory / "01_a.ipynb", "Naslov", "Moj naslov")
    edited_bytes = path.read_bytes()
    result = run_build_command()
    assert result.exit_code == 1
    assert "cell 1:" in result.output
    assert "source/01_a.md" in result.output
    assert path.read_bytes() == edited_bytes


@pytest.mark.notebook
def test_edit_applied_to_source_is_no_conflict(notebooks_directory):
    for relative_path in ("01_a.ipynb", "source/01_a.md"):
        replace_in_file(notebooks_directory / relative_path, "Naslov", "Moj naslov")
    assert find_targets(notebooks_directory)[0].find_edit_conflict() is None


@pytest.mark.notebook
def test_check_reports_orphaned_notebook(notebooks_directory):
    shutil.copy(notebooks_directory / "01_a.ipynb", notebooks_directory / "he/02_orphan.ipynb")
    assert "02_orphan.ipynb has no source" in run_build_command("--check").output


@pytest.mark.notebook
@pytest.mark.parametrize(
    ("old_text", "new_text", "expected_message"),
    [
        ("2 / 3", "3 / 4", "the prose says 0.67"),
        ("explore.likelihood_of_a_rate([0, 1, 1])", "__import__('numpy').log(0)", "to stderr"),
    ],
    ids=["false claim", "warning"],
)
def test_failed_build_keeps_existing_notebook(
    notebooks_directory, old_text, new_text, expected_message
):
    original_bytes = (notebooks_directory / "sr/01_a.ipynb").read_bytes()
    replace_in_file(notebooks_directory / "source/01_a.md", old_text, new_text)
    assert expected_message in build_target(find_targets(notebooks_directory)[1])
    assert (notebooks_directory / "sr/01_a.ipynb").read_bytes() == original_bytes


def test_find_targets_rejects_solutions_inside_notebooks_directory():
    with pytest.raises(BuildError, match="must be outside"):
        find_targets(NOTEBOOKS_DIRECTORY, solutions_directory=NOTEBOOKS_DIRECTORY / "homework")


@pytest.fixture(
    scope="module",
    params=sorted(NOTEBOOKS_DIRECTORY.rglob("[0-9]*.ipynb")),
    ids=lambda path: path.relative_to(NOTEBOOKS_DIRECTORY).as_posix(),
)
def built_lecture(request):
    return json.loads(request.param.read_bytes())


def list_image_outputs(cell):
    return [output for output in cell.get("outputs", []) if "image/png" in output.get("data", {})]


def test_built_lecture_has_no_widgets(built_lecture):
    assert WIDGET_VIEW_MIME_TYPE not in json.dumps(built_lecture)
    assert "widgets" not in built_lecture["metadata"]


def test_built_lecture_has_one_image_per_scene_call(built_lecture):
    for cell in built_lecture["cells"]:
        if cell["cell_type"] == "code":
            source = "".join(cell["source"])
            assert len(list_image_outputs(cell)) == source.count("explore.") + source.count("show.")


def test_built_lecture_images_have_alt_text(built_lecture):
    for cell in built_lecture["cells"]:
        for output in list_image_outputs(cell):
            assert len(output["metadata"]["image/png"]["alt"]) > 40
