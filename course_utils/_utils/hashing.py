"""Hashes that are stable across machines and releases."""

import hashlib
import json

import numpy as np
lazy from numpy.random import RandomState


def compute_digest(value: object) -> str:
    """Hash a JSON-serialisable value. Notebooks store these digests, so the method is fixed.

    Parameters
    ----------
    value : object
        Dictionary order does not matter.

    Returns
    -------
    str
        The first 16 hexadecimal digits of the SHA-256 of its JSON form.

    Examples
    --------
    >>> compute_digest({"a": 1, "b": 2}) == compute_digest({"b": 2, "a": 1})
    True
    """
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:16]


def create_seeded_rng(seed: str, stream_name: str) -> RandomState:
    """Create a random generator whose output depends only on two strings.

    It is a `RandomState`, because NumPy guarantees that class's stream across versions.

    Parameters
    ----------
    seed : str
        A student id or an exam seed.
    stream_name : str
        Selects an independent stream, such as an exercise's key.

    Returns
    -------
    numpy.random.RandomState

    Examples
    --------
    >>> first, second = (create_seeded_rng("2023/0123", "hw1.rate") for _ in range(2))
    >>> first.rand() == second.rand()
    True
    """
    digest = hashlib.sha256(f"{seed}\n{stream_name}".encode()).digest()
    return RandomState(np.frombuffer(digest, dtype="<u4"))
