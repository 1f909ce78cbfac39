"""The problem bank's record types, and typed access to the bank in `course_utils.content`."""

from collections.abc import Callable
from dataclasses import dataclass

from numpy.random import RandomState

from course_utils.exams.problem import Problem
from course_utils.registry import import_problem_bank


@dataclass(frozen=True)
class ProblemSpec:
    """One problem of the bank.

    Parameters
    ----------
    name : str
        The value of `--include`. It also seeds `generator`, so renaming changes existing exams.
    lecture : int
        The number of the lecture that teaches the problem.
    generator : callable
        Takes a `RandomState` and returns the `Problem` of one variant.

    Examples
    --------
    >>> spec = load_problem_bank().problems[0]
    >>> spec.name, spec.lecture, spec.generator(RandomState(0)).points
    ('coin', 2, 15)
    """

    name: str
    lecture: int
    generator: Callable[[RandomState], Problem]


@dataclass(frozen=True)
class QuestionSpec:
    """One multiple-choice question of the bank.

    Parameters
    ----------
    name : str
        The prefix of its entries in review_quiz.toml.
    lecture : int
        The number of the lecture that answers the question.

    Examples
    --------
    >>> load_problem_bank().questions[0]
    QuestionSpec(name='product', lecture=2)
    """

    name: str
    lecture: int


@dataclass(frozen=True)
class ProblemBank:
    """All problems and multiple-choice questions.

    Parameters
    ----------
    problems : tuple of ProblemSpec
        In lecture order.
    questions : tuple of QuestionSpec
        In lecture order.

    Examples
    --------
    >>> [spec.name for spec in load_problem_bank().problems if spec.lecture == 10]
    ['auc', 'calibration']
    """

    problems: tuple[ProblemSpec, ...]
    questions: tuple[QuestionSpec, ...]


def load_problem_bank() -> ProblemBank:
    """Import the course's problem bank through the registry.

    Returns
    -------
    ProblemBank

    Examples
    --------
    >>> load_problem_bank().problems[-1].name
    'backpropagation'
    """
    bank: ProblemBank = import_problem_bank().BANK
    return bank
