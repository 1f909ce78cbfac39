"""Exact arithmetic for exam problems: fractions, decimals and sums of logarithms of primes."""

from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction
from math import isqrt, log

# Printed on the paper. The answer key rounds from these values, so it matches a student's result.
LOG_TABLE = {prime: Decimal(f"{log(prime):.3f}") for prime in (2, 3, 5, 7)}


@dataclass(frozen=True)
class LogSum:
    """The exact value a log 2 + b log 3 + c log 5 + d log 7. Supports `+` and scalar `*`.

    Parameters
    ----------
    coefficients : tuple of Fraction, default=zeros
        One coefficient per prime in `LOG_TABLE`.

    Examples
    --------
    >>> compute_exact_log(2) * 2 + compute_exact_log(3) == compute_exact_log(12)
    True
    """

    coefficients: tuple[Fraction, ...] = (Fraction(0),) * len(LOG_TABLE)

    def __add__(self, other: LogSum) -> LogSum:
        pairs = zip(self.coefficients, other.coefficients, strict=True)
        return LogSum(tuple(left + right for left, right in pairs))

    def __mul__(self, factor: Fraction | int) -> LogSum:
        return LogSum(tuple(coefficient * factor for coefficient in self.coefficients))

    @property
    def terms(self) -> dict[int, Fraction]:
        """The nonzero coefficients by prime."""
        pairs = zip(LOG_TABLE, self.coefficients, strict=True)
        return {prime: coefficient for prime, coefficient in pairs if coefficient}

    @property
    def rounded_value(self) -> Decimal:
        """The value computed from `LOG_TABLE`, rounded half up to two decimal places."""
        total = Fraction(0)
        for prime, coefficient in self.terms.items():
            total += coefficient * Fraction(LOG_TABLE[prime])
        return convert_to_decimal(total).quantize(Decimal("0.01"), ROUND_HALF_UP)


type ExactValue = int | Fraction | Decimal | LogSum | tuple[ExactValue, ...]


def compute_exact_log(number: Fraction | int) -> LogSum:
    """Compute the natural logarithm of `number` by prime factorisation.

    Parameters
    ----------
    number : Fraction or int
        A positive product of integer powers of the primes in `LOG_TABLE`.

    Returns
    -------
    LogSum

    Raises
    ------
    ValueError
        If `number` is not positive, or has another prime factor.

    Examples
    --------
    >>> compute_exact_log(Fraction(4, 3)).terms
    {2: Fraction(2, 1), 3: Fraction(-1, 1)}
    """
    cofactor, coefficients = Fraction(number), []
    for prime in LOG_TABLE:
        exponent = _count_factors(cofactor.numerator, prime)
        exponent -= _count_factors(cofactor.denominator, prime)
        cofactor /= Fraction(prime) ** exponent
        coefficients.append(Fraction(exponent))
    if cofactor != 1:
        raise ValueError(f"number={number} is not a product of powers of {tuple(LOG_TABLE)}")
    return LogSum(tuple(coefficients))


def _count_factors(integer: int, prime: int) -> int:
    """Return the multiplicity of `prime` in `integer`, or 0 if `integer` is 0."""
    return 1 + _count_factors(integer // prime, prime) if integer and integer % prime == 0 else 0


def compute_exact_sqrt(number: Fraction) -> Fraction:
    """Compute the integer square roots of the numerator and the denominator.

    Parameters
    ----------
    number : Fraction
        A non-negative value.

    Returns
    -------
    Fraction
        The square root of `number`, provided that `number` is the square of a fraction.

    Examples
    --------
    >>> compute_exact_sqrt(Fraction(9, 100))
    Fraction(3, 10)
    """
    return Fraction(isqrt(number.numerator), isqrt(number.denominator))


def convert_to_decimal(number: Fraction) -> Decimal:
    """Convert a fraction to a `Decimal`, which an exam prints with a decimal point.

    Parameters
    ----------
    number : Fraction
        The value. A non-terminating expansion is rounded to the context's precision.

    Returns
    -------
    Decimal

    Examples
    --------
    >>> convert_to_decimal(Fraction(7, 20))
    Decimal('0.35')
    """
    return Decimal(number.numerator) / number.denominator
