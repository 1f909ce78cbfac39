"""Exercises whose answer is a function. Only its behaviour is checked, never its source."""

import inspect
import secrets
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.random import RandomState

from course_utils._utils.hashing import create_seeded_rng
from course_utils.homework.diagnosis.candidates import Candidate, create_candidates
from course_utils.homework.diagnosis.common_mistakes import ValidRange
from course_utils.homework.diagnosis.faults import FaultModel
from course_utils.homework.diagnosis.function_causes import CauseFinder
from course_utils.homework.diagnosis.function_verdict import diagnose_function
from course_utils.homework.diagnosis.outcome import (
    Outcome,
    are_outcomes_close,
    match_container,
    observe_call,
)
from course_utils.homework.diagnosis.repair.records import RepairFinder
from course_utils.homework.diagnosis.repair.refinement import RepairContext, refine_verdict
from course_utils.homework.diagnosis.repair.search import search_repair
from course_utils.homework.exercises.base import Exercise
from course_utils.homework.exercises.cases import Arguments, Case
from course_utils.homework.verdict import Status, Verdict
lazy from course_utils.figures.scene import Scene

Function = Callable[..., Any]
# `type` aliases are evaluated lazily, so `dataclass` does not trigger the import of matplotlib.
type _DemoFactory = Callable[[Function], Scene]

_REGULAR_SEEDS = ("", "regular 1", "regular 2", "regular 3")
_UNSEEN_DRAW_COUNT = 2


class CaseStages(NamedTuple):
    """The test cases of a function. Each case maps parameter names to arguments.

    Parameters
    ----------
    regular_cases, edge_cases : list of dict
        The same for every student and for the grader.
    unseen_cases : list of dict
        Further regular cases, which are never displayed. They only expose a lookup table.

    Examples
    --------
    >>> CaseStages(regular_cases=[{"z": 1}], edge_cases=[{"z": -1000}], unseen_cases=[]).all_cases
    [{'z': 1}, {'z': -1000}]
    """

    regular_cases: list[Case]
    edge_cases: list[Case]
    unseen_cases: list[Case]

    @property
    def all_cases(self) -> list[Case]:
        """The cases of all stages, in execution order."""
        return self.regular_cases + self.edge_cases + self.unseen_cases


@dataclass(frozen=True, kw_only=True)
class FunctionExercise(Exercise):
    """An exercise that compares the student's function with a reference implementation.

    It also takes the parameters of `Exercise`.

    Parameters
    ----------
    reference : callable
        The correct function. Its source is displayed as the solution.
    cases : callable
        Takes a `RandomState` and returns a list of argument tuples.
    edge_cases : sequence of tuple, default ()
        Argument tuples for overflow, ties, `p` at 0 and 1, and similar cases.
    mistakes : mapping of str to callable or list of callable, optional
        Incorrect implementations by message key. An answer has a mistake if it matches one of
        them on every case.
    fault_models : sequence of FaultModel, default ()
        Implementations with fault switches, which are tried alone and in pairs.
    valid_range : tuple of (float, float), optional
        The bounds of every number in a possible result, such as (0, 1) for probabilities.
    allowed_helpers : tuple of str, default ()
        Names of the `course_utils` functions that an answer may call.
    must_not_warn : bool, default False
        Whether a `RuntimeWarning`, such as an overflow, fails a case.
    tolerance : float, default 1e-6
        The relative tolerance of results. The error of float32 arithmetic is always accepted.
    demo : callable, optional
        Takes the student's function and returns the `Scene` for `Homework.try_out`.

    Examples
    --------
    >>> exercise = FunctionExercise(
    ...     key="demo.log_probability",
    ...     points=1,
    ...     reference=lambda p: np.log(p),
    ...     cases=lambda rng: [(0.2,), (0.9,)],
    ...     mistakes={"mistakes.base_10": lambda p: np.log(p) / np.log(10)},
    ... )
    >>> exercise.check(np.log10, student="").message
    'mistakes.base_10'
    """

    reference: Function
    cases: Callable[[RandomState], list[Arguments]]
    edge_cases: Sequence[Arguments] = ()
    mistakes: Mapping[str, Function | list[Function]] = field(default_factory=dict)
    fault_models: Sequence[FaultModel] = ()
    valid_range: ValidRange | None = None
    allowed_helpers: tuple[str, ...] = ()
    must_not_warn: bool = False
    tolerance: float = 1e-6
    demo: _DemoFactory | None = None

    @property
    def solution_code(self) -> str:
        """The source of `reference`."""
        return inspect.getsource(self.reference)

    def bind_arguments(self, calls: Sequence[Arguments]) -> list[Case]:
        """Bind argument tuples to the parameter names of `reference`.

        Parameters
        ----------
        calls : sequence of tuple
            The positional arguments of each call.

        Returns
        -------
        list of dict
            Sorted by size, so that the first failing case is the easiest to compute manually.
        """
        names = inspect.signature(self.reference).parameters
        sorted_calls = sorted(calls, key=lambda arguments: sum(map(np.size, arguments)))
        return [dict(zip(names, arguments, strict=True)) for arguments in sorted_calls]

    def generate_stages(self, seed: str) -> CaseStages:
        """Generate the test cases.

        Parameters
        ----------
        seed : str
            Seeds the unseen cases. The other stages are fixed.

        Returns
        -------
        CaseStages
        """
        finder = self._cause_finder
        seeds = [f"unseen {index} {seed}" for index in range(_UNSEEN_DRAW_COUNT)]
        unseen_cases = self._draw_cases(seeds, excluded_cases=finder.cases)
        return CaseStages([*finder.regular_cases], [*finder.edge_cases], unseen_cases)

    def evaluate_answer(self, answer: Any, student: str) -> Verdict:
        """Call the answer on the test cases, in this process.

        Parameters
        ----------
        answer : object
            The student's function.
        student : str
            Unused: the verdict on a function does not depend on the id.

        Returns
        -------
        Verdict
        """
        if not callable(answer):
            return Verdict(Status.WRONG, "homework.not_a_function", {"name": self.name})
        return self.evaluate_stages(
            self.generate_stages(secrets.token_hex()),
            lambda case: observe_call(answer, case, trace=True),
            lambda request: search_repair(answer, request),
        )

    def evaluate_stages(
        self,
        stages: CaseStages,
        run_case: Callable[[Case], Outcome],
        find_repair: RepairFinder = lambda _: None,
    ) -> Verdict:
        """Evaluate a function's outcomes.

        Parameters
        ----------
        stages : CaseStages
            A result of `generate_stages`.
        run_case : callable
            Takes a case object of `stages` and returns the function's `Outcome`. It is called in
            the order of `stages.all_cases`; on the unseen cases only if the regular ones pass.
        find_repair : callable, optional
            Searches for a small edit that makes the function pass.

        Returns
        -------
        Verdict
        """
        finder, regular_count = self._cause_finder, len(stages.regular_cases)
        expected_outcomes = [finder.reference.get_outcome(case) for case in finder.cases]
        raw_outcomes = map(run_case, stages.regular_cases + stages.edge_cases)
        outcomes = list(map(match_container, raw_outcomes, expected_outcomes, strict=True))
        regular_outcomes = outcomes[:regular_count]
        if all(
            str(outcome.error).startswith("NotImplementedError") for outcome in regular_outcomes
        ):
            return Verdict(Status.NOT_ATTEMPTED, "homework.replace_raise")
        called_helpers = {name for outcome in outcomes for name in outcome.called_helpers}
        if forbidden_helpers := called_helpers - set(self.allowed_helpers):
            name = min(forbidden_helpers)
            return Verdict(Status.MISTAKE, "mistakes.calls_helper", {"name": name})

        failing_indices = finder.find_failing_indices(outcomes)
        passes_regular_cases = all(index >= regular_count for index in failing_indices)
        if passes_regular_cases and self._is_lookup_table(stages.unseen_cases, run_case):
            return Verdict(Status.MISTAKE, "mistakes.lookup_table")
        if failing_indices:
            verdict = diagnose_function(
                self.name, finder, outcomes, failing_indices, self.valid_range
            )
        elif any(outcome.has_mutated_arguments for outcome in outcomes):
            verdict = Verdict(Status.MISTAKE, "mistakes.changes_arguments")
        else:
            return Verdict(Status.RIGHT)
        has_mutated_arguments = any(outcome.has_mutated_arguments for outcome in regular_outcomes)
        verdict = refine_verdict(verdict, RepairContext(finder, outcomes), find_repair)
        return replace(
            verdict, fails_only_edge_cases=passes_regular_cases and not has_mutated_arguments
        )

    def outcomes_match(self, outcome: Outcome, expected: Outcome) -> bool:
        """Test whether two calls raised the same error or returned values within `tolerance`.

        Parameters
        ----------
        outcome, expected : Outcome
            With `must_not_warn`, both or neither must have a warning.

        Returns
        -------
        bool
        """
        return are_outcomes_close(
            outcome, expected, self.tolerance, must_not_warn=self.must_not_warn
        )

    @cached_property
    def _cause_finder(self) -> CauseFinder:
        return CauseFinder(
            reference=Candidate(self.reference),
            candidates=create_candidates(self.mistakes, self.fault_models),
            regular_cases=self._draw_cases(_REGULAR_SEEDS),
            edge_cases=self.bind_arguments(self.edge_cases),
            tolerance=self.tolerance,
            must_not_warn=self.must_not_warn,
        )

    def _draw_cases(self, seeds: Sequence[str], excluded_cases: Sequence[Case] = ()) -> list[Case]:
        """Return the distinct cases of all `seeds`, smallest first."""
        calls = [call for seed in seeds for call in self.cases(create_seeded_rng(seed, self.key))]
        cases = {_compute_case_key(case): case for case in self.bind_arguments(calls)}
        excluded_keys = set(map(_compute_case_key, excluded_cases))
        return [case for key, case in cases.items() if key not in excluded_keys]

    def _is_lookup_table(self, cases: list[Case], run_case: Callable[[Case], Outcome]) -> bool:
        """Test for a majority of failures, which a function with a rare defect cannot reach."""
        failure_count = sum(
            not self.outcomes_match(run_case(case), observe_call(self.reference, case))
            for case in cases
        )
        return failure_count > len(cases) / 2


def _compute_case_key(case: Case) -> Hashable:
    return tuple(
        (value.dtype.str, value.shape, value.tobytes())
        if isinstance(value, np.ndarray)
        else repr(value)
        for value in case.values()
    )
