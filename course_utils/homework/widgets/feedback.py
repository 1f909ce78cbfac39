"""HTML panels for verdicts, messages and progress."""

from typing import NamedTuple

lazy from markupsafe import Markup

from course_utils.homework.exercises.base import Exercise
from course_utils.homework.exercises.written import WrittenExercise
from course_utils.homework.verdict import Status, Verdict
from course_utils.homework.widgets.rendering import render_fragment

NEUTRAL_COLOUR = "#8c8c8c"
WARNING_COLOUR = "#e69f00"
SUCCESS_COLOUR = "#009e73"
_ERROR_COLOUR = "#c4402b"
_INFO_COLOUR = "#2166ac"


class _StatusStyle(NamedTuple):
    icon: str
    colour: str


class _ProgressRow(NamedTuple):
    exercise: Exercise
    earned_points: float | None  # None for an answer that is graded manually
    status: Status


_STATUS_STYLES = {
    Status.NOT_ATTEMPTED: _StatusStyle("○", NEUTRAL_COLOUR),
    Status.RIGHT: _StatusStyle("✓", SUCCESS_COLOUR),
    Status.MISTAKE: _StatusStyle("✗", WARNING_COLOUR),
    Status.WRONG: _StatusStyle("✗", _ERROR_COLOUR),
    Status.EXCEPTION: _StatusStyle("✗", _ERROR_COLOUR),
    Status.WRITTEN: _StatusStyle("✎", _INFO_COLOUR),
}


def render_message_panel(key: str, colour: str, /, code: str = "", **values: object) -> Markup:
    """Render one message in a bordered panel.

    Parameters
    ----------
    key : str
        The message's catalogue key.
    colour : str
        The border's CSS colour.
    code : str, default ""
        Source code to display under the message.
    **values
        Values for the message's placeholders.

    Returns
    -------
    markupsafe.Markup

    Examples
    --------
    >>> print(render_message_panel("homework.recorded", "green", code="p = 0.2"))
    <div dir="ltr" style="border:2px solid green;...>p = 0.2</pre></div>
    """
    return render_fragment("message.html", key=key, colour=colour, code=code, values=values)


def render_variant_notice(student: str) -> Markup:
    """Render the panel that states which variant is in use.

    Parameters
    ----------
    student : str
        A normalised student id; empty for the practice variant.

    Returns
    -------
    markupsafe.Markup

    Examples
    --------
    >>> "2023/0123" in render_variant_notice("2023/0123")
    True
    """
    return render_message_panel(_get_variant_message_key(student), _INFO_COLOUR, student=student)


def render_verdict(verdict: Verdict) -> Markup:
    """Render a verdict's headline, messages and code snippets.

    Parameters
    ----------
    verdict : Verdict
        Its status selects the icon and the border's colour.

    Returns
    -------
    markupsafe.Markup

    Examples
    --------
    >>> "✓" in render_verdict(Verdict(Status.RIGHT))
    True
    """
    icon, colour = _STATUS_STYLES[verdict.status]
    return render_fragment("verdict.html", verdict=verdict, icon=icon, colour=colour)


def render_partial_credit(exercise: Exercise, verdict: Verdict, partial_credit: bool) -> Markup:
    """Render the notice that an incorrect answer earns half its points.

    Parameters
    ----------
    exercise : Exercise
    verdict : Verdict
    partial_credit : bool
        Whether a function that fails only edge cases earns half.

    Returns
    -------
    markupsafe.Markup
        Empty if the answer earns all or nothing.

    Examples
    --------
    >>> verdict = Verdict(Status.WRONG, fails_only_edge_cases=True)
    >>> "1.5" in render_partial_credit(WrittenExercise(key="demo.a", points=3), verdict, True)
    True
    """
    earned = exercise.compute_points(verdict, partial_credit)
    if earned in (0, exercise.points):
        return Markup()
    values = {"earned": f"{earned:g}", "most": exercise.points}
    return render_message_panel("homework.partial_credit", _INFO_COLOUR, code="", **values)


def render_points_table(
    verdicts: list[tuple[Exercise, Verdict]],
    student: str,
    partial_credit: bool,
    is_file: bool = False,
) -> Markup:
    """Render the table of points, the totals and the variant in use.

    Parameters
    ----------
    verdicts : list of (Exercise, Verdict)
        One pair for each row.
    student : str
        A normalised student id.
    partial_credit : bool
        Whether a function that fails only edge cases earns half.
    is_file : bool, default False
        Whether the verdicts are those of the saved file, not of the running kernel.

    Returns
    -------
    markupsafe.Markup

    Examples
    --------
    >>> exercise = WrittenExercise(key="demo.reason", points=3)
    >>> "? / 3" in render_points_table([(exercise, Verdict(Status.WRITTEN))], "", True)
    True
    """
    rows = [
        _create_progress_row(exercise, verdict, partial_credit) for exercise, verdict in verdicts
    ]
    exercises = [row.exercise for row in rows]
    written_points = sum(
        exercise.points for exercise in exercises if isinstance(exercise, WrittenExercise)
    )
    return render_fragment(
        "progress.html",
        colour=NEUTRAL_COLOUR,
        rows=rows,
        total_message_key="final_check.total" if is_file else "homework.total",
        status_styles=_STATUS_STYLES,
        earned_points=sum(row.earned_points or 0 for row in rows),
        automatic_points=sum(exercise.points for exercise in exercises) - written_points,
        written_points=written_points,
        variant_message_key=_get_variant_message_key(student),
        student=student,
    )


def _create_progress_row(
    exercise: Exercise, verdict: Verdict, partial_credit: bool
) -> _ProgressRow:
    status = verdict.status
    is_written = status is Status.WRITTEN
    earned_points = None if is_written else exercise.compute_points(verdict, partial_credit)
    # The headline of MISTAKE introduces an explanation, which the table omits.
    displayed_status = Status.WRONG if status is Status.MISTAKE else status
    return _ProgressRow(exercise, earned_points, displayed_status)


def _get_variant_message_key(student: str) -> str:
    return "homework.own_numbers" if student else "homework.practice"
