"""Decide when to search for a repair, and merge its untrusted result into a verdict."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from course_utils.homework.diagnosis.common_mistakes import transform_result
from course_utils.homework.diagnosis.function_causes import CauseFinder
from course_utils.homework.diagnosis.outcome import Outcome, are_outcomes_close
from course_utils.homework.diagnosis.repair.edits import CONTROL_FLOW_KEYS, EditFamily
from course_utils.homework.diagnosis.repair.evaluation import flatten_result
from course_utils.homework.diagnosis.repair.records import (
    MAX_CAUSE_COUNT,
    MAX_LINE_LENGTH,
    Cause,
    Repair,
    RepairFinder,
    RepairRequest,
)
from course_utils.homework.verdict import Status, Verdict

_MUTATION = EditFamily.MISSING_COPY.value
_UNSPECIFIED = EditFamily.UNSPECIFIED.value
_FAMILY_KEYS = {family.value for family in EditFamily}
_SIGNATURE_KEYS = {"mistakes.argument_count", "mistakes.argument_order"}
# These describe what the function does, and not which of its lines is wrong.
_SYMPTOM_KEYS = {
    *("mistakes.always_the_same", "mistakes.no_return", "mistakes.prints"),
    *("mistakes.uses_a_global", _MUTATION),
}
_FACTORS: dict[str, Callable[[int], float]] = {
    "mistakes.opposite_sign": lambda n: -1,
    "mistakes.sum_for_mean": lambda n: n,
    "mistakes.mean_for_sum": lambda n: 1 / n,
}
_KnownMistake = tuple[str, list[Outcome]]


@dataclass(frozen=True)
class RepairContext:
    """The evidence on which a verdict was reached.

    Parameters
    ----------
    finder : CauseFinder
        The exercise's fixed cases, reference and known mistakes.
    outcomes : list of Outcome
        The student's, one for each of `finder.cases`.

    Examples
    --------
    >>> list(RepairContext.__dataclass_fields__)
    ['finder', 'outcomes']
    """

    finder: CauseFinder
    outcomes: list[Outcome]


def refine_verdict(verdict: Verdict, context: RepairContext, find_repair: RepairFinder) -> Verdict:
    """Name the causes and the lines that a repair of the student's code establishes.

    If known mistakes already reproduce the outcomes, only the few structural edits are tried.

    Parameters
    ----------
    verdict : Verdict
        The verdict on a failing function. Its `fails_only_edge_cases` is preserved.
    context : RepairContext
    find_repair : callable
        Runs `search_repair` on the student's function. It is called at most once, and a malformed
        result is ignored.

    Returns
    -------
    Verdict

    Examples
    --------
    >>> from course_utils.homework.diagnosis.candidates import Candidate
    >>> finder = CauseFinder(
    ...     reference=Candidate(lambda p: p / (1 - p)),
    ...     candidates=[],
    ...     regular_cases=[{"p": 0.2}],
    ...     edge_cases=[],
    ...     tolerance=1e-6,
    ...     must_not_warn=False,
    ... )
    >>> repair = [{"key": "repair.parentheses", "line": "return p / 1 - p"}]
    >>> context = RepairContext(finder, [Outcome(0.0)])
    >>> refine_verdict(Verdict(Status.WRONG), context, lambda request: repair).mistakes
    ['repair.parentheses']
    """
    if _SIGNATURE_KEYS.intersection(verdict.mistakes):
        return verdict
    finder = context.finder
    is_diagnosed = verdict.status is Status.MISTAKE
    established = [key for key in verdict.mistakes if is_diagnosed and key not in _SYMPTOM_KEYS]
    known_mistakes = _list_known_mistakes(finder, established)
    is_explained = len(established) > 1 or any(
        _reproduces(outcomes, context) for _, outcomes in (known_mistakes if established else [])
    )
    is_explained = is_explained or bool(established and not known_mistakes)
    request = RepairRequest(
        cases=finder.cases,
        expected_outcomes=[finder.reference.get_outcome(case) for case in finder.cases],
        tolerance=finder.tolerance,
        must_not_warn=finder.must_not_warn,
        known_mistakes=known_mistakes,
        is_structural_only=is_explained,
    )
    causes = _validate_repair(find_repair(request), {key for key, _ in known_mistakes})
    return _merge_causes(verdict, established, causes) if causes else verdict


def _list_known_mistakes(finder: CauseFinder, keys: list[str]) -> list[_KnownMistake]:
    """Compute the outcomes of the single mistakes that `keys` names, or of all if it is empty."""
    mistakes = [
        (candidate.causes[0], [candidate.get_outcome(case) for case in finder.cases])
        for candidate in finder.candidates
        if len(candidate.causes) == 1 and (not keys or candidate.causes[0] in keys)
    ]
    sample_counts = [max(1, len(np.atleast_1d(next(iter(c.values()))))) for c in finder.cases]
    # A set's own message is more specific than that of the equivalent generic cause.
    covered_keys = finder.canonicalize_causes([key for key, _ in mistakes])
    for key, compute_factor in _FACTORS.items():
        if key not in covered_keys and (not keys or key in keys):
            outcomes = [
                transform_result(finder.reference.get_outcome(case), np.multiply, compute_factor(n))
                for case, n in zip(finder.cases, sample_counts, strict=True)
            ]
            mistakes.append((key, outcomes))
    regular_count = len(finder.regular_cases)
    return [(key, items) for key, items in mistakes if _is_informative(items[:regular_count])]


def _is_informative(outcomes: list[Outcome]) -> bool:
    """Reject outcomes that any broken code has: only errors, `nan` or one constant."""
    first_result = None
    for outcome in outcomes:
        if result := [number for number in flatten_result(outcome) if np.isfinite(number)]:
            first_result = first_result or result
            if set(result) != set(first_result):
                return True
    return False


def _reproduces(outcomes: list[Outcome], context: RepairContext) -> bool:
    finder = context.finder
    return all(
        are_outcomes_close(actual, expected, finder.tolerance, must_not_warn=finder.must_not_warn)
        for actual, expected in zip(context.outcomes, outcomes, strict=True)
    )


def _validate_repair(repair: object, mistake_keys: set[str]) -> Repair:
    """Return the causes in `repair`, or none if any part of it is malformed."""
    if type(repair) is not list or len(repair) > MAX_CAUSE_COUNT:
        return []
    causes = []
    for item in repair:
        match item:
            case {"key": str(key), "line": str(line), **rest} if (
                not rest and key in _FAMILY_KEYS | mistake_keys and len(line) <= MAX_LINE_LENGTH
            ):
                line = "".join(char if char.isprintable() else " " for char in line).strip()
                if key != _UNSPECIFIED or line:
                    causes.append(Cause(key=key, line=line))
            case _:
                return []
    return causes


def _create_snippets(causes: Repair, keys: list[str]) -> dict[str, str]:
    """Caption the lines. They are numbered only if `keys`, the displayed causes, are theirs."""
    lines = [cause["line"] for cause in causes]
    if len(set(lines)) == 2 and keys[:2] == [cause["key"] for cause in causes]:
        captions = "repair.first_line", "repair.second_line"
        return {caption: line for caption, line in zip(captions, lines, strict=True) if line}
    text = "\n".join(dict.fromkeys(filter(None, lines)))
    return {"repair.line": text} if text else {}


def _merge_causes(verdict: Verdict, established: list[str], causes: Repair) -> Verdict:
    """Combine the causes of `verdict` with those of a repair, so that each is named once."""
    causes = sorted(
        causes, key=lambda cause: (cause["key"] not in established, cause["key"] in _FAMILY_KEYS)
    )
    keys = [cause["key"] for cause in causes]
    if established and CONTROL_FLOW_KEYS.isdisjoint(keys):
        # An edit that repairs the whole function restates an established cause.
        is_extension = len(keys) > len(established) and established[0] in keys
        if not is_extension and any(
            f"mistakes.{key.split('.')[1]}" in _FACTORS for key in established
        ):
            return verdict  # an edit to any line can cancel a factor, so it locates nothing
        keys = established + [key for key in keys if is_extension and key not in established]
    elif keys == [_UNSPECIFIED] and verdict.mistakes:
        keys = verdict.mistakes
    elif keys == [EditFamily.VARIABLE.value] and "mistakes.uses_a_global" in verdict.mistakes:
        keys = ["mistakes.uses_a_global"]
    is_in_place_update = [cause["key"] for cause in causes] == [_MUTATION]
    if _MUTATION in verdict.mistakes and _MUTATION not in keys and not is_in_place_update:
        keys = [*keys, _MUTATION]
    remarks = [
        key
        for key in [verdict.message, *verdict.additional_messages]
        if key
        and key not in verdict.mistakes
        and (verdict.message_values or key != verdict.message)
    ]
    return replace(
        verdict,
        status=Status.MISTAKE,
        message=keys[0],
        additional_messages=keys[1:] + remarks,
        code_snippets=_create_snippets(causes, keys) | verdict.code_snippets,
    )
