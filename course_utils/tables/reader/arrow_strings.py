"""Vectorised operations on Arrow string arrays."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

type Mask = NDArray[np.bool_]


def match_pattern(strings: pa.Array, pattern: str) -> Mask:
    """Test each string for a full match of a regular expression.

    Parameters
    ----------
    strings : pyarrow.Array of shape (n_strings,)
        Strings, without nulls.
    pattern : str
        A regular expression in RE2 syntax.

    Returns
    -------
    ndarray of bool of shape (n_strings,)

    Examples
    --------
    >>> match_pattern(pa.array(["12", "12 kg"]), "[0-9]+")
    array([ True, False])
    """
    return np.asarray(pc.match_substring_regex(strings, f"^(?:{pattern})$"))


def match_tokens(strings: pa.Array, tokens: list[str]) -> Mask:
    """Test each string for membership in a list.

    Parameters
    ----------
    strings : pyarrow.Array of shape (n_strings,)
        Strings. A null matches no token.
    tokens : list of str
        The values to match, case-sensitively.

    Returns
    -------
    ndarray of bool of shape (n_strings,)
    """
    return np.asarray(pc.is_in(strings, pa.array(tokens)))


def translate_bytes(strings: pa.Array, old: bytes, new: bytes) -> pa.Array:
    """Replace characters in all strings with one `bytes.translate` call per Arrow data buffer.

    Parameters
    ----------
    strings : pyarrow.Array or pyarrow.ChunkedArray
        Strings.
    old, new : bytes
        ASCII characters. `old[i]` is replaced with `new[i]`.

    Returns
    -------
    pyarrow.Array or pyarrow.ChunkedArray
        The same type and length as `strings`.

    Examples
    --------
    >>> translate_bytes(pa.array(["1.234,5", None]), b",.", b".,").to_pylist()
    ['1,234.5', None]
    """
    if isinstance(strings, pa.ChunkedArray):
        chunks = [translate_bytes(chunk, old, new) for chunk in strings.chunks]
        return pa.chunked_array(chunks, strings.type)
    validity, offsets, data = strings.buffers()
    data = pa.py_buffer(data.to_pybytes().translate(bytes.maketrans(old, new)))
    return pa.Array.from_buffers(
        strings.type, len(strings), [validity, offsets, data], offset=strings.offset
    )
