"""The bounded search for a repair."""

import math
import random
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from dataclasses import dataclass
from io import TextIOBase
from itertools import combinations, islice, product
from time import monotonic
from typing import Any, NamedTuple

import numpy as np

from course_utils.homework.diagnosis.outcome import Outcome, are_outcomes_close
from course_utils.homework.diagnosis.repair.edits import CONTROL_FLOW_KEYS, Edit, EditFamily, Tier
from course_utils.homework.diagnosis.repair.evaluation import Trial, TrialRunner, flatten_result
from course_utils.homework.diagnosis.repair.generation import generate_edits
from course_utils.homework.diagnosis.repair.pairs import Observation, generate_pairs
from course_utils.homework.diagnosis.repair.program import Program, load_program
from course_utils.homework.diagnosis.repair.records import (
    MAX_LINE_LENGTH,
    Cause,
    Repair,
    RepairRequest,
)

TIMEOUT_SECONDS = 0.6  # a backstop: the budgets normally end the search first
# In the units of `TrialRunner.cost`, about 100 for each candidate.
_SINGLE_EDIT_BUDGET = 70_000
_OBSERVATION_BUDGET = 8_000
_PAIR_BUDGET = 30_000
_ALTERNATIVE_BUDGET = 3_000  # for other pairs, after the first that passes
# Deleting faulty code can yield a known mistake that the student never made.
_DELETING_FAMILIES = {EditFamily.EXTRA_FACTOR, EditFamily.EXTRA_TERM, EditFamily.EXTRA_STATEMENT}
# So can replacing it with something arbitrary.
_ARBITRARY_FAMILIES = {
    *(EditFamily.EXTRA_FUNCTION, EditFamily.EXTRA_ACCUMULATION, EditFamily.CONSTANT),
    *(EditFamily.VARIABLE, EditFamily.COUNT, EditFamily.CONDITION, EditFamily.OPERATOR),
}


_REWRITING_FAMILIES = {
    *(EditFamily.PARENTHESES, EditFamily.EXTRA_FUNCTION, EditFamily.FUNCTION, EditFamily.COUNT),
    *(EditFamily.VARIABLE, EditFamily.OPERATOR),
}
# Each is a faulty way to handle `0 * log(0)`, and not a second cause besides it.
_LOG_WORKAROUNDS = {EditFamily.CLIPPING, EditFamily.EPSILON, EditFamily.CONDITION}


def search_repair(
    function: object, request: RepairRequest, timeout_seconds: float = TIMEOUT_SECONDS
) -> Repair | None:
    """Find the one or two edits that make a function pass. Its namespace is not modified.

    It runs where the function lives: in the kernel, or in the grader's sandbox.
    `KeyboardInterrupt` propagates.

    Parameters
    ----------
    function : object
        The student's function. Its source must be in `linecache`.
    request : RepairRequest
        The cases, and the outcomes to reproduce.
    timeout_seconds : float, default 0.6
        The wall-clock limit.

    Returns
    -------
    list of Cause or None
        What all equally likely repairs have in common; None if that is nothing.

    Examples
    --------
    >>> def compute_odds(p):
    ...     return p / 1 - p
    >>> search_repair(compute_odds, RepairRequest([{"p": 0.2}], [Outcome(0.25)]))
    [{'key': 'repair.parentheses', 'line': 'return p / 1 - p'}]
    """
    deadline = monotonic() + timeout_seconds
    with _isolate_side_effects(request.must_not_warn) as warning_records:
        try:
            if (program := load_program(function)) is None:
                return None
            runner = TrialRunner(program, request, deadline, warning_records)
            edits = generate_edits(program, request.is_structural_only)
            explanations = (
                _Search(program, request, runner).find_explanations(edits) if edits else []
            )
        except Exception:  # the code is arbitrary, and its verdict is valid without a repair
            return None
    return _find_shared_causes(explanations) or None


class _NullStream(TextIOBase):
    def write(self, text: str) -> int:
        return len(text)


@contextmanager
def _isolate_side_effects(must_not_warn: bool) -> Iterator[list[Any]]:
    """Discard output, restore the global random states, and yield the list of warnings."""
    states = random.getstate(), np.random.get_state()  # noqa: NPY002
    stream: Any = _NullStream()
    try:
        with (
            warnings.catch_warnings(record=True, action="always") as records,
            np.errstate(all=None if must_not_warn else "ignore"),
            redirect_stdout(stream),
            redirect_stderr(stream),
        ):
            yield records
    finally:
        random.setstate(states[0])
        np.random.set_state(states[1])  # noqa: NPY002


class _Finding(NamedTuple):
    """A cause. `line` is a line's number and text, or None if no edit locates it."""

    key: str
    line: tuple[int, str] | None


@dataclass
class _Target:
    """Outcomes to reproduce. `case_order` starts with those that the original function misses."""

    key: str
    outcomes: list[Outcome]
    case_order: list[int]
    checksum: float  # of the outcome on the probe case
    is_separable: bool  # whether several cases show only one of the two causes
    matching_indices: set[int]  # the cases on which the original function has these outcomes


class _Search:
    """Tries single edits tier by tier, and then pairs. The probe case rejects most of them."""

    def __init__(self, program: Program, request: RepairRequest, runner: TrialRunner) -> None:
        self._program, self._request, self._runner = program, request, runner
        self._expected = request.expected_outcomes
        self._failing_indices = self._list_mismatches(self._expected)
        self._is_mutation_search = not self._failing_indices
        if self._is_mutation_search:
            outcomes = runner.original.outcomes
            self._failing_indices = [i for i in outcomes if outcomes[i].has_mutated_arguments]
        self._case_order = list(dict.fromkeys(self._failing_indices + runner.case_order))
        self._probe = self._case_order[0]

    def find_explanations(self, edits: list[Edit]) -> list[list[_Finding]]:
        """Return the explanations of the most likely kind that has any."""
        if not self._failing_indices:
            return []
        runner, targets = self._runner, list(self._create_targets())
        cost_limit = runner.cost + _SINGLE_EDIT_BUDGET
        repairs: list[Edit] = []
        partial_repairs: list[tuple[Edit, _Target]] = []
        pass_counts = []
        for edit in edits:
            if (repairs and edit.tier > repairs[0].tier) or runner.cost > cost_limit:
                break
            if runner.is_expired:
                break
            trial = runner.create_trial([edit])
            if not self._may_run_probe(trial, targets):
                continue
            if (pass_count := self._count_passes(trial)) == len(self._case_order):
                repairs.append(edit)
            elif not repairs:
                numbers = flatten_result(runner.run_case(trial, self._probe))
                matches = self._match_targets(trial, numbers, targets)
                partial_repairs += [(edit, target) for target in matches]
                pass_counts.append((trial, pass_count))
        if repairs:
            return [[self._describe_edit(edit)] for edit in repairs]
        if explanations := self._explain_partial_repairs(partial_repairs):
            return explanations
        return [] if self._request.is_structural_only else self._search_pairs(pass_counts, targets)

    def _explain_partial_repairs(self, matches: list[tuple[Edit, _Target]]) -> list[list[_Finding]]:
        """Explain the function as a known mistake plus the cause that one edit corrects."""
        pairs = (pair for pair in combinations(matches, 2) if pair[0][1].key != pair[1][1].key)
        for (first, first_target), (second, second_target) in islice(pairs, 20):
            # Each edit leaves the mistake that the other one corrects.
            if self._passes(self._runner.create_trial([first, second])):
                return [
                    [
                        self._describe_edit(first, second_target),
                        self._describe_edit(second, first_target),
                    ]
                ]
        deleted_keys = {target.key for edit, target in matches if edit.family in _DELETING_FAMILIES}
        matches = [
            (edit, target)
            for edit, target in matches
            if target.is_separable
            or not (
                target.key in deleted_keys
                or edit.family in _ARBITRARY_FAMILIES
                or edit.tier is Tier.SPECULATIVE
            )
        ]
        return [
            [_Finding(target.key, None), self._describe_edit(edit)]
            for edit, target in matches
            if edit.tier == matches[0][0].tier
        ]

    def _passes(self, trial: Trial) -> bool:
        return self._may_run_probe(trial, []) and self._count_passes(trial) == len(self._expected)

    def _observe_edits(self, pass_counts: list[tuple[Trial, int]]) -> Iterator[Observation]:
        """Measure each edit's progress; that of the likely ones on further failing cases too."""
        runner, original = self._runner, self._runner.original
        cost_limit = runner.cost + _OBSERVATION_BUDGET
        indices = [index for index in self._failing_indices[1:] if not runner.is_large_case(index)]
        indices = indices[:: -max(1, len(indices) // 3)][:3]
        original_scores = {index: self._score(original, index) for index in [self._probe, *indices]}
        for trial, pass_count in pass_counts:
            outcome = runner.run_case(trial, self._probe)
            if outcome.error and not runner.run_case(original, self._probe).error:
                continue
            progress = pass_count + sum(
                self._score(trial, index) - score
                for index, score in original_scores.items()
                if index == self._probe or runner.cost < cost_limit
            )
            yield Observation(trial.edits[0], flatten_result(outcome), progress)

    def _search_pairs(
        self, pass_counts: list[tuple[Trial, int]], targets: list[_Target]
    ) -> list[list[_Finding]]:
        runner, repairs = self._runner, []
        pairs = generate_pairs(
            list(self._observe_edits(pass_counts)),
            flatten_result(runner.run_case(runner.original, self._probe)),
            flatten_result(self._expected[self._probe]),
        )
        cost_limit = runner.cost + _PAIR_BUDGET
        for pair in pairs:
            if runner.cost > cost_limit or runner.is_expired:
                break
            if self._passes(runner.create_trial(pair)):
                repairs.append(pair)
                cost_limit = min(cost_limit, runner.cost + _ALTERNATIVE_BUDGET)
        best_rank = min(map(_rank_pair, repairs), default=0)
        return [
            self._attribute_pair(pair, targets) or self._describe_pair(*pair)
            for pair in repairs
            if _rank_pair(pair) == best_rank
        ]

    def _attribute_pair(self, pair: Sequence[Edit], targets: list[_Target]) -> list[_Finding]:
        """Name one edit after a known mistake, if it repairs every case that shows only that."""
        for target, (edit, other) in product(targets, [pair, pair[::-1]]):
            if len(target.matching_indices) > len(self._expected) / 2:
                indices = target.matching_indices.intersection(self._failing_indices)
                trial = self._runner.create_trial([edit])
                if indices and all(
                    self._runner.matches(trial, i, self._expected[i]) for i in indices
                ):
                    return [self._describe_edit(edit, target), self._describe_edit(other)]
        return []

    def _list_mismatches(self, outcomes: list[Outcome]) -> list[int]:
        """List the cases on which the original function differs from `outcomes`."""
        runner = self._runner
        return [i for i in runner.case_order if not runner.matches(runner.original, i, outcomes[i])]

    def _create_targets(self) -> Iterator[_Target]:
        """Yield the known mistakes that one edit could reach without breaking a passing case."""
        for key, outcomes in [] if self._is_mutation_search else self._request.known_mistakes:
            failing_indices = {
                index
                for index, expected in enumerate(self._expected)
                if not are_outcomes_close(outcomes[index], expected, self._request.tolerance)
            }
            mismatches = self._list_mismatches(outcomes)
            matching_indices = set(self._case_order).difference(mismatches)
            original_failures = set(self._failing_indices)
            minimum_count = max(2, len(original_failures) / 4)
            is_evident = len(original_failures & matching_indices) >= minimum_count
            is_separable = is_evident or len(original_failures - failing_indices) >= minimum_count
            # On a few special cases, such as ties, an edit only exchanges one mistake for another.
            is_plausible = is_separable or len(original_failures) > len(outcomes) / 2
            if mismatches and is_plausible and failing_indices <= original_failures:
                yield _Target(
                    key,
                    outcomes,
                    case_order=list(dict.fromkeys(mismatches + self._case_order)),
                    checksum=_compute_checksum(flatten_result(outcomes[self._probe])),
                    is_separable=is_separable,
                    matching_indices=matching_indices,
                )

    def _may_run_probe(self, trial: Trial, targets: list[_Target]) -> bool:
        """Before a large probe case, require a plausible outcome on the smallest case."""
        index = self._runner.case_order[0]
        return not self._runner.is_large_case(self._probe) or any(
            self._runner.matches(trial, index, outcomes[index])
            for outcomes in [self._expected, *(target.outcomes for target in targets)]
        )

    def _count_passes(self, trial: Trial) -> int:
        """Count the cases that pass before the first one that fails."""
        for count, index in enumerate(self._case_order):
            if not self._runner.matches(trial, index, self._expected[index]) or (
                self._is_mutation_search and trial.outcomes[index].has_mutated_arguments
            ):
                return count
        return len(self._case_order)

    def _match_targets(
        self, trial: Trial, numbers: list[float], targets: list[_Target]
    ) -> list[_Target]:
        checksum = _compute_checksum(numbers)
        return [
            target
            for target in targets
            if math.isclose(checksum, target.checksum, rel_tol=1e-2, abs_tol=1e-4)
            and all(self._runner.matches(trial, i, target.outcomes[i]) for i in target.case_order)
        ]

    def _score(self, trial: Trial, index: int) -> float:
        """Rate a result on one case, from 0 for an exception to 1 for the expected one."""
        numbers = flatten_result(self._runner.run_case(trial, index))
        expected = flatten_result(self._expected[index])
        if len(numbers) != len(expected) or not numbers:
            return 0.1 * bool(numbers)
        correct_count = sum(
            math.isclose(number, goal, rel_tol=1e-6)
            for number, goal in zip(numbers, expected, strict=True)
        )
        return 0.2 + 0.1 * all(map(math.isfinite, numbers)) + 0.7 * correct_count / len(numbers)

    def _describe_edit(self, edit: Edit, corrected_mistake: _Target | None = None) -> _Finding:
        key = edit.family.value
        if corrected_mistake and key not in CONTROL_FLOW_KEYS:
            key = corrected_mistake.key
        return _Finding(key, self._program.lines[edit.replacements[0].node])

    def _describe_pair(self, first: Edit, second: Edit) -> list[_Finding]:
        findings = sorted(
            map(self._describe_edit, (first, second)), key=lambda item: item.line or ()
        )
        families = {first.family, second.family}
        if findings[0].line != findings[1].line:
            return findings
        if EditFamily.ZERO_TIMES_LOG in families and (remainder := families & _LOG_WORKAROUNDS):
            return [_Finding(remainder.pop().value, findings[0].line)]
        if second.tier is Tier.SPECULATIVE or families & _REWRITING_FAMILIES:
            # Together these edits more probably rebuild a single faulty part of the line.
            return [_Finding(EditFamily.UNSPECIFIED.value, findings[0].line)]
        return findings


def _rank_pair(pair: Sequence[Edit]) -> int:
    return sum(edit.tier for edit in pair)


def _compute_checksum(numbers: list[float]) -> float:
    return sum(abs(x) * index for index, x in enumerate(numbers[:16], 1) if math.isfinite(x))


def _find_shared_causes(explanations: list[list[_Finding]]) -> Repair:
    """Keep each cause's key only if all explanations have it, and likewise its line."""
    first, *others = [list(explanation) for explanation in explanations] or [[]]
    causes = []
    for key, line in first:
        is_key_shared, is_line_shared = True, line is not None
        for other in others:
            similarities = [(item.line == line) * 2 + (item.key == key) for item in other]
            match = other.pop(similarities.index(max(similarities))) if other else ("", None)
            is_key_shared &= match[0] == key
            is_line_shared &= match[1] == line
        if is_key_shared or is_line_shared:
            text = line[1][:MAX_LINE_LENGTH] if line and is_line_shared else ""
            causes.append(
                Cause(key=key if is_key_shared else EditFamily.UNSPECIFIED.value, line=text)
            )
        elif line and first[0].line is None:
            return []  # a known mistake is established only together with the edit that yields it
    return causes
