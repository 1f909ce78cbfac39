"""The multiple-choice widget, used in lectures and in homework."""

from collections.abc import Callable
from functools import partial
from typing import Any

lazy import ipywidgets as widgets

from course_utils.homework.exercises.choice import ChoiceExercise, load_questions
from course_utils.homework.verdict import Status
from course_utils.homework.widgets.feedback import (
    NEUTRAL_COLOUR,
    render_message_panel,
    render_verdict,
)
from course_utils.homework.widgets.rendering import is_layout_rtl, render_fragment
lazy from course_utils.figures.output import show_widget


class QuestionWidget:
    """A question with a numbered button beside each option.

    The attribute `static_html` is the fallback for a notebook without a kernel.

    Parameters
    ----------
    exercise : ChoiceExercise
        The question.
    student : str
        A normalised student id, which seeds the option order.
    on_select : callable
        Called with the number of the clicked option.
    header_html : str, default ""
        HTML to display above the question.
    include_answer : bool, default False
        Whether `static_html` contains the correct answer, collapsed.

    Examples
    --------
    >>> question = QuestionWidget(load_questions("review_quiz")[0], "", on_select=print)
    >>> question.buttons[2].click()
    2
    """

    def __init__(
        self,
        exercise: ChoiceExercise,
        student: str,
        on_select: Callable[[int], None],
        header_html: str = "",
        include_answer: bool = False,
    ) -> None:
        self._on_select = on_select
        self.buttons = {}
        options = exercise.get_options(student)
        rows = [widgets.HTML(header_html)] if header_html else []
        rows.append(_create_label(f"{exercise.key}_question", is_question=True))
        layout = {"flex_flow": "row-reverse" if is_layout_rtl() else "row", "align_items": "center"}
        for number, key in options.items():
            button = widgets.Button(
                description=str(number), layout={"flex": "none", "width": "36px"}
            )
            button.on_click(partial(self._handle_click, number))
            self.buttons[number] = button
            row = widgets.HBox([button, _create_label(key, is_question=False)], layout=layout)
            rows.append(row.add_class("course-option"))
        self._box = widgets.VBox(rows, layout={"max_width": "800px"})
        question_html = render_fragment(
            "static_question.html", key=exercise.key, options=options, include_answer=include_answer
        )
        self.static_html = f"{header_html}{question_html}"

    def highlight_option(self, selected_number: int | None) -> None:
        """Highlight one option's button, and reset the others.

        Parameters
        ----------
        selected_number : int or None
            None resets every button.
        """
        for number, button in self.buttons.items():
            button.button_style = "primary" if number == selected_number else ""

    def show(self, footer: Any) -> None:
        """Display the question in the current cell.

        Parameters
        ----------
        footer : ipywidgets.Widget
            Displayed under the options.
        """
        self._box.children += (footer,)
        show_widget(self._box, self.static_html)

    def _handle_click(self, number: int, _: Any) -> None:
        self.highlight_option(number)
        self._on_select(number)


def quiz(name: str) -> None:
    """Display every question of a quiz. Each option is explained; only first attempts score.

    Parameters
    ----------
    name : str
        The name of the catalogue with the questions.

    Examples
    --------
    >>> from contextlib import redirect_stdout
    >>> with redirect_stdout(None):  # outside a notebook, the outputs would be printed
    ...     quiz("review_quiz")
    """
    exercises = load_questions(name)
    first_attempt_results: dict[str, bool] = {}
    score_widget = widgets.HTML()

    def handle_selection(exercise: ChoiceExercise, explanation: Any, number: int) -> None:
        verdict = exercise.evaluate_answer(number, "")
        explanation.value = render_verdict(verdict)
        first_attempt_results.setdefault(exercise.key, verdict.status is Status.RIGHT)
        score_widget.value = render_message_panel(
            "homework.tally",
            NEUTRAL_COLOUR,
            right=sum(first_attempt_results.values()),
            tried=len(first_attempt_results),
            total=len(exercises),
        )

    for number, exercise in enumerate(exercises, start=1):
        explanation = widgets.HTML()
        on_select = partial(handle_selection, exercise, explanation)
        header = render_fragment("question_header.html", number=number, total=len(exercises))
        QuestionWidget(exercise, "", on_select, header, include_answer=True).show(explanation)
    show_widget(score_widget)


def _create_label(key: str, is_question: bool) -> Any:
    html = render_fragment("question_label.html", key=key, is_question=is_question)
    return widgets.HTML(html, layout={"flex": "1 1 auto"})
