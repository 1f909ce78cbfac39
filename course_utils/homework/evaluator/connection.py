"""The evaluator's side of a worker process: start it, exchange messages, and stop it."""

import json
import os
import pickle
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from tempfile import TemporaryDirectory
from typing import IO, Any, NamedTuple, Self

from course_utils._utils.paths import PACKAGE_DIRECTORY

STARTUP_SECONDS = 120.0
MAX_MESSAGE_BYTES = 30_000_000
WORKER_ENVIRONMENT = {
    "MPLBACKEND": "agg",
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    # These allocators would reserve most of the worker's address space.
    "MALLOC_ARENA_MAX": "1",
    "ARROW_DEFAULT_MEMORY_POOL": "system",
}


class WorkerProcess(NamedTuple):
    """A running worker.

    Parameters
    ----------
    reader, writer : binary file
        Its output and its input.
    stop : callable
        Kills it unless it has exited, and returns its exit code: minus the number of a signal.
    """

    reader: IO[bytes]
    writer: IO[bytes]
    stop: Callable[[], int]


WorkerLauncher = Callable[[], AbstractContextManager[WorkerProcess]]


def create_python_command(module_name: str) -> list[str]:
    """Create the command that calls a module's `main` with this copy of the package.

    Parameters
    ----------
    module_name : str
        A module of `course_utils`.

    Returns
    -------
    list of str

    Examples
    --------
    >>> print(create_python_command("course_utils.homework.evaluator.worker")[-1])
    import sys; ...; from course_utils.homework.evaluator.worker import main; main()
    """
    add_path = f"import sys; sys.path.append({str(PACKAGE_DIRECTORY.parent)!r})"
    return [
        sys.executable,
        "-P",
        "-X",
        "utf8",
        "-c",
        f"{add_path}; from {module_name} import main; main()",
    ]


@contextmanager
def launch_local_worker() -> Iterator[WorkerProcess]:
    """Start a worker with the user's own rights, in an empty temporary directory.

    Yields
    ------
    WorkerProcess

    Examples
    --------
    >>> with launch_local_worker() as worker:
    ...     worker.stop() != 0
    True
    """
    with (
        TemporaryDirectory(ignore_cleanup_errors=True) as directory,
        suppress(BrokenPipeError),  # on closing the input of a worker that has exited
        subprocess.Popen(
            create_python_command("course_utils.homework.evaluator.worker"),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            cwd=directory,
            env=os.environ | WORKER_ENVIRONMENT,
        ) as process,
    ):

        def stop_worker() -> int:
            process.kill()
            return process.wait()

        assert process.stdout and process.stdin
        yield WorkerProcess(process.stdout, process.stdin, stop_worker)


class WorkerConnection:
    """Messages to and from a worker, which is killed if it stays silent past its deadline.

    After the `with` block, `exit_code` and `has_timed_out` say how the worker ended.

    Parameters
    ----------
    worker : WorkerProcess
    """

    def __init__(self, worker: WorkerProcess) -> None:
        self.exit_code = 0
        self.has_timed_out = False
        self._worker = worker
        self._deadline = time.monotonic() + STARTUP_SECONDS
        self._is_closed = threading.Event()
        self._monitor = threading.Thread(target=self._stop_at_deadline, daemon=True)

    def __enter__(self) -> Self:
        self._monitor.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._is_closed.set()
        self._monitor.join()

    def set_deadline(self, timeout_seconds: float) -> None:
        """Replace the deadline.

        Parameters
        ----------
        timeout_seconds : float
            Counted from now.
        """
        self._deadline = time.monotonic() + timeout_seconds

    def send_message(self, message: object) -> None:
        """Send a message. If the worker has exited, the next `receive_message` shows that.

        Parameters
        ----------
        message : object
            Anything that can be pickled.
        """
        with suppress(OSError):
            self._worker.writer.write(pickle.dumps(message))
            self._worker.writer.flush()

    def receive_message(self) -> Any:
        """Wait for the worker's next message.

        Returns
        -------
        object
            Untrusted JSON data, or None if the worker has exited or sent anything else.
        """
        try:
            return json.loads(self._worker.reader.readline(MAX_MESSAGE_BYTES))
        except OSError, ValueError, RecursionError:
            return None

    def _stop_at_deadline(self) -> None:
        while not (self.has_timed_out or self._is_closed.wait(0.2)):
            self.has_timed_out = time.monotonic() > self._deadline
        self.exit_code = self._worker.stop()
