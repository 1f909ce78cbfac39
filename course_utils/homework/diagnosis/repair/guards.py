"""Limits on the time and memory of edited code, which need neither signals nor threads."""

import itertools
import math
from collections.abc import Iterable, Iterator
from time import monotonic
from typing import Any

import numpy as np

from course_utils.exceptions import ResourceLimitError

_MAX_ELEMENT_COUNT = 1_000_000
_MAX_INTEGER_BITS = 100_000
_SEQUENCE_TYPES = (list, tuple, str)
_UNBOUNDED_ITERATOR_TYPES = (itertools.count, itertools.cycle, itertools.repeat)


def _estimate_shape_size(shape: Any, *_: Any) -> float:
    return math.prod(map(float, np.ravel(shape)))


def _estimate_range_size(*bounds: Any) -> float:
    start, stop, step = (0, bounds[0], 1) if len(bounds) == 1 else (*bounds, 1)[:3]
    return float(abs((stop - start) / step))


def _estimate_square_size(size: Any, *_: Any) -> float:
    return float(size) ** 2


# By function name, the size of the result as a function of the positional arguments.
SIZE_ESTIMATORS: dict[str, Any] = {
    "zeros": _estimate_shape_size,
    "ones": _estimate_shape_size,
    "empty": _estimate_shape_size,
    "full": _estimate_shape_size,
    "range": _estimate_range_size,
    "arange": _estimate_range_size,
    "eye": _estimate_square_size,
    "identity": _estimate_square_size,
    "outer": lambda left, right: np.size(left) * np.size(right),
    "factorial": lambda count: 100 * count,
    "comb": lambda count, *_: 100 * count,
    "linspace": lambda _start, _stop, count=50, *_: count,
    "repeat": lambda *arguments: np.size(arguments[0]) * np.max(arguments[:2][-1]),
    "tile": lambda values, counts: np.size(values) * _estimate_shape_size(counts),
    "bincount": lambda values, *_: np.max(values, initial=0),
    "diag": lambda values, *_: len(values) ** 2,
    "count": lambda *_: 0,  # lazy: `allocate` limits the iteration instead
    "cycle": lambda *_: 0,
}


class ResourceGuard:
    """The run-time checks that instrumented code calls. Each raises `ResourceLimitError`.

    Parameters
    ----------
    deadline : float
        The value of `time.monotonic` after which every loop is aborted.

    Attributes
    ----------
    step_count : int
        The number of loop iterations and function calls so far.
    step_limit : int
        The largest permitted `step_count`.

    Examples
    --------
    >>> ResourceGuard(math.inf).multiply([0], 10**12)
    Traceback (most recent call last):
    course_utils.exceptions.ResourceLimitError
    """

    def __init__(self, deadline: float) -> None:
        self.deadline = deadline
        self.step_count = 0
        self.step_limit = 0

    def count_step(self) -> bool:
        """Count one iteration or call.

        Returns
        -------
        bool
            Always True, so that it can precede a `while` condition.
        """
        self.step_count += 1
        _require(self.step_count <= self.step_limit and monotonic() < self.deadline)
        return True

    def iterate(self, iterable: Iterable[Any]) -> Iterator[Any]:
        """Count a step for each item.

        Parameters
        ----------
        iterable : iterable
            The subject of a `for` loop or of a comprehension.

        Yields
        ------
        object
        """
        for item in iterable:
            self.count_step()
            yield item

    def check_size(self, value: Any) -> None:
        """Limit a variable that a loop updates, which could double in each iteration.

        Parameters
        ----------
        value : object
            The variable's value.
        """
        if isinstance(value, np.ndarray):
            _require(value.size <= _MAX_ELEMENT_COUNT)
        elif isinstance(value, _SEQUENCE_TYPES):
            _require(len(value) <= _MAX_ELEMENT_COUNT)
        elif isinstance(value, int):
            _require(value.bit_length() <= _MAX_INTEGER_BITS)

    def multiply(self, left: Any, right: Any) -> Any:
        """Compute `left * right`, unless it repeats a sequence too many times.

        Parameters
        ----------
        left, right : object
            The operands.

        Returns
        -------
        object
        """
        if isinstance(left, _SEQUENCE_TYPES) or isinstance(right, _SEQUENCE_TYPES):
            sequence, count = (left, right) if isinstance(left, _SEQUENCE_TYPES) else (right, left)
            if isinstance(count, int | np.integer):
                _require(len(sequence) * int(count) <= _MAX_ELEMENT_COUNT)
        return left * right

    def exponentiate(self, base: Any, exponent: Any) -> Any:
        """Compute `base ** exponent`, unless it is too large an integer.

        Parameters
        ----------
        base, exponent : object
            The operands.

        Returns
        -------
        object
        """
        if isinstance(base, int) and isinstance(exponent, int):
            _require((base.bit_length() - 1) * exponent <= _MAX_INTEGER_BITS)
        return base**exponent

    def allocate(self, name: str, function: Any, /, *arguments: Any, **keywords: Any) -> Any:
        """Call a function whose arguments determine the size of its result.

        Parameters
        ----------
        name : str
            A key of `SIZE_ESTIMATORS`.
        function : callable
            The function to call.
        *arguments
            Its positional arguments.
        **keywords
            Its keyword arguments.

        Returns
        -------
        object
        """
        try:
            size = float(SIZE_ESTIMATORS[name](*arguments or keywords.values()))
        except (
            TypeError,
            ValueError,
            IndexError,
        ):  # `function` raises too, or is another of the same name
            size = 0
        _require(size <= _MAX_ELEMENT_COUNT)
        result = function(*arguments, **keywords)
        # An edit can pass an endless iterator to `sorted`, whose loop is not instrumented.
        return self.iterate(result) if isinstance(result, _UNBOUNDED_ITERATOR_TYPES) else result


def _require(is_within_limit: bool) -> None:
    if not is_within_limit:
        raise ResourceLimitError
