"""Run a student's code in named steps, so that one that hangs or crashes can be left out."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from course_utils.homework.evaluator.flags import FlagKind
from course_utils.homework.evaluator.protocol import Job, MessageType, WorkerChannel
from course_utils.homework.evaluator.watchdog import Watchdog


@dataclass
class Step:
    """A statement, or a stage of a function's cases.

    Parameters
    ----------
    stop_reason : FlagKind or None
        On entry, why the step must not be executed. On exit, also whether it timed out.
    """

    stop_reason: FlagKind | None


class StepRunner:
    """Announces each step to the evaluator, and limits its time.

    Parameters
    ----------
    job : Job
    channel : WorkerChannel
    """

    def __init__(self, job: Job, channel: WorkerChannel) -> None:
        self._job, self._channel = job, channel
        self._watchdog = Watchdog(job.timeout_seconds)
        self._open_steps: list[str] = []

    @contextmanager
    def run(self, name: str) -> Iterator[Step]:
        """Enter a step. A timeout is suppressed; running out of memory ends the process.

        Parameters
        ----------
        name : str
            Identifies the step in every run of the same notebook.

        Yields
        ------
        Step
        """
        step = Step(self._job.stopped_steps.get(name))
        self._open_steps.append(name)
        self._channel.send_message(MessageType.STEP, name)
        try:
            with self._watchdog.limit_time():
                yield step
        except KeyboardInterrupt:
            step.stop_reason = FlagKind.TIMED_OUT
        except MemoryError:  # the notebook's variables may still hold all the memory
            self._channel.send_message(MessageType.OUT_OF_MEMORY)
            os._exit(1)
        finally:
            self._open_steps.pop()
            if self._open_steps:
                self._channel.send_message(MessageType.STEP, self._open_steps[-1])
