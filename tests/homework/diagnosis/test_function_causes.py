"""Causes that fault switches and generic factors establish for a function."""

from dataclasses import replace

import numpy as np
import pytest

from course_utils.homework.diagnosis.faults import Fault, FaultModel
from course_utils.homework.exercises.function import FunctionExercise
from course_utils.homework.verdict import Status


class LossFault(Fault):
    CLIPPED = "set.clipped"
    NO_WEIGHTS = "set.no_weights"
    BASE_2 = "set.base"
    BASE_10 = "set.base"
    NEGATED = "set.negated"
    INFINITY_DROPPED = "set.infinity_dropped"


def compute_loss(faults, p, c):
    if LossFault.CLIPPED in faults:
        p = np.clip(p, 1e-9, 1 - 1e-9)
    losses = -np.log(p) * (1 if LossFault.NO_WEIGHTS in faults else c)
    if LossFault.INFINITY_DROPPED in faults:
        losses = np.nan_to_num(losses, posinf=0)
    base = 2 if LossFault.BASE_2 in faults else 10 if LossFault.BASE_10 in faults else np.e
    return losses.mean() / np.log(base) * (-1 if LossFault.NEGATED in faults else 1)


def create_answer(*faults, transform=lambda loss, n: loss):
    return lambda p, c: transform(compute_loss(faults, p, c), len(p))


EXERCISE = FunctionExercise(
    key="set.loss",
    points=2,
    reference=create_answer(),
    cases=lambda rng: [(rng.randint(1, 99, n) / 100, rng.randint(2, 9, n)) for n in (1, 2, 3)],
    edge_cases=[(np.array([0.0, 0.5]), np.array([1, 2]))],
    fault_models=[FaultModel(LossFault, compute_loss)],
)


def list_causes(answer, exercise=EXERCISE):
    return [key.split(".")[1] for key in exercise.check(answer, "").mistakes]


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        (create_answer(LossFault.NO_WEIGHTS), "no_weights"),
        (create_answer(LossFault.BASE_10), "base"),
        (create_answer(LossFault.NEGATED), "negated"),
        (create_answer(LossFault.CLIPPED), "clipped"),
        (create_answer(LossFault.NO_WEIGHTS, LossFault.BASE_2), "no_weights base"),
        (create_answer(LossFault.NO_WEIGHTS, LossFault.NEGATED), "no_weights negated"),
        (create_answer(LossFault.CLIPPED, LossFault.BASE_2), "base clipped"),
        (create_answer(transform=lambda x, n: x * n), "sum_for_mean"),
        (create_answer(transform=lambda x, n: -x * n), "negated sum_for_mean"),
        (create_answer(LossFault.CLIPPED, transform=lambda x, n: x * n), "sum_for_mean clipped"),
        (create_answer(LossFault.BASE_2, transform=lambda x, n: round(x, 3)), "base rounded"),
        (create_answer(transform=lambda x, n: np.float32(round(x, 2))), "rounded"),
        (create_answer(LossFault.BASE_2, transform=lambda x, n: np.float32(x)), "base"),
        (
            create_answer(LossFault.NO_WEIGHTS, LossFault.BASE_2, transform=lambda x, n: x * n),
            "no_weights base sum_for_mean",
        ),
        (create_answer(LossFault.BASE_2, transform=lambda x, n: min(x, 1234)), "base"),
        (create_answer(transform=lambda x, n: x + 1), ""),
        (create_answer(transform=lambda x, n: x * n * n), ""),
    ],
)
def test_check_names_each_established_cause_once(answer, expected):
    assert list_causes(answer) == expected.split()


def test_indistinguishable_mistakes_name_no_cause():
    answer = create_answer(transform=lambda x, n: x + 1)
    exercise = replace(EXERCISE, mistakes={"set.first": answer, "set.second": answer})
    assert list_causes(answer, exercise) == []


def test_indistinguishable_pairs_name_their_common_cause():
    answer = create_answer(transform=lambda x, n: x + 1)
    exercise = replace(EXERCISE, mistakes={"set.first": answer, "set.second": answer})
    assert list_causes(lambda p, c: answer(p, c) * len(p), exercise) == ["sum_for_mean"]


def test_constant_factor_is_not_sum_for_mean_when_sample_count_is_constant():
    exercise = replace(EXERCISE, cases=lambda rng: [(rng.rand(2), rng.rand(2))])
    assert list_causes(create_answer(transform=lambda x, n: 2 * x), exercise) == []


def test_known_epsilon_within_float32_error_is_named():
    answer = create_answer(transform=lambda x, n: x * (1 + 5e-6))
    assert list_causes(answer, replace(EXERCISE, mistakes={"set.epsilon": answer})) == ["epsilon"]


def test_mutation_is_named_beside_another_cause():
    def overwrite_weights(p, c):
        c[:] = 1
        return compute_loss((), p, c)

    assert list_causes(overwrite_weights) == ["no_weights", "changes_arguments"]


def test_right_answer_calls_no_fault_model():
    calls = []
    model = FaultModel(LossFault, lambda *arguments: calls.append(arguments))
    verdict = replace(EXERCISE, fault_models=[model]).check(create_answer(), "")
    assert (verdict.status, calls) == (Status.RIGHT, [])


def test_second_check_reuses_cached_fault_outcomes():
    calls = []
    model = FaultModel(LossFault, lambda *arguments: calls.append(arguments))
    exercise = replace(EXERCISE, fault_models=[model])
    exercise.check(create_answer(LossFault.BASE_2), "a")
    calls.clear()
    exercise.check(create_answer(LossFault.BASE_2), "b")
    assert calls == []


def test_float64_function_gets_no_float32_allowance_on_edge_case():
    exercise = FunctionExercise(
        key="set.probability",
        points=1,
        reference=lambda z: np.exp(z),
        cases=lambda rng: [(-rng.rand(),)],
        edge_cases=[(-800.0,)],
        mistakes={"set.epsilon": lambda z: np.exp(z) + 1e-12},
    )
    verdict = exercise.check(lambda z: np.exp(max(z, -15)), "")
    assert (verdict.status, verdict.mistakes) == (Status.MISTAKE, ["repair.clipping"])
