"""The process that runs a student's notebook. It decides no verdict and no points."""

import os
import random
import sys
from typing import NoReturn
lazy import resource

import numpy as np

from course_utils.figures.capture import capture_scenes
from course_utils.homework.diagnosis.repair.search import search_repair
from course_utils.homework.evaluator.execution import NotebookRun
from course_utils.homework.evaluator.notebook_file import SavedCell
from course_utils.homework.evaluator.protocol import (
    Job,
    MessageType,
    WorkerChannel,
    encode_snapshot,
)
from course_utils.homework.evaluator.shell import EvaluationShell, create_shell

MAX_MEMORY_BYTES = 2_000_000_000
_FINAL_CELL = "hw.check_saved_file()"
# The sandbox enforces these limits. Refusing the calls here too makes the final check agree.
_FORBIDDEN_EVENTS = {
    "os.fork",
    "os.posix_spawn",
    "os.system",
    "subprocess.Popen",
    "_posixsubprocess.fork_exec",
    "_winapi.CreateProcess",
    "socket.getaddrinfo",
}


def run_worker(channel: WorkerChannel, shell: EvaluationShell) -> NoReturn:
    """Run one job, report its answers, and serve repair searches until the process is stopped.

    Parameters
    ----------
    channel : WorkerChannel
        The connection to the evaluator.
    shell : EvaluationShell
        A shell that has run no student's code.
    """
    for descriptor in (0, 1, 2):  # input() reads nothing, and output is discarded
        os.dup2(os.open(os.devnull, os.O_RDWR), descriptor)
    if sys.platform == "linux":
        resource.setrlimit(resource.RLIMIT_AS, (MAX_MEMORY_BYTES, MAX_MEMORY_BYTES))
    sys.path.insert(0, "")  # as in a kernel, for a module that the notebook writes
    random.seed(0)  # so that the final check and the grader draw the same numbers
    np.random.seed(0)  # noqa: NPY002
    try:
        job: Job = channel.receive_message()
        run = NotebookRun(job, channel, shell)
        sys.addaudithook(_refuse_forbidden_event)
        with capture_scenes():
            run.execute()
        _send_result(channel, run, job.plan.cells)
        while True:
            name, request = channel.receive_message()
            answer, repair = run.host.tracker.checked[name], None
            shell.user_ns.update(answer.variables)
            with run.steps.run(f"{name}:repair"):
                repair = search_repair(answer.definition.value, request)
            channel.send_message(MessageType.REPAIR, repair)
    finally:
        os._exit(1)  # without waiting for the student's threads


def main() -> NoReturn:
    """Run a worker that communicates over its standard input and output."""
    channel = WorkerChannel(os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb"))
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    run_worker(channel, create_shell())


def _send_result(channel: WorkerChannel, run: NotebookRun, cells: list[SavedCell]) -> None:
    host = run.host
    cell_numbers = [cell.number for cell in cells if cell.source.strip() not in ("", _FINAL_CELL)]
    answers = {name: encode_snapshot(item.snapshot) for name, item in host.tracker.checked.items()}
    later_answers = {
        name: [definition.cell_number, encode_snapshot(host.take_snapshot(name, definition.value))]
        for name, definition in host.tracker.list_later_values(cell_numbers).items()
    }
    flags = [[flag.kind, flag.values] for flag in run.flags]
    channel.send_message(MessageType.RESULT, host.student, answers, later_answers, flags)


def _refuse_forbidden_event(event: str, _: object) -> None:
    if event in _FORBIDDEN_EVENTS:
        raise PermissionError(f"{event} is not available during grading")
