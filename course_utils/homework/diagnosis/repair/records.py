"""The input and the output of a repair search. Both cross the grader's process boundary."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TypedDict

from course_utils.homework.diagnosis.outcome import Outcome
from course_utils.homework.exercises.cases import Case

MAX_CAUSE_COUNT = 2
MAX_LINE_LENGTH = 200


@dataclass(frozen=True)
class RepairRequest:
    """What a repaired function must do. It is pickled, so it holds data and no functions.

    Parameters
    ----------
    cases : list of dict
        The arguments of each call, by parameter name.
    expected_outcomes : list of Outcome
        The correct outcome of each case.
    tolerance : float, default 1e-6
        The relative tolerance of results.
    must_not_warn : bool, default False
        Whether a `RuntimeWarning` fails a case.
    known_mistakes : list of (str, list of Outcome), optional
        The message key and the outcomes of each incorrect implementation. An edit that reproduces
        them identifies two causes.
    is_structural_only : bool, default False
        Whether to try only the edits of `Tier.STRUCTURAL`, one at a time.

    Examples
    --------
    >>> RepairRequest([{"p": 0.2}], [Outcome(0.25)]).known_mistakes
    []
    """

    cases: list[Case]
    expected_outcomes: list[Outcome]
    tolerance: float = 1e-6
    must_not_warn: bool = False
    known_mistakes: list[tuple[str, list[Outcome]]] = field(default_factory=list)
    is_structural_only: bool = False


class Cause(TypedDict):
    """One cause of a wrong result.

    Parameters
    ----------
    key : str
        The catalogue key of an `EditFamily` or of a known mistake.
    line : str
        The student's unedited line; empty if no single line is established.

    Examples
    --------
    >>> Cause(key="repair.sign", line="return y - p")["line"]
    'return y - p'
    """

    key: str
    line: str


Repair = list[Cause]
# The result is untrusted, because the student's code runs in the process that computes it.
RepairFinder = Callable[[RepairRequest], object]
