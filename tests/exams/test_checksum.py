import pytest

from course_utils.exams.checksum import compute_exam_code
from course_utils.exams.composition import compose_exam


def compute_code(seed, variant_count=1, **counts):
    return compute_exam_code(compose_exam(seed, variant_count, last_lecture=14, **counts))


@pytest.mark.parametrize(
    ("counts", "expected_code"),
    [({}, "710C03"), ({"problem_count": 20, "question_count": 12}, "0A4988")],
)
def test_code_matches_recorded_value(counts, expected_code):
    """A change here means that an existing key's command no longer reproduces its exam."""
    assert compute_code("fixed-seed-2027", **counts) == expected_code


def test_code_is_independent_of_variant_count():
    assert compute_code("s", variant_count=1) == compute_code("s", variant_count=3)


def test_code_depends_on_seed():
    assert compute_code("s") != compute_code("t")
