"""The `course` command. The subcommands' imports are lazy, so `--help` loads none of them."""

import sys
from io import TextIOWrapper
from pathlib import Path
from typing import Any, override
lazy from secrets import token_hex

import click

from course_utils._utils.paths import NOTEBOOKS_DIRECTORY
from course_utils._utils.processes import block_slow_import
from course_utils.exceptions import BuildError, CommandError
from course_utils.language import LANGUAGE_CHOICES, LANGUAGES, format_message, set_language
lazy from course_utils.exams.composition import compose_exam
lazy from course_utils.exams.output import write_exam
lazy from course_utils.grading.command import grade_submissions
lazy from course_utils.lab.launcher import launch_lab
lazy from course_utils.lab.working_copy import read_saved_language, refresh_working_copy
lazy from course_utils.publish import build
lazy from course_utils.web.commands import build_web_output

_DIRECTORY_TYPE = click.Path(file_okay=False, resolve_path=True, path_type=Path)
_MIN_SECURE_SEED_LENGTH = 12
# Appended to the message of an OSError, by subcommand.
_OS_ERROR_HINTS: dict[str | None, str] = {"grade": ". If the file is open in Excel, close it."}

_prefixes_argument = click.argument("prefixes", metavar="[NAMES]...", nargs=-1)
_stills_option = click.option(
    "--stills", "stills_only", is_flag=True, help="Static images only: faster and smaller."
)


class _ErrorReportingGroup(click.Group):
    """Reports a subcommand's `CommandError` or `OSError` with exit status 1 and no traceback."""

    @override
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except CommandError as error:
            raise click.ClickException(str(error)) from None
        except OSError as error:
            hint = _OS_ERROR_HINTS.get(ctx.invoked_subcommand, "")
            raise click.ClickException(f"{error}{hint}") from None


@click.group(cls=_ErrorReportingGroup)
def course() -> None:
    """Classification and logistic regression, in Serbian and Hebrew."""
    block_slow_import()
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # the console's encoding may lack an alphabet


@course.command("lab")
@click.argument(
    "copy_directory",
    metavar="[DIR]",
    type=_DIRECTORY_TYPE,
    default=lambda: Path.home() / "my-classification-course",
)
@click.option(
    "--lang",
    "language_choice",
    type=click.Choice(LANGUAGE_CHOICES),
    help="Default: the previous choice, initially both.",
)
@click.option("--no-browser", is_flag=True, help="Print the URL instead of opening a browser.")
@click.option("--port", type=click.IntRange(1, 65535), help="Default: 8888 or the next free one.")
def _run_lab(
    copy_directory: Path, language_choice: str | None, no_browser: bool, port: int | None
) -> None:
    """Open your working copy of the course in JupyterLab.

    The copy is created in DIR, by default my-classification-course in your home directory.
    A notebook that you edited is never overwritten.
    """
    language_choice = language_choice or read_saved_language(copy_directory)
    set_language(language_choice)
    results = refresh_working_copy(copy_directory, NOTEBOOKS_DIRECTORY, language_choice)
    for result in results:
        if result.was_written and result.current_path != result.default_path:
            edited_name, new_name = result.default_path.name, result.current_path.name
            click.echo(format_message("lab.put_beside", yours=edited_name, new=new_name))
    click.echo(format_message("lab.ready", directory=copy_directory))
    click.echo(format_message("lab.how_to_stop"))
    options = (["--no-browser"] if no_browser else []) + ([f"--port={port}"] if port else [])
    launch_lab(copy_directory, results[0].current_path, options)


@course.command("build")
@_prefixes_argument
@click.option(
    "--check", "check_only", is_flag=True, help="Write nothing; fail if anything is out of date."
)
@click.option(
    "--solutions",
    "solutions_directory",
    metavar="DIR",
    type=_DIRECTORY_TYPE,
    help="Also write solved homework into DIR.",
)
def _run_build(
    prefixes: tuple[str, ...], check_only: bool, solutions_directory: Path | None
) -> None:
    """Build executed notebooks from notebooks/source.

    Only out-of-date notebooks are executed. NAMES, such as 02 or hw1, limit the build to those.
    """
    targets = build.find_targets(NOTEBOOKS_DIRECTORY, prefixes, solutions_directory)
    stale_targets = [target for target in targets if not target.is_up_to_date()]
    error_messages = [
        f"{path} has no source: delete it."
        for path in build.find_orphaned_notebooks(NOTEBOOKS_DIRECTORY)
    ]
    if check_only:
        error_messages += [
            target.find_edit_conflict() or f"{target.display_path} is out of date."
            for target in stale_targets
        ]
    else:
        for target, error_message in build.build_targets(stale_targets):
            click.echo(f"{'FAILED' if error_message else 'built'} {target.display_path}")
            if error_message:
                error_messages.append(error_message)
    if error_messages:
        raise BuildError("\n".join(error_messages))
    click.echo(f"{len(targets)} notebooks are up to date.")


@course.command("grade")
@click.argument("set_name", metavar="SET")
@click.argument(
    "submissions_path",
    metavar="SUBMISSIONS",
    type=click.Path(exists=True, resolve_path=True, path_type=Path),
)
@click.option(
    "--out",
    "output_directory",
    metavar="DIR",
    type=_DIRECTORY_TYPE,
    required=True,
    help="The output directory.",
)
@click.option(
    "--seconds",
    "timeout_seconds",
    type=click.FloatRange(0, min_open=True),
    default=10,
    show_default=True,
    help="Timeout for each statement, and for each function's tests.",
)
@click.option(
    "--partial-credit/--all-or-nothing",
    default=None,
    help="Whether a function that fails only edge cases earns half. DIR remembers the choice.",
)
@click.option("--no-sandbox", is_flag=True, help="Run students' code with your permissions.")
def _run_grade(
    set_name: str,
    submissions_path: Path,
    output_directory: Path,
    timeout_seconds: float,
    partial_credit: bool | None,
    no_sandbox: bool,
) -> None:
    """Grade a homework SET, such as hw1, from a directory or a zip as Moodle exports it.

    Run it again after entering marks for the written answers in DIR/marks.xlsx.
    """
    grade_submissions(
        set_name,
        submissions_path,
        output_directory,
        not no_sandbox,
        timeout_seconds,
        partial_credit,
    )


@course.command("exam")
@click.argument("output_directory", metavar="[DIR]", type=_DIRECTORY_TYPE, default="exam")
@click.option(
    "--variants", "variant_count", type=click.IntRange(1, 500), default=4, show_default=True
)
@click.option(
    "--lang",
    "language_choice",
    type=click.Choice(LANGUAGE_CHOICES),
    default="both",
    show_default=True,
)
@click.option("--seed", help="Reproduces an exam. Default: a random secret, shown in the key.")
@click.option(
    "--through",
    "last_lecture",
    type=click.IntRange(2, 16),
    default=14,
    help="The last lecture covered.",
)
@click.option(
    "--problems",
    "problem_count",
    type=click.IntRange(1),
    help="Number of problems, at 15 points each. Default: 6.",
)
@click.option(
    "--questions",
    "question_count",
    type=click.IntRange(0),
    help="Number of multiple-choice questions, at 2 points each. Default: 5.",
)
@click.option(
    "--include",
    "required_names",
    metavar="NAME",
    multiple=True,
    help="A required problem. Repeatable.",
)
def _run_exam(
    output_directory: Path,
    variant_count: int,
    language_choice: str,
    seed: str | None,
    last_lecture: int,
    problem_count: int | None,
    question_count: int | None,
    required_names: tuple[str, ...],
) -> None:
    """Write printable variants of an exam paper, and a key of worked answers.

    The files are written to DIR, by default ./exam. An existing exam is never overwritten.
    """
    seed = token_hex(10) if seed is None else seed
    exam = compose_exam(
        seed, variant_count, last_lecture, problem_count, question_count, required_names
    )
    languages = LANGUAGES if language_choice == "both" else [language_choice]
    written_paths = write_exam(exam, output_directory, languages)
    problem_names = ", ".join(spec.name for spec in exam.problem_specs)
    click.echo(f"{exam.variants[0].points} points. Problems: {problem_names}.")
    click.echo("\n".join(map(str, written_paths)))
    if len(seed) < _MIN_SECURE_SEED_LENGTH:
        click.echo("Students could guess so short a seed. For a real exam, leave --seed out.")


@course.command("site")
@click.argument("output_directory", metavar="DIR", type=_DIRECTORY_TYPE)
@_prefixes_argument
@_stills_option
def _run_site(output_directory: Path, prefixes: tuple[str, ...], stills_only: bool) -> None:
    """Write the course as a static site, whose sliders need no Python.

    NAMES, such as 02 or hw1, add only those to what DIR already has.
    """
    click.echo(f"Open {build_web_output('site', output_directory, prefixes, stills_only)}")


@course.command("slides")
@click.argument("output_directory", metavar="DIR", type=_DIRECTORY_TYPE)
@_prefixes_argument
@_stills_option
def _run_slides(output_directory: Path, prefixes: tuple[str, ...], stills_only: bool) -> None:
    """Write a deck of slides, with speaker notes, for each lecture and language.

    NAMES, such as 02, add only those to what DIR already has. The site can share DIR.
    """
    click.echo(f"Open {build_web_output('slides', output_directory, prefixes, stills_only)}")
