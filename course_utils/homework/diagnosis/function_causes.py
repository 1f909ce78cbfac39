"""The search for the smallest set of causes that reproduces a function's outcomes."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import product
from math import isclose, prod
from typing import NamedTuple

import numpy as np

from course_utils.homework.diagnosis.candidates import Candidate, find_common_causes
from course_utils.homework.diagnosis.common_mistakes import list_numbers, transform_result
from course_utils.homework.diagnosis.outcome import Outcome, are_outcomes_close
from course_utils.homework.exercises.cases import Case

_SIGN, _SUM, _MEAN = "mistakes.opposite_sign", "mistakes.sum_for_mean", "mistakes.mean_for_sum"
_ROUNDED = "mistakes.rounded"
# The factor by which a cause multiplies the result, as a function of the sample count.
_FACTORS: dict[str, Callable[[int], float]] = {
    _SIGN: lambda n: -1,
    _SUM: lambda n: n,
    _MEAN: lambda n: 1 / n,
}
_MAX_CAUSE_COUNT = 3
_MIN_FLOAT32_INEXACT_SHARE = 0.25  # of the regular cases; float32 is exact on a few, such as z = 0
_MAX_DECIMALS = 8
_MAX_FLOAT32_DECIMALS = 4  # with more, an unrounded float32 may appear to be rounded
_EXACT_TOLERANCE = 1e-10  # admits reordered float64 operations, and no float32 rounding error


class _Explanation(NamedTuple):
    """A candidate whose results are then scaled or rounded by `generic_causes`."""

    candidate: Candidate
    generic_causes: tuple[str, ...]

    @property
    def causes(self) -> tuple[str, ...]:
        return self.candidate.causes + self.generic_causes


@dataclass(frozen=True, eq=False, kw_only=True)
class CauseFinder:
    """Explains outcomes on one exercise's fixed cases. It calls each candidate only on demand.

    Parameters
    ----------
    reference : Candidate
        The correct implementation.
    candidates : sequence of Candidate
        The incorrect implementations.
    regular_cases, edge_cases : list of dict
        The fixed cases.
    tolerance : float
        The relative tolerance of results.
    must_not_warn : bool
        Whether a `RuntimeWarning` is a part of an outcome.

    Examples
    --------
    >>> finder = CauseFinder(
    ...     reference=Candidate(np.log),
    ...     candidates=[Candidate(np.log2, ("mistakes.base_2",))],
    ...     regular_cases=[{"p": 0.5}, {"p": 0.25}],
    ...     edge_cases=[],
    ...     tolerance=1e-6,
    ...     must_not_warn=False,
    ... )
    >>> finder.find_causes([Outcome(1.0), Outcome(2.0)], failing_indices=[0, 1])
    ['mistakes.base_2', 'mistakes.opposite_sign']
    """

    reference: Candidate
    candidates: Sequence[Candidate]
    regular_cases: list[Case]
    edge_cases: list[Case]
    tolerance: float
    must_not_warn: bool

    @cached_property
    def cases(self) -> list[Case]:
        """The regular cases, then the edge cases."""
        return self.regular_cases + self.edge_cases

    def find_failing_indices(self, outcomes: list[Outcome]) -> list[int]:
        """Compare a function's outcomes with the reference's.

        An error beyond `tolerance` is accepted if float32 arithmetic explains it. It does not if
        most regular results have float64 precision, or if a known cause, such as a small epsilon,
        reproduces the error exactly.

        Parameters
        ----------
        outcomes : list of Outcome
            One for each of `cases`.

        Returns
        -------
        list of int
            The indices of the incorrect outcomes, ascending.
        """
        if not (indices := self._find_mismatches(outcomes, self.tolerance, allow_float32=False)):
            return []
        regular_outcomes = outcomes[: len(self.regular_cases)]
        inexact_indices = self._find_mismatches(regular_outcomes, _EXACT_TOLERANCE, False)
        if len(inexact_indices) < _MIN_FLOAT32_INEXACT_SHARE * len(regular_outcomes):
            return indices
        if clear_failures := self._find_mismatches(outcomes, self.tolerance, allow_float32=True):
            return clear_failures
        return indices if self._find_exact_cause(outcomes) else []

    def find_causes(self, outcomes: list[Outcome], failing_indices: list[int]) -> list[str]:
        """Find the fewest causes that reproduce every outcome, or else every regular outcome.

        Parameters
        ----------
        outcomes : list of Outcome
            One for each of `cases`.
        failing_indices : list of int
            The indices of the outcomes that differ from the reference's, ascending; not empty.

        Returns
        -------
        list of str
            Catalogue keys, with those that affect regular cases first. If several explanations
            fit, only their common causes.
        """
        # Every nearly correct candidate would match such outcomes within the usual tolerance.
        if not self._find_mismatches(outcomes, self.tolerance, allow_float32=True):
            return self._find_exact_cause(outcomes)
        regular_count = len(self.regular_cases)
        search = _Search(self, outcomes, failing_indices)
        if failing_indices[0] >= regular_count:
            return self._select_causes(search.explain_edge_cases())
        matches = search.explain_regular_cases()
        regular_causes = self._select_causes(matches)
        if complete_matches := search.filter_by_edge_cases(matches):
            # A set's own message is more specific than that of the equivalent generic cause.
            if any(match.candidate.causes for match in complete_matches):
                return self._select_causes(complete_matches)
            return regular_causes or self._select_causes(complete_matches)
        causes = self._select_causes(search.extend_to_edge_cases(matches))
        known_causes = self.canonicalize_causes(regular_causes)
        return regular_causes + [
            cause for cause in causes if self.canonicalize_causes([cause])[0] not in known_causes
        ]

    def canonicalize_causes(self, causes: Sequence[str]) -> list[str]:
        """Replace each cause that only scales the result with the equivalent generic cause.

        Parameters
        ----------
        causes : sequence of str
            Catalogue keys.

        Returns
        -------
        list of str
        """
        return [self._generic_equivalents.get(cause, cause) for cause in causes]

    @cached_property
    def _generic_equivalents(self) -> dict[str, str]:
        expected = [self.reference.get_outcome(case) for case in self.cases]
        search = _Search(self, expected, [])
        inverses = {_SIGN: _SIGN, _SUM: _MEAN, _MEAN: _SUM}
        return {
            candidate.causes[0]: cause
            for candidate in self.candidates
            if len(candidate.causes) == 1
            for cause, inverse in inverses.items()
            if search.reproduces(_Explanation(candidate, (inverse,)), search.regular_indices)
        }

    def _find_mismatches(
        self, outcomes: list[Outcome], tolerance: float, allow_float32: bool
    ) -> list[int]:
        return [
            index
            for index, outcome in enumerate(outcomes)
            if not are_outcomes_close(
                outcome,
                self.reference.get_outcome(self.cases[index]),
                tolerance,
                must_not_warn=self.must_not_warn,
                allow_float32=allow_float32,
            )
        ]

    def _find_exact_cause(self, outcomes: list[Outcome]) -> list[str]:
        """Return the one cause, if any, that reproduces `outcomes` to float64 precision."""
        search = _Search(self, outcomes, [])
        return self._select_causes(list(filter(search.is_exact, search.generate_explanations(1))))

    def _select_causes(self, matches: list[_Explanation]) -> list[str]:
        """Return the causes that all `matches` share, by the set's key where that is unique."""
        if len({match.causes for match in matches}) == 1:
            return list(matches[0].causes)
        specific_causes = {cause for match in matches for cause in match.candidate.causes}
        causes = []
        for cause in find_common_causes(self.canonicalize_causes(m.causes) for m in matches):
            keys = [key for key in specific_causes if self.canonicalize_causes([key]) == [cause]]
            causes.append(keys[0] if len(keys) == 1 else cause)
        return causes


@dataclass
class _Search:
    """The comparison of one function's `outcomes` with the explanations."""

    finder: CauseFinder
    outcomes: list[Outcome]
    failing_indices: list[int]
    _unscaled: dict[tuple[tuple[str, ...], int], tuple[Outcome, float]] = field(
        default_factory=dict
    )

    def __post_init__(self) -> None:
        # A failing case rejects most explanations, so those are compared first.
        indices = dict.fromkeys([*self.failing_indices, *range(len(self.outcomes))])
        regular_count = len(self.finder.regular_cases)
        self.regular_indices = [index for index in indices if index < regular_count]
        self.edge_indices = [index for index in indices if index >= regular_count]

    def explain_regular_cases(self) -> list[_Explanation]:
        """Return the smallest explanations of the regular outcomes."""
        for cause_count in range(1, self._max_cause_count + 1):
            if matches := self._filter(self.generate_explanations(cause_count), is_edge=False):
                return matches
        return []

    def explain_edge_cases(self) -> list[_Explanation]:
        """Return the smallest explanations of a function that passes every regular case."""
        singles = (match for match in self.generate_explanations(1) if not match.generic_causes)
        edge_only = self._filter(singles, is_edge=False)
        if matches := self.filter_by_edge_cases(edge_only):
            return matches
        # Two faults that cancel each other on the regular cases are not plausible.
        edge_causes = {match.causes[0] for match in edge_only}
        pairs = (m for m in self.generate_explanations(2) if edge_causes.issuperset(m.causes))
        return self._filter(iter(self._filter(pairs, is_edge=True)), is_edge=False)

    def filter_by_edge_cases(self, matches: list[_Explanation]) -> list[_Explanation]:
        """Keep the `matches` that reproduce the edge outcomes; the exact ones, if there are any."""
        matches = self._filter(iter(matches), is_edge=True)
        return (list(filter(self.is_exact, matches)) if len(matches) > 1 else []) or matches

    def extend_to_edge_cases(self, matches: list[_Explanation]) -> list[_Explanation]:
        """Return the explanations of all outcomes that add one cause to one of `matches`."""
        if not matches or (cause_count := len(matches[0].causes) + 1) > self._max_cause_count:
            return []
        canonicalize = self.finder.canonicalize_causes
        subsets = {frozenset(canonicalize(match.causes)) for match in matches}
        extensions = (
            explanation
            for explanation in self.generate_explanations(cause_count)
            if any(subset.issubset(canonicalize(explanation.causes)) for subset in subsets)
        )
        return self.filter_by_edge_cases(self._filter(extensions, is_edge=False))

    def generate_explanations(self, cause_count: int) -> Iterator[_Explanation]:
        """Yield every explanation with `cause_count` causes."""
        for generic_causes in self._generic_combinations:
            for candidate in (self.finder.reference, *self.finder.candidates):
                if len(candidate.causes) + len(generic_causes) == cause_count:
                    yield _Explanation(candidate, generic_causes)

    def is_exact(self, explanation: _Explanation) -> bool:
        """Test whether `explanation` reproduces every outcome to float64 precision."""
        return self.reproduces(explanation, self.edge_indices + self.regular_indices, exact=True)

    def reproduces(
        self, explanation: _Explanation, indices: list[int], exact: bool = False
    ) -> bool:
        """Test whether `explanation` reproduces the outcomes at `indices`."""
        for index in indices:
            outcome, margin = self._undo_generic_causes(explanation.generic_causes, index)
            if not are_outcomes_close(
                outcome,
                explanation.candidate.get_outcome(self.finder.cases[index]),
                _EXACT_TOLERANCE if exact else self.finder.tolerance,
                must_not_warn=self.finder.must_not_warn,
                allow_float32=not exact,
                margin=margin,
            ):
                return False
        return True

    def _filter(self, explanations: Iterator[_Explanation], is_edge: bool) -> list[_Explanation]:
        indices = self.edge_indices if is_edge else self.regular_indices
        return [
            explanation
            for explanation in explanations
            if self.reproduces(explanation, indices) and not self._is_redundant(explanation)
        ]

    def _is_redundant(self, explanation: _Explanation) -> bool:
        """Test whether two causes repeat or cancel one factor."""
        if len(explanation.causes) == 1:
            return False
        causes = self.finder.canonicalize_causes(explanation.causes)
        return len({_SUM if cause == _MEAN else cause for cause in causes}) < len(causes)

    def _undo_generic_causes(self, causes: tuple[str, ...], index: int) -> tuple[Outcome, float]:
        """Return the outcome divided by the factors of `causes`, and its maximum rounding error."""
        if not causes:
            return self.outcomes[index], 0
        if (causes, index) not in self._unscaled:
            sample_count = _count_samples(self.finder.cases[index])
            factor = prod(_FACTORS[cause](sample_count) for cause in causes if cause in _FACTORS)
            margin = 0.5 * 10.0 ** -(self._decimals or 0) / abs(factor) if _ROUNDED in causes else 0
            outcome = transform_result(self.outcomes[index], np.divide, factor)
            self._unscaled[causes, index] = outcome, margin
        return self._unscaled[causes, index]

    @cached_property
    def _finite_numbers(self) -> list[list[float]]:
        """The finite numbers of each regular outcome."""
        numbers = (list_numbers(self.outcomes[index].value) for index in self.regular_indices)
        return [array[np.isfinite(array)].tolist() for array in numbers]

    @cached_property
    def _max_cause_count(self) -> int:
        """Many combinations yield only errors, `nan` or a constant, so those establish none."""
        distinct_results = {tuple(numbers) for numbers in self._finite_numbers if numbers}
        return _MAX_CAUSE_COUNT if len(distinct_results) > 1 else 1

    @cached_property
    def _decimals(self) -> int | None:
        """The number of decimals to which all results are rounded; None for integers."""
        numbers = [number for numbers in self._finite_numbers for number in numbers]
        for decimals in range(_MAX_DECIMALS + 1):
            if all(_is_rounded(number, decimals) for number in numbers):
                return decimals or None
        return None

    @cached_property
    def _generic_combinations(self) -> list[tuple[str, ...]]:
        # With one sample count, a factor of n is indistinguishable from any other constant.
        has_varying_count = len(set(map(_count_samples, self.finder.regular_cases))) > 1
        options = product(
            ["", _SIGN],
            ["", _SUM, _MEAN] if has_varying_count else [""],
            ["", _ROUNDED] if self._decimals else [""],
        )
        return sorted((tuple(filter(None, option)) for option in options), key=len)


def _is_rounded(number: float, decimals: int) -> bool:
    rounded = round(number, decimals)
    if rounded == number or decimals > _MAX_FLOAT32_DECIMALS:
        return rounded == number
    return isclose(rounded, number, rel_tol=2**-23)


def _count_samples(case: Case) -> int:
    """Return the length of the first argument, which has one item per sample."""
    return max(1, len(np.atleast_1d(next(iter(case.values())))))
