"""Exercises whose answer is one number, computed from the student's input data."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from math import isclose
from typing import Any

import numpy as np

from course_utils.homework.diagnosis.candidates import Candidate, create_candidates
from course_utils.homework.diagnosis.common_mistakes import ValidRange, find_range_violation
from course_utils.homework.diagnosis.faults import FaultModel
from course_utils.homework.diagnosis.number_causes import find_number_causes
from course_utils.homework.exercises.base import Exercise, Given
from course_utils.homework.verdict import Status, Verdict, add_remark, create_mistake_verdict

_DIAGNOSIS_TOLERANCE = 0.02  # relative; identifies an imprecise answer
_PERCENT_TOLERANCE = 1e-3  # relative
_NUMBER_PATTERN = re.compile(r"[+-]?\d*[.,]?\d+([eE][+-]?\d+)?")
_FLOAT32_EPSILON = float(np.finfo(np.float32).eps)


@dataclass(frozen=True, kw_only=True)
class NumberExercise(Exercise):
    """An exercise with a numeric answer. It also takes the parameters of `Exercise`.

    Parameters
    ----------
    compute_answer : callable
        Takes the student's `Given` and returns the correct number.
    mistakes : mapping of str to callable, optional
        By message key, functions that return the number that a mistake produces.
    fault_models : sequence of FaultModel, default ()
        Computations with fault switches, which are tried alone and in pairs.
    valid_range : tuple of (float, float), optional
        The bounds of any possible answer, such as (0, 1) for a probability.
    tolerance : float, default 1e-3
        Relative. With the default, four significant digits always pass.

    Examples
    --------
    >>> exercise = NumberExercise(key="demo.risk", points=1, compute_answer=lambda given: 0.25)
    >>> exercise.check(25, student="").message
    'mistakes.hundred_times'
    """

    compute_answer: Callable[[Given], float]
    mistakes: Mapping[str, Callable[[Given], float]] = field(default_factory=dict)
    fault_models: Sequence[FaultModel] = ()
    valid_range: ValidRange | None = None
    tolerance: float = 1e-3

    def evaluate_answer(self, answer: Any, student: str) -> Verdict:
        """Compare the answer with the correct number, then with the results of known mistakes.

        Parameters
        ----------
        answer : object
            A value that `parse_number` accepts.
        student : str
            A normalised student id.

        Returns
        -------
        Verdict
        """
        if (number := parse_number(answer)) is None:
            return diagnose_non_numeric_answer(answer)
        given = self.given(student)
        expected = self.compute_answer(given)
        if isclose(number, expected, rel_tol=self.tolerance or _FLOAT32_EPSILON, abs_tol=1e-12):
            return Verdict(Status.RIGHT)
        violation = find_range_violation(number, self.valid_range)
        if causes := self._find_causes(number, expected, given):
            return add_remark(create_mistake_verdict(causes), violation)
        if violation:
            return violation
        if self.tolerance and isclose(number, expected, rel_tol=_DIAGNOSIS_TOLERANCE):
            return Verdict(Status.WRONG, "homework.nearly")
        return Verdict(Status.WRONG, "homework.another_number")

    @cached_property
    def _candidates(self) -> list[Candidate]:
        return create_candidates(self.mistakes, self.fault_models)

    def _find_causes(self, number: float, expected: float, given: Given) -> list[str]:
        causes = find_number_causes(number, expected, self._candidates, given, self.tolerance)
        rounded_values = [float(f"{expected:.{digits}g}") for digits in (1, 2, 3)]
        if self.tolerance and any(
            isclose(number, value, rel_tol=_FLOAT32_EPSILON) for value in rounded_values
        ):
            # A mistake that yields the rounded correct answer fits equally well.
            return [] if len(causes) == 1 else ["mistakes.too_few_digits"]
        if not causes and 0 < expected < 1:
            percentages = [100 * value for value in (*rounded_values[1:], expected)]
            if any(isclose(number, value, rel_tol=_PERCENT_TOLERANCE) for value in percentages):
                return ["mistakes.hundred_times"]
        return causes


def parse_number(answer: Any) -> float | None:
    """Convert a Python or NumPy value with exactly one element to a float.

    Parameters
    ----------
    answer : object
        Any value.

    Returns
    -------
    float or None
        None for a complex number, for text other than one bare number, or for several elements.

    Examples
    --------
    >>> parse_number(np.array([[3]])), parse_number([1, 2])
    (3.0, None)
    """
    if isinstance(answer, str) and _NUMBER_PATTERN.fullmatch(answer.strip()) and "," not in answer:
        return float(answer)  # quotes around a typed number leave no doubt about its value
    try:
        array = np.asarray(answer)
    except TypeError, ValueError:  # such as a ragged list
        return None
    if array.size != 1 or array.dtype.kind not in "biuf":
        return None
    # The shortest decimal form of a float32 is the number that the student meant.
    return float(str(array.flat[0]) if array.dtype == np.float32 else array.item())


def diagnose_non_numeric_answer(answer: Any) -> Verdict:
    """Explain why an answer is not a number.

    Parameters
    ----------
    answer : object
        A value that `parse_number` rejects.

    Returns
    -------
    Verdict

    Examples
    --------
    Python parses a number with a Serbian decimal comma as a tuple:

    >>> answer = 0, 31
    >>> diagnose_non_numeric_answer(answer).message
    'mistakes.decimal_comma'
    """
    is_integer_pair = isinstance(answer, tuple) and [type(item) for item in answer] == [int, int]
    if is_integer_pair:
        return Verdict(Status.MISTAKE, "mistakes.decimal_comma")
    if isinstance(answer, str) and _NUMBER_PATTERN.fullmatch(answer.strip()):
        return Verdict(Status.MISTAKE, "mistakes.decimal_comma")
    return Verdict(Status.WRONG, "homework.not_a_number")
