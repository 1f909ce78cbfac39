"""A failure of the machine is never charged to the student."""

import json
import sys

import pytest

from course_utils.homework.evaluator import connection
from course_utils.homework.evaluator.evaluation import EvaluatorConfig, evaluate_notebook
from tests.support.submissions import create_solved_notebook, insert_cell

pytestmark = pytest.mark.notebook


def evaluate_with_cell(code, timeout_seconds=10):
    content = json.dumps(insert_cell(create_solved_notebook("a"), code)).encode()
    return evaluate_notebook(content, "hw1_likelihood", EvaluatorConfig("secret", timeout_seconds))


@pytest.mark.parametrize("signal_name", ["SIGKILL", "SIGSEGV", "SIGSTOP"])
def test_signal_on_the_first_run_only_leaves_no_trace(signal_name, tmp_path):
    code = f"""import os, pathlib, signal
if not (marker := pathlib.Path({str(tmp_path / "marker")!r})).exists():
    marker.touch()
    os.kill(os.getpid(), signal.{signal_name})"""
    evaluation = evaluate_with_cell(code, timeout_seconds=1)
    assert (tmp_path / "marker").exists()
    assert evaluation.flags == []
    assert {verdict.status.name for verdict in evaluation.verdicts.values()} == {"RIGHT", "WRITTEN"}


def test_worker_that_never_starts_gives_no_grade(monkeypatch):
    monkeypatch.setattr(
        connection, "create_python_command", lambda _: [sys.executable, "-c", "exit(1)"]
    )
    assert not evaluate_with_cell("").is_graded
