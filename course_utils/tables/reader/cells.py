"""Classify the text of a single cell. Each pattern must match the entire cell."""

import re
import tomllib
from pathlib import Path

_LITERALS = tomllib.loads(Path(__file__).with_name("literals.toml").read_text(encoding="utf-8"))
TOTAL_LABELS = _LITERALS["total"]
BOOLEAN_VALUES = dict.fromkeys([*_LITERALS["true"], "1", "1.0"], 1)
BOOLEAN_VALUES |= dict.fromkeys([*_LITERALS["false"], "0", "0.0"], 0)
# Missing values in any column (case-sensitive), and in a numeric or boolean one (lower case).
MISSING_TOKENS = ["", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL"]
NUMERIC_MISSING_TOKENS = [*map(str.lower, MISSING_TOKENS), *_LITERALS["missing"]]
# Bidirectional controls, the byte-order mark and the zero-width space.
_INVISIBLE_CHARACTERS = (
    "\u200e\u200f\u061c\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069\ufeff\u200b"
)
# Spaces and apostrophes, which can group digits with either decimal mark.
_GROUP_SEPARATORS = " \u00a0\u202f\u2009'’"


def _build_number_pattern(decimal: str, thousands: str) -> str:
    integer = f"(?:[0-9]+|[1-9][0-9]{{0,2}}(?:[{thousands}{_GROUP_SEPARATORS}][0-9]{{3}})+)"
    return f"[-+−–]?(?:{integer}(?:[{decimal}][0-9]*)?|[{decimal}][0-9]+)(?:[eE][-+]?[0-9]+)?"


DECIMAL_POINT_PATTERN = _build_number_pattern(decimal=".", thousands=",")
DECIMAL_COMMA_PATTERN = _build_number_pattern(decimal=",", thousands=".")
_NUMBER_PATTERN = f"(?:{DECIMAL_POINT_PATTERN}|{DECIMAL_COMMA_PATTERN})"
ORDINAL_PATTERN = "[0-9]+[.]"  # Serbian writes "third" as "3."
# Also matches "12 kg", "5%", "$3", "<0.1" and "(7)", so that they are not accepted as text.
NUMBER_LIKE_PATTERN = f"[-(<>≤≥~$€£₪ ]*{_NUMBER_PATTERN}[^0-9]{{0,8}}"


def remove_invisible_characters(text: str) -> str:
    """Remove bidirectional controls, byte-order marks and zero-width spaces.

    Parameters
    ----------
    text : str
        A cell or a block of lines.

    Returns
    -------
    str
    """
    for character in _INVISIBLE_CHARACTERS:
        text = text.replace(character, "")
    return text


def is_number(cell: object) -> bool:
    """Test whether a cell is a number, with either decimal mark.

    Parameters
    ----------
    cell : object
        The cell's value, which is converted with `str`.

    Returns
    -------
    bool

    Examples
    --------
    >>> is_number("1.234,5"), is_number("12 kg")
    (True, False)
    """
    return re.fullmatch(_NUMBER_PATTERN, str(cell).strip()) is not None


def is_boolean_word(cell: str) -> bool:
    """Test whether a cell is a word for true or false. The digits 0 and 1 do not count.

    Parameters
    ----------
    cell : str
        The stripped text. Case and trailing full stops are ignored.

    Returns
    -------
    bool

    Examples
    --------
    >>> is_boolean_word("Da."), is_boolean_word("1")
    (True, False)
    """
    return cell.lower().rstrip(".") in _LITERALS["true"] + _LITERALS["false"]


def is_data_value(cell: object) -> bool:
    """Test whether a cell is a number, a boolean or a missing-value token, so not a column name.

    Parameters
    ----------
    cell : object
        The cell's value, which is converted with `str`.

    Returns
    -------
    bool

    Examples
    --------
    >>> [is_data_value(cell) for cell in (1.5, "yes", "?", "age")]
    [True, True, True, False]
    """
    text = str(cell).lower()
    return is_number(cell) or text in BOOLEAN_VALUES or text in _LITERALS["missing"]
