"""The messages between the evaluator and the worker process that runs a student's code.

The evaluator sends pickles. The worker is not trusted, so it sends only lines of JSON.
"""

import json
import pickle
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import IO, Any

from course_utils.homework.diagnosis.outcome import Outcome
from course_utils.homework.evaluator.flags import FlagKind
from course_utils.homework.evaluator.planning import ExecutionPlan
from course_utils.homework.evaluator.serialization import decode_value, encode_value
from course_utils.homework.exercises.base import Given
from course_utils.homework.exercises.function import CaseStages


class MessageType(StrEnum):
    """The first item of a worker's message. The comments list the other items."""

    STEP = auto()  # the name of the step that starts now
    OUT_OF_MEMORY = auto()
    OPEN = auto()  # a set's name and an id; the reply is a Variant, or an error's text
    JUDGE = auto()  # a set's name, an id, an exercise's name and a snapshot; the reply is a Verdict
    RESULT = auto()  # the id, the snapshots that count, the snapshots of later values, the flags
    REPAIR = auto()  # the reply to an exercise's name and a RepairRequest


@dataclass(frozen=True)
class Job:
    """What a worker must do.

    Parameters
    ----------
    plan : ExecutionPlan
        The cells to run.
    set_name : str
        The set to collect the answers of.
    answer_names : list of str
        The names of its exercises.
    timeout_seconds : float
        The limit for one statement, and for one stage of a function's cases.
    stopped_steps : dict of str to FlagKind
        The steps that ended an earlier run, with the reason. They are not executed.
    """

    plan: ExecutionPlan
    set_name: str
    answer_names: list[str]
    timeout_seconds: float
    stopped_steps: dict[str, FlagKind]


@dataclass(frozen=True)
class Variant:
    """What a worker knows about one student's set. It contains no answer.

    Parameters
    ----------
    set_name : str
        The set's full name.
    given : dict of str to Given
        The student's numbers, for every exercise.
    stages : dict of str to CaseStages
        The inputs of each function exercise.
    """

    set_name: str
    given: dict[str, Given]
    stages: dict[str, CaseStages]


@dataclass(frozen=True)
class Snapshot:
    """An answer at the moment of a check.

    Parameters
    ----------
    value : object, optional
        The normalised value, unless the answer is a function under test.
    outcomes : list of Outcome, optional
        A function's outcome on each case. They end early if it was stopped on a regular case.
    stop_reason : FlagKind, optional
        Why it was stopped.
    """

    value: Any = None
    outcomes: list[Outcome] | None = None
    stop_reason: FlagKind | None = None


def encode_snapshot(snapshot: Snapshot) -> list[Any]:
    """Convert a snapshot to JSON data.

    Parameters
    ----------
    snapshot : Snapshot

    Returns
    -------
    list
    """
    outcomes = (
        None
        if snapshot.outcomes is None
        else [
            vars(outcome)
            | {
                "value": encode_value(outcome.value),
                "called_helpers": sorted(outcome.called_helpers),
            }
            for outcome in snapshot.outcomes
        ]
    )
    return [encode_value(snapshot.value), outcomes, snapshot.stop_reason]


def decode_snapshot(data: Any) -> Snapshot:
    """Invert `encode_snapshot`. Malformed data can raise any exception.

    Parameters
    ----------
    data : list

    Returns
    -------
    Snapshot
    """
    value, records, stop_reason = data
    outcomes = records and [Outcome(**record) for record in records]
    for outcome in outcomes or []:
        outcome.value = decode_value(outcome.value)
        outcome.called_helpers = set(outcome.called_helpers)
    return Snapshot(decode_value(value), outcomes, stop_reason and FlagKind(stop_reason))


@dataclass(frozen=True)
class WorkerChannel:
    """The worker's end of the connection.

    Parameters
    ----------
    reader, writer : binary file

    Examples
    --------
    >>> from io import BytesIO
    >>> channel = WorkerChannel(BytesIO(), BytesIO())
    >>> channel.send_message(MessageType.STEP, "5:1")
    >>> channel.writer.getvalue().strip()
    b'["step", "5:1"]'
    """

    reader: IO[bytes]
    writer: IO[bytes]

    def send_message(self, message_type: MessageType, *items: object) -> None:
        """Send a message.

        Parameters
        ----------
        message_type : MessageType
        *items
            JSON data.
        """
        self.writer.write(json.dumps([message_type, *items]).encode() + b"\n")
        self.writer.flush()

    def receive_message(self) -> Any:
        """Wait for the evaluator's next message.

        Returns
        -------
        object
        """
        return pickle.load(self.reader)
