"""Lectures 05 to 08: the sigmoid, the model, and gradient descent."""

from fractions import Fraction

from numpy.random import RandomState

from course_utils.content.problems.common import HALF, create_probability_step
from course_utils.exams.bank import ProblemSpec
from course_utils.exams.exact import ExactValue, compute_exact_log
from course_utils.exams.latex import (
    Term,
    format_difference,
    format_fraction,
    format_group,
    format_linear_combination,
    format_log,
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

# Each score is the logarithm of one of these, so that its sigmoid has a small denominator.
_ODDS = [p / (1 - p) for p in list_proper_fractions(3, 4, 5, 6, 7) if p != HALF]


def _convert_to_probability(odds: Fraction) -> Fraction:
    return odds / (1 + odds)


def _generate_odds_problem(rng: RandomState) -> Problem:
    """Convert between probability, odds and logit, and differentiate the sigmoid."""
    odds_of_p, odds_of_z = sample_items(rng, _ODDS, 2)
    p, sigmoid_of_z = _convert_to_probability(odds_of_p), _convert_to_probability(odds_of_z)
    parts = [
        [
            Step("p / (1 - p)", format_fraction(p, 1 - p), odds_of_p),
            Step(r"\mathrm{logit}(p)", format_log(odds_of_p), compute_exact_log(odds_of_p)),
        ],
        [
            create_probability_step(r"\sigma(z)", odds_of_z),
            Step(r"\sigma({-z})", format_difference(1, sigmoid_of_z), 1 - sigmoid_of_z),
        ],
        [
            Step(
                r"\sigma'(z)",
                format_product(sigmoid_of_z, 1 - sigmoid_of_z),
                sigmoid_of_z * (1 - sigmoid_of_z),
            )
        ],
    ]
    return Problem("exam.odds", "exam.odds_answer", {"p": p, "odds": odds_of_z}, parts)


def _generate_boundary_problem(rng: RandomState) -> Problem:
    """Evaluate a two-feature model, and solve for a point on its decision boundary."""
    base = choose_item(rng, [2, 3])
    w1, w2 = choose_item(rng, [1, 2, 3]), choose_item(rng, [-2, -1, 1, 2])
    x1, x2 = sample_items(rng, range(1, 5), 2)
    exponent, threshold_exponent = sample_items(rng, [-2, -1, 1, 2], 2)
    b = exponent - w1 * x1 - w2 * x2
    odds, odds_ratio = Fraction(base) ** exponent, Fraction(base) ** w2
    t = _convert_to_probability(Fraction(base) ** threshold_exponent)
    boundary_x1 = Fraction(threshold_exponent - w2 * x2 - b, w1)
    parts = [
        [
            Step(
                "z / " + format_log(base),
                format_sum(format_product(w1, x1), format_product(w2, x2), b),
                exponent,
            ),
            Step("e^z", format_power(base, exponent), odds),
            create_probability_step("p", odds),
        ],
        [
            Step("e^{w_2}", format_power(base, w2), odds_ratio),
            create_probability_step("p", odds * odds_ratio),
        ],
        [
            Step(
                r"\mathrm{logit}(t) / " + format_log(base),
                format_fraction(format_log(t / (1 - t)), format_log(base)),
                threshold_exponent,
            ),
            Step(
                "x_1",
                format_fraction(
                    format_difference(
                        format_difference(threshold_exponent, format_product(w2, x2)), b
                    ),
                    w1,
                ),
                boundary_x1,
            ),
        ],
    ]
    score = format_group(format_linear_combination((w1, "x_1"), (w2, "x_2"), (b, "")))
    score += format_log(base)
    placeholders: dict[str, Term] = {"score": score, "x": (x1, x2), "x2": x2, "t": t}
    return Problem("exam.boundary", "exam.boundary_answer", placeholders, parts)


def _generate_squared_error_problem(rng: RandomState) -> Problem:
    """Compare the derivatives of the cross-entropy and the squared error with respect to `z`."""
    p = choose_item(rng, [p for p in list_proper_fractions(3, 4, 5, 6, 7, 8, 10) if p != HALF])
    y = int(p < HALF)  # misclassified, where the two losses differ most
    odds, squared_error_derivative = p / (1 - p), 2 * (p - y) * p * (1 - p)
    parts = [
        [create_probability_step("p", odds), Step("c'(z)", format_difference(p, y), p - y)],
        [Step("q'(z)", format_product(2, p - y, p, 1 - p), squared_error_derivative)],
        [
            Step(
                "c'(z) / q'(z)",
                format_fraction(1, format_product(2, p, 1 - p)),
                (p - y) / squared_error_derivative,
            )
        ],
    ]
    return Problem("exam.squared_error", "exam.squared_error_answer", {"odds": odds, "y": y}, parts)


def _generate_descent_step_problem(rng: RandomState) -> Problem:
    """Take one gradient descent step from zero, and classify a new example."""
    *x, x_new = sample_items(rng, range(-3, 6), 5)
    x.sort()
    y = sample_labels(rng, 4)
    learning_rate = choose_item(rng, [HALF, Fraction(1), Fraction(2), Fraction(4)])
    residuals = tuple(HALF - label for label in y)
    pairs = list(zip(residuals, x, strict=True))
    gradient_w = Fraction(sum(residual * feature for residual, feature in pairs), 4)
    gradient_b = Fraction(sum(residuals), 4)
    if gradient_w == 0:
        return _generate_descent_step_problem(rng)
    w, b = -learning_rate * gradient_w, -learning_rate * gradient_b
    parts = [
        [
            Step("p - y", "", residuals),
            Step(
                r"\partial J / \partial w",
                format_fraction(format_sum(*(format_product(*pair) for pair in pairs)), 4),
                gradient_w,
            ),
            Step(
                r"\partial J / \partial b", format_fraction(format_sum(*residuals), 4), gradient_b
            ),
        ],
        [
            Step("w", format_difference(0, format_product(learning_rate, gradient_w)), w),
            Step("b", format_difference(0, format_product(learning_rate, gradient_b)), b),
        ],
        [Step("z", format_sum(format_product(w, x_new), b), w * x_new + b)],
    ]
    placeholders: dict[str, Term] = {
        "rate": learning_rate,
        "new": x_new,
        "decision": int(w * x_new + b >= 0),
    }
    table: dict[str, tuple[ExactValue, ...]] = {"x": tuple(x), "y": y}
    return Problem("exam.descent_step", "exam.descent_step_answer", placeholders, parts, table)


def _generate_learning_rate_problem(rng: RandomState) -> Problem:
    """Run gradient descent on a parabola, and find the limiting and optimal learning rates."""
    kappa, initial_value = choose_item(rng, [2, 3, 4, 5, 6, 8, 10]), choose_item(rng, range(2, 10))
    contraction_factor = choose_item(rng, list_proper_fractions(3, 4)) * choose_item(rng, [-1, 1])
    learning_rate = (1 - contraction_factor) / kappa
    parts = [
        [
            Step(
                r"1 - \eta\kappa",
                format_difference(1, format_product(learning_rate, kappa)),
                contraction_factor,
            ),
            Step(
                "s_1",
                format_product(contraction_factor, initial_value),
                contraction_factor * initial_value,
            ),
            Step(
                "s_2",
                format_product(contraction_factor, contraction_factor * initial_value),
                contraction_factor**2 * initial_value,
            ),
        ],
        [Step(r"2 / \kappa", format_fraction(2, kappa), Fraction(2, kappa))],
        [Step(r"\eta", format_fraction(1, kappa), Fraction(1, kappa))],
    ]
    placeholders: dict[str, Term] = {"kappa": kappa, "start": initial_value, "rate": learning_rate}
    return Problem("exam.learning_rate", "exam.learning_rate_answer", placeholders, parts)


PROBLEMS = (
    ProblemSpec("odds", lecture=5, generator=_generate_odds_problem),
    ProblemSpec("boundary", lecture=6, generator=_generate_boundary_problem),
    ProblemSpec("squared_error", lecture=7, generator=_generate_squared_error_problem),
    ProblemSpec("descent_step", lecture=8, generator=_generate_descent_step_problem),
    ProblemSpec("learning_rate", lecture=8, generator=_generate_learning_rate_problem),
)
