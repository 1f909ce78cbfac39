"""Lectures 02 to 04: likelihood, its logarithm, and cross-entropy."""

from fractions import Fraction
from math import prod

from numpy.random import RandomState

from course_utils.content.problems.common import BINOMIAL_COUNTS
from course_utils.exams.bank import ProblemSpec
from course_utils.exams.exact import ExactValue, LogSum, compute_exact_log, compute_exact_sqrt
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
    format_term,
)
from course_utils.exams.problem import Problem, Step
from course_utils.exams.sampling import (
    choose_item,
    list_proper_fractions,
    sample_items,
    sample_labels,
)

__all__ = ["PROBLEMS"]

# The pairs (n, k) for which the second derivative at k / n is an integer.
_INTEGER_CURVATURE_COUNTS = [(n, k) for n, k in BINOMIAL_COUNTS if n**3 % (k * (n - k)) == 0]


def _compute_label_probabilities(
    y: tuple[int, ...], p: tuple[Fraction, ...]
) -> tuple[Fraction, ...]:
    """Return the probability that each prediction assigns to the observed label."""
    return tuple(p_i if y_i else 1 - p_i for y_i, p_i in zip(y, p, strict=True))


def _generate_bernoulli_likelihood_problem(rng: RandomState) -> Problem:
    """Compare the likelihoods of two rates, then estimate the rate from a larger sample."""
    y = sample_labels(rng, choose_item(rng, [3, 4]))
    n, k = len(y), sum(y)
    a, b = sample_items(rng, list_proper_fractions(3, 4, 5), 2)
    extra_count, extra_spam_count = choose_item(rng, range(6, 17)), choose_item(rng, range(1, 6))

    def create_likelihood_step(p: Fraction) -> Step:
        expression = format_product(format_power(p, k), format_power(1 - p, n - k))
        return Step("L" + format_group(p), expression, p**k * (1 - p) ** (n - k))

    estimate_step = Step(
        r"\hat p",
        format_fraction(format_sum(k, extra_spam_count), format_sum(n, extra_count)),
        Fraction(k + extra_spam_count, n + extra_count),
    )
    placeholders: dict[str, Term] = {
        "y": y,
        "a": a,
        "b": b,
        "more": extra_count,
        "more_spam": extra_spam_count,
        "k": k,
        "rest": n - k,
        "better": max(a, b, key=lambda p: p**k * (1 - p) ** (n - k)),
    }
    if create_likelihood_step(a).result == create_likelihood_step(b).result:
        return _generate_bernoulli_likelihood_problem(rng)
    return Problem(
        "exam.coin",
        "exam.coin_answer",
        placeholders,
        [[create_likelihood_step(a)], [create_likelihood_step(b)], [estimate_step]],
    )


def _generate_likelihood_ratio_problem(rng: RandomState) -> Problem:
    """Compute the likelihoods of two models' predictions, and their ratio."""
    y = sample_labels(rng, 3)
    p_a = sample_items(rng, list_proper_fractions(3, 4), 3)
    p_b = sample_items(rng, list_proper_fractions(3, 4), 3)
    factors_a = _compute_label_probabilities(y, p_a)
    factors_b = _compute_label_probabilities(y, p_b)
    ratio = Fraction(prod(factors_a), prod(factors_b))
    if ratio == 1:
        return _generate_likelihood_ratio_problem(rng)
    parts = [
        [Step("L_A", format_product(*factors_a), prod(factors_a))],
        [Step("L_B", format_product(*factors_b), prod(factors_b))],
        [Step("L_A / L_B", format_fraction(prod(factors_a), prod(factors_b)), ratio)],
    ]
    placeholders: dict[str, Term] = {"better": "A" if ratio > 1 else "B"}
    return Problem(
        "exam.two_models",
        "exam.two_models_answer",
        placeholders,
        parts,
        {"y": y, "p_A": p_a, "p_B": p_b},
    )


def _generate_log_likelihood_problem(rng: RandomState) -> Problem:
    """Evaluate the log-likelihood and its derivative at `p`, and find its maximum."""
    k, negative_count = sample_items(rng, range(2, 8), 2)
    n = k + negative_count
    p = choose_item(rng, [p for p in list_proper_fractions(3, 4, 5) if p != Fraction(k, n)])
    log_likelihood = compute_exact_log(p) * k + compute_exact_log(1 - p) * negative_count
    derivative = k / p - negative_count / (1 - p)
    parts = [
        [
            Step(
                r"\ell",
                format_sum(
                    format_product(k, format_log(p)),
                    format_product(negative_count, format_log(1 - p)),
                ),
                log_likelihood,
            )
        ],
        [
            Step(
                r"\ell'",
                format_difference(format_fraction(k, p), format_fraction(negative_count, 1 - p)),
                derivative,
            )
        ],
        [Step(r"\hat p", format_fraction(k, n), Fraction(k, n))],
    ]
    comparison = r"\hat p " + (">" if derivative > 0 else "<") + format_term(p)
    placeholders: dict[str, Term] = {
        "n": n,
        "k": k,
        "rest": negative_count,
        "p": p,
        "side": comparison,
    }
    return Problem("exam.peak", "exam.peak_answer", placeholders, parts)


def _generate_curvature_problem(rng: RandomState) -> Problem:
    """Derive an interval from the log-likelihood's curvature, and the `n` that shrinks it."""
    n, k = choose_item(rng, _INTEGER_CURVATURE_COUNTS)
    p, shrink_factor = Fraction(k, n), choose_item(rng, [2, 3, 4, 5])
    variance = format_product(p, 1 - p)
    parts = [
        [
            Step(r"\hat p", format_fraction(k, n), p),
            Step(r"\ell''(\hat p)", "-" + format_fraction(n, variance), -n / (p * (1 - p))),
        ],
        [
            Step(
                r"\delta",
                format_product(2, format_sqrt(format_fraction(variance, n))),
                2 * compute_exact_sqrt(p * (1 - p) / n),
            )
        ],
        [Step("n'", format_product(format_power(shrink_factor, 2), n), shrink_factor**2 * n)],
    ]
    placeholders: dict[str, Term] = {"n": n, "k": k, "narrower": shrink_factor}
    return Problem("exam.curvature", "exam.curvature_answer", placeholders, parts)


def _generate_mean_loss_problem(rng: RandomState) -> Problem:
    """Compute the mean cross-entropy, and its change when label `i` is flipped."""
    y, p = sample_labels(rng, 4), sample_items(rng, list_proper_fractions(3, 4, 5), 4)
    label_probabilities = _compute_label_probabilities(y, p)
    losses = [compute_exact_log(1 / probability) for probability in label_probabilities]
    mean_loss = sum(losses, LogSum()) * Fraction(1, 4)
    i = choose_item(rng, [i for i in range(4) if p[i] != Fraction(1, 2)])
    original_probability, flipped_probability = label_probabilities[i], 1 - label_probabilities[i]
    loss_change = compute_exact_log(original_probability / flipped_probability) * Fraction(1, 4)
    loss_sum = format_sum(*(format_log(1 / probability) for probability in label_probabilities))
    loss_difference = format_difference(
        format_log(1 / flipped_probability), format_log(1 / original_probability)
    )
    parts = [
        [Step(f"c_{j + 1}", "-" + format_log(label_probabilities[j]), losses[j]) for j in range(4)],
        [Step("J", format_fraction(loss_sum, 4), mean_loss)],
        [Step(r"\Delta J", format_fraction(loss_difference, 4), loss_change)],
    ]
    table: dict[str, tuple[ExactValue, ...]] = {"i": (1, 2, 3, 4), "y": y, "p": p}
    return Problem("exam.mean_loss", "exam.mean_loss_answer", {"i": i + 1}, parts, table)


def _generate_entropy_problem(rng: RandomState) -> Problem:
    """Compute the cross-entropy, the entropy and the KL divergence of two Bernoulli rates."""
    q, p = sample_items(rng, list_proper_fractions(3, 4, 5), 2)

    def create_cross_entropy_step(symbol: str, prediction: Fraction) -> Step:
        expression = format_difference(
            format_product(-q, format_log(prediction)),
            format_product(1 - q, format_log(1 - prediction)),
        )
        return Step(
            symbol,
            expression,
            compute_exact_log(prediction) * -q + compute_exact_log(1 - prediction) * (q - 1),
        )

    positive_ratio, negative_ratio = q / p, (1 - q) / (1 - p)
    expression = format_sum(
        format_product(q, format_log(positive_ratio)),
        format_product(1 - q, format_log(negative_ratio)),
    )
    divergence_step = Step(
        r"\mathrm{KL}",
        expression,
        compute_exact_log(positive_ratio) * q + compute_exact_log(negative_ratio) * (1 - q),
    )
    parts = [
        [create_cross_entropy_step("H(q, p)", p)],
        [create_cross_entropy_step("H(q)", q)],
        [divergence_step],
    ]
    return Problem("exam.entropy", "exam.entropy_answer", {"q": q, "p": p}, parts)


PROBLEMS = (
    ProblemSpec("coin", lecture=2, generator=_generate_bernoulli_likelihood_problem),
    ProblemSpec("two_models", lecture=2, generator=_generate_likelihood_ratio_problem),
    ProblemSpec("peak", lecture=3, generator=_generate_log_likelihood_problem),
    ProblemSpec("curvature", lecture=3, generator=_generate_curvature_problem),
    ProblemSpec("mean_loss", lecture=4, generator=_generate_mean_loss_problem),
    ProblemSpec("entropy", lecture=4, generator=_generate_entropy_problem),
)
