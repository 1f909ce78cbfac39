"""Interrupt a student's code that runs too long, as Jupyter's stop button would."""

import _thread
import signal
import sys
import threading
import time
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from types import CodeType, FrameType

TICK_SECONDS = 0.05
REDUCED_TIMEOUT_SHARE = 0.1
MAX_FULL_TIMEOUTS = 6  # after this many timeouts' worth of time, every step has the reduced one


class Watchdog:
    """Raises `KeyboardInterrupt` in the main thread when a step exceeds its time limit.

    A step is charged its CPU time and the time it sleeps, not the time it waits for a busy
    machine. A function that has hung once gets a reduced limit, so calling it again costs little.

    Parameters
    ----------
    timeout_seconds : float
        The limit for one step.
    """

    def __init__(self, timeout_seconds: float) -> None:
        self._timeout_seconds = timeout_seconds
        self._total_seconds = 0.0
        self._step_start: float | None = None
        self._has_expired = False
        self._hung_functions: set[CodeType] = set()
        signal.signal(signal.SIGINT, self._handle_interrupt)
        threading.Thread(target=self._monitor, daemon=True).start()

    @contextmanager
    def limit_time(self) -> Iterator[None]:
        """Time a step. The time of a step nested in it is not charged to it.

        Yields
        ------
        None
        """
        outer_start, self._step_start = self._step_start, (start := self._total_seconds)
        try:
            yield
        finally:
            self._has_expired = False
            duration = self._total_seconds - start
            self._step_start = None if outer_start is None else outer_start + duration

    def _monitor(self) -> None:
        main_thread_id = threading.main_thread().ident or 0
        while True:
            cpu_before = time.process_time()
            time.sleep(TICK_SECONDS)
            cpu_seconds = time.process_time() - cpu_before
            self._total_seconds += cpu_seconds if cpu_seconds > 0.001 else TICK_SECONDS
            if (start := self._step_start) is None:
                continue
            functions = _list_notebook_functions(sys._current_frames()[main_thread_id])
            limit = self._timeout_seconds
            if functions & self._hung_functions or start > MAX_FULL_TIMEOUTS * limit:
                limit *= REDUCED_TIMEOUT_SHARE
            if self._total_seconds - start > limit:
                self._hung_functions |= functions
                self._has_expired = True
                if hasattr(signal, "pthread_kill"):  # unlike interrupt_main, it ends a sleep
                    signal.pthread_kill(main_thread_id, signal.SIGINT)
                else:
                    _thread.interrupt_main()
                time.sleep(TICK_SECONDS)  # let the step unwind

    def _handle_interrupt(self, *_: object) -> None:
        if self._has_expired:  # otherwise the step ended before the signal arrived
            self._has_expired = False
            raise KeyboardInterrupt


def _list_notebook_functions(frame: FrameType) -> set[CodeType]:
    return {
        item.f_code
        for item, _ in traceback.walk_stack(frame)
        if item.f_code.co_filename.startswith("<ipython-input")
        and item.f_code.co_name != "<module>"
    }
