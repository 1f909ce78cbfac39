"""The base class of all exercise types, and the loader of a set."""

import dis
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from types import FunctionType, SimpleNamespace
from typing import Any, ClassVar

from numpy.random import RandomState

from course_utils._utils.hashing import create_seeded_rng
from course_utils.homework.diagnosis.values import normalize_value
from course_utils.homework.verdict import Status, Verdict
from course_utils.language import format_message
from course_utils.language.catalogue import load_catalogue
from course_utils.registry import import_lesson_module, list_assignments

Given = SimpleNamespace  # one student's input data, one attribute for each quantity


@dataclass(frozen=True)
class LectureSection:
    """A reference to the lecture section that teaches an exercise.

    Parameters
    ----------
    lecture : str
        The stem of the lecture's notebook.
    anchor : str
        The `anchor` metadata of the cell with the section's heading.

    Examples
    --------
    >>> load_exercises("hw1_likelihood")["likelihood"].section.lecture
    '02_likelihood'
    """

    lecture: str
    anchor: str


@dataclass(frozen=True, kw_only=True)
class Exercise(ABC):
    """The base class of the exercise types.

    Parameters
    ----------
    key : str
        The set's name and the answer variable's name, joined by a dot. It seeds the variants, and
        prefixes the catalogue keys `KEY_hint1` to `KEY_hint3` and `KEY_solution`.
    points : int
        The points for a correct answer.
    section : LectureSection, optional
        The section that feedback refers to.
    generate_given : callable, optional
        Takes a `RandomState` and returns a student's `Given`. By default that is empty.

    Examples
    --------
    >>> exercise = load_exercises("hw1_likelihood")["pooled_rate"]
    >>> exercise.set_name, exercise.name
    ('hw1_likelihood', 'pooled_rate')
    >>> exercise.check(None, student="").status.name
    'NOT_ATTEMPTED'
    """

    key: str
    points: int
    section: LectureSection | None = None
    generate_given: Callable[[RandomState], Given] = lambda _: Given()

    placeholder_code: ClassVar[str] = (
        "None"  # source code of the placeholder in the student's notebook
    )

    @property
    def set_name(self) -> str:
        """The name of the homework set, which is also its catalogue's name."""
        return self.key.split(".")[0]

    @property
    def name(self) -> str:
        """The name of the variable that holds the answer."""
        return self.key.split(".")[1]

    @property
    def solution_code(self) -> str:
        """Source code to display with the solution; empty if there is none."""
        return ""

    def given(self, student: str) -> Given:
        """Generate a student's input data, deterministically.

        Parameters
        ----------
        student : str
            A normalised student id.

        Returns
        -------
        types.SimpleNamespace
        """
        return self.generate_given(create_seeded_rng(student, self.key))

    def get_hint_keys(self) -> list[str]:
        """List the catalogue keys of the hints.

        Returns
        -------
        list of str
            At most three, in display order.
        """
        return self._find_message_keys("hint1", "hint2", "hint3")

    def check(self, answer: Any, student: str) -> Verdict:
        """Check an answer. None, `...` and blank text count as not attempted.

        Parameters
        ----------
        answer : object
            The value of the answer variable.
        student : str
            A normalised student id.

        Returns
        -------
        Verdict
        """
        if is_blank_answer(answer) and not callable(answer):  # a stub gets a message of its own
            return Verdict(Status.NOT_ATTEMPTED)
        return self.evaluate_answer(
            answer if callable(answer) else normalize_value(answer), student
        )

    def compute_points(self, verdict: Verdict, partial_credit: bool) -> float:
        """Compute the automatic points that a verdict earns.

        Parameters
        ----------
        verdict : Verdict
        partial_credit : bool
            Whether a function that fails only edge cases earns half.

        Returns
        -------
        float
        """
        if verdict.status is Status.RIGHT:
            return self.points
        return self.points / 2 if partial_credit and verdict.fails_only_edge_cases else 0

    @abstractmethod
    def evaluate_answer(self, answer: Any, student: str) -> Verdict:
        """Evaluate an attempted answer.

        Parameters
        ----------
        answer : object
            Any value that `check` does not treat as blank.
        student : str
            A normalised student id.

        Returns
        -------
        Verdict
        """

    def _find_message_keys(self, *suffixes: str) -> list[str]:
        """Return those keys `KEY_SUFFIX` that the set's catalogue defines."""
        entries = load_catalogue(self.set_name)
        return [f"{self.key}_{suffix}" for suffix in suffixes if f"{self.name}_{suffix}" in entries]


def is_blank_answer(answer: Any) -> bool:
    """Test whether a value is an answer's placeholder.

    Parameters
    ----------
    answer : object

    Returns
    -------
    bool
        True for None, `...`, blank text and a function that only raises `NotImplementedError`.

    Examples
    --------
    >>> is_blank_answer(" "), is_blank_answer(0)
    (True, False)
    """
    if isinstance(answer, FunctionType):
        return answer.__code__.co_names == ("NotImplementedError",) and not any(
            instruction.opname == "RETURN_VALUE" for instruction in dis.get_instructions(answer)
        )
    return answer is None or answer is Ellipsis or (isinstance(answer, str) and not answer.strip())


def resolve_set_name(name: str) -> str:
    """Find a set's full name.

    Parameters
    ----------
    name : str
        Its full name, its short name, or the path of its notebook.

    Returns
    -------
    str

    Raises
    ------
    ValueError
        If there is no such set.

    Examples
    --------
    >>> resolve_set_name("hw1")
    'hw1_likelihood'
    """
    for set_name in list_assignments():
        if Path(str(name)).stem in (set_name, set_name.split("_")[0]):
            return set_name
    known = ", ".join(list_assignments())
    raise ValueError(format_message("homework.unknown_set", name=repr(name), known=known))


def load_exercises(set_name: str) -> dict[str, Exercise]:
    """Import the exercises of a homework set.

    Parameters
    ----------
    set_name : str
        An item of `registry.list_assignments()`.

    Returns
    -------
    dict of str to Exercise
        By name, in the notebook's order.

    Raises
    ------
    ValueError
        If there is no such set.

    Examples
    --------
    >>> list(load_exercises("hw1_likelihood"))[:2]
    ['likelihood', 'likelihood_ratio']
    """
    module = import_lesson_module(set_name, "exercises")
    return {exercise.name: exercise for exercise in module.EXERCISES}
