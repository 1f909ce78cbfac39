"""The exercises agree with the notebook sources of their set and of the lectures."""

import re
from functools import cache

import pytest

from course_utils._utils.paths import NOTEBOOKS_DIRECTORY
from course_utils.homework.exercises.base import load_exercises
from course_utils.publish.source import read_cells
from tests.support.exercises import EXERCISES, SOURCES

parametrize_sources = pytest.mark.parametrize("source", SOURCES, ids=lambda source: source.stem)


def find_in_source(pattern, source):
    return re.findall(pattern, source.read_text(encoding="utf-8"), re.MULTILINE)


@cache
def list_anchors(lecture):
    cells = read_cells(NOTEBOOKS_DIRECTORY / "source" / f"{lecture}.md")
    return [cell.metadata["anchor"] for cell in cells if "anchor" in cell.metadata]


@parametrize_sources
def test_notebook_checks_exercises_in_order(source):
    assert find_in_source(r'hw\.check\("(\w+)"\)', source) == list(load_exercises(source.stem))


@parametrize_sources
def test_heading_points_match_exercise_points(source):
    expected = [str(exercise.points) for exercise in load_exercises(source.stem).values()]
    assert find_in_source(r"^## \d+\..*\((\d) poen", source) == expected


@parametrize_sources
def test_notebook_runs_demos_in_order(source):
    exercises = load_exercises(source.stem)
    expected = [name for name, exercise in exercises.items() if getattr(exercise, "demo", None)]
    assert find_in_source(r'hw\.try_out\("(\w+)"\)', source) == expected


@pytest.mark.parametrize("exercise", EXERCISES, ids=lambda exercise: exercise.key)
def test_section_anchor_occurs_once_in_lecture(exercise):
    assert list_anchors(exercise.section.lecture).count(exercise.section.anchor) == 1
