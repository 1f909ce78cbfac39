import os
import shutil

import pytest

from tests.support.submissions import create_solved_notebook, run_grade_command, write_submission


def pytest_runtest_setup(item):
    if item.get_closest_marker("notebook") and not shutil.which("bwrap"):
        reason = "grading needs bubblewrap on PATH"
        pytest.fail(reason) if os.environ.get("CI") else pytest.skip(reason)


@pytest.fixture(scope="session")
def shared_batch_directory(tmp_path_factory):
    """A batch whose one submission, "a", has a one-point mistake. Tests must not modify it."""
    directory = tmp_path_factory.mktemp("in")
    write_submission(directory, "a", create_solved_notebook("a", ("np.prod(", "np.sum(")))
    return directory


@pytest.fixture(scope="session")
def shared_output_directory(shared_batch_directory, tmp_path_factory):
    """The output of grading that batch once. Tests must not modify it."""
    directory = tmp_path_factory.mktemp("out")
    result = run_grade_command(shared_batch_directory, directory)
    assert result.exit_code == 0, result.output
    return directory


@pytest.fixture
def batch_directory(shared_batch_directory, tmp_path):
    return shutil.copytree(shared_batch_directory, tmp_path / "in")


@pytest.fixture
def graded_directory(shared_output_directory, tmp_path):
    return shutil.copytree(shared_output_directory, tmp_path / "out")
