"""Formatting of a failing test case as code."""

from itertools import groupby
from textwrap import shorten
from typing import Any

import numpy as np

from course_utils.homework.diagnosis.outcome import Outcome, are_values_close
from course_utils.homework.exercises.cases import Case

_MAX_LISTED_LENGTH = 24  # longer arrays are abbreviated


def format_counterexample(
    function_name: str, case: Case, outcome: Outcome, expected: Outcome, tolerance: float
) -> dict[str, str]:
    """Format a runnable failing call with its error, its warning, or both results.

    Parameters
    ----------
    function_name : str
        The name to display in the call.
    case : dict of str to object
        The arguments by parameter name.
    outcome, expected : Outcome
        The calls of the student's function and of the reference.
    tolerance : float
        If the results agree within this relative tolerance, the warning is displayed instead.

    Returns
    -------
    dict of str to str
        Code snippets by the catalogue key of their caption.

    Examples
    --------
    >>> format_counterexample("odds", {"p": 0.2}, Outcome(4.0), Outcome(0.25), 1e-6)
    {'homework.smallest_input': 'odds(p=0.2)', 'homework.your_result': '4',
     'homework.right_result': '0.25'}
    """
    # The student may have renamed the parameters, and then keywords would raise a TypeError.
    has_same_names = outcome.parameter_names[: len(case)] in ([], list(case))
    arguments = ", ".join(
        f"{name}={_format_argument(value)}" if has_same_names else _format_argument(value)
        for name, value in case.items()
    )
    call = {"homework.smallest_input": f"{function_name}({arguments})"}
    if outcome.error:
        return {**call, "homework.your_error": f"{outcome.error_line}\n{outcome.error}".strip()}
    if outcome.warning and are_values_close(outcome.value, expected.value, tolerance):
        return {**call, "homework.your_warning": outcome.warning}
    return {
        **call,
        "homework.your_result": format_as_code(outcome.value),
        "homework.right_result": format_as_code(expected.value),
    }


def format_as_code(value: Any) -> str:
    """Format a value like a Python literal, on one line and abbreviated.

    Parameters
    ----------
    value : object
        An argument or a result.

    Returns
    -------
    str

    Examples
    --------
    >>> format_as_code((np.array([0.5, 1.0]), 1 / 3))
    '([0.5, 1], 0.33333333)'
    """
    if isinstance(value, tuple):
        return f"({', '.join(map(format_as_code, value))})"
    if isinstance(value, np.ndarray | np.generic | float):
        formatter: Any = {"float_kind": lambda x: f"{x:z.8g}"}  # z formats -0 as 0
        text = np.array2string(
            np.asarray(value), separator=", ", threshold=_MAX_LISTED_LENGTH, formatter=formatter
        )
        return " ".join(text.split())
    return shorten(repr(value), 200, placeholder=" ...")


def _format_argument(value: Any) -> str:
    """Return an expression that evaluates to exactly `value`, given only the name `np`."""
    match value:
        case np.ndarray():
            return _format_array(value)
        case np.generic():
            return _format_argument(value.item())
        case float() if not np.isfinite(value):
            return str(value).replace("inf", "np.inf").replace("nan", "np.nan")
        case list():
            return f"[{', '.join(map(_format_argument, value))}]"
        case tuple():
            return f"({', '.join(map(_format_argument, value))}{',' * (len(value) == 1)})"
    return repr(value)


def _format_array(array: np.ndarray[Any, Any]) -> str:
    """Use `np.full`, `np.tile` or `np.repeat` for a large array with such a pattern."""
    if array.size == 0:
        return f"np.zeros({array.shape}, dtype=np.{array.dtype.type.__name__})"
    items = array.tolist()
    if array.size > _MAX_LISTED_LENGTH and (array == array.flat[0]).all():
        shape = array.size if array.ndim == 1 else array.shape
        return f"np.full({shape}, {_format_argument(array.flat[0])})"
    if array.ndim == 1 and (length := len(items)) > _MAX_LISTED_LENGTH:
        for period in range(2, _MAX_LISTED_LENGTH):
            if items == items[:period] * (length // period):
                return f"np.tile({_format_argument(items[:period])}, {length // period})"
        runs = [(item, len(list(run))) for item, run in groupby(items)]
        if len(runs) < _MAX_LISTED_LENGTH / 2:
            run_items, run_lengths = map(list, zip(*runs, strict=True))
            return f"np.repeat({_format_argument(run_items)}, {run_lengths})"
    return f"np.array({_format_argument(items)})"
