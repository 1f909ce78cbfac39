"""Sanitisation of untrusted text for output files."""

import re

# Control characters, lone surrogates and noncharacters, which XML or UTF-8 cannot represent.
_INVALID_CHARACTER = re.compile("[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")


def replace_invalid_characters(text: str) -> str:
    r"""Replace each character that XML or UTF-8 cannot represent with U+FFFD.

    Parameters
    ----------
    text : str
        Untrusted text.

    Returns
    -------
    str

    Examples
    --------
    >>> print(ascii(replace_invalid_characters("a\x00b")))
    'a\ufffdb'
    """
    return _INVALID_CHARACTER.sub("\N{REPLACEMENT CHARACTER}", text)


def escape_csv_formulas(text: str) -> str:
    """Insert an apostrophe wherever Excel would parse a formula.

    Some locales split fields at semicolons, so the text after a separator is escaped too.

    Parameters
    ----------
    text : str
        One untrusted field.

    Returns
    -------
    str

    Examples
    --------
    >>> print(escape_csv_formulas("=1+1;@x"))
    '=1+1;'@x
    """
    return re.sub(r"(^|[;\t\n])(?=[\s\"]*[=+\-@])", r"\1'", replace_invalid_characters(text))
