"""Normalised values as JSON, for messages from the worker. Unlike a pickle, JSON runs no code."""

from base64 import b64decode, b64encode
from typing import Any

import numpy as np

from course_utils.homework.diagnosis.values import OpaqueValue

_NUMERIC_TYPE_CODES = list("?bBhHiIlLqQnNefdFD")


def encode_value(value: Any) -> Any:
    """Convert a result of `normalize_value` to data that `json.dumps` accepts.

    Parameters
    ----------
    value : object
        A normalised value.

    Returns
    -------
    object
        Types that JSON lacks become dicts with one key, which names the type.
    """
    match value:
        case np.ndarray() | np.generic():
            return {"array": [value.dtype.char, value.shape, b64encode(value.tobytes()).decode()]}
        case list():
            return [encode_value(item) for item in value]
        case tuple():
            return {"tuple": encode_value(list(value))}
        case dict():
            return {"dict": {key: encode_value(item) for key, item in value.items()}}
        case complex():
            return {"complex": [value.real, value.imag]}
        case OpaqueValue(text):
            return {"opaque": text}
    return value


def decode_value(data: Any) -> Any:
    """Invert `encode_value`.

    Parameters
    ----------
    data : object
        Parsed JSON from an untrusted process.

    Returns
    -------
    object

    Raises
    ------
    ValueError
        If `encode_value` cannot have produced `data`.
    """
    match data:
        case {"array": [type_code, shape, content]} if type_code in _NUMERIC_TYPE_CODES:
            return np.frombuffer(b64decode(content), type_code).reshape(shape).copy()[()]
        case list():
            return [decode_value(item) for item in data]
        case {"tuple": list(items)}:
            return tuple(decode_value(items))
        case {"dict": dict(items)}:
            return {key: decode_value(item) for key, item in items.items()}
        case {"complex": [real, imaginary]}:
            return complex(real, imaginary)
        case {"opaque": str(text)}:
            return OpaqueValue(text)
        case dict():
            raise ValueError(f"unknown encoding with the keys {list(data)[:3]}")
    return data
