"""Call a student's function, and record its result and side effects."""

import dis
import inspect
import sys
import traceback
import warnings
from collections.abc import Callable
from contextlib import redirect_stdout
from copy import deepcopy
from dataclasses import dataclass, field, replace
from functools import lru_cache
from io import TextIOBase
from math import frexp, isclose, isnan
from types import CodeType, FrameType
from typing import Any

import numpy as np

from course_utils.homework.diagnosis.values import normalize_value
from course_utils.homework.exercises.cases import Case

# Bounds on the error of float32 arithmetic. The larger relative one covers long sums and large
# scores, and applies only to a number that float32 represents exactly.
_FLOAT32_RELATIVE_ERROR = 1e-4
_MIXED_PRECISION_RELATIVE_ERROR = 1e-5
_FLOAT32_ABSOLUTE_ERROR = 1e-6


@dataclass
class Outcome:
    """The result and the side effects of one call.

    Parameters
    ----------
    value : object, optional
        The return value.
    error : str, optional
        The exception, as "TypeError: ...".
    error_line : str, default ""
        The last line of the student's code in the traceback.
    warning : str, default ""
        The first `RuntimeWarning`, as "RuntimeWarning: overflow ...".
    has_printed : bool, default False
        Whether the call wrote to standard output.
    has_mutated_arguments : bool, default False
        Whether it modified an argument in place.
    called_helpers : set of str, optional
        Names of the `course_utils` functions that it called.
    global_data_name : str, optional
        A global data variable that the function reads.
    parameter_names : list of str, optional
        The function's positional parameters.

    Examples
    --------
    >>> observe_call(lambda p: 1 / p, {"p": 0}).error
    'ZeroDivisionError: division by zero'
    """

    value: Any = None
    error: str | None = None
    error_line: str = ""
    warning: str = ""
    has_printed: bool = False
    has_mutated_arguments: bool = False
    called_helpers: set[str] = field(default_factory=set)
    global_data_name: str | None = None
    parameter_names: list[str] = field(default_factory=list)


class _PrintDetector(TextIOBase):
    """A stream that discards its text, so an infinite loop that prints cannot exhaust memory."""

    has_output = False

    def write(self, text: str) -> int:
        self.has_output = True
        return len(text)


def observe_call(function: Callable[..., Any], arguments: Case, trace: bool = False) -> Outcome:
    """Call a function, capturing its exception, warnings and output.

    `KeyboardInterrupt`, which Jupyter's stop button raises, propagates.

    Parameters
    ----------
    function : callable
        The function to call.
    arguments : dict of str to object
        Deep copies of the values are passed positionally.
    trace : bool, default False
        Whether to record `called_helpers`, `global_data_name` and `parameter_names` too.

    Returns
    -------
    Outcome

    Examples
    --------
    >>> outcome = observe_call(lambda y: y.pop(), {"y": [0, 1]})
    >>> outcome.value, outcome.has_mutated_arguments
    (1, True)
    """
    outcome, copies, stdout = Outcome(), deepcopy(list(arguments.values())), _PrintDetector()

    def record_helper_call(frame: FrameType, event: str, _: Any) -> None:
        if event == "call" and _is_package_frame(frame):
            caller = frame.f_back
            while caller and not _is_package_frame(caller):
                caller = caller.f_back
            if caller and caller.f_code is observe_call.__code__:  # excludes calls between helpers
                outcome.called_helpers.add(frame.f_code.co_name)

    previous_profiler = sys.getprofile()
    with warnings.catch_warnings(record=True) as records, redirect_stdout(stdout):
        warnings.simplefilter("always")
        try:
            sys.setprofile(record_helper_call if trace else previous_profiler)
            outcome.value = function(*copies)
        except (Exception, SystemExit) as error:
            sys.setprofile(previous_profiler)
            outcome.error = f"{type(error).__name__}: {error}"
            outcome.error_line = _find_error_line(error, function)
        finally:
            sys.setprofile(previous_profiler)
    outcome.value = normalize_value(outcome.value)
    outcome.called_helpers.discard(_PrintDetector.write.__name__)
    messages = [record.message for record in records if issubclass(record.category, RuntimeWarning)]
    outcome.warning = f"RuntimeWarning: {messages[0]}" if messages else ""
    outcome.has_printed = stdout.has_output
    outcome.has_mutated_arguments = any(map(_is_mutated, copies, arguments.values(), strict=True))
    if trace and inspect.isfunction(function):
        outcome.global_data_name = _find_global_data_name(function, arguments)
        # `inspect.signature` would evaluate type hints, which may contain undefined names.
        code = function.__code__
        outcome.parameter_names = list(code.co_varnames[: code.co_argcount])
    return outcome


def match_container(outcome: Outcome, expected: Outcome) -> Outcome:
    """Make a result a tuple if and only if the expected result is one.

    Parameters
    ----------
    outcome, expected : Outcome
        The calls of the student's function and of the reference.

    Returns
    -------
    Outcome
        Unchanged if its value is not a sequence, or has another length than the expected tuple.

    Examples
    --------
    >>> match_container(Outcome([[1, 2], 3]), Outcome(([0, 0], 0))).value
    ([1, 2], 3)
    """
    value = outcome.value
    if not isinstance(expected.value, tuple):
        return replace(outcome, value=list(value)) if isinstance(value, tuple) else outcome
    is_sequence = isinstance(value, list | np.ndarray) and np.iterable(value)
    if is_sequence and len(value) == len(expected.value):
        return replace(outcome, value=tuple(value))
    return outcome


def are_outcomes_close(
    outcome: Outcome,
    expected: Outcome,
    tolerance: float,
    *,
    must_not_warn: bool = False,
    allow_float32: bool = True,
    margin: float = 0,
) -> bool:
    """Test whether two calls raised the same error or returned close values.

    Parameters
    ----------
    outcome, expected : Outcome
        The calls to compare.
    tolerance, allow_float32, margin
        As in `are_values_close`.
    must_not_warn : bool, default False
        Whether both or neither must have a warning.

    Returns
    -------
    bool

    Examples
    --------
    >>> are_outcomes_close(Outcome(0, warning="overflow"), Outcome(0), 1e-6, must_not_warn=True)
    False
    """
    if outcome.error or expected.error:
        return outcome.error == expected.error
    if must_not_warn and bool(outcome.warning) != bool(expected.warning):
        return False
    return are_values_close(outcome.value, expected.value, tolerance, allow_float32, margin)


def are_values_close(
    actual: Any, expected: Any, tolerance: float, allow_float32: bool = True, margin: float = 0
) -> bool:
    """Compare two results numerically, whatever their containers.

    Text and complex numbers are never close. Shapes must be equal, except that an array of one
    element is accepted for a scalar.

    Parameters
    ----------
    actual, expected : object
        Results of `normalize_value`: numbers, array-likes, or tuples of those.
    tolerance : float
        The relative tolerance. The absolute tolerance is `tolerance / 1000`.
    allow_float32 : bool, default True
        Whether to widen the tolerances to the error of float32 arithmetic.
    margin : float, default 0
        Added to the absolute tolerance.

    Returns
    -------
    bool

    Examples
    --------
    >>> are_values_close([0.1 + 0.2, [1, 2]], (0.3, np.array([1, 2])), tolerance=1e-6)
    True
    >>> are_values_close(["0.3"], 0.3, tolerance=1e-6)
    False
    """
    if isinstance(expected, tuple):
        return (
            isinstance(actual, tuple | list | np.ndarray)
            and np.iterable(actual)
            and len(actual) == len(expected)
            and all(
                are_values_close(item, expected_item, tolerance, allow_float32, margin)
                for item, expected_item in zip(actual, expected, strict=True)
            )
        )
    if actual is None or expected is None:
        return actual is expected
    try:
        actual, expected = np.asarray(actual), np.asarray(expected)
    except ValueError:  # a ragged list
        return False
    if actual.dtype.kind not in "biuf" or expected.dtype.kind not in "biuf":
        return False
    if actual.shape != expected.shape and not (expected.ndim == 0 and actual.size == 1):
        return False
    allow_float32 = allow_float32 and expected.dtype.kind == "f"  # counts and indices are exact
    absolute_tolerance = tolerance / 1000 + margin
    # Results are small and most comparisons fail at once, so a loop is faster than `np.allclose`.
    for number, target in zip(actual.ravel().tolist(), expected.ravel().tolist(), strict=True):
        if not (
            isclose(number, target, rel_tol=tolerance, abs_tol=absolute_tolerance)
            or (isnan(number) and isnan(target))
            or (allow_float32 and _is_within_float32_error(number, target, margin))
        ):
            return False
    return True


def _is_within_float32_error(number: float, target: float, margin: float) -> bool:
    absolute_error = _FLOAT32_ABSOLUTE_ERROR + margin
    if not isclose(number, target, rel_tol=_FLOAT32_RELATIVE_ERROR, abs_tol=absolute_error):
        return False
    has_float32_mantissa = (frexp(number)[0] * 2**24).is_integer()
    return has_float32_mantissa or isclose(
        number, target, rel_tol=_MIXED_PRECISION_RELATIVE_ERROR, abs_tol=absolute_error
    )


def _is_package_frame(frame: FrameType) -> bool:
    module_name = str(frame.f_globals.get("__name__"))
    # `_utils` has an import hook, which a student's import statement would call.
    return module_name.startswith("course_utils.") and "._utils." not in module_name


def _find_global_data_name(function: Callable[..., Any], arguments: Case) -> str | None:
    """Find a global that is an array or has an argument's name. Scalar constants are allowed."""
    for name in _list_global_names(function.__code__):
        if name not in function.__globals__:
            continue
        value = function.__globals__[name]
        if name in arguments or (not callable(value) and _is_array_like(value)):
            return name
    return None


def _is_array_like(value: Any) -> bool:
    return hasattr(value, "shape") and hasattr(value, "__len__")


@lru_cache(maxsize=64)  # disassembly takes longer than most calls
def _list_global_names(code: CodeType) -> tuple[str, ...]:
    instructions = dis.get_instructions(code)
    return tuple(item.argval for item in instructions if item.opname == "LOAD_GLOBAL")


def _find_error_line(error: BaseException, function: Callable[..., Any]) -> str:
    """Return the traceback's last line in the module of `function`, skipping library frames."""
    namespace = getattr(function, "__globals__", None)
    entries = [
        (frame, line_number)
        for frame, line_number in traceback.walk_tb(error.__traceback__)
        if frame.f_globals is namespace
    ]
    return (traceback.StackSummary.extract(iter(entries))[-1].line or "") if entries else ""


def _is_mutated(copy: Any, original: Any) -> bool:
    if isinstance(original, np.ndarray):
        if copy.shape == original.shape and copy.tobytes() == original.tobytes():
            return False
        return not np.array_equal(copy, original, equal_nan=original.dtype.kind == "f")
    return not callable(original) and repr(copy) != repr(original)
