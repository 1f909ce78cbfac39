import numpy as np
import pytest

from course_utils.homework.exercises.base import load_exercises
from course_utils.homework.verdict import Status, Verdict
from course_utils.homework.widgets.feedback import render_points_table, render_verdict
from course_utils.language import set_language

EXERCISE = load_exercises("hw1_likelihood")["likelihood"]


@pytest.mark.parametrize(("language", "direction"), [("he", "rtl"), ("sr", "ltr"), ("both", "ltr")])
def test_progress_table_follows_text_direction(language, direction):
    set_language(language)
    html = render_points_table([(EXERCISE, Verdict(Status.NOT_ATTEMPTED))], "", True)
    assert html.startswith(f'<div dir="{direction}"')


def test_verdict_contains_escaped_source_line_of_exception():
    def answer(y, p):
        factors = np.stack([p, "<b>"])
        return factors.prod()

    html = render_verdict(EXERCISE.check(answer, ""))
    assert "factors = np.stack([p, &quot;&lt;b&gt;&quot;])\nValueError" in html
