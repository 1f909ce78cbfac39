"""Records for a composed exam. They hold catalogue keys, so they are language-independent."""

from dataclasses import dataclass

from course_utils.exams.bank import ProblemSpec
from course_utils.exams.problem import Problem

POINTS_PER_QUESTION = 2


@dataclass(frozen=True)
class Question:
    """A multiple-choice question with the option order of one variant.

    Parameters
    ----------
    text_key : str
        Catalogue key of the question.
    option_keys : dict of int to str
        Catalogue key of each option, by its printed number.
    """

    text_key: str
    option_keys: dict[int, str]

    @property
    def correct_number(self) -> int:
        """The printed number of the correct option."""
        return next(number for number, key in self.option_keys.items() if key.endswith("_right"))


@dataclass(frozen=True)
class Variant:
    """One version of the exam paper.

    Parameters
    ----------
    number : int
        The printed variant number, starting at 1.
    questions : list of Question
        The multiple-choice questions.
    problems : list of Problem
        The problems, with this variant's values.
    """

    number: int
    questions: list[Question]
    problems: list[Problem]

    @property
    def points(self) -> int:
        """The maximum score."""
        problem_points = sum(problem.points for problem in self.problems)
        return POINTS_PER_QUESTION * len(self.questions) + problem_points


@dataclass(frozen=True)
class Exam:
    """All variants of one exam.

    Parameters
    ----------
    seed : str
        The secret from which every random choice derives.
    command : str
        The command line that reproduces the exam.
    problem_specs : list of ProblemSpec
        The selected problems, in the order of each variant's `problems`.
    variants : list of Variant
        In ascending order of `number`.
    """

    seed: str
    command: str
    problem_specs: list[ProblemSpec]
    variants: list[Variant]
