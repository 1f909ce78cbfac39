"""Lectures 11 to 14: penalties, Newton's method, softmax, text and networks."""

from decimal import Decimal
from fractions import Fraction

from numpy.random import RandomState

from course_utils.content.problems.common import (
    BINOMIAL_COUNTS,
    HALF,
    TENTHS,
    create_probability_step,
)
from course_utils.exams.bank import ProblemSpec
from course_utils.exams.exact import (
    compute_exact_log,
    compute_exact_sqrt,
)
from course_utils.exams.latex import (
    Term,
    format_difference,
    format_fraction,
    format_group,
    format_log,
    format_power,
    format_product,
    format_sqrt,
    format_sum,
)
from course_utils.exams.problem import Problem, Step
from course_utils.exams.sampling import (
    choose_item,
    list_proper_fractions,
    sample_items,
)

__all__ = ["PROBLEMS"]

_CRITICAL_VALUE = Decimal("3.84")  # chi-squared, one degree of freedom, significance level 0.05


def _generate_penalty_problem(rng: RandomState) -> Problem:
    """Evaluate the L2-penalised loss, take one descent step, and convert `l2` to `C`."""
    w1, w2, b = sample_items(rng, [-3, -2, -1, 1, 2, 3, 4], 3)
    # Sorted, because no data set has a derivative in b that exceeds the loss J.
    gradient_w, gradient_b, loss = sorted(sample_items(rng, TENTHS, 3))
    l2, learning_rate = choose_item(rng, TENTHS[:5]), choose_item(rng, [Decimal("0.5"), Decimal(2)])
    n = choose_item(rng, [10, 20, 50, 100])
    squared_norm = format_group(format_sum(format_power(w1, 2), format_power(w2, 2)))
    penalised_gradient = gradient_w + l2 * w1
    parts = [
        [
            Step(
                r"J_\lambda",
                format_sum(loss, format_product(format_fraction(l2, 2), squared_norm)),
                loss + l2 / 2 * (w1**2 + w2**2),
            )
        ],
        [
            Step(
                "w_1",
                format_difference(
                    w1,
                    format_product(
                        learning_rate, format_group(format_sum(gradient_w, format_product(l2, w1)))
                    ),
                ),
                w1 - learning_rate * penalised_gradient,
            ),
            Step(
                "b",
                format_difference(b, format_product(learning_rate, gradient_b)),
                b - learning_rate * gradient_b,
            ),
        ],
        [Step("C", format_fraction(1, format_product(n, l2)), 1 / Fraction(n * l2))],
    ]
    placeholders: dict[str, Term] = {
        "w": (w1, w2),
        "b": b,
        "loss": loss,
        "by_w": gradient_w,
        "by_b": gradient_b,
        "l2": l2,
        "rate": learning_rate,
        "n": n,
    }
    return Problem("exam.penalty", "exam.penalty_answer", placeholders, parts)


def _generate_newton_problem(rng: RandomState) -> Problem:
    """Take a Newton step on the intercept, and compute a standard error and a test statistic."""
    n, k = choose_item(rng, [(n, k) for n, k in BINOMIAL_COUNTS if 2 * k != n])
    p, log_likelihood_gain = Fraction(k, n), Decimal(choose_item(rng, range(5, 40))) / 10
    relation = ">" if 2 * log_likelihood_gain > _CRITICAL_VALUE else "<"
    parts = [
        [
            Step("g", format_difference(HALF, format_fraction(k, n)), HALF - p),
            Step(
                "b",
                format_difference(0, format_fraction(HALF - p, format_product(HALF, HALF))),
                4 * p - 2,
            ),
        ],
        [
            Step(r"\hat b", format_log(format_fraction(k, n - k)), compute_exact_log(p / (1 - p))),
            Step(
                r"\mathrm{SE}",
                format_fraction(1, format_sqrt(format_product(n, p, 1 - p))),
                1 / compute_exact_sqrt(n * p * (1 - p)),
            ),
        ],
        [Step("G", format_product(2, log_likelihood_gain), 2 * log_likelihood_gain)],
    ]
    placeholders: dict[str, Term] = {
        "n": n,
        "k": k,
        "gain": log_likelihood_gain,
        "critical": _CRITICAL_VALUE,
        "comparison": f"G {relation} {_CRITICAL_VALUE}",
    }
    return Problem("exam.newton", "exam.newton_answer", placeholders, parts)


def _generate_softmax_problem(rng: RandomState) -> Problem:
    """Compute the softmax probabilities, the loss and its gradient for three classes."""
    exponentials = sample_items(rng, range(1, 8), 3)
    if (total := sum(exponentials)) in (11, 13, 17):  # primes that LOG_TABLE lacks
        return _generate_softmax_problem(rng)
    y = choose_item(rng, range(3))
    p = tuple(Fraction(exponential, total) for exponential in exponentials)
    one_hot = [int(k == y) for k in range(3)]
    pairs = list(zip(p, one_hot, strict=True))
    parts = [
        [Step("p", tuple(format_fraction(exponential, total) for exponential in exponentials), p)],
        [Step("J", "-" + format_log(p[y]), compute_exact_log(1 / p[y]))],
        [
            Step(
                "p - y",
                tuple(format_difference(*pair) for pair in pairs),
                tuple(a - b for a, b in pairs),
            )
        ],
    ]
    placeholders: dict[str, Term] = {
        "z": tuple(
            format_log(exponential) if exponential > 1 else 0 for exponential in exponentials
        ),
        "y": y,
        "powers": exponentials,
        "total": total,
    }
    return Problem("exam.softmax", "exam.softmax_answer", placeholders, parts)


def _generate_bigram_problem(rng: RandomState) -> Problem:
    """Estimate and smooth a bigram probability, and compute a perplexity."""
    context_count = choose_item(rng, [10, 20])
    bigram_count = choose_item(rng, range(1, 10))
    alpha = choose_item(rng, [Decimal("0.5"), *TENTHS[5:]])
    unigram_probability = choose_item(rng, TENTHS[:2])
    bigram_probability = Decimal(bigram_count) / context_count
    perplexity = choose_item(rng, [4, 6, 8, 9, 10, 12, 14, 15])
    divisors = [divisor for divisor in range(2, perplexity) if perplexity**2 % divisor == 0]
    first_denominator = choose_item(rng, divisors)
    second_denominator = perplexity**2 // first_denominator
    mixture = format_sum(
        format_product(alpha, bigram_probability), format_product(1 - alpha, unigram_probability)
    )
    parts = [
        [
            Step(
                r"\hat P(k \mid j)",
                format_fraction(bigram_count, context_count),
                bigram_probability,
            )
        ],
        [
            Step(
                r"P(k \mid j)",
                mixture,
                alpha * bigram_probability + (1 - alpha) * unigram_probability,
            )
        ],
        [
            Step(
                "e^J",
                format_sqrt(format_product(first_denominator, second_denominator)),
                perplexity,
            )
        ],
    ]
    placeholders: dict[str, Term] = {
        "seen": context_count,
        "together": bigram_count,
        "alpha": alpha,
        "overall": unigram_probability,
        "first": Fraction(1, first_denominator),
        "second": Fraction(1, second_denominator),
    }
    return Problem("exam.next_word", "exam.next_word_answer", placeholders, parts)


def _generate_backpropagation_problem(rng: RandomState) -> Problem:
    """Run the forward and backward passes of a network with one hidden unit."""
    h = choose_item(rng, [h for h in list_proper_fractions(3, 4, 5, 6) if h != HALF])
    x, y = choose_item(rng, [-3, -2, 2, 3, 4]), choose_item(rng, [0, 1])
    w = h.denominator * choose_item(rng, [-2, -1, 1, 2])
    odds, b = h / (1 - h), -w * h  # makes z = 0, so the output is exactly 1/2
    residual = HALF - y
    delta = residual * w * h * (1 - h)
    parts = [
        [create_probability_step("h", odds), Step("z", format_sum(format_product(w, h), b), 0)],
        [
            Step(
                r"\partial J / \partial w",
                format_product(format_group(format_difference(HALF, y)), h),
                residual * h,
            )
        ],
        [
            Step(r"\delta", format_product(residual, w, h, 1 - h), delta),
            Step(r"\partial J / \partial u", format_product(delta, x), delta * x),
        ],
    ]
    placeholders: dict[str, Term] = {"x": x, "y": y, "w": w, "b": b, "odds": odds}
    return Problem("exam.backpropagation", "exam.backpropagation_answer", placeholders, parts)


PROBLEMS = (
    ProblemSpec("penalty", lecture=11, generator=_generate_penalty_problem),
    ProblemSpec("newton", lecture=12, generator=_generate_newton_problem),
    ProblemSpec("softmax", lecture=13, generator=_generate_softmax_problem),
    ProblemSpec("next_word", lecture=14, generator=_generate_bigram_problem),
    ProblemSpec("backpropagation", lecture=14, generator=_generate_backpropagation_problem),
)
