"""Every homework exercise, and its table of test answers."""

from functools import cache
from pathlib import Path
from runpy import run_path

from course_utils._utils.paths import NOTEBOOKS_DIRECTORY
from course_utils.homework.diagnosis.outcome import observe_call
from course_utils.homework.exercises.base import load_exercises

SOURCES = sorted((NOTEBOOKS_DIRECTORY / "source" / "homework").glob("*.md"))
EXERCISES = [exercise for source in SOURCES for exercise in load_exercises(source.stem).values()]
_ANSWERS_DIRECTORY = Path(__file__).parents[1] / "content" / "assignments" / "answers"


@cache
def _load_answer_tables(set_name):
    paths = sorted(_ANSWERS_DIRECTORY.glob(f"{set_name}*.py"))
    return [run_path(path)["ANSWER_TABLE"] for path in paths]


def cache_by_given(function):
    """Cache a function of one `Given` by object identity, because a `Given` is unhashable."""
    entries = {}

    def cached_function(given):
        if id(given) not in entries:
            entries[id(given)] = given, function(given)  # the reference keeps the id in use
        return entries[id(given)][1]

    return cached_function


def get_answer_rows(exercise):
    """Return the (expected, answer) rows for `exercise` from all the tables of its set.

    `expected` is a status name such as "RIGHT", or space-separated names of mistakes (a table may
    give a tuple). For a number or a slider exercise, `answer` is a function of the `Given`.
    """
    tables = _load_answer_tables(exercise.key.split(".")[0])
    return [
        (" ".join(expected) if isinstance(expected, tuple) else expected, answer)
        for table in tables
        for expected, answer in table.get(exercise.name, [])
    ]


def list_fixed_cases(exercise):
    """Return the regular cases and the edge cases of a function exercise."""
    stages = exercise.generate_stages("")
    return stages.regular_cases + stages.edge_cases


def are_functions_equal(exercise, first, second, cases):
    """Test whether two functions have the same outcomes, within the tolerance of `exercise`."""
    return all(
        exercise.outcomes_match(observe_call(first, case), observe_call(second, case))
        for case in cases
    )
