"""`check_environment` reports each kind of broken installation."""

import shutil
from types import SimpleNamespace

import pytest

from course_utils._utils.paths import DATA_DIRECTORY
from course_utils.environment import check_environment
from course_utils.language import set_language
from tests.support.prose import HEBREW_LETTER_PATTERN, SERBIAN_LETTER_PATTERN


@pytest.fixture
def run_failing_check(capsys):
    def run_check(language="sr"):
        """Return the printed output, followed by the exception's message."""
        set_language(language)
        with pytest.raises(RuntimeError, match=r"python run\.py lab") as exception_info:
            check_environment()
        return capsys.readouterr().out + str(exception_info.value)

    return run_check


@pytest.fixture
def data_directory(tmp_path, monkeypatch):
    """A path that replaces the data directory. It does not exist yet."""
    monkeypatch.setattr("course_utils.environment.DATA_DIRECTORY", tmp_path / "data")
    monkeypatch.setattr("course_utils.tables.datasets.DATA_DIRECTORY", tmp_path / "data")
    return tmp_path / "data"


def test_successful_check_prints_machine_independent_output(capsys):
    set_language("sr")
    check_environment()
    assert capsys.readouterr().out == "✓ podaci\n✓ računanje\n✓ crtanje\nSve je spremno.\n"


def test_missing_data_directory_is_reported_in_current_language(data_directory, run_failing_check):
    output = run_failing_check("he")
    assert data_directory.name in output
    assert HEBREW_LETTER_PATTERN.search(output)
    assert not SERBIAN_LETTER_PATTERN.search(output)


@pytest.mark.usefixtures("data_directory")
def test_remaining_checks_run_after_failure(run_failing_check):
    output = run_failing_check()
    assert (output.count("✗"), output.count("✓")) == (1, 2)


def test_every_unreadable_or_empty_dataset_is_reported(data_directory, run_failing_check):
    shutil.copytree(DATA_DIRECTORY, data_directory)
    corrupt_files = {
        "loans.csv": b"\xff\xfe",
        "digits.csv": b"",
        "challenger.csv": b"flight,failure\n",
    }
    for name, content in corrupt_files.items():
        (data_directory / name).write_bytes(content)
    output = run_failing_check()
    reported_names = {path.name for path in data_directory.iterdir() if path.name in output}
    assert reported_names == set(corrupt_files)


def test_incorrect_fit_is_reported_with_expected_weight(monkeypatch, run_failing_check):
    monkeypatch.setattr("course_utils.environment.fit", lambda *_: SimpleNamespace(weights=[0.5]))
    assert "0.500000 umesto 2.197225" in run_failing_check()


def test_exception_is_reported_under_its_check(monkeypatch, run_failing_check):
    def raise_encoder_error(*_):
        raise OSError("encoder jpeg not available")

    monkeypatch.setattr(
        "course_utils.figures.renderer.SceneRenderer.render_jpeg", raise_encoder_error
    )
    assert "encoder jpeg not available" in run_failing_check().split("✗ crtanje")[1]
