"""Multiple-choice exercises."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from course_utils._utils.hashing import create_seeded_rng
from course_utils.homework.diagnosis.values import normalize_value
from course_utils.homework.exercises.base import Exercise
from course_utils.homework.exercises.number import parse_number
from course_utils.homework.verdict import Status, Verdict
from course_utils.language.catalogue import load_catalogue

_OPTION_SUFFIXES = ("right", "wrong1", "wrong2", "wrong3", "wrong4")


@dataclass(frozen=True, kw_only=True)
class ChoiceExercise(Exercise):
    """A question with one correct option. It takes the parameters of `Exercise`.

    The catalogue defines `KEY_question`, the options `KEY_right` and `KEY_wrong1` to `KEY_wrong4`,
    and an explanation `OPTION_why` for each option. Options have numbers instead of letters,
    because the two languages share no alphabet.

    Examples
    --------
    >>> exercise = ChoiceExercise(key="hw1_likelihood.comparison", points=1)
    >>> exercise.check("b", student="").message
    'homework.not_an_option'
    """

    def get_options(self, student: str) -> dict[int, str]:
        """Shuffle the options for a student.

        Parameters
        ----------
        student : str
            A normalised student id, which seeds the order.

        Returns
        -------
        dict of int to str
            Catalogue keys by option number, from 1.
        """
        keys = self._find_message_keys(*_OPTION_SUFFIXES)
        order = create_seeded_rng(student, self.key).permutation(len(keys))
        return {number: keys[index] for number, index in enumerate(order, start=1)}

    def parse_option_number(self, answer: Any) -> int | None:
        """Convert an answer to an option number.

        Parameters
        ----------
        answer : object
            The number in any numeric type or container. Text is not accepted.

        Returns
        -------
        int or None
            None if no option has that number.
        """
        numbers = range(1, len(self._find_message_keys(*_OPTION_SUFFIXES)) + 1)
        value = normalize_value(answer)
        # `True` equals 1, but it does not select an option.
        if (number := parse_number(value)) is None or np.asarray(value).dtype == bool:
            return None
        return int(number) if number in numbers else None

    def evaluate_answer(self, answer: Any, student: str) -> Verdict:
        """Look up the selected option's explanation.

        Parameters
        ----------
        answer : object
            An option number.
        student : str
            A normalised student id.

        Returns
        -------
        Verdict
        """
        options = self.get_options(student)
        if (number := self.parse_option_number(answer)) is None:
            return Verdict(Status.WRONG, "homework.not_an_option", {"last": len(options)})
        status = Status.RIGHT if options[number].endswith("_right") else Status.MISTAKE
        return Verdict(status, f"{options[number]}_why")


def load_questions(quiz_name: str) -> list[ChoiceExercise]:
    """Create a one-point exercise for every question in a catalogue.

    Parameters
    ----------
    quiz_name : str
        The catalogue's name.

    Returns
    -------
    list of ChoiceExercise
        In the file's order.

    Examples
    --------
    >>> len(load_questions("review_quiz"))
    12
    """
    keys = [
        f"{quiz_name}.{entry}" for entry in load_catalogue(quiz_name) if entry.endswith("_question")
    ]
    return [ChoiceExercise(key=key.removesuffix("_question"), points=1) for key in keys]
