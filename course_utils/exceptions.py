"""The package's exception hierarchy. `CourseError` is the base of every class here.

An invalid argument raises the built-in `ValueError`, as in NumPy and scikit-learn.
"""


class CourseError(Exception):
    """Base class of the exceptions that `course_utils` defines.

    Examples
    --------
    >>> issubclass(SeparationError, CourseError)
    True
    """


class NoUniqueFitError(CourseError, ValueError):
    """The unpenalised loss has no unique finite minimum.

    Parameters
    ----------
    message : str
        The cause, in the current language.
    columns : list of str, optional
        Names of the responsible columns of `X`; stored as the attribute `columns`.

    Examples
    --------
    >>> NoUniqueFitError("age is constant", ["age"]).columns
    ['age']
    """

    def __init__(self, message: str, columns: list[str] | None = None) -> None:
        super().__init__(message)
        self.columns = columns or []


class CollinearityError(NoUniqueFitError):
    """Columns of `X` are constant or linearly dependent, so the minimum is not unique.

    Parameters
    ----------
    message : str
        The cause, in the current language.
    columns : list of str, optional
        Names of the dependent columns; stored as the attribute `columns`.

    Examples
    --------
    >>> from course_utils import fit
    >>> try:
    ...     fit([[1, 2], [2, 4], [3, 6], [4, 8]], [0, 1, 0, 1])
    ... except CollinearityError as error:
    ...     print(error.columns)
    ['x1', 'x2']
    """


class SeparationError(NoUniqueFitError):
    """A hyperplane separates the classes, so the loss has no finite minimum.

    Parameters
    ----------
    message : str
        The cause, in the current language.
    columns : list of str, optional
        Names of the separating columns; stored as the attribute `columns`.

    Examples
    --------
    >>> from course_utils import fit
    >>> try:
    ...     fit([[1, 5], [2, 7], [3, 7], [4, 5]], [0, 0, 1, 1])
    ... except SeparationError as error:
    ...     print(error.columns)
    ['x1']
    """


class ConvergenceError(CourseError, ArithmeticError):
    """A minimum exists, but the solver cannot reach it in float64 precision.

    Examples
    --------
    >>> issubclass(ConvergenceError, ArithmeticError)
    True
    """


class InvalidCellError(CourseError):
    """A table cell cannot be converted to its column's type. `read_table` reports it.

    Parameters
    ----------
    message_key : str
        Catalogue key of the cause.
    index : int
        Row index of the cell within its column.
    value : str
        The cell's text.

    Examples
    --------
    >>> InvalidCellError("reading.example", 3, "1,2,3").index
    3
    """

    def __init__(self, message_key: str, index: int, value: str) -> None:
        super().__init__(message_key, index, value)
        self.message_key, self.index, self.value = message_key, index, value


class UnreadableSubmissionError(CourseError):
    """One submission cannot be graded. The argument is the catalogue key of the cause.

    Examples
    --------
    >>> str(UnreadableSubmissionError("grading.too_large"))
    'grading.too_large'
    """


class CommandError(CourseError):
    """A `course` command cannot continue. Its message is printed without a traceback.

    Examples
    --------
    >>> issubclass(GradingError, CommandError)
    True
    """


class BuildError(CommandError):
    """`course build` cannot continue.

    Examples
    --------
    >>> str(BuildError("No source starts with '99'."))
    "No source starts with '99'."
    """


class GradingError(CommandError):
    """`course grade` cannot continue.

    Examples
    --------
    >>> str(GradingError("There is no set 'hw9'."))
    "There is no set 'hw9'."
    """


class ExamError(CommandError):
    """`course exam` cannot continue.

    Examples
    --------
    >>> str(ExamError("--problems is 30, but the bank has 20."))
    '--problems is 30, but the bank has 20.'
    """


class WebError(CommandError):
    """`course site` or `course slides` cannot continue.

    Examples
    --------
    >>> str(WebError("No lecture starts with '99'."))
    "No lecture starts with '99'."
    """


class ResourceLimitError(CourseError):
    """An edited copy of a student's function exceeded its limit on iterations or on memory.

    Examples
    --------
    >>> issubclass(ResourceLimitError, CourseError)
    True
    """
