"""Format numbers for readouts and tick labels."""

_SUPERSCRIPT_TABLE = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def use_unicode_minus(text: str) -> str:
    """Replace each hyphen with the minus sign U+2212, which matplotlib uses in tick labels.

    Parameters
    ----------
    text : str
        Text in which every hyphen is a minus sign.

    Returns
    -------
    str

    Examples
    --------
    >>> use_unicode_minus("b = -1.5")
    'b = −1.5'
    """
    return text.replace("-", "−")


def format_signed(value: float, digits: int) -> str:
    """Format `value` in fixed-point notation, with a Unicode minus and no negative zero.

    Parameters
    ----------
    value : float
        The number to format.
    digits : int
        Number of decimal places.

    Returns
    -------
    str

    Examples
    --------
    >>> format_signed(-1.236, 2), format_signed(-0.001, 2)
    ('−1.24', '0.00')
    """
    return use_unicode_minus(f"{value:z.{digits}f}")


def format_scientific(value: float, digits: int = 2) -> str:
    """Format `value` in scientific notation as plain text, which renders faster than mathtext.

    Parameters
    ----------
    value : float
        A finite number.
    digits : int, default 2
        Number of significant digits.

    Returns
    -------
    str

    Examples
    --------
    >>> format_scientific(0.000000734), format_scientific(0)
    ('7.3 × 10⁻⁷', '0')
    """
    if value == 0:
        return "0"
    mantissa, exponent = f"{value:.{digits - 1}e}".split("e")
    return f"{mantissa} × 10{str(int(exponent)).translate(_SUPERSCRIPT_TABLE)}"
