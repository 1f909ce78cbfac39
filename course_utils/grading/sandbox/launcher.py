"""Start sandboxed workers through a fork server, which lives as long as this process."""

import signal
import socket
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from course_utils.homework.evaluator.connection import (
    STARTUP_SECONDS,
    WorkerProcess,
    create_python_command,
)

_servers: dict[tuple[str, ...], tuple[subprocess.Popen[bytes], socket.socket]] = {}


@contextmanager
def launch_sandboxed_worker(sandbox_command: Sequence[str]) -> Iterator[WorkerProcess]:
    """Fork a worker inside the sandbox, starting the sandbox first if it is not running.

    If the sandbox does not start, the worker behaves as one that was killed at once.

    Parameters
    ----------
    sandbox_command : sequence of str
        The prefix that runs a command under bubblewrap.

    Yields
    ------
    WorkerProcess
    """
    control = _connect_to_server(tuple(sandbox_command))
    connection, worker_connection = socket.socketpair()
    with worker_connection, suppress(OSError):
        socket.send_fds(control, [b"s"], [worker_connection.fileno()])

    def stop_worker() -> int:
        try:
            control.send(b"k")
            return int(control.recv(16))
        except OSError, ValueError:  # the server has exited, and its worker with it
            return -signal.SIGKILL
        finally:
            connection.shutdown(socket.SHUT_RDWR)

    with connection, connection.makefile("rb") as reader:
        writer = connection.makefile("wb")
        try:
            yield WorkerProcess(reader, writer, stop_worker)
        finally:
            with suppress(OSError):
                writer.close()


def _connect_to_server(sandbox_command: tuple[str, ...]) -> socket.socket:
    """Return the control socket of a server that is ready for a job, or else a closed socket."""
    for _ in range(2):
        if sandbox_command not in _servers:
            control, server_control = socket.socketpair(type=socket.SOCK_SEQPACKET)
            control.settimeout(STARTUP_SECONDS)
            command = create_python_command("course_utils.grading.sandbox.fork_server")
            with server_control:
                process = subprocess.Popen(
                    [*sandbox_command, *command], stdin=server_control.fileno()
                )
            _servers[sandbox_command] = process, control
        process, control = _servers[sandbox_command]
        with suppress(OSError):
            if control.recv(16):
                break
        del _servers[sandbox_command]
        control.close()
        process.kill()
        process.wait()
    return control
