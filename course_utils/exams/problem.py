"""Records for one generated problem and its solution."""

from dataclasses import dataclass, field

from course_utils.exams.exact import ExactValue, LogSum
from course_utils.exams.latex import Term, format_term

POINTS_PER_PART = 5


@dataclass(frozen=True)
class Step:
    r"""One equation in the answer key: `symbol = expression = result`.

    Parameters
    ----------
    symbol : str
        LaTeX of the computed quantity.
    expression : Term
        Its formula with the values substituted, or "" to omit it.
    result : ExactValue
        The value of `expression`.

    Examples
    --------
    >>> print(Step("G", r"2 \cdot 3", 6).format_equation())
    {G} = {2 \cdot 3} = {6}
    """

    symbol: str
    expression: Term
    result: ExactValue

    def format_equation(self) -> str:
        """Format the step as LaTeX, omitting empty and duplicate sides.

        Returns
        -------
        str
            A nonzero `LogSum` result is followed by its rounded value.
        """
        sides = dict.fromkeys([self.symbol, format_term(self.expression), format_term(self.result)])
        equation = " = ".join("{" + side + "}" for side in sides if side)
        if isinstance(self.result, LogSum) and self.result.terms:
            return rf"{equation} \approx {{{self.result.rounded_value}}}"
        return equation


@dataclass(frozen=True)
class Problem:
    """A problem with the values of one variant.

    Parameters
    ----------
    question_key : str
        Catalogue key of the question: one introductory line, then one line per part.
    answer_key : str
        Catalogue key of the answer: one line per part.
    placeholders : dict of str to Term
        Values of the {placeholders} in both messages.
    parts : list of list of Step
        The solution steps of each part.
    table : dict of str to tuple, default={}
        Rows of a data table printed with the question, by LaTeX header.

    Examples
    --------
    >>> parts = [[Step("k", "", 3)], [Step("n - k", "10 - 3", 7)]]
    >>> problem = Problem("exam.peak", "exam.peak_answer", {"n": 10}, parts)
    >>> problem.points, problem.results
    (10, [3, 7])
    """

    question_key: str
    answer_key: str
    placeholders: dict[str, Term]
    parts: list[list[Step]]
    table: dict[str, tuple[ExactValue, ...]] = field(default_factory=dict)

    @property
    def points(self) -> int:
        """The maximum score."""
        return POINTS_PER_PART * len(self.parts)

    @property
    def results(self) -> list[ExactValue]:
        """The result of every step, in order."""
        return [step.result for part in self.parts for step in part]
