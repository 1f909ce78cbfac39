import pytest

from course_utils.homework.exercises.base import load_exercises
from course_utils.homework.widgets.hints import create_hint_widget
from course_utils.language import set_language

EXERCISE = load_exercises("hw1_likelihood")["likelihood"]


@pytest.mark.parametrize(
    ("language", "alignment"), [("he", "flex-end"), ("sr", "flex-start"), ("both", "flex-start")]
)
def test_button_follows_text_direction(language, alignment):
    set_language(language)
    _, button = create_hint_widget(EXERCISE).children
    assert button.layout.align_self == alignment


def test_clicks_reveal_hints_in_order_then_solution():
    text, button = create_hint_widget(EXERCISE).children
    states = []
    for _ in range(3):
        button.click()
        states.append((text.value.count('lang="sr"'), "def likelihood" in text.value))
    assert states == [(1, False), (2, False), (3, True)]


def test_button_is_hidden_after_solution():
    _, button = create_hint_widget(EXERCISE).children
    for _ in range(3):
        button.click()
    assert button.layout.display == "none"
