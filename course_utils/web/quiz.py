"""Render a lecture's quiz as HTML that contains the explanation of every option."""

import re
from typing import NamedTuple

from course_utils.homework.exercises.choice import load_questions
from course_utils.homework.verdict import Status
from course_utils.web.templating import render_localised_template


class _Option(NamedTuple):
    text_key: str
    explanation_key: str | None
    is_correct: bool


def render_quiz(source: str, language: str) -> str:
    """Render the quiz that a code cell opens.

    Parameters
    ----------
    source : str
        The cell's code.
    language : {"sr", "he"}
        The language of the questions.

    Returns
    -------
    str
        HTML, or an empty string unless `source` is exactly one call of `quiz`.

    Examples
    --------
    >>> print(render_quiz('quiz("review_quiz")', "sr"))
    <div class="question">...
    >>> render_quiz("print(1)", "sr")
    ''
    """
    if not (match := re.fullmatch(r'quiz\("(\w+)"\)', source.strip())):
        return ""
    questions: dict[str, list[_Option]] = {}  # by the catalogue key of the question's text
    for exercise in load_questions(match[1]):
        options = questions[f"{exercise.key}_question"] = []
        for number, text_key in exercise.get_options("").items():
            verdict = exercise.evaluate_answer(number, "")
            options.append(_Option(text_key, verdict.message, verdict.status is Status.RIGHT))
    return render_localised_template("quiz.html", language, questions=questions)
