"""Check that this installation can run the course. The output on success is machine-independent.

Each lazy import is resolved inside a check, so an import error is reported as its failure.
"""

import math
from collections.abc import Iterator

from course_utils._utils.paths import DATA_DIRECTORY
from course_utils.language import format_message, format_message_inline
from course_utils.tables.datasets import load
lazy from course_utils.figures.renderer import SceneRenderer
lazy from course_utils.figures.scene import Scene
lazy from course_utils.figures.style import create_figure
lazy from course_utils.maths.linear_model import fit


def check_environment() -> None:
    """Check the data files, model fitting and rendering, and print the result of each check.

    Raises
    ------
    RuntimeError
        If any check fails. All checks run, and their errors are printed, before it is raised.

    Examples
    --------
    >>> check_environment()
    ✓ podaci ...
    Sve je spremno. ...
    """
    checks = {
        "environment.data": _check_datasets,
        "environment.arithmetic": _check_fitting,
        "environment.drawing": _check_rendering,
    }
    has_errors = False
    for label_key, run_check in checks.items():
        try:
            error_messages = list(run_check())
        except Exception as error:  # a broken installation can raise any exception type
            error_messages = [format_message("environment.crashed", error=repr(error))]
        print("✗" if error_messages else "✓", format_message_inline(label_key))
        for message in error_messages:
            print(message)
            has_errors = True
    if has_errors:
        raise RuntimeError(format_message("environment.not_ready"))
    print(format_message("environment.ready"))


def _check_datasets() -> Iterator[str]:
    """Yield an error message if `DATA_DIRECTORY` has no CSV file, or one is unreadable or empty."""
    paths = sorted(DATA_DIRECTORY.glob("*.csv"))
    if not paths:
        yield format_message("environment.no_data")
    for path in paths:
        try:
            has_rows = not load(path.stem).empty
        except OSError, ValueError:
            has_rows = False
        if not has_rows:
            yield format_message("environment.damaged_data", name=path.name)


def _check_fitting() -> Iterator[str]:
    """Yield an error message if `fit` does not reproduce a closed-form solution."""
    expected_weight = math.log(9)  # the odds are 1/3 at x = 0 and 3 at x = 1
    (weight,) = fit([0, 0, 0, 0, 1, 1, 1, 1], [0, 0, 0, 1, 0, 1, 1, 1]).weights
    if not math.isclose(weight, expected_weight, rel_tol=1e-6):
        yield format_message(
            "environment.wrong_answer", found=f"{weight:.6f}", expected=f"{expected_weight:.6f}"
        )


def _check_rendering() -> list[str]:
    """Render a figure in both formats that the lectures use. Any failure raises an exception."""
    figure, (ax,) = create_figure(height=2)
    ax.set_title(format_message("environment.drawing"))
    renderer = SceneRenderer(Scene(figure, "environment.drawing"))
    renderer.render_png({})
    renderer.render_jpeg({})
    return []
