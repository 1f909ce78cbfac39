from functools import cache

import pytest

from course_utils.exams.bank import load_problem_bank
from course_utils.exams.composition import compose_exam

parametrize_by_last_lecture = pytest.mark.parametrize("last_lecture", range(2, 15))


@cache
def compose_two_variants(last_lecture):
    return compose_exam("s", variant_count=2, last_lecture=last_lecture)


@parametrize_by_last_lecture
def test_problems_do_not_exceed_last_lecture(last_lecture):
    specs = compose_two_variants(last_lecture).problem_specs
    assert max(spec.lecture for spec in specs) <= last_lecture


@parametrize_by_last_lecture
def test_questions_do_not_exceed_last_lecture(last_lecture):
    lecture_by_key = {
        f"review_quiz.{spec.name}_question": spec.lecture for spec in load_problem_bank().questions
    }
    questions = compose_two_variants(last_lecture).variants[0].questions
    assert max(lecture_by_key[question.text_key] for question in questions) <= last_lecture


@parametrize_by_last_lecture
def test_variants_have_same_problems(last_lecture):
    first_keys, second_keys = (
        [problem.question_key for problem in variant.problems]
        for variant in compose_two_variants(last_lecture).variants
    )
    assert first_keys == second_keys


def test_higher_variant_count_keeps_earlier_variants():
    exam = compose_exam("s", variant_count=5, last_lecture=14)
    assert exam.variants[:2] == compose_two_variants(14).variants
