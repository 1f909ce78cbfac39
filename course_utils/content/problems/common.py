"""Constants and solution steps that several problem modules share."""

from fractions import Fraction

from course_utils.exams.exact import compute_exact_sqrt, convert_to_decimal
from course_utils.exams.latex import format_fraction, format_sum
from course_utils.exams.problem import Step
from course_utils.exams.sampling import list_proper_fractions

__all__ = ["BINOMIAL_COUNTS", "HALF", "TENTHS", "create_probability_step"]

HALF = Fraction(1, 2)
TENTHS = [convert_to_decimal(p) for p in list_proper_fractions(10)]
# Pairs (n, k) for which the rate k / n has a small denominator and a rational standard error.
BINOMIAL_COUNTS = [
    (n, int(n * p))
    for p in list_proper_fractions(3, 4, 5, 10)
    for n in range(p.denominator, 401, p.denominator)
    if min(n * p, n - n * p) >= 10 and compute_exact_sqrt(p * (1 - p) / n) ** 2 == p * (1 - p) / n
]


def create_probability_step(symbol: str, odds: Fraction) -> Step:
    r"""Create the step that converts odds to a probability.

    Parameters
    ----------
    symbol : str
        LaTeX of the probability's name.
    odds : Fraction
        The value of p / (1 - p).

    Returns
    -------
    Step

    Examples
    --------
    >>> print(create_probability_step("p", Fraction(3)).format_equation())
    {p} = {\frac{3}{1 + 3}} = {\frac{3}{4}}
    """
    return Step(symbol, format_fraction(odds, format_sum(1, odds)), odds / (1 + odds))
