"""What `hw` does in the student's own kernel: it judges answers and displays the results."""

import time
from collections.abc import Mapping
from copy import deepcopy
from functools import partial
from pathlib import Path
from typing import Any, override

lazy from IPython.core.getipython import get_ipython
lazy from IPython.display import display

from course_utils.homework.exercises.base import Given, load_exercises, resolve_set_name
from course_utils.homework.exercises.choice import ChoiceExercise
from course_utils.homework.exercises.function import FunctionExercise
from course_utils.homework.exercises.slider import SliderExercise
from course_utils.homework.session import Session
from course_utils.homework.verdict import Status, Verdict
from course_utils.homework.widgets.feedback import (
    WARNING_COLOUR,
    render_message_panel,
    render_partial_credit,
    render_points_table,
    render_variant_notice,
    render_verdict,
)
from course_utils.homework.widgets.hints import create_hint_widget
from course_utils.homework.widgets.inputs import show_options, show_sliders
from course_utils.language import format_message
lazy from course_utils.figures.output import show_scene, show_widget
lazy from course_utils.homework.evaluator.final_check import ScreenState, render_final_check
lazy from course_utils.homework.evaluator.planning import find_typed_id
lazy from course_utils.homework.evaluator.saved_file import find_saved_file, read_code_cells

# By set and id, the display handles of the verdicts and totals that are on the screen.
_result_handles: dict[tuple[str, str], list[Any]] = {}


class KernelSession(Session):
    """Creating a session withdraws the results shown for other ids of its set.

    Parameters
    ----------
    name : str
        The set's full or short name.
    student : str
        A normalised id.
    partial_credit : bool
        Whether failing only edge cases earns half the points.
    variables : dict
        The notebook's namespace.

    Examples
    --------
    >>> session = KernelSession("hw1", "", True, {})
    {'text/html': ...}
    >>> session.get_verdict("likelihood_ratio", None).status.name
    'NOT_ATTEMPTED'
    """

    def __init__(
        self, name: str, student: str, partial_credit: bool, variables: dict[str, Any]
    ) -> None:
        self._set_name = resolve_set_name(name)
        self._exercises = load_exercises(self._set_name)
        self.student, self.exercise_names = student, list(self._exercises)
        self._partial_credit, self._variables = partial_credit, variables
        self._creation_time = time.time()
        self._checked_sources: dict[str, str] = {}
        self._results: dict[str, tuple[Any, Verdict]] = {}  # as last displayed
        _display_html(render_variant_notice(student))
        for set_name, other_student in list(_result_handles):
            if set_name == self._set_name and other_student != student:
                notice = str(render_message_panel("homework.other_id_result", WARNING_COLOUR))
                for handle in _result_handles.pop((set_name, other_student)):
                    handle.update({"text/html": notice}, raw=True)

    @override
    def get_given(self, name: str) -> Given:
        return deepcopy(self._exercises[name].given(self.student))

    @override
    def get_model_answer(self, name: str) -> str:
        return format_message(f"{self._exercises[name].key}_solution")

    @override
    def get_verdict(self, name: str, answer: Any) -> Verdict:
        return self._exercises[name].check(answer, self.student)

    @override
    def check(self, name: str, answer: Any) -> None:
        exercise, verdict = self._exercises[name], self._record_verdict(name, answer)
        if sources := _list_executed_sources():
            self._checked_sources[name] = sources[-1]
        if isinstance(exercise, ChoiceExercise):
            show_options(exercise, answer, self.student)
        credit = render_partial_credit(exercise, verdict, self._partial_credit)
        self._display_result(render_verdict(verdict) + credit)
        if isinstance(exercise, SliderExercise):  # rendering is slow, so the verdict goes first
            show_sliders(exercise, answer, self.student)
        show_widget(create_hint_widget(exercise))

    @override
    def try_out(self, name: str, answer: Any) -> None:
        exercise = self._exercises[name]
        if not (isinstance(exercise, FunctionExercise) and exercise.demo):
            raise ValueError(format_message("homework.no_demo", name=name))
        verdict = self.get_verdict(name, answer)
        if verdict.status is Status.NOT_ATTEMPTED or not callable(answer):
            _display_html(render_verdict(Verdict(Status.NOT_ATTEMPTED, "homework.solve_first")))
            return
        try:
            show_scene(partial(exercise.demo, answer))
        except Exception:
            if verdict.status is Status.RIGHT:
                raise
            # The verdict is more informative than a traceback through the plotting code.
            _display_html(render_verdict(verdict))

    @override
    def show_progress(self, answers: Mapping[str, Any]) -> None:
        if typed_id := self._find_unapplied_id():
            key = "homework.id_not_applied"
            _display_html(render_message_panel(key, WARNING_COLOUR, student=typed_id))
            return
        verdicts = [
            (self._exercises[name], self._record_verdict(name, answer))
            for name, answer in answers.items()
        ]
        self._display_result(render_points_table(verdicts, self.student, self._partial_credit))

    @override
    def check_saved_file(self, answers: Mapping[str, Any], path: str | Path | None) -> None:
        file_path = Path(path) if path else find_saved_file(self._variables, self._set_name)
        if not (file_path and file_path.is_file()):
            call = f'hw.check_saved_file("{self._set_name}.ipynb")'
            _display_html(render_message_panel("final_check.not_found", WARNING_COLOUR, code=call))
            return
        results = {
            name: self._results.get(name) or (answer, self.get_verdict(name, answer))
            for name, answer in answers.items()
        }
        screen = ScreenState(
            self._set_name, self.student, self._partial_credit, results, self._checked_sources
        )
        self._display_result(render_final_check(file_path, screen))

    @override
    def handle_changed_id(self) -> None:
        raise ValueError(format_message("homework.id_changed"))

    def _record_verdict(self, name: str, answer: Any) -> Verdict:
        self._results[name] = answer, (verdict := self.get_verdict(name, answer))
        return verdict

    def _find_unapplied_id(self) -> str:
        """Return an id that was typed into the cell that creates `hw` and saved, but not run."""
        executed = {source.strip() for source in _list_executed_sources()}
        path = find_saved_file(self._variables, self._set_name) if executed else None
        if not path or path.stat().st_mtime < self._creation_time:
            return ""
        cells = [cell for cell in read_code_cells(path) if cell.source.strip() not in executed]
        typed_id = find_typed_id(cells)
        return "" if typed_id == self.student else typed_id

    def _display_result(self, html: str) -> None:
        handle = display({"text/html": str(html)}, raw=True, display_id=True)
        if handle:  # None outside IPython
            _result_handles.setdefault((self._set_name, self.student), []).append(handle)


def _list_executed_sources() -> list[str]:
    """Return the text of each cell that this kernel has run, the running one last."""
    shell = get_ipython()
    return list(shell.history_manager.input_hist_raw) if shell and shell.history_manager else []


def _display_html(html: str) -> None:
    display({"text/html": str(html)}, raw=True)
