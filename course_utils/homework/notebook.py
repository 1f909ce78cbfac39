"""`Homework`, the class of the object `hw` in a homework notebook."""

import sys
from functools import partial
from pathlib import Path
from typing import Any

from course_utils.homework.exercises.base import Given
from course_utils.homework.identity import normalize_student_id
from course_utils.homework.session import Session, session_factory
from course_utils.homework.verdict import Verdict
from course_utils.language import format_message
lazy from course_utils.homework.kernel_session import KernelSession


class Homework:
    """One student's variant of a homework set. Constructing it displays the id in use.

    The answer to an exercise is the notebook variable with the exercise's name. The value that is
    graded is the one that `check` or `progress` saw last.

    Parameters
    ----------
    name : str
        The set, such as "hw1_likelihood" or "hw1".
    student : str, int or None, default ""
        The student id. A blank id selects the practice variant.
    partial_credit : bool, default True
        Whether to show half the points for a function that fails only edge cases. It does not
        affect the grade, which follows `course grade --all-or-nothing`.

    Attributes
    ----------
    student : str
        The normalised id.
    exercise_names : list of str
        In the notebook's order.

    Raises
    ------
    ValueError
        If there is no such set, or `student` has an invalid type.

    Examples
    --------
    >>> hw = Homework("hw1", "2023/0123")
    {'text/html': ...}
    >>> hw.get_verdict("likelihood").status.name
    'NOT_ATTEMPTED'
    """

    def __init__(
        self, name: str, student: str | int | None = "", *, partial_credit: bool = True
    ) -> None:
        self.variables = vars(sys.modules["__main__"])
        create_session = session_factory.get() or partial(KernelSession, variables=self.variables)
        self._session: Session = create_session(name, normalize_student_id(student), partial_credit)
        self.student, self.exercise_names = self._session.student, self._session.exercise_names
        self._initial_id_variable = self._read_id_variable()

    def given(self, name: str) -> Given:
        """Return a fresh copy of this student's input data for an exercise.

        Parameters
        ----------
        name : str
            The exercise's name.

        Returns
        -------
        types.SimpleNamespace
            One attribute for each given quantity.
        """
        self._validate(name)
        return self._session.get_given(name)

    def check(self, name: str) -> None:
        """Display an answer's verdict, the exercise's sliders or options, and a hint button.

        Parameters
        ----------
        name : str
            The exercise's name.
        """
        self._validate(name)
        self._session.check(name, self.variables.get(name))

    def get_verdict(self, name: str) -> Verdict:
        """Judge an answer's current value without displaying or recording anything.

        Parameters
        ----------
        name : str
            The exercise's name.

        Returns
        -------
        Verdict
            `status` is a `Status`, and `mistakes` has one catalogue key for each cause named.
        """
        self._validate(name)
        return self._session.get_verdict(name, self.variables.get(name))

    def try_out(self, name: str) -> None:
        """Display an interactive figure that calls the student's function, correct or not.

        Parameters
        ----------
        name : str
            The name of an exercise that has a `demo`.
        """
        self._validate(name)
        self._session.try_out(name, self.variables.get(name))

    def progress(self) -> None:
        """Check the current value of every answer, and display a table of points."""
        self._validate(*self.exercise_names)
        self._session.show_progress(self._read_answers())

    def check_saved_file(self, path: str | Path | None = None) -> None:
        """Run the saved notebook in a fresh process, and display what it will earn and why.

        Parameters
        ----------
        path : str or Path, optional
            The notebook's file. By default, the file of the running notebook.
        """
        self._session.check_saved_file(self._read_answers(), path)

    def model_answer(self, name: str) -> str:
        """Return the text of an exercise's solution, in the current language.

        Parameters
        ----------
        name : str
            The exercise's name.

        Returns
        -------
        str
        """
        self._validate(name)
        return self._session.get_model_answer(name)

    def _read_answers(self) -> dict[str, Any]:
        return {name: self.variables.get(name) for name in self.exercise_names}

    def _read_id_variable(self) -> str:
        return normalize_student_id(str(self.variables.get("student", self.student)))

    def _validate(self, *names: str) -> None:
        if any(not isinstance(name, str) or name not in self.exercise_names for name in names):
            raise ValueError(format_message("homework.unknown_exercise", known=self.exercise_names))
        # A student who changes the variable expects other numbers than this object gives.
        if self._read_id_variable() not in (self._initial_id_variable, self.student):
            self._session.handle_changed_id()
