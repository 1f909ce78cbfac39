"""The verdict on a function that fails a test case."""

from dataclasses import replace

from course_utils.homework.diagnosis.common_mistakes import (
    ValidRange,
    classify_error,
    classify_mismatch,
    find_generic_mistake,
    find_range_violation,
    find_signature_mistake,
)
from course_utils.homework.diagnosis.counterexample import format_counterexample
from course_utils.homework.diagnosis.function_causes import CauseFinder
from course_utils.homework.diagnosis.outcome import Outcome, are_values_close
from course_utils.homework.verdict import Status, Verdict, add_remark, create_mistake_verdict


def diagnose_function(
    function_name: str,
    finder: CauseFinder,
    outcomes: list[Outcome],
    failing_indices: list[int],
    valid_range: ValidRange | None = None,
) -> Verdict:
    """Name the established causes of a failure, and display a small failing case.

    Parameters
    ----------
    function_name : str
        The name to display in the call.
    finder : CauseFinder
        The exercise's cases and known mistakes.
    outcomes : list of Outcome
        One for each of `finder.cases`.
    failing_indices : list of int
        The indices of the incorrect outcomes, ascending; not empty.
    valid_range : tuple of (float, float), optional
        The bounds of every number in a possible result.

    Returns
    -------
    Verdict

    Examples
    --------
    >>> from course_utils.homework.diagnosis.candidates import Candidate
    >>> finder = CauseFinder(
    ...     reference=Candidate(lambda odds: odds / (1 + odds)),
    ...     candidates=[],
    ...     regular_cases=[{"odds": 1}, {"odds": 3}],
    ...     edge_cases=[],
    ...     tolerance=1e-6,
    ...     must_not_warn=False,
    ... )
    >>> diagnose_function("risk", finder, [Outcome(1), Outcome(3)], [0, 1], (0, 1)).message
    'homework.above_the_range'
    """
    index, regular_count = failing_indices[0], len(finder.regular_cases)
    parameter_names = list(finder.cases[index])
    # A function with a wrong signature cannot pass every regular case.
    if index < regular_count and (key := find_signature_mistake(outcomes[index], parameter_names)):
        signature = f"def {function_name}({', '.join(parameter_names)}):"
        return Verdict(Status.MISTAKE, key, code_snippets={"homework.right_signature": signature})

    verdict = None
    if causes := finder.find_causes(outcomes, failing_indices):
        verdict = create_mistake_verdict(causes)
    elif index < regular_count:
        verdict = find_generic_mistake(outcomes[:regular_count])
    if verdict is None and not outcomes[index].error:  # an impossible result is the best example
        same_stage = (i for i in failing_indices if (i < regular_count) == (index < regular_count))
        index = next(
            (i for i in same_stage if find_range_violation(outcomes[i].value, valid_range)), index
        )

    case, outcome = finder.cases[index], outcomes[index]
    expected = finder.reference.get_outcome(case)
    violation = find_range_violation(outcome.value, valid_range)
    if any(outcome.has_mutated_arguments for outcome in outcomes):
        mutation = Verdict(Status.MISTAKE, "mistakes.changes_arguments")
        if verdict or outcome.error:
            verdict = verdict or _describe_mismatch(outcome, expected, finder.tolerance)
            verdict = add_remark(verdict, mutation)
        else:
            verdict = mutation
    if verdict is None:
        verdict = _describe_mismatch(outcome, expected, finder.tolerance)
        if violation and verdict.message == "homework.another_result":
            verdict, violation = violation, None
    snippets = format_counterexample(function_name, case, outcome, expected, finder.tolerance)
    return replace(add_remark(verdict, violation), code_snippets=snippets)


def _describe_mismatch(outcome: Outcome, expected: Outcome, tolerance: float) -> Verdict:
    """Return the verdict on a failing case that no known mistake reproduces."""
    if outcome.error:
        return Verdict(Status.EXCEPTION, classify_error(outcome.error))
    if outcome.warning and are_values_close(outcome.value, expected.value, tolerance):
        return Verdict(Status.MISTAKE, "mistakes.warns")
    return Verdict(Status.WRONG, classify_mismatch(outcome.value, expected.value))
