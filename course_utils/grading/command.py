"""The implementation of `course grade`."""

from pathlib import Path

import click

from course_utils.exceptions import GradingError
from course_utils.grading.batch import grade_batch
from course_utils.grading.config import initialize_config
from course_utils.grading.escaping import replace_invalid_characters
from course_utils.grading.gradebook.grades import create_grade_rows, write_grades
from course_utils.grading.gradebook.marks import update_marks
from course_utils.grading.reports.pages import write_pages
from course_utils.grading.submissions.discovery import find_submissions
from course_utils.homework.exercises.base import load_exercises, resolve_set_name
from course_utils.registry import list_assignments


def grade_submissions(
    set_argument: str,
    batch_path: Path,
    output_directory: Path,
    use_sandbox: bool,
    timeout_seconds: float,
    partial_credit: bool | None,
) -> None:
    """Grade a batch, write the spreadsheets and pages, and print a summary.

    Parameters
    ----------
    set_argument : str
        The homework set, as "hw1", as "hw1_likelihood" or as the path of its notebook.
    batch_path : Path
        A directory or zip file of submissions.
    output_directory : Path
        Manual marks in its marks.xlsx are preserved.
    use_sandbox : bool
        Whether to run students' code under bubblewrap.
    timeout_seconds : float
        The limit for each statement, and for each stage of a function's test cases.
    partial_credit : bool or None
        Whether a function that fails only edge cases earns half. None keeps the stored choice.

    Raises
    ------
    GradingError
        If an argument or marks.xlsx is invalid, the sandbox does not start, or a submission
        could not be graded. In the last case the others' results are written first.
    """
    try:
        set_name = resolve_set_name(set_argument)
    except ValueError:
        set_names = ", ".join(list_assignments())
        raise GradingError(
            f"There is no set {set_argument!r}. The sets are: {set_names}."
        ) from None
    exercises = load_exercises(set_name)
    submissions = find_submissions(batch_path)
    config = initialize_config(
        set_name, batch_path, output_directory, use_sandbox, timeout_seconds, partial_credit
    )
    file_names = [replace_invalid_characters(submission.name) for submission in submissions]
    pending_results = grade_batch(submissions, config, output_directory)
    with click.progressbar(pending_results, len(submissions), "Grading", show_pos=True) as progress:
        results = dict(zip(file_names, progress, strict=True))
    marks_path, report_path = output_directory / "marks.xlsx", output_directory / "report.html"
    marks = update_marks(marks_path, results, exercises)
    rows = create_grade_rows(results, marks, exercises, config.partial_credit)
    write_grades(output_directory, rows, exercises)
    write_pages(output_directory, rows, exercises)

    flagged_count = sum(bool(row.flags) for row in rows)
    click.echo(f"Graded {len(rows)} submissions, {flagged_count} flagged: see {report_path}")
    if not config.partial_credit:
        click.echo("Points are all or nothing in this directory; --partial-credit changes that.")
    if unmarked_count := sum(mark.points is None for mark in marks.values()):
        click.echo(f"To mark in {marks_path}: {unmarked_count}. Then run this command again.")
    if ungraded := [row.file_name for row in rows if not row.result.is_graded]:
        raise GradingError(
            "Not graded, because Python did not start, was killed or ran too long: "
            f"{', '.join(ungraded)}. "
            "Their points are left empty. Run the same command again to retry only these."
        )
