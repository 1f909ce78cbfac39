"""The search for the causes of a wrong number.

One number is little evidence, and an exercise has hundreds of pairs of faults. A pair is therefore
named only if it reproduces every digit of a sufficiently long answer.
"""

from collections.abc import Sequence
from math import floor, isclose, isfinite, isnan, log10
from types import SimpleNamespace

import numpy as np

from course_utils.homework.diagnosis.candidates import Candidate, find_common_causes

_SIGN, _PERCENT = "mistakes.opposite_sign", "mistakes.hundred_times"
_FLOAT32_TOLERANCE = 2e-6  # relative
_MAX_DIGIT_COUNT = 6  # float32 has no more reliable significant digits
_MIN_ROUNDED_DIGIT_COUNT = 4  # the exercises ask for this many
_MIN_SINGLE_DIGIT_COUNT = 3  # a result rounded further could come from any of several mistakes
_MIN_PAIR_DIGIT_COUNT = 3  # without trailing zeros, so 1.530 qualifies


def find_number_causes(
    number: float,
    expected: float,
    candidates: Sequence[Candidate],
    given: SimpleNamespace,
    tolerance: float,
) -> list[str]:
    """Find the fewest causes that reproduce a wrong number.

    Parameters
    ----------
    number, expected : float
        The student's answer and the correct one.
    candidates : sequence of Candidate
        Incorrect computations, each of which takes `given`.
    given : types.SimpleNamespace
        The student's input data.
    tolerance : float
        The relative tolerance within which one cause must reproduce `number`.

    Returns
    -------
    list of str
        Catalogue keys. If several explanations fit, only their common causes.

    Examples
    --------
    >>> candidates = [Candidate(lambda given: 0.4 / 0.6, ("demo.gave_the_odds",))]
    >>> find_number_causes(-0.6667, 0.4, candidates, None, tolerance=1e-3)
    ['demo.gave_the_odds', 'mistakes.opposite_sign']
    """

    def compute_results(cause_count: int) -> list[tuple[tuple[str, ...], float]]:
        return [
            (candidate.causes, result)
            for candidate in candidates
            if len(candidate.causes) == cause_count
            and (result := _compute_result(candidate, given)) is not None
        ]

    def match_digits(results: list[tuple[tuple[str, ...], float]]) -> list[tuple[str, ...]]:
        return [causes for causes, result in results if _reproduces_digits(result, number)]

    singles = compute_results(1)
    if matches := match_digits(singles):
        return find_common_causes(matches)
    if isclose(-number, expected, rel_tol=max(tolerance, _FLOAT32_TOLERANCE)):
        return [_SIGN]
    digit_count = _count_significant_digits(number)
    near_matches = [
        causes
        for causes, result in singles
        if isclose(number, result, rel_tol=tolerance)
        or (digit_count == _MIN_SINGLE_DIGIT_COUNT and float(f"{result:.{digit_count}g}") == number)
    ]
    if near_matches and digit_count < _MAX_DIGIT_COUNT:
        return find_common_causes(near_matches)

    # A cause that only negates the result is the generic one, and must not be named twice.
    sign_causes = {causes[0] for causes, result in singles if isclose(-result, expected)}
    pairs = compute_results(2) if digit_count >= _MIN_PAIR_DIGIT_COUNT else []
    pairs = [(causes, result) for causes, result in pairs if sign_causes.isdisjoint(causes)]
    combined = pairs + [((*causes, _SIGN), -result) for causes, result in singles]
    if 0 < expected < 1 < number and digit_count >= _MIN_PAIR_DIGIT_COUNT:
        percent_causes = {
            causes[0] for causes, result in singles if isclose(result, 100 * expected)
        }
        combined = [entry for entry in combined if percent_causes.isdisjoint(entry[0])]
        combined += [((*causes, _PERCENT), 100 * result) for causes, result in singles]
    matches = match_digits(combined) or near_matches
    if not matches and digit_count >= _MAX_DIGIT_COUNT:
        matches = match_digits([((*causes, _SIGN), -result) for causes, result in pairs])
    return find_common_causes(matches)


def _compute_result(candidate: Candidate, given: SimpleNamespace) -> float | None:
    """Return the candidate's result, or None if its faults make the computation raise."""
    try:
        with np.errstate(all="ignore"):
            return float(candidate.function(given))
    except ArithmeticError, LookupError, TypeError, ValueError:
        return None


def _count_significant_digits(number: float) -> int:
    """Count the digits without trailing zeros, up to `_MAX_DIGIT_COUNT`."""
    if not isfinite(number):
        return 0
    mantissa = f"{abs(number):.{_MAX_DIGIT_COUNT}e}".partition("e")[0]
    return min(len(mantissa.replace(".", "").rstrip("0")), _MAX_DIGIT_COUNT)


def _reproduces_digits(result: float, number: float) -> bool:
    """Test whether `number` is `result`, rounded to at least four significant digits."""
    if not isfinite(number) or number == 0:
        return isclose(result, number, abs_tol=1e-12) or (isnan(result) and isnan(number))
    digit_count = max(_count_significant_digits(number), _MIN_ROUNDED_DIGIT_COUNT)
    last_digit_unit = 10.0 ** (floor(log10(abs(number))) - digit_count + 1)
    return abs(result - number) <= last_digit_unit / 2 + _FLOAT32_TOLERANCE * abs(number)
