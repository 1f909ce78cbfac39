"""Check the numbers quoted in prose against computed values. See docs/authoring.md.

`quoted` and `given` are the keywords of a claims cell, and built notebooks store calls to them.
"""

from decimal import Decimal
from typing import Any


def quoted(text: str, value: float) -> None:
    """Assert that `value` rounds to the number that the prose quotes.

    Parameters
    ----------
    text : str
        The number as quoted, such as "0.304", "95%" or "7.3e-7".
    value : float
        The computed value.

    Raises
    ------
    AssertionError
        If they differ by more than half a unit in the last digit of `text`.

    Examples
    --------
    >>> quoted("67%", 2 / 3)
    >>> quoted("0.66", 2 / 3)
    Traceback (most recent call last):
    AssertionError: the prose says 0.66, but the value is 0.666667
    """
    quoted_value = Decimal(text.removesuffix("%"))
    actual_value = float(value) * (100 if text.endswith("%") else 1)
    tolerance = 0.5 * 10.0 ** int(quoted_value.as_tuple().exponent)
    if not abs(actual_value - float(quoted_value)) <= tolerance * (1 + 1e-9):
        raise AssertionError(f"the prose says {text}, but the value is {actual_value:.6g}")


def given(*texts: str) -> None:
    """Declare numbers in the prose that are not computed, such as a year or a setting.

    Parameters
    ----------
    *texts : str
        The numbers as quoted.

    Raises
    ------
    decimal.InvalidOperation
        If a text is not a number or a percentage.

    Examples
    --------
    >>> given("1986", "5%")
    """
    for text in texts:
        Decimal(text.removesuffix("%"))


def check_claims(code: str, variables: dict[str, Any]) -> None:
    """Execute a claims cell in a copy of the namespace, so that no later cell can depend on it.

    Parameters
    ----------
    code : str
        The source of the claims cell.
    variables : dict
        The notebook's global variables.

    Raises
    ------
    AssertionError
        If a claim is false.

    Examples
    --------
    >>> check_claims('quoted("0.30", rate)', {"rate": 7 / 23})
    """
    exec(code, {**variables, "quoted": quoted, "given": given})


def create_claims_source(claims: list[str]) -> str:
    """Create the source of a code cell that calls `check_claims` and binds no variable.

    Parameters
    ----------
    claims : list of str
        The sources of consecutive claims cells.

    Returns
    -------
    str

    Examples
    --------
    >>> print(create_claims_source(["assert n == 23"]))
    __import__('importlib').import_module(...).check_claims('assert n == 23', globals())
    """
    code = "\n".join(claims)
    return f"__import__('importlib').import_module({__name__!r}).check_claims({code!r}, globals())"
