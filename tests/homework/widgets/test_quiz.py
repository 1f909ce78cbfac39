"""The quiz widget, and the questions of lecture 15."""

from collections import Counter

import numpy as np
import pytest

from course_utils import SeparationError, confusion, cross_entropy_from_logits, fit, sigmoid
from course_utils.homework.exercises.choice import load_questions
from course_utils.homework.widgets import quiz as quiz_module
from course_utils.language import LANGUAGES, format_message_html, set_language, translate

EXERCISES = load_questions("review_quiz")


def run_quiz(language="both"):
    """Return the displayed widgets, and the static HTML of each."""
    widgets, static_outputs = [], []

    def record_output(widget, static_html=""):
        widgets.append(widget)
        static_outputs.append(static_html)

    set_language(language)
    with pytest.MonkeyPatch.context() as monkeypatch:
        monkeypatch.setattr(quiz_module, "show_widget", record_output)
        quiz_module.quiz("review_quiz")
    return widgets, static_outputs


def click_option(question_box, number):
    """Return the HTML of the resulting explanation."""
    _header, _question, *rows, explanation = question_box.children
    rows[number - 1].children[0].click()
    return explanation.value


def find_correct_number(exercise):
    options = exercise.get_options("")
    return next(number for number, key in options.items() if key.endswith("_right"))


@pytest.fixture(scope="module", params=["sr", "he", "both"])
def static_question(request):
    """The third question's static HTML, and its number of languages."""
    _, static_outputs = run_quiz(request.param)
    return static_outputs[2], 2 if request.param == "both" else 1


def test_quiz_has_twelve_questions_with_four_options():
    assert [len(exercise.get_options("")) for exercise in EXERCISES] == [4] * 12


def test_click_displays_verdict_of_selected_option():
    (*question_boxes, _score), _ = run_quiz()
    for exercise, question_box in zip(EXERCISES, question_boxes, strict=True):
        for number, key in exercise.get_options("").items():
            explanation = click_option(question_box, number)
            assert format_message_html(f"{key}_why") in explanation
            assert ("✓" in explanation) == key.endswith("_right")


def test_score_counts_only_first_attempts():
    (first_box, second_box, *_, score), _ = run_quiz()
    first_correct, second_correct = map(find_correct_number, EXERCISES[:2])
    click_option(first_box, first_correct)
    click_option(first_box, 5 - first_correct)
    click_option(second_box, 5 - second_correct)
    click_option(second_box, second_correct)
    assert format_message_html("homework.tally", right=1, tried=2, total=12) in score.value


def test_static_question_has_its_number(static_question):
    html, _ = static_question
    assert "3 / 12" in html


def test_static_question_lists_options_in_each_language(static_question):
    html, language_count = static_question
    assert html.count("<li>") == 4 * language_count


def test_static_question_has_collapsed_answer_in_each_language(static_question):
    html, language_count = static_question
    assert html.count(f"</summary><b>({find_correct_number(EXERCISES[2])})</b>") == language_count


def test_static_homework_question_omits_answer():
    html = quiz_module.QuestionWidget(EXERCISES[0], "123", print).static_html
    assert translate(f"{EXERCISES[0].key}_right_why", "sr") not in html
    assert "<details>" not in html


@pytest.mark.parametrize("language", LANGUAGES)
def test_option_length_does_not_predict_correct_answer(language):
    longest_keys = [
        max(exercise.get_options("").values(), key=lambda key: len(translate(key, language)))
        for exercise in EXERCISES
    ]
    assert sum(key.endswith("_right") for key in longest_keys) <= 4


def test_option_number_does_not_predict_correct_answer():
    assert max(Counter(map(find_correct_number, EXERCISES)).values()) <= 4


def test_counterexample_precision_decreases_with_higher_threshold():
    y, p = [0, 1, 1], [0.9, 0.8, 0.6]
    assert [confusion(y, p, threshold).precision for threshold in (0.5, 0.7)] == [2 / 3, 1 / 2]


def test_counterexample_quasi_separation_raises():
    with pytest.raises(SeparationError):
        fit([1, 2, 2, 3], [0, 0, 1, 1])


def test_counterexample_sigmoid_rounds_to_one_without_overflow():
    assert sigmoid(37) == 1
    assert np.isfinite(np.exp(37))


def test_counterexample_loss_from_logits_stays_finite():
    assert cross_entropy_from_logits([0], [37]) == pytest.approx(37)
