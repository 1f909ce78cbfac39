"""Check each problem's key against the course's helpers, numerical derivatives or brute force."""

import math
import re
from decimal import Decimal
from fractions import Fraction
from functools import cache
from itertools import pairwise
from types import SimpleNamespace

import numpy as np
import pytest
from scipy.optimize import brentq, minimize_scalar
from scipy.special import rel_entr
from scipy.stats import entropy
from sklearn.linear_model import LogisticRegression

import course_utils as course
from course_utils import cross_entropy, cross_entropy_from_logits, log_likelihood, logit, sigmoid
from course_utils.content.problems.bank import BANK
from course_utils.exams.composition import generate_problem_variants
from course_utils.exams.exact import LogSum
from course_utils.exams.latex import format_term
from course_utils.exams.rendering import render_message_lines
from course_utils.language.catalogue import load_catalogue
from course_utils.maths.network import Network, compute_network_gradient

parametrize_by_problem = pytest.mark.parametrize("spec", BANK.problems, ids=lambda spec: spec.name)
SOLVERS = {}


@cache
def generate_samples(spec):
    rng = np.random.RandomState(0)
    return [spec.generator(rng) for _ in range(300)]


@cache
def list_distinct_steps(spec):
    steps = (step for problem in generate_samples(spec) for part in problem.parts for step in part)
    return list({repr(step): step for step in steps}.values())  # == would equate 0.5 and 1/2


@cache
def compile_latex(latex):
    code = re.sub(r"\\left|\\right|\\ ", "", latex).replace(r"\cdot", "*").replace("^", "**")
    code = re.sub(r"([\d})])(\\log|x_)", r"\1*\2", code)
    code = re.sub(r"\\(log|sqrt)", r"\1", code).replace("{", "(").replace("}", ")")
    return compile(code.replace(r"\frac", "frac").replace(")(", ","), "<latex>", "eval")


def evaluate_term(term, **variables):
    """Evaluate the LaTeX that the exam prints for `term`."""
    functions = {"frac": lambda a, b: a / b, "log": math.log, "sqrt": math.sqrt}
    return np.array(eval(compile_latex(format_term(term)), functions | variables), dtype=float)[()]


def flatten_values(values):
    return np.hstack(list(values))


def estimate_derivative(f, x, h=1e-5):
    return (f(x + h) - f(x - h)) / (2 * h)


def estimate_second_derivative(f, x, h=1e-4):
    return (f(x + h) - 2 * f(x) + f(x - h)) / h**2


def create_labels(n, k):
    """Return `k` ones followed by `n - k` zeros."""
    return (np.arange(n) < k).astype(int)


def create_log_likelihood(y):
    return lambda p: log_likelihood(y, np.full(len(y), p))


@cache
def estimate_rate(n, k):
    """Maximise the log-likelihood of `k` ones in `n` labels numerically."""
    ell = create_log_likelihood(create_labels(n, k))
    return minimize_scalar(lambda p: -ell(p), bounds=(0, 1), options={"xatol": 1e-8}).x


def register_solver(problem_name):
    """A solver takes the printed values, by placeholder name, and returns the key's results.

    It also asserts the conclusions that the answer's text states.
    """
    return lambda solver: SOLVERS.setdefault(problem_name, solver)


@register_solver("coin")
def solve_bernoulli_likelihood(values):
    y, a, b = values.y, values.a, values.b
    ell = create_log_likelihood(y)
    assert ell(values.better) > ell(a + b - values.better)
    assert (values.k, values.k + values.rest) == (sum(y), len(y))
    pooled_rate = estimate_rate(len(y) + values.more, sum(y) + values.more_spam)
    return np.exp(ell(a)), np.exp(ell(b)), pooled_rate


@register_solver("two_models")
def solve_likelihood_ratio(values):
    a, b = (np.exp(log_likelihood(values.y, p)) for p in (values.p_A, values.p_B))
    assert values.better == ("A" if a > b else "B")
    return a, b, a / b


@register_solver("peak")
def solve_log_likelihood(values):
    y, p = create_labels(values.n, values.k), values.p
    ell, estimate = create_log_likelihood(y), estimate_rate(values.n, values.k)
    assert (">" in values.side) == (estimate > p)
    assert values.rest == values.n - values.k
    return ell(p), estimate_derivative(ell, p), estimate


@register_solver("curvature")
def solve_curvature(values):
    p = values.k / values.n
    ell = create_log_likelihood(create_labels(values.n, values.k))
    curvature = estimate_second_derivative(ell, p)
    delta = brentq(lambda offset: curvature * offset**2 / 2 + 2, 0, 1)
    return p, curvature, delta, 4 * p * (1 - p) / (delta / values.narrower) ** 2


@register_solver("mean_loss")
def solve_mean_loss(values):
    y, p = values.y, values.p
    corrected_labels = np.where(np.arange(1, 5) == values.i, 1 - y, y)
    losses = [cross_entropy([y_i], [p_i]) for y_i, p_i in zip(y, p, strict=True)]
    return *losses, cross_entropy(y, p), cross_entropy(corrected_labels, p) - cross_entropy(y, p)


@register_solver("entropy")
def solve_entropy(values):
    q, p = values.q, values.p
    y = create_labels(60, round(60 * q))
    divergence = rel_entr([q, 1 - q], [p, 1 - p]).sum()
    return cross_entropy(y, np.full(60, p)), entropy([q, 1 - q]), divergence


@register_solver("odds")
def solve_odds(values):
    p, z = values.p, np.log(values.odds)
    return np.exp(logit(p)), logit(p), sigmoid(z), sigmoid(-z), estimate_derivative(sigmoid, z)


@register_solver("boundary")
def solve_boundary(values):
    def compute_score(x1, x2):
        return evaluate_term(values.score, x_1=x1, x_2=x2)

    log_base = evaluate_term(values.score[values.score.index(r"\log") :])
    z, shifted_z = compute_score(*values.x), compute_score(values.x[0], values.x[1] + 1)
    threshold_z = logit(values.t)
    boundary_x1 = brentq(lambda x1: compute_score(x1, values.x2) - threshold_z, -50, 50)
    return (
        (z / log_base, np.exp(z), sigmoid(z)),
        (np.exp(shifted_z - z), sigmoid(shifted_z)),
        (threshold_z / log_base, boundary_x1),
    )


@register_solver("squared_error")
def solve_squared_error(values):
    y, score = values.y, np.log(values.odds)
    dc_dz = estimate_derivative(lambda z: cross_entropy_from_logits([y], [z]), score)
    dq_dz = estimate_derivative(lambda z: (sigmoid(z) - y) ** 2, score)
    return sigmoid(score), dc_dz, dq_dz, dc_dz / dq_dz


@register_solver("descent_step")
def solve_descent_step(values):
    history = course.gradient_descent(values.x, values.y, learning_rate=values.rate, steps=1)
    w, b = history.weights[1, 0], history.intercepts[1]
    z = w * values.new + b
    assert values.decision == (sigmoid(z) >= 0.5)
    return 0.5 - values.y, -w / values.rate, -b / values.rate, w, b, z


@register_solver("learning_rate")
def solve_learning_rate(values):
    def take_step(s, learning_rate):
        return s - learning_rate * estimate_derivative(lambda s: values.kappa * s**2 / 2, s)

    s1 = take_step(values.start, values.rate)
    max_rate = brentq(lambda rate: take_step(1, rate) + 1, 0, 5)
    optimal_rate = brentq(lambda rate: take_step(1, rate), 0, 5)
    return s1 / values.start, s1, take_step(s1, values.rate), max_rate, optimal_rate


@register_solver("confusion")
def solve_confusion(values):
    matrix = course.confusion(values.y, values.p, values.t)
    counts = matrix.tp, matrix.fp, matrix.fn, matrix.tn
    return *counts, matrix.precision, matrix.recall, matrix.specificity, matrix.f1


@register_solver("costs")
def solve_costs(values):
    fp_cost, fn_cost, p = values.alarm, values.miss, values.p
    total_costs = np.array([values.a, values.b]) @ [fp_cost, fn_cost]
    assert values.decision == ((1 - p) * fp_cost < p * fn_cost)
    assert values.better == "AB"[total_costs.argmin()]
    threshold = brentq(lambda t: (1 - t) * fp_cost - t * fn_cost, 0, 1)
    return threshold, (1 - p) * fp_cost, p * fn_cost, total_costs


@register_solver("auc")
def solve_auc(values):
    y, p = values.y, values.p
    matrix = course.confusion(y, p, values.t)
    return 1 - matrix.specificity, matrix.recall, course.roc_auc(y, p**2), course.roc_auc(y, 1 - p)


@register_solver("calibration")
def solve_calibration(values):
    n, k = values.n.astype(int), values.k
    y = flatten_values(map(create_labels, n, k, strict=True))
    p, calibrated_p = np.repeat(values.p, n), np.repeat(k / n, n)
    assert course.roc_auc(y, p) == course.roc_auc(y, calibrated_p)
    assert course.brier_score(y, calibrated_p) < course.brier_score(y, p)
    return k / n, course.brier_score(y, p), course.brier_score(y, calibrated_p)


@cache
def assert_penalty_matches_sklearn(n, l2):
    X, y = np.linspace(-1, 2, int(n))[:, None], 1 - create_labels(n, n // 2)
    sklearn_weights = LogisticRegression(alpha=n * l2, tol=1e-8).fit(X, y).coef_[0]
    assert sklearn_weights == pytest.approx(course.fit(X, y, l2=l2).weights, rel=1e-4)


@register_solver("penalty")
def solve_penalty(values):
    w, l2 = values.w, values.l2

    def compute_penalised_loss(w1):
        return values.loss + values.by_w * (w1 - w[0]) + l2 / 2 * (w1**2 + w[1] ** 2)

    assert_penalty_matches_sklearn(values.n, l2)
    next_w1 = w[0] - values.rate * estimate_derivative(compute_penalised_loss, w[0])
    next_b = values.b - values.rate * values.by_b
    return compute_penalised_loss(w[0]), next_w1, next_b, 1 / (values.n * l2)


@register_solver("newton")
def solve_newton(values):
    y = create_labels(values.n, values.k)

    def compute_loss(b):
        return cross_entropy_from_logits(y, np.full(len(y), b))

    assert (">" in values.comparison) == (2 * values.gain > values.critical)
    gradient = estimate_derivative(compute_loss, 0)
    newton_step = -gradient / estimate_second_derivative(compute_loss, 0)
    optimal_b = brentq(lambda b: estimate_derivative(compute_loss, b), -5, 5)
    standard_error = (len(y) * estimate_second_derivative(compute_loss, optimal_b)) ** -0.5
    return gradient, newton_step, optimal_b, standard_error, 2 * values.gain


@register_solver("softmax")
def solve_softmax(values):
    def compute_loss(z):
        return course.categorical_cross_entropy_from_logits([values.y], [z])

    z = evaluate_term(values.z)
    assert np.exp(z) == pytest.approx(values.powers)
    assert values.total == sum(values.powers)
    gradient = [
        estimate_derivative(lambda offset, axis=axis: compute_loss(z + offset * axis), 0)
        for axis in np.eye(3)
    ]
    return course.softmax(z), compute_loss(z), gradient


@register_solver("next_word")
def solve_bigram(values):
    rate = estimate_rate(values.seen, values.together)
    mixture = np.average([rate, values.overall], weights=[values.alpha, 1 - values.alpha])
    return rate, mixture, np.exp(cross_entropy([1, 1], [values.first, values.second]))


@register_solver("backpropagation")
def solve_backpropagation(values):
    x, w, b = values.x, values.w, values.b
    network = Network(np.array([[1.0]]), np.array([np.log(values.odds) - x]), np.array([w]), b)
    h = network.hidden(np.array([[x]])).item()
    gradient = compute_network_gradient(network, np.array([[x]]), np.array([values.y]))
    return h, w * h + b, gradient.w, gradient.c, gradient.U[0]


def contains_latex(term):
    return isinstance(term, str) or (isinstance(term, tuple) and any(map(contains_latex, term)))


@parametrize_by_problem
def test_results_match_independent_solver(spec):
    distinct_problems = {repr(problem): problem for problem in generate_samples(spec)[:60]}
    for problem in distinct_problems.values():
        values = SimpleNamespace(
            (name, format_term(term) if contains_latex(term) else evaluate_term(term))
            for name, term in (problem.table | problem.placeholders).items()
        )
        results = flatten_values(map(evaluate_term, problem.results))
        expected_results = flatten_values(SOLVERS[spec.name](values))
        assert results == pytest.approx(expected_results, rel=1e-5, abs=1e-6), values


@parametrize_by_problem
def test_step_expression_equals_result(spec):
    for step in list_distinct_steps(spec):
        if step.expression:
            expected_value = evaluate_term(step.result).tolist()
            assert evaluate_term(step.expression).tolist() == pytest.approx(expected_value), step


@parametrize_by_problem
def test_rounded_logarithm_is_close_to_exact_value(spec):
    for result in {step.result for step in list_distinct_steps(spec)}:
        if isinstance(result, LogSum):
            assert float(result.rounded_value) == pytest.approx(evaluate_term(result), abs=0.015)


def is_within_size_limits(value):
    """Check that a student can compute `value` without a calculator."""
    match value:
        case tuple():
            return all(map(is_within_size_limits, value))
        case LogSum():
            return all(
                abs(coefficient.numerator) <= 40 and coefficient.denominator <= 20
                for coefficient in value.coefficients
            )
        case Decimal():
            return len(value.normalize().as_tuple().digits) <= 3
        case Fraction() if value.denominator > 1:
            return abs(value.numerator) <= 150 and value.denominator <= 625
        case _:
            return isinstance(value, int | Fraction) and abs(value) <= 10_000


@parametrize_by_problem
def test_results_are_within_size_limits(spec):
    for step in list_distinct_steps(spec):
        assert is_within_size_limits(step.result), step


@pytest.mark.exhaustive
@parametrize_by_problem
def test_adjacent_variants_share_under_two_percent_of_results(spec):
    variants = generate_problem_variants(np.random.RandomState(1), spec, 40)
    is_shared = [
        [left == right for left, right in zip(variant.results, successor.results, strict=True)]
        for variant, successor in pairwise(variants)
    ]
    if spec.name == "backpropagation":  # its output score is 0 in every variant, by design
        is_shared = np.delete(is_shared, 1, axis=1)
    assert np.mean(is_shared) < 0.02


@parametrize_by_problem
def test_problem_has_three_parts(spec):
    assert len(generate_samples(spec)[0].parts) == 3


def list_formulas_by_line(problem, key, language):
    lines = render_message_lines(language, key, problem.placeholders)
    return [set(re.findall("<math.*?</math>", line)) for line in lines]


@parametrize_by_problem
def test_messages_have_one_line_per_part(spec):
    problem = generate_samples(spec)[0]
    assert len(list_formulas_by_line(problem, problem.question_key, "sr")) == 1 + len(problem.parts)
    assert len(list_formulas_by_line(problem, problem.answer_key, "sr")) == len(problem.parts)


@parametrize_by_problem
def test_languages_have_same_formulas_on_each_line(spec):
    problem = generate_samples(spec)[0]
    for key in (problem.question_key, problem.answer_key):
        assert list_formulas_by_line(problem, key, "sr") == list_formulas_by_line(
            problem, key, "he"
        )


def test_problem_names_are_unique():
    assert len({spec.name for spec in BANK.problems}) == len(BANK.problems)


def test_problems_are_in_lecture_order():
    lectures = [spec.lecture for spec in BANK.problems]
    assert lectures == sorted(lectures)


def test_problems_cover_lectures_2_to_14():
    assert {spec.lecture for spec in BANK.problems} == set(range(2, 15))


def test_questions_match_review_quiz_catalogue():
    expected_keys = {key for key in load_catalogue("review_quiz") if key.endswith("_question")}
    assert {f"{spec.name}_question" for spec in BANK.questions} == expected_keys
