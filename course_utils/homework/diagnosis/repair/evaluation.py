"""Run edited copies of a function on the test cases, within a budget."""

import math
from collections.abc import Callable, Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from time import monotonic
from typing import Any

import numpy as np

from course_utils.homework.diagnosis.outcome import Outcome, are_outcomes_close
from course_utils.homework.diagnosis.repair.compiler import CandidateCompiler
from course_utils.homework.diagnosis.repair.edits import Edit
from course_utils.homework.diagnosis.repair.guards import ResourceGuard
from course_utils.homework.diagnosis.repair.program import Program
from course_utils.homework.diagnosis.repair.records import RepairRequest
from course_utils.homework.diagnosis.values import normalize_value
from course_utils.homework.exercises.cases import Case

# The cost of each operation, in loop iterations.
_COMPILATION_COST = 80
_CALL_COST = 16
_MAX_STEP_COUNT = 30_000  # of one call
_LARGE_CASE_SIZE = 200


@dataclass
class Trial:
    """An edited function, and its outcomes so far.

    Parameters
    ----------
    edits : sequence of Edit
    function : callable or None
        None if the edited code does not compile.
    outcomes : dict of int to Outcome
        By case index.

    Examples
    --------
    >>> Trial([], abs).outcomes
    {}
    """

    edits: Sequence[Edit]
    function: Callable[..., Any] | None
    outcomes: dict[int, Outcome] = field(default_factory=dict)


class TrialRunner:
    """Compiles and calls edited functions, and accumulates their deterministic `cost`.

    Parameters
    ----------
    program : Program
    request : RepairRequest
    deadline : float
        The value of `time.monotonic` after which loops are aborted.
    warning_records : list of warnings.WarningMessage
        The list to which the caller's `warnings.catch_warnings` appends.

    Attributes
    ----------
    original : Trial
        The unedited function.
    case_order : list of int
        The case indices, cheapest first.

    Examples
    --------
    >>> from course_utils.homework.diagnosis.repair.program import load_program
    >>> def double(x):
    ...     return 2 * x
    >>> request = RepairRequest([{"x": 4}], [Outcome(8)])
    >>> runner = TrialRunner(load_program(double), request, math.inf, [])
    >>> runner.run_case(runner.original, 0).value
    8
    """

    def __init__(
        self, program: Program, request: RepairRequest, deadline: float, warning_records: list[Any]
    ) -> None:
        self.cost = 0
        self._request = request
        self._warning_records = warning_records
        self._guard = ResourceGuard(deadline)
        self._compiler = CandidateCompiler(program, self._guard)
        self._sizes = [_measure_case(case) for case in request.cases]
        self._step_limits = [_MAX_STEP_COUNT] * len(request.cases)
        self.case_order = sorted(range(len(request.cases)), key=self._sizes.__getitem__)
        self.original = self.create_trial([])

    @property
    def is_expired(self) -> bool:
        """Whether the deadline has passed."""
        return monotonic() >= self._guard.deadline

    def is_large_case(self, index: int) -> bool:
        """Test whether a broadcasting error in a case could allocate much memory.

        Parameters
        ----------
        index : int
            An index into the request's cases.

        Returns
        -------
        bool
        """
        return self._sizes[index] > _LARGE_CASE_SIZE

    def create_trial(self, edits: Sequence[Edit]) -> Trial:
        """Compile the function with some edits.

        Parameters
        ----------
        edits : sequence of Edit
            Applied together.

        Returns
        -------
        Trial
        """
        self.cost += _COMPILATION_COST
        try:
            return Trial(edits, self._compiler.compile_function(edits))
        except Exception:  # such as `break` outside a loop, or a default value that raises
            return Trial(edits, None)

    def run_case(self, trial: Trial, index: int) -> Outcome:
        """Call a trial's function, at most once for each case.

        Parameters
        ----------
        trial : Trial
        index : int
            An index into the request's cases.

        Returns
        -------
        Outcome
        """
        if index in trial.outcomes:
            return trial.outcomes[index]
        if trial.function is None or self.is_expired:
            return Outcome(error="not run")
        originals = self._request.cases[index].values()
        arguments = [
            value.copy() if isinstance(value, np.ndarray) else deepcopy(value)
            for value in originals
        ]
        outcome = trial.outcomes[index] = Outcome()
        self._warning_records.clear()
        self._guard.step_count, self._guard.step_limit = 0, self._step_limits[index]
        try:
            outcome.value = normalize_value(trial.function(*arguments))
        except (Exception, SystemExit) as error:
            outcome.error = f"{type(error).__name__}: {error}"
        if any(issubclass(record.category, RuntimeWarning) for record in self._warning_records):
            outcome.warning = "RuntimeWarning"
        outcome.has_mutated_arguments = any(
            copy.tobytes() != value.tobytes()
            if isinstance(value, np.ndarray)
            else isinstance(value, list) and repr(copy) != repr(value)
            for copy, value in zip(arguments, originals, strict=True)
        )
        self.cost += _CALL_COST + self._guard.step_count + self._sizes[index] // 50
        if trial is self.original:
            # The unedited function may leave its loops early, so the limit also follows the size.
            size_limit = 50 + self._sizes[index] ** 2 // 4
            step_count = self._guard.step_count % (_MAX_STEP_COUNT + 1)
            self._step_limits[index] = min(_MAX_STEP_COUNT, size_limit + 4 * step_count)
        return outcome

    def matches(self, trial: Trial, index: int, expected: Outcome) -> bool:
        """Test whether a trial has an outcome on a case.

        Parameters
        ----------
        trial : Trial
        index : int
            An index into the request's cases.
        expected : Outcome
            The outcome of the reference, or of a known mistake.

        Returns
        -------
        bool
        """
        return are_outcomes_close(
            self.run_case(trial, index),
            expected,
            self._request.tolerance,
            must_not_warn=self._request.must_not_warn,
            allow_float32=False,
        )


def _measure_case(case: Case) -> int:
    """Count the elements of a case. An integer counts as its value, as it may bound a loop."""
    return sum(
        min(abs(value), 100) if isinstance(value, int) else int(np.size(value))
        for value in case.values()
    )


def flatten_result(outcome: Outcome) -> list[float]:
    """List the numbers of a result.

    Parameters
    ----------
    outcome : Outcome
        Its value is a result of `normalize_value`.

    Returns
    -------
    list of float
        Empty after an exception, and `nan` for each item that is not a real number.

    Examples
    --------
    >>> flatten_result(Outcome((np.array([[1.0], [2.0]]), 3.0)))
    [1.0, 2.0, 3.0]
    """

    def flatten(value: Any) -> list[float]:
        if isinstance(value, tuple | list):
            return [number for item in value for number in flatten(item)]
        if isinstance(value, np.ndarray | np.generic) and value.dtype.kind in "biuf":
            return list(value.ravel().astype(float).tolist())
        return [float(value) if isinstance(value, int | float) else math.nan]

    return [] if outcome.error else flatten(outcome.value)
