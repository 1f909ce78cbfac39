import json
import socket
from functools import partial

import pytest

from course_utils.grading.sandbox.bubblewrap import create_sandbox_command
from course_utils.grading.sandbox.launcher import launch_sandboxed_worker
from course_utils.homework.evaluator.evaluation import EvaluatorConfig, evaluate_notebook
from tests.support.submissions import (
    create_solved_notebook,
    insert_cell,
    read_feedback_page,
    read_grades,
    run_grade_command,
    write_submission,
)

# Statements that must fail in the sandbox, and the expected exception type of each.
FORBIDDEN_OPERATIONS = {
    "read_private_file": ("open({private_path!r})", "FileNotFoundError"),
    "list_submissions": ("__import__('os').listdir({batch_path!r})", "FileNotFoundError"),
    "connect": ("__import__('socket').socket().connect({address!r})", "ConnectionRefusedError"),
    "fork": ("__import__('os').fork()", "PermissionError"),
    "fork_through_libc": ("1 / (__import__('ctypes').CDLL(None).fork() + 1)", "ZeroDivisionError"),
    "read_solution_text": (
        "open(__import__('course_utils').__path__[0] + {catalogue_path!r})",
        "FileNotFoundError",
    ),
    "import_solutions": (
        "from course_utils.content.assignments.hw1_likelihood import exercises",
        "ModuleNotFoundError",
    ),
    "modify_package": ("open(__import__('course_utils').__file__, 'a')", "Error"),
}


@pytest.fixture(scope="module")
def output_directory(tmp_path_factory):
    root = tmp_path_factory.mktemp("isolation")
    (root / "private.txt").write_text("for the lecturer", encoding="utf-8")
    with socket.create_server(("127.0.0.1", 0)) as listener:
        for name, (template, _) in FORBIDDEN_OPERATIONS.items():
            code = template.format(
                private_path=str(root / "private.txt"),
                batch_path=str(root / "in"),
                catalogue_path="/content/assignments/hw1_likelihood/messages.toml",
                address=listener.getsockname(),
            )
            write_submission(root / "in", name, insert_cell(create_solved_notebook(name), code))
        result = run_grade_command(root / "in", root / "out")
    assert result.exit_code == 0, result.output
    return root / "out"


@pytest.mark.notebook
@pytest.mark.parametrize("name", FORBIDDEN_OPERATIONS)
def test_sandbox_blocks_operation(output_directory, name):
    _, error_type = FORBIDDEN_OPERATIONS[name]
    feedback = read_feedback_page(output_directory, name)
    assert feedback.count("nije uspela") == 1
    assert error_type in feedback


def test_missing_bubblewrap_aborts_with_installation_help(batch_directory, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", "")
    result = run_grade_command(batch_directory, tmp_path / "out")
    assert result.exit_code == 1
    assert "apt install bubblewrap" in result.output


@pytest.mark.notebook
def test_no_sandbox_option_grades_without_bubblewrap(batch_directory, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", "")
    assert run_grade_command(batch_directory, tmp_path / "out", "--no-sandbox").exit_code == 0
    assert read_grades(tmp_path / "out")["a"]["total"] == "13"


def test_apparmor_denial_names_the_remedy(batch_directory, tmp_path, monkeypatch):
    (stub := tmp_path / "bwrap").write_text(
        "#!/bin/sh\necho 'bwrap: loopback: Failed RTM_NEWADDR: Operation not permitted' >&2\nexit 1"
    )
    stub.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    assert "/etc/apparmor.d/bwrap" in run_grade_command(batch_directory, tmp_path / "out").output


@pytest.mark.notebook
def test_command_has_no_option_that_bubblewrap_0_6_lacks():
    assert not {"--size", "--disable-userns", "--argv0"} & set(create_sandbox_command([]))


@pytest.fixture(scope="module")
def evaluate_with_cell():
    """Evaluate notebooks one after another, with workers from one fork server."""
    config = EvaluatorConfig(
        "secret", 10, partial(launch_sandboxed_worker, create_sandbox_command([]))
    )

    def evaluate(code):
        content = json.dumps(insert_cell(create_solved_notebook("a"), code)).encode()
        return [
            flag.kind.name for flag in evaluate_notebook(content, "hw1_likelihood", config).flags
        ]

    return evaluate


@pytest.mark.notebook
@pytest.mark.parametrize(
    ("change", "assertion"),
    [
        ("open('note', 'w').close()", "not os.path.exists('note')"),
        ("os.makedirs('a/b'); os.chmod('a', 0)", "not os.path.exists('a')"),
        ("np.prod = None", "np.prod"),
        ("os.setpriority(os.PRIO_PROCESS, 1, 19)", "os.nice(0) < 19"),
    ],
)
def test_worker_leaves_nothing_for_the_next(evaluate_with_cell, change, assertion):
    assert "RAISED" not in evaluate_with_cell(f"import os\n{change}")
    assert evaluate_with_cell(f"import os\nassert {assertion}") == []


@pytest.mark.notebook
def test_filling_the_scratch_directory_stops_only_that_statement(evaluate_with_cell):
    code = "for index in range(500): open(str(index), 'wb').write(bytes(10**6 * 5))"
    assert evaluate_with_cell(code) == ["SKIPPED", "CRASHED"]
