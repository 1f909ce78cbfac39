import pytest

from course_utils.homework.exercises.base import load_exercises
from course_utils.homework.identity import normalize_student_id

EQUIVALENT_IDS = [
    ("2023/0123", " 2023 / 0123\n"),
    ("Đorđe Šćepanović", "ĐORĐE  S\u030cC\u0301EPANOVIĆ"),
    ("Ђорђе", "ЂОРЂЕ"),
    ("נועה כהן", "\u200fנועה\u00a0כהן\u200e"),
    ("123456789", 123456789),
]


@pytest.mark.parametrize(("student", "equivalent_id"), EQUIVALENT_IDS)
def test_normalization_ignores_case_whitespace_and_control_characters(student, equivalent_id):
    assert normalize_student_id(student) == normalize_student_id(equivalent_id)


@pytest.mark.parametrize("student", [student for student, _ in EQUIVALENT_IDS])
def test_id_selects_non_practice_variant(student):
    exercise = load_exercises("hw1_likelihood")["survey_rate"]
    assert exercise.given(normalize_student_id(student)) != exercise.given("")


def test_normalization_rejects_float_from_unquoted_id():
    with pytest.raises(ValueError, match="navodnicima"):
        normalize_student_id(2023 / 123)
