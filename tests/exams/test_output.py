"""`course exam`: its seed, its option checks and the files that it writes."""

import re

import pytest

from tests.support.exams import parse_html, read_files, run_exam_command

OPTIONS = "--variants 2 --include auc"


def read_command(output_directory):
    return parse_html(output_directory / "key-he.html").code.text


@pytest.fixture(scope="module")
def exam_directory(tmp_path_factory):
    """An exam with a random seed."""
    directory = tmp_path_factory.mktemp("exam")
    assert run_exam_command(directory, OPTIONS).exit_code == 0
    return directory


def test_default_exam_reports_100_points(tmp_path):
    assert "100 points" in run_exam_command(tmp_path, "--variants 1 --lang sr").output


def test_default_seed_differs_between_runs(exam_directory, tmp_path):
    run_exam_command(tmp_path, f"{OPTIONS} --lang he")
    assert read_command(tmp_path) != read_command(exam_directory)


@pytest.mark.parametrize("language", ["sr", "he"])
def test_paper_omits_seed(exam_directory, language):
    seed = re.search(r"--seed=(\w{20}) ", read_command(exam_directory))[1]
    assert seed not in read_files(exam_directory)[f"paper-{language}.html"]


def test_command_in_key_reproduces_exam(exam_directory, tmp_path):
    run_exam_command(tmp_path, read_command(exam_directory).removeprefix("course exam"))
    assert read_files(tmp_path) == read_files(exam_directory)


def test_language_added_later_matches_bilingual_exam(exam_directory, tmp_path):
    options = read_command(exam_directory).removeprefix("course exam")
    for language in ("sr", "he"):
        assert run_exam_command(tmp_path, f"{options} --lang {language}").exit_code == 0
    assert read_files(tmp_path) == read_files(exam_directory)


@pytest.mark.parametrize("options", ["--lang sr", "--lang he", "--seed s --variants 2"])
def test_exam_rejects_directory_of_another_exam(tmp_path, options):
    run_exam_command(tmp_path, "--problems 1 --variants 1 --seed s --lang sr")
    original_files = read_files(tmp_path)
    result = run_exam_command(tmp_path, f"--problems 1 --variants 1 {options}")
    assert result.exit_code == 1
    assert "another exam" in result.output
    assert read_files(tmp_path) == original_files


@pytest.mark.parametrize(
    ("options", "expected_message"),
    [
        ("--variants 0", "--variants"),
        ("--through 01", "--through"),
        ("--through 02 --problems 3", "only 2"),
        ("--questions 13", "only 12"),
        ("--through 09 --include softmax", "'softmax'"),
        ("--problems 1 --include auc --include odds", "names 2"),
        ("--seed ''", "seed"),
        ("--seed 'a b'", "seed"),
    ],
)
def test_exam_rejects_invalid_options(tmp_path, options, expected_message):
    result = run_exam_command(tmp_path, options)
    assert result.exit_code != 0
    assert expected_message in result.output
    assert not read_files(tmp_path)


def test_exam_reports_os_error_without_traceback(tmp_path):
    (tmp_path / "file").touch()
    result = run_exam_command(tmp_path / "file" / "exam", "--problems 1 --variants 1")
    assert result.exit_code == 1
    assert result.output.startswith("Error: ")
