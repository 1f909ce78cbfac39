"""A real kernel, the final check and `course grade` agree on notebooks with random habits.

DIFFERENTIAL_SEED_COUNT=10 runs ten notebooks a set instead of two.
"""

import json
import os
import random
import shutil

import pytest

from course_utils.homework.exercises.base import load_exercises
from course_utils.registry import list_assignments
from tests.support.habits import FORGIVEN_HABITS, HABITS, create_solved_set
from tests.support.kernel import execute_in_kernel, parse_points, read_cell_text
from tests.support.submissions import read_grades, run_grade_command, write_submission

pytestmark = pytest.mark.notebook

SEEDS = range(int(os.environ.get("DIFFERENTIAL_SEED_COUNT", "2")))
HABIT_COUNT = 8


def create_untidy_notebook(set_name, seed):
    """Apply random habits to a solved set. For odd seeds the last is one that grading forgives."""
    rng = random.Random(f"{set_name} {seed}")
    notebook = create_solved_set(set_name, f"2023/{rng.randrange(1000):04}")
    habits = rng.sample(HABITS, HABIT_COUNT) + rng.sample(FORGIVEN_HABITS, seed % 2)
    for habit in habits:
        habit(notebook["cells"], rng.choice(list(load_exercises(set_name))))
    return notebook


@pytest.fixture(scope="module", params=list_assignments())
def points_by_seed(request, tmp_path_factory):
    """For each seed, the points on the screen, in the final check and in grades.csv."""
    root, set_name, shown = tmp_path_factory.mktemp("agreement"), request.param, {}
    for seed in SEEDS:
        notebook = create_untidy_notebook(set_name, seed)
        path = write_submission(root / "in", str(seed), notebook, f"{set_name}.ipynb")
        executed = execute_in_kernel(notebook, path)
        path.write_text(json.dumps(executed), encoding="utf-8")  # students hand in the outputs too
        calls = ("hw.progress()", "hw.check_saved_file()")
        shown[seed] = [parse_points(read_cell_text(executed, call)) for call in calls]
    options = [] if shutil.which("bwrap") else ["--no-sandbox"]
    result = run_grade_command(root / "in", root / "out", *options, set_name=set_name)
    assert result.exit_code == 0, result.output
    return {
        int(seed): (
            *shown[int(seed)],
            {name: row[name] or "?" for name in load_exercises(set_name)},
        )
        for seed, row in read_grades(root / "out").items()
    }


def test_final_check_shows_the_grade(points_by_seed):
    for seed, (_, final_check, grade) in points_by_seed.items():
        assert final_check == grade, seed


def test_kernel_shows_the_grade_when_nothing_is_forgiven(points_by_seed):
    for seed in SEEDS[::2]:
        screen, _, grade = points_by_seed[seed]
        assert screen == grade, seed


def test_forgiveness_never_lowers_the_grade(points_by_seed):
    for seed in SEEDS[1::2]:
        screen, _, grade = points_by_seed[seed]
        for name, points in grade.items():
            assert points == "?" or float(points) >= float(screen[name]), (seed, name)
