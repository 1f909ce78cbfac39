"""A saved notebook stays correct only if its student id selects the same numbers and options."""

import json
from pathlib import Path

import numpy as np

from course_utils._utils.hashing import compute_digest
from course_utils.homework.exercises.choice import ChoiceExercise
from tests.support.exercises import EXERCISES

EXPECTED_DIGESTS = json.loads(Path(__file__).with_name("variants.json").read_bytes())
STUDENTS = ["", "2023/0123", "đorđe", "נועה"]


def serialize_variant(exercise, student):
    if isinstance(exercise, ChoiceExercise):
        return exercise.get_options(student)
    given = exercise.given(student)
    return {name: np.asarray(value).tolist() for name, value in vars(given).items()}


def test_exercise_keys_and_variants_match_recorded_digests():
    digests = {
        exercise.key: compute_digest([serialize_variant(exercise, student) for student in STUDENTS])
        for exercise in EXERCISES
    }
    assert digests == EXPECTED_DIGESTS, "add new keys to variants.json; never change an entry"
