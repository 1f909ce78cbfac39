"""Evaluate the student's saved file as the grader will, and compare it with the screen."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

from course_utils.homework.evaluator.evaluation import EvaluatorConfig, evaluate_notebook
from course_utils.homework.evaluator.flags import Flag
from course_utils.homework.evaluator.judging import Evaluation
from course_utils.homework.evaluator.notebook_file import SavedCell
from course_utils.homework.evaluator.saved_file import list_notebooks_of_set, read_code_cells
from course_utils.homework.exercises.base import Exercise, load_exercises
from course_utils.homework.verdict import Status, Verdict
from course_utils.homework.widgets.feedback import (
    SUCCESS_COLOUR,
    WARNING_COLOUR,
    render_points_table,
    render_verdict,
)
from course_utils.homework.widgets.rendering import render_fragment


@dataclass(frozen=True)
class ScreenState:
    """What the student's running kernel holds.

    Parameters
    ----------
    set_name, student : str
        The set's full name, and the id of `hw`.
    partial_credit : bool
        Whether failing only edge cases earns half the points.
    results : mapping of str to (object, Verdict)
        By exercise, the value that was last checked and the verdict that was displayed.
    checked_sources : mapping of str to str
        By exercise, the text of the cell that last called `hw.check` on it.

    Examples
    --------
    >>> ScreenState("hw1_likelihood", "2023/0123", True, {}, {}).student
    '2023/0123'
    """

    set_name: str
    student: str
    partial_credit: bool
    results: Mapping[str, tuple[Any, Verdict]]
    checked_sources: Mapping[str, str]


class _Finding(NamedTuple):
    """A sentence, with the first line of the cell or the verdict that it refers to."""

    key: str
    values: Mapping[str, object]
    code: str = ""
    verdict: Verdict | None = None


def render_final_check(path: Path, screen: ScreenState) -> str:
    """Report what a saved notebook will earn, and why that differs from the screen.

    Parameters
    ----------
    path : Path
        The notebook's file.
    screen : ScreenState

    Returns
    -------
    str
        HTML in the current language.

    Examples
    --------
    >>> _ = (tmp_path / "hw1.ipynb").write_text("damaged")
    >>> screen = ScreenState("hw1_likelihood", "", True, {}, {})
    >>> "nije ispravna sveska" in render_final_check(tmp_path / "hw1.ipynb", screen)
    True
    """
    config = EvaluatorConfig(seed=secrets.token_hex(16))
    evaluation = evaluate_notebook(path.read_bytes(), screen.set_name, config)
    exercises, cells = load_exercises(screen.set_name), read_code_cells(path)
    findings = [_describe_flag(flag, cells) for flag in evaluation.flags]
    table = ""
    if evaluation.verdicts:
        findings[:0] = _compare_with_screen(evaluation, screen, exercises, cells)
        verdicts = [(exercises[name], verdict) for name, verdict in evaluation.verdicts.items()]
        table = render_points_table(
            verdicts, evaluation.student, screen.partial_credit, is_file=True
        )
    saved_time = path.stat().st_mtime
    for other_path in list_notebooks_of_set(path.parent, screen.set_name):
        if other_path.stat().st_mtime > saved_time:  # after Save As, the kernel has the old path
            findings.insert(0, _Finding("final_check.newer_file", {"file": other_path.name}))
    return render_fragment(
        "final_check.html",
        colour=WARNING_COLOUR if findings else SUCCESS_COLOUR,
        file_name=path.name,
        saved_time=f"{datetime.fromtimestamp(saved_time):%Y-%m-%d %H:%M:%S}",
        findings=findings,
        render_verdict=render_verdict,
        table=table,
    )


def _describe_flag(flag: Flag, cells: list[SavedCell]) -> _Finding:
    if "code" not in flag.values:
        for cell in cells:
            if cell.number == flag.values.get("cell"):
                return _Finding(flag.kind, flag.values, _get_first_line(cell))
    return _Finding(flag.kind, flag.values)


def _compare_with_screen(
    evaluation: Evaluation,
    screen: ScreenState,
    exercises: dict[str, Exercise],
    cells: list[SavedCell],
) -> list[_Finding]:
    findings = []
    if evaluation.student != screen.student:
        ids = {"saved": evaluation.student or '""', "screen": screen.student or '""'}
        findings.append(_Finding("final_check.other_id", ids))
    saved_sources = {cell.source.strip() for cell in cells}
    for name, exercise in exercises.items():
        (answer, screen_verdict), saved_verdict = screen.results[name], evaluation.verdicts[name]
        source = screen.checked_sources.get(name)
        if source is not None and source.strip() not in saved_sources:
            cell = next((cell for cell in cells if f'check("{name}")' in cell.source), None)
            key = "final_check.unsaved_cell" if cell else "final_check.missing_cell"
            values = {"name": name, "cell": cell and cell.number}
            findings.append(_Finding(key, values, _get_first_line(cell) if cell else ""))
        screen_points, saved_points = (
            exercise.compute_points(verdict, screen.partial_credit)
            for verdict in (screen_verdict, saved_verdict)
        )
        if Status.WRITTEN in (screen_verdict.status, saved_verdict.status):
            # A model answer is a placeholder in the worker, which has no solutions.
            if evaluation.answer_texts.get(name) not in (str(answer).strip(), name):
                findings.append(_Finding("final_check.other_text", {"name": name}))
        elif screen_points != saved_points:
            values = {"name": name, "screen": f"{screen_points:g}", "saved": f"{saved_points:g}"}
            findings.append(_Finding("final_check.other_points", values, verdict=saved_verdict))
    return findings


def _get_first_line(cell: SavedCell) -> str:
    return cell.source.strip().partition("\n")[0][:80]
