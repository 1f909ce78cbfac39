"""Detection of the mistakes that are independent of the exercise."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from course_utils._utils.typing import FloatArray
from course_utils.homework.diagnosis.outcome import Outcome, are_values_close
from course_utils.homework.verdict import Status, Verdict

ValidRange = tuple[float, float]

_RANGE_MARGIN = 1e-6  # rounding error may exceed a bound by this much

# Message keys by regular expression on an error's text. The first match is used.
_ERROR_PATTERNS = {
    r"bitwise_xor|for \^": "mistakes.caret",
    r"bitwise_(and|or)|for [&|]": "mistakes.bare_conditions",
    r"truth value of an array": "mistakes.array_as_condition",
    r"arrays can be converted to Python scalars": "mistakes.array_as_number",
    r"expected a (positive|nonnegative) input": "mistakes.math_domain",
    r"^OverflowError": "mistakes.math_range",
    r"matmul: |not aligned": "mistakes.matrix_product",
    r"broadcast": "mistakes.shapes_differ",
    r"^(NameError|UnboundLocalError)": "mistakes.unknown_name",
    r"object is not callable": "mistakes.not_callable",
    r"indices must be|valid indices|interpreted as an integer": "mistakes.fractional_index",
    r"^(IndexError|AxisError)": "mistakes.no_such_index",
    r"Cannot cast ufunc": "mistakes.integer_array",
    r"^ZeroDivisionError": "mistakes.division_by_zero",
}


def classify_error(error: str) -> str | None:
    """Find the message that explains a common exception.

    Parameters
    ----------
    error : str
        The exception's type and text, as in `Outcome.error`.

    Returns
    -------
    str or None
        A catalogue key, or None if no pattern matches.

    Examples
    --------
    >>> classify_error("NameError: name 'log' is not defined")
    'mistakes.unknown_name'
    """
    return next(
        (key for pattern, key in _ERROR_PATTERNS.items() if re.search(pattern, error)), None
    )


def find_generic_mistake(outcomes: list[Outcome]) -> Verdict | None:
    """Find a mistake that is detectable without the expected results.

    Parameters
    ----------
    outcomes : list of Outcome
        One for each test case of an incorrect function.

    Returns
    -------
    Verdict or None

    Examples
    --------
    >>> find_generic_mistake([Outcome(value=None, has_printed=True)]).message
    'mistakes.prints'
    """
    completed = [outcome for outcome in outcomes if not outcome.error]
    if completed and all(outcome.value is None for outcome in completed):
        message = "mistakes.prints" if completed[0].has_printed else "mistakes.no_return"
        return Verdict(Status.MISTAKE, message)
    if name := outcomes[0].global_data_name:
        return Verdict(Status.MISTAKE, "mistakes.uses_a_global", {"name": name})
    first_value = outcomes[0].value
    if (
        len(completed) == len(outcomes)
        and np.isfinite(list_numbers(first_value)).all()
        and all(are_values_close(outcome.value, first_value, 0, False) for outcome in outcomes)
    ):
        return Verdict(Status.MISTAKE, "mistakes.always_the_same")
    return None


def find_signature_mistake(outcome: Outcome, expected_names: list[str]) -> str | None:
    """Detect a wrong parameter count, or an expected name at the wrong position.

    Parameter names outside `expected_names` are accepted.

    Parameters
    ----------
    outcome : Outcome
        A failing call.
    expected_names : list of str
        The parameter names of the reference function.

    Returns
    -------
    str or None
        A catalogue key.

    Examples
    --------
    >>> find_signature_mistake(Outcome(parameter_names=["p", "y"]), ["y", "p"])
    'mistakes.argument_order'
    """
    actual_names = outcome.parameter_names
    if "positional argument" in str(outcome.error) and len(actual_names) != len(expected_names):
        return "mistakes.argument_count"
    name_pairs = zip(actual_names, expected_names, strict=False)
    if any(actual != expected and actual in expected_names for actual, expected in name_pairs):
        return "mistakes.argument_order"
    return None


def is_numeric(value: Any) -> bool:
    """Test whether a value is a number, a numeric array-like, or a tuple of those.

    Parameters
    ----------
    value : object
        A function's result.

    Returns
    -------
    bool

    Examples
    --------
    >>> is_numeric((0.5, [1, 2])), is_numeric([1, [2]])
    (True, False)
    """
    try:
        return all(array.dtype.kind in "biuf" for array in _convert_to_arrays(value))
    except TypeError, ValueError:  # such as a ragged list
        return False


def list_numbers(value: Any) -> FloatArray:
    """Flatten a result.

    Parameters
    ----------
    value : object
        A function's result.

    Returns
    -------
    ndarray of shape (n_numbers,)
        Empty if `value` is not numeric.

    Examples
    --------
    >>> list_numbers((0.5, [1, 2]))
    array([0.5, 1. , 2. ])
    """
    arrays = _convert_to_arrays(value) if is_numeric(value) else []
    return np.concatenate([np.empty(0), *(array.ravel() for array in arrays)])


def find_range_violation(value: Any, valid_range: ValidRange | None) -> Verdict | None:
    """Detect an impossible result, such as a probability above 1.

    Parameters
    ----------
    value : object
        A number, or a function's result.
    valid_range : tuple of (float, float) or None
        The inclusive bounds of every number in a correct result.

    Returns
    -------
    Verdict or None
        It states the violated bound, and names no cause.

    Examples
    --------
    >>> verdict = find_range_violation([0.5, 2.22], (0, 1))
    >>> verdict.message, verdict.message_values
    ('homework.above_the_range', {'limit': '1'})
    """
    if valid_range is None:
        return None
    (low, high), numbers = valid_range, list_numbers(value)
    if (numbers > high + _RANGE_MARGIN).any():
        return Verdict(Status.WRONG, "homework.above_the_range", {"limit": f"{high:g}"})
    if (numbers < low - _RANGE_MARGIN).any():
        return Verdict(Status.WRONG, "homework.below_the_range", {"limit": f"{low:g}"})
    return None


def transform_result(
    outcome: Outcome, operation: Callable[[Any, Any], Any], operand: float
) -> Outcome:
    """Apply an operation to each array in a numeric result.

    Parameters
    ----------
    outcome : Outcome
        Returned unchanged if its value is not numeric.
    operation : callable
        Called as `operation(array, operand)`.
    operand : float
        The second argument of `operation`.

    Returns
    -------
    Outcome

    Examples
    --------
    >>> transform_result(Outcome([2, 4]), np.divide, 2).value
    array([1., 2.])
    """
    if not is_numeric(outcome.value):
        return outcome
    arrays = [
        operation(array.astype(float), operand) for array in _convert_to_arrays(outcome.value)
    ]
    return replace(outcome, value=tuple(arrays) if isinstance(outcome.value, tuple) else arrays[0])


def classify_mismatch(actual: Any, expected: Any) -> str:
    """Describe how a result differs from the expected one, when the cause is unknown.

    Parameters
    ----------
    actual, expected : object
        The results of the student's function and of the reference.

    Returns
    -------
    str
        A catalogue key.

    Examples
    --------
    >>> classify_mismatch([0.9, 0.8], 0.72)
    'homework.another_shape'
    """
    if not is_numeric(actual) and _has_text_or_complex(actual):
        return "homework.not_real_numbers"
    if is_numeric(actual) and is_numeric(expected):
        if isinstance(expected, tuple) and np.iterable(actual):
            actual = tuple(actual)
        elif isinstance(actual, tuple) and is_numeric(list(actual)):
            actual = list(actual)
        if not _have_compatible_shapes(actual, expected):
            return "homework.another_shape"
        array_pairs = zip(_convert_to_arrays(actual), _convert_to_arrays(expected), strict=True)
        for array, expected_array in array_pairs:
            if np.any(np.isnan(array) | np.isinf(array) & np.isfinite(expected_array)):
                return "homework.not_finite"
    return "homework.another_result"


def _convert_to_arrays(value: Any) -> list[Any]:
    """Return one array for each item of a tuple, or a single array for any other value."""
    return [np.asarray(item) for item in (value if isinstance(value, tuple) else [value])]


def _have_compatible_shapes(actual: Any, expected: Any) -> bool:
    arrays, expected_arrays = _convert_to_arrays(actual), _convert_to_arrays(expected)
    return len(arrays) == len(expected_arrays) and all(
        array.shape == expected_array.shape or (expected_array.ndim == 0 and array.size == 1)
        for array, expected_array in zip(arrays, expected_arrays, strict=True)
    )


def _has_text_or_complex(value: Any) -> bool:
    if isinstance(value, tuple | list):
        return any(map(_has_text_or_complex, value))
    return isinstance(value, str) or bool(np.iscomplexobj(value))
