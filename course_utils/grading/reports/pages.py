"""The HTML output: feedback pages, the class report and the lecture sections that it links to."""

from base64 import b64encode
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from course_utils._utils.files import write_atomically
from course_utils._utils.templating import render_template
from course_utils.grading.escaping import replace_invalid_characters
from course_utils.grading.gradebook.grades import GradeRow
from course_utils.grading.reports.chart import render_score_chart
from course_utils.grading.reports.sections import find_section_pages
from course_utils.homework.exercises.base import Exercise
from course_utils.homework.exercises.slider import SliderExercise
from course_utils.homework.widgets.feedback import render_partial_credit, render_verdict
from course_utils.homework.widgets.rendering import render_message
from course_utils.language import (
    get_current_languages,
    set_language,
    translate,
)

_MAX_REPORTED_MISTAKES = 10


class _Mistake(NamedTuple):
    exercise_name: str
    message: str | None


def write_pages(
    output_directory: Path, rows: list[GradeRow], exercises: dict[str, Exercise]
) -> None:
    """Write report.html, the sections that it links to, and a feedback page per submission.

    Each feedback page is in its submission's language. Afterwards the current language is "both".

    Parameters
    ----------
    output_directory : Path
        Existing pages in it are replaced.
    rows : list of GradeRow
        One for each submission.
    exercises : dict of str to Exercise
        The set, by name.
    """
    sections = {name: find_section_pages(exercise.section) for name, exercise in exercises.items()}

    def write_page(relative_path: str, template_name: str, **values: object) -> None:
        html = render_template(
            f"grading/reports/templates/{template_name}",
            exercises=exercises,
            sections=sections,
            set_name=next(iter(exercises.values())).set_name,
            max_points=sum(exercise.points for exercise in exercises.values()),
            languages=get_current_languages(),
            translate=translate,
            render_message=render_message,
            render_verdict=render_verdict,
            render_partial_credit=render_partial_credit,
            format_slider_goal=_format_slider_goal,
            **values,
        )
        content = replace_invalid_characters(str(html)).encode()
        write_atomically(output_directory / relative_path, content)

    for row in rows:
        set_language(row.result.language)
        write_page(row.feedback_path, "feedback.html", row=row)
    set_language("both")
    mistake_counts = _count_mistakes(rows).most_common(_MAX_REPORTED_MISTAKES)
    for name in {mistake.exercise_name for mistake, _ in mistake_counts}:
        for section in sections[name].values():
            write_page(section.relative_path, "section.html", section=section)
    chart_base64 = b64encode(render_score_chart(rows, exercises)).decode()
    write_page(
        "report.html",
        "report.html",
        rows=rows,
        mistake_counts=mistake_counts,
        chart_base64=chart_base64,
    )


def _count_mistakes(rows: list[GradeRow]) -> Counter[_Mistake]:
    return Counter(
        _Mistake(name, key)
        for row in rows
        for name, verdict in row.result.verdicts.items()
        for key in verdict.mistakes
    )


def _format_slider_goal(exercise: Exercise, student: str) -> str:
    """Return the slider positions nearest to the solution, or "" for another exercise type."""
    if not isinstance(exercise, SliderExercise):
        return ""
    values = exercise.find_solution_values(exercise.given(student))
    return ", ".join(f"{name} = {value:g}" for name, value in values.items())
