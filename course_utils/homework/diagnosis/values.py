"""Reduce any answer to plain data before it is judged.

The notebook and the grader both judge this form, and it crosses a process boundary unchanged, so
their verdicts cannot differ.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from itertools import count
from numbers import Real
from typing import Any

import numpy as np

MAX_ELEMENT_COUNT = 20_000  # no exercise has a larger result
MAX_TEXT_LENGTH = 100_000
MAX_DEPTH = 8


@dataclass(frozen=True, repr=False)
class OpaqueValue:
    """Stands in for a value that is not plain data, or is too large. It is never a right answer.

    Parameters
    ----------
    text : str
        How to display it.

    Examples
    --------
    >>> OpaqueValue("<generator>")
    <generator>
    """

    text: str

    def __repr__(self) -> str:
        return self.text


def normalize_value(value: object) -> Any:
    """Copy a value, using only Python's basic types and numeric NumPy arrays and scalars.

    Parameters
    ----------
    value : object
        A Series or any other array-like becomes an array of the same precision, at most 64 bits.
        A `Fraction` or a `Decimal` becomes a float.

    Returns
    -------
    object
        None, a bool, int, float, complex or str, a NumPy array or scalar, a list, tuple or dict
        of those, or an `OpaqueValue`.

    Examples
    --------
    >>> from fractions import Fraction
    >>> normalize_value((Fraction(1, 4), range(2), iter([])))
    (0.25, [0, 1], <list_iterator>)
    """
    try:
        return _convert(value, 0, count())
    except Exception:  # the value's own conversion methods can raise anything
        return OpaqueValue(f"<{type(value).__name__}>")


def _convert(value: Any, depth: int, element_counter: Iterator[int]) -> Any:
    if depth > MAX_DEPTH or next(element_counter) > MAX_ELEMENT_COUNT:
        raise OverflowError
    match value:
        case None | bool() | OpaqueValue():
            return value
        case str():
            return str(value)[:MAX_TEXT_LENGTH]
        case _ if hasattr(value, "__array__") and not isinstance(value, type):
            is_masked = getattr(value, "mask", None) is not None and hasattr(value, "filled")
            array = np.asarray(value.astype(float).filled(np.nan) if is_masked else value)
            if array.size > MAX_ELEMENT_COUNT:
                return OpaqueValue(f"<array of shape {array.shape}>")
            if array.dtype.kind not in "biufc":
                return _convert(array.tolist(), depth + 1, element_counter)
            return array.astype({"g": "d", "G": "D"}.get(array.dtype.char, array.dtype.char))[()]
        case int() if value.bit_length() < 1000:
            return int(value)
        case Real() | Decimal():
            return float(value)
        case complex():
            return complex(value)
        case tuple() | list() | range():
            items = [_convert(item, depth + 1, element_counter) for item in value]
            return tuple(items) if isinstance(value, tuple) else items
        case dict():
            return {
                str(key): _convert(item, depth + 1, element_counter) for key, item in value.items()
            }
    return OpaqueValue(f"<{type(value).__name__}>")
