"""The interface between `Homework` and the place where it runs: a kernel, or the evaluator."""

from collections.abc import Callable, Mapping
from contextvars import ContextVar
from pathlib import Path
from typing import Any, Protocol

from course_utils.homework.exercises.base import Given
from course_utils.homework.verdict import Verdict


class Session(Protocol):
    """One student's variant of one set. `Homework` validates every `name` before it calls these.

    Parameters
    ----------
    student : str
        The normalised id.
    exercise_names : list of str
        In the notebook's order.

    Examples
    --------
    >>> session_factory.get() is None  # `Homework` then uses a `KernelSession`
    True
    """

    student: str
    exercise_names: list[str]

    def get_given(self, name: str) -> Given:
        """Return a fresh copy of the student's numbers.

        Parameters
        ----------
        name : str
            The exercise.

        Returns
        -------
        Given
        """

    def get_model_answer(self, name: str) -> str:
        """Return the solution's text.

        Parameters
        ----------
        name : str
            The exercise.

        Returns
        -------
        str
        """

    def get_verdict(self, name: str, answer: Any) -> Verdict:
        """Judge an answer, without side effects.

        Parameters
        ----------
        name : str
            The exercise.
        answer : object
            Its variable's value.

        Returns
        -------
        Verdict
        """

    def check(self, name: str, answer: Any) -> None:
        """Make this the value that counts, and show its verdict.

        Parameters
        ----------
        name : str
            The exercise.
        answer : object
            Its variable's value.
        """

    def try_out(self, name: str, answer: Any) -> None:
        """Show the exercise's demo.

        Parameters
        ----------
        name : str
            The exercise.
        answer : object
            Its variable's value.
        """

    def show_progress(self, answers: Mapping[str, Any]) -> None:
        """Check every answer, and show the points.

        Parameters
        ----------
        answers : mapping of str to object
            Every answer variable's value.
        """

    def check_saved_file(self, answers: Mapping[str, Any], path: str | Path | None) -> None:
        """Evaluate the saved file, and compare it with `answers`.

        Parameters
        ----------
        answers : mapping of str to object
            Every answer variable's value.
        path : str, Path or None
            The file, if the student named it.
        """

    def handle_changed_id(self) -> None:
        """React to a variable `student` that no longer has this session's id."""


# The evaluator sets it. It takes the set's name, the normalised id and `partial_credit`.
session_factory: ContextVar[Callable[[str, str, bool], Session] | None] = ContextVar(
    "session_factory", default=None
)
