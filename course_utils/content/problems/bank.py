"""The index of the problem bank. Engines load it with `exams.bank.load_problem_bank`."""

from course_utils.content.problems import decisions, extensions, likelihood, training
from course_utils.exams.bank import ProblemBank, QuestionSpec

__all__ = ["BANK"]

BANK = ProblemBank(
    problems=(*likelihood.PROBLEMS, *training.PROBLEMS, *decisions.PROBLEMS, *extensions.PROBLEMS),
    questions=(
        QuestionSpec("product", lecture=2),
        QuestionSpec("maximum", lecture=4),
        QuestionSpec("names", lecture=4),
        QuestionSpec("range", lecture=5),
        QuestionSpec("regression", lecture=6),
        QuestionSpec("square", lecture=7),
        QuestionSpec("outlier", lecture=7),
        QuestionSpec("convergence", lecture=8),
        QuestionSpec("precision", lecture=9),
        QuestionSpec("costs", lecture=9),
        QuestionSpec("minimum", lecture=11),
        QuestionSpec("network", lecture=14),
    ),
)
