"""The sandbox's first process. It imports IPython once, and forks a worker for each submission.

It runs none of a student's code and reads none of a submission. As process 1 of its namespace it
cannot be signalled by a worker, and it exits if a worker has left anything behind.
"""

import gc
import os
import select
import shutil
import signal
import socket
from contextlib import suppress
from pathlib import Path
from typing import NoReturn
lazy import resource

import numpy.random  # noqa: F401 (imported once for all workers, which seed it)

from course_utils.grading.sandbox.confinement import confine_process, drop_root, forbid_tracing
from course_utils.homework.evaluator.protocol import WorkerChannel
from course_utils.homework.evaluator.shell import EvaluationShell, create_shell
from course_utils.homework.evaluator.worker import run_worker

SCRATCH_DIRECTORY = Path("/tmp")
MAX_SCRATCH_BYTES = 50_000_000
READY = b"ready"


def main() -> NoReturn:
    """Serve the control socket, which is standard input, until it is closed.

    For each job it announces that it is ready, receives the worker's socket, receives a request to
    stop the worker, and replies with the worker's exit code.
    """
    control = socket.socket(fileno=os.dup(0))
    drop_root()
    forbid_tracing()
    shell = create_shell()
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # process 1 receives only signals that it handles
    gc.freeze()  # a collection in a worker would copy every page of the heap
    _clear_scratch_directory()
    with suppress(ConnectionError):  # the grader has exited
        _serve_jobs(control, shell)
    os._exit(0)


def _serve_jobs(control: socket.socket, shell: EvaluationShell) -> None:
    initial_state = _read_inherited_state()
    while _read_inherited_state() == initial_state:
        control.send(READY)
        _, descriptors, _, _ = socket.recv_fds(control, 1, 1)
        if not descriptors:
            break
        if (worker_id := os.fork()) == 0:
            control.close()
            _start_worker(descriptors[0], shell)
        os.close(descriptors[0])
        control.send(b"%d" % _supervise_worker(worker_id, control))
        _clear_scratch_directory()


def _start_worker(descriptor: int, shell: EvaluationShell) -> NoReturn:
    try:
        confine_process()
        run_worker(
            WorkerChannel(os.fdopen(descriptor, "rb"), os.fdopen(os.dup(descriptor), "wb")), shell
        )
    finally:
        os._exit(1)


def _supervise_worker(worker_id: int, control: socket.socket) -> int:
    """Wait for the request to stop, and return the exit code."""
    has_filled_scratch = False
    # bubblewrap can limit the size of a tmpfs only since 0.7, which Ubuntu 22.04 lacks.
    while not select.select([control], [], [], 0.02)[0]:
        if shutil.disk_usage(SCRATCH_DIRECTORY).used > MAX_SCRATCH_BYTES:
            has_filled_scratch = True
            os.kill(worker_id, signal.SIGKILL)
    control.recv(1)
    os.kill(worker_id, signal.SIGKILL)
    exit_code = os.waitstatus_to_exitcode(os.waitpid(worker_id, 0)[1])
    return -signal.SIGXFSZ if has_filled_scratch else exit_code


def _clear_scratch_directory() -> None:
    for path in SCRATCH_DIRECTORY.iterdir():
        shutil.rmtree(path, ignore_errors=True)
        with suppress(OSError):
            path.unlink()


def _read_inherited_state() -> list[object]:
    """Return what a worker could change for the workers after it."""
    limits = [getattr(resource, name) for name in dir(resource) if name.startswith("RLIMIT_")]
    return [
        list(SCRATCH_DIRECTORY.iterdir()),
        SCRATCH_DIRECTORY.stat().st_mode,
        [resource.getrlimit(limit) for limit in limits],
        os.getpriority(os.PRIO_PROCESS, 0),
        os.sched_getscheduler(0),
        os.sched_getaffinity(0),
    ]
