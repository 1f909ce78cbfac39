"""Exercises with a free-text answer."""

from dataclasses import dataclass
from typing import Any, ClassVar

from course_utils.homework.exercises.base import Exercise
from course_utils.homework.verdict import Status, Verdict


@dataclass(frozen=True, kw_only=True)
class WrittenExercise(Exercise):
    """An exercise that the lecturer grades manually. It takes the parameters of `Exercise`.

    The catalogue defines `KEY_rubric`, with one line per point, and the model answer
    `KEY_solution`.

    Examples
    --------
    >>> WrittenExercise(key="demo.reason", points=3).check("Because...", student="").message
    'demo.reason_rubric'
    """

    placeholder_code: ClassVar[str] = (
        'r"""\n\n"""'  # raw, so that a backslash cannot cause a SyntaxError
    )

    def evaluate_answer(self, answer: Any, student: str) -> Verdict:
        """Accept any text, and refer to the rubric.

        Parameters
        ----------
        answer : object
            The student's text.
        student : str
            Unused.

        Returns
        -------
        Verdict
        """
        if not isinstance(answer, str):
            return Verdict(Status.WRONG, "homework.not_text")
        return Verdict(Status.WRITTEN, f"{self.key}_rubric")
