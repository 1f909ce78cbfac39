"""Format exact values and arithmetic expressions as LaTeX.

A `Term` is an exact value, a string that already is LaTeX, or a tuple of terms.
"""

from decimal import Decimal
from fractions import Fraction

from course_utils.exams.exact import ExactValue, LogSum

type Term = str | ExactValue | tuple[Term, ...]


def format_term(term: Term) -> str:
    r"""Format a term as LaTeX.

    Parameters
    ----------
    term : Term
        A string is returned unchanged.

    Returns
    -------
    str

    Examples
    --------
    >>> print(format_term(Fraction(-2, 3)), format_term(Decimal("0.50")))
    -\frac{2}{3} 0.5
    """
    match term:
        case tuple():
            return format_group(r",\ ".join("{" + format_term(item) + "}" for item in term))
        case LogSum():
            positive_first = sorted(term.terms.items(), key=lambda item: item[1] < 0)
            return format_linear_combination(
                *((coefficient, format_log(prime)) for prime, coefficient in positive_first)
            )
        case Fraction() if term.denominator > 1:
            sign = "-" if term < 0 else ""
            return sign + format_fraction(abs(term.numerator), term.denominator)
        case Decimal():
            return f"{term.normalize():zf}"
        case _:
            return str(term)


def format_group(term: Term) -> str:
    r"""Enclose a term in parentheses, which scale if it contains a fraction.

    Parameters
    ----------
    term : Term
        The content of the parentheses.

    Returns
    -------
    str

    Examples
    --------
    >>> print(format_group("1 - p"), format_group(Fraction(1, 2)))
    (1 - p) \left(\frac{1}{2}\right)
    """
    latex = format_term(term)
    return rf"\left({latex}\right)" if r"\frac" in latex else f"({latex})"


def _format_operand(term: Term) -> str:
    """Parenthesise a negative term, so that its sign does not follow an operator."""
    latex = format_term(term)
    return format_group("{" + latex + "}") if latex.startswith("-") else latex


def format_sum(first_term: Term, *other_terms: Term) -> str:
    """Format a sum.

    Parameters
    ----------
    first_term : Term
        The first summand, which is never parenthesised.
    *other_terms : Term
        The remaining summands, parenthesised if negative.

    Returns
    -------
    str

    Examples
    --------
    >>> print(format_sum(-1, 2, -3))
    -1 + 2 + ({-3})
    """
    return " + ".join([format_term(first_term), *map(_format_operand, other_terms)])


def format_difference(minuend: Term, subtrahend: Term) -> str:
    """Format `minuend - subtrahend`.

    Parameters
    ----------
    minuend, subtrahend : Term
        The operands. A negative `subtrahend` is parenthesised.

    Returns
    -------
    str

    Examples
    --------
    >>> print(format_difference(1, -2))
    1 - ({-2})
    """
    return f"{format_term(minuend)} - {_format_operand(subtrahend)}"


def format_product(first_factor: Term, *other_factors: Term) -> str:
    r"""Format a product.

    Parameters
    ----------
    first_factor : Term
        The first factor, which is never parenthesised.
    *other_factors : Term
        The remaining factors, parenthesised if negative.

    Returns
    -------
    str

    Examples
    --------
    >>> print(format_product(2, "p"))
    2 \cdot p
    """
    return r" \cdot ".join([format_term(first_factor), *map(_format_operand, other_factors)])


def format_fraction(numerator: Term, denominator: Term) -> str:
    r"""Format a fraction without reducing it.

    Parameters
    ----------
    numerator, denominator : Term
        The operands.

    Returns
    -------
    str

    Examples
    --------
    >>> print(format_fraction(2, 4))
    \frac{2}{4}
    """
    return rf"\frac{{{format_term(numerator)}}}{{{format_term(denominator)}}}"


def format_power(base: Term, exponent: int) -> str:
    """Format a power.

    Parameters
    ----------
    base : Term
        Parenthesised unless it is an unsigned integer or decimal.
    exponent : int
        The superscript.

    Returns
    -------
    str

    Examples
    --------
    >>> print(format_power(3, 2), format_power(-3, 2))
    3^{2} (-3)^{2}
    """
    latex = format_term(base)
    return f"{latex if latex.replace('.', '').isdigit() else format_group(latex)}^{{{exponent}}}"


def format_log(argument: Term) -> str:
    r"""Format a natural logarithm.

    Parameters
    ----------
    argument : Term
        The argument of the logarithm.

    Returns
    -------
    str

    Examples
    --------
    >>> print(format_log(2))
    \log{2}
    """
    return r"\log{" + format_term(argument) + "}"


def format_sqrt(radicand: Term) -> str:
    r"""Format a square root.

    Parameters
    ----------
    radicand : Term
        The expression under the radical.

    Returns
    -------
    str

    Examples
    --------
    >>> print(format_sqrt("n"))
    \sqrt{n}
    """
    return r"\sqrt{" + format_term(radicand) + "}"


def format_linear_combination(*terms: tuple[Fraction | int, str]) -> str:
    """Format a linear combination, omitting zero terms and unit coefficients.

    Parameters
    ----------
    *terms : tuple of (Fraction or int, str)
        A coefficient and its symbol. An empty symbol denotes a constant.

    Returns
    -------
    str

    Examples
    --------
    >>> print(format_linear_combination((1, "x"), (-2, "y"), (0, "z"), (1, "")))
    x - 2y + 1
    """
    latex = ""
    for coefficient, symbol in terms:
        if coefficient:
            magnitude = "" if abs(coefficient) == 1 and symbol else format_term(abs(coefficient))
            latex += f" {'-' if coefficient < 0 else '+'} {magnitude}{symbol}"
    return latex.removeprefix(" + ").strip() or "0"
