"""Lectures 09 and 10: thresholds and evaluation."""

from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from numpy.random import RandomState

from course_utils.content.problems.common import (
    TENTHS,
)
from course_utils.exams.bank import ProblemSpec
from course_utils.exams.exact import (
    ExactValue,
    convert_to_decimal,
)
from course_utils.exams.latex import (
    Term,
    format_difference,
    format_fraction,
    format_power,
    format_product,
    format_sum,
)
from course_utils.exams.problem import Problem, Step
from course_utils.exams.sampling import (
    choose_item,
    list_proper_fractions,
    sample_items,
    sample_labels,
)

__all__ = ["PROBLEMS"]

_TWENTIETHS = [convert_to_decimal(p) for p in list_proper_fractions(20)]


class _ConfusionCounts(NamedTuple):
    tp: int
    fp: int
    fn: int
    tn: int


def _sample_predictions(
    rng: RandomState, count: int
) -> tuple[tuple[int, ...], tuple[Decimal, ...]]:
    """Return labels and descending probabilities that rank them informatively but imperfectly."""
    y = sample_labels(rng, count, min_class_count=3)
    upper_positive_count = sum(y[: count // 2])
    if upper_positive_count <= sum(y) - upper_positive_count or list(y) == sorted(y, reverse=True):
        return _sample_predictions(rng, count)
    return y, tuple(sorted(sample_items(rng, _TWENTIETHS, count), reverse=True))


def _count_outcomes(
    y: tuple[int, ...], p: tuple[Decimal, ...], threshold: Decimal
) -> _ConfusionCounts:
    outcomes = [(p_i >= threshold, y_i) for y_i, p_i in zip(y, p, strict=True)]
    return _ConfusionCounts(*map(outcomes.count, [(True, 1), (True, 0), (False, 1), (False, 0)]))


def _create_proportion_step(symbol: str, count: int, complement_count: int) -> Step:
    """Create the step that computes `count / (count + complement_count)`."""
    expression = format_fraction(count, format_sum(count, complement_count))
    return Step(symbol, expression, Fraction(count, count + complement_count))


def _generate_confusion_problem(rng: RandomState) -> Problem:
    """Compute the confusion matrix at a threshold, and four metrics from it."""
    y, p = _sample_predictions(rng, 10)
    t = choose_item(rng, p[2:8])
    tp, fp, fn, tn = _count_outcomes(y, p, t)
    parts = [
        [Step("(TP, FP, FN, TN)", "", (tp, fp, fn, tn))],
        [
            _create_proportion_step("TP / (TP + FP)", tp, fp),
            _create_proportion_step("TP / (TP + FN)", tp, fn),
        ],
        [
            _create_proportion_step("TN / (TN + FP)", tn, fp),
            _create_proportion_step("F_1", 2 * tp, fp + fn),
        ],
    ]
    return Problem("exam.confusion", "exam.confusion_answer", {"t": t}, parts, {"p": p, "y": y})


def _generate_cost_problem(rng: RandomState) -> Problem:
    """Derive the optimal threshold from the error costs, and compare two classifiers."""
    fp_cost, fn_cost = sample_items(rng, range(1, 10), 2)
    optimal_threshold = Fraction(fp_cost, fp_cost + fn_cost)
    p = choose_item(rng, [p for p in TENTHS if p != optimal_threshold])
    fp_b, fp_a = sorted(sample_items(rng, range(2, 13), 2))
    fn_a, fn_b = sorted(sample_items(rng, range(2, 13), 2))
    total_cost_a, total_cost_b = fp_cost * fp_a + fn_cost * fn_a, fp_cost * fp_b + fn_cost * fn_b
    if total_cost_a == total_cost_b:
        return _generate_cost_problem(rng)
    parts = [
        [_create_proportion_step("t^*", fp_cost, fn_cost)],
        [
            Step(r"(1 - p)\,c_{FP}", format_product(1 - p, fp_cost), (1 - p) * fp_cost),
            Step(r"p\,c_{FN}", format_product(p, fn_cost), p * fn_cost),
        ],
        [
            Step(
                "C_A",
                format_sum(format_product(fp_cost, fp_a), format_product(fn_cost, fn_a)),
                total_cost_a,
            ),
            Step(
                "C_B",
                format_sum(format_product(fp_cost, fp_b), format_product(fn_cost, fn_b)),
                total_cost_b,
            ),
        ],
    ]
    placeholders: dict[str, Term] = {
        "alarm": fp_cost,
        "miss": fn_cost,
        "p": p,
        "decision": int(p >= optimal_threshold),
        "a": (fp_a, fn_a),
        "b": (fp_b, fn_b),
        "better": "A" if total_cost_a < total_cost_b else "B",
    }
    return Problem("exam.costs", "exam.costs_answer", placeholders, parts)


def _generate_auc_problem(rng: RandomState) -> Problem:
    """Compute one point of the ROC curve, and the AUC by counting concordant pairs."""
    y, p = _sample_predictions(rng, choose_item(rng, [8, 9]))
    t = choose_item(rng, p[2:-2])
    tp, fp, fn, tn = _count_outcomes(y, p, t)
    concordant_counts = [y[i:].count(0) for i, label in enumerate(y) if label]
    auc = Fraction(sum(concordant_counts), (tp + fn) * (fp + tn))
    parts = [
        [_create_proportion_step("FPR", fp, tn), _create_proportion_step("TPR", tp, fn)],
        [
            Step(
                r"\mathrm{AUC}",
                format_fraction(format_sum(*concordant_counts), format_product(tp + fn, fp + tn)),
                auc,
            )
        ],
        [Step(r"1 - \mathrm{AUC}", format_difference(1, auc), 1 - auc)],
    ]
    return Problem("exam.auc", "exam.auc_answer", {"t": t}, parts, {"p": p, "y": y})


def _generate_calibration_problem(rng: RandomState) -> Problem:
    """Compute the Brier score of two groups before and after calibration."""
    n = 10
    k = tuple(sorted(sample_items(rng, range(1, n), 2)))
    rates = tuple(Decimal(count) / n for count in k)
    p = tuple(sorted(sample_items(rng, [value for value in TENTHS if value not in rates], 2)))

    def create_brier_step(predictions: tuple[Decimal, ...]) -> Step:
        errors = []  # pairs of (example count, absolute error)
        for positive_count, prediction in zip(k, predictions, strict=True):
            errors += [(positive_count, 1 - prediction), (n - positive_count, prediction)]
        expression = format_fraction(
            format_sum(*(format_product(count, format_power(error, 2)) for count, error in errors)),
            2 * n,
        )
        return Step(
            "B", expression, Decimal(sum(count * error**2 for count, error in errors)) / (2 * n)
        )

    parts = [
        [Step("k / n", tuple(format_fraction(count, n) for count in k), rates)],
        [create_brier_step(p)],
        [create_brier_step(rates)],
    ]
    table: dict[str, tuple[ExactValue, ...]] = {"p": p, "n": (n, n), "k": k}
    return Problem("exam.calibration", "exam.calibration_answer", {}, parts, table)


PROBLEMS = (
    ProblemSpec("confusion", lecture=9, generator=_generate_confusion_problem),
    ProblemSpec("costs", lecture=9, generator=_generate_cost_problem),
    ProblemSpec("auc", lecture=10, generator=_generate_auc_problem),
    ProblemSpec("calibration", lecture=10, generator=_generate_calibration_problem),
)
