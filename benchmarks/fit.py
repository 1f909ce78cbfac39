"""Time `fit` and `roc_auc` against scikit-learn, statsmodels and glum, at equal accuracy.

Each baseline gets the largest tolerance at which every coefficient has a relative error below
1e-6. The time of `fit` includes validation and standard errors; of the baselines, only statsmodels
computes those.

python -m benchmarks.fit
"""

import tracemalloc
import warnings
from functools import partial
from importlib.util import find_spec
from statistics import median
from time import perf_counter, sleep

import numpy as np
import statsmodels.api as sm
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
lazy from glum import GeneralizedLinearRegressor

from course_utils import fit, load, roc_auc, sigmoid


def fit_scikit_learn(solver, X, y, tol):
    model = LogisticRegression(alpha=0, solver=solver, tol=tol, max_iter=1000).fit(X, y)
    return np.r_[model.intercept_, model.coef_[0]]


def fit_statsmodels(X, y, tol):
    return sm.Logit(y, sm.add_constant(X)).fit(disp=False, tol=tol).params


def fit_glum(X, y, tol):
    model = GeneralizedLinearRegressor(family="binomial", alpha=0, gradient_tol=tol).fit(X, y)
    return np.r_[model.intercept_, model.coef_]


BASELINES = {
    "lbfgs": partial(fit_scikit_learn, "lbfgs"),
    "newton-cholesky": partial(fit_scikit_learn, "newton-cholesky"),
    "newton-cd-gram": partial(fit_scikit_learn, "newton-cd-gram"),
    "statsmodels": fit_statsmodels,
}
if find_spec("glum"):  # it has no wheel for Python 3.15, and is hard to build
    BASELINES["glum"] = fit_glum


def simulate_dataset(row_count, column_count):
    """Draw independent standard normal features, which are the best case for lbfgs."""
    rng = np.random.default_rng(row_count)
    X = rng.normal(size=(row_count, column_count))
    z = X @ rng.normal(size=column_count) * 1.5 / np.sqrt(column_count) - 0.5
    return X, (rng.random(row_count) < sigmoid(z)).astype(float)


def load_dataset(name, *columns):
    table = load(name)
    table = (table[list(columns)] if columns else table).dropna().to_numpy(float)
    return np.ascontiguousarray(table[:, :-1]), table[:, -1].copy()


def measure_median_times(calls: dict, round_count: int = 5) -> dict:
    """Return each call's median time in milliseconds, over interleaved rounds."""
    times = {name: [] for name in calls}
    for _ in range(round_count):
        for name, call in calls.items():
            sleep(0.2)  # until the previous library's worker threads stop spinning
            deadline = perf_counter() + 0.1
            while (start := perf_counter()) < deadline:
                call()
                times[name].append(1000 * (perf_counter() - start))
    return {name: median(samples) for name, samples in times.items()}


def create_equal_accuracy_calls(X, y) -> dict:
    """Bind each solver to `X`, `y` and its tolerance. Omit one that never reaches 1e-6."""
    reference_theta = fit_statsmodels(X, y, 1e-12)

    def is_accurate(theta):
        return np.abs(theta / reference_theta - 1).max() < 1e-6

    model = fit(X, y)
    assert is_accurate(np.r_[model.intercept, model.weights])
    calls = {"course_utils": partial(fit, X, y)}
    for name, baseline in BASELINES.items():
        for tol in 10.0 ** -np.arange(2, 13):
            if is_accurate(baseline(X, y, tol)):
                calls[name] = partial(baseline, X, y, tol)
                break
    return calls


def main() -> None:
    warnings.simplefilter("ignore")
    problems = {
        "challenger": load_dataset("challenger", "temperature_f", "failure"),
        "simulated, small": simulate_dataset(768, 8),
        "spambase": load_dataset("spambase"),
        "loans": load_dataset("loans"),
        "simulated, medium": simulate_dataset(100_000, 20),
        "simulated, large": simulate_dataset(1_000_000, 20),
    }
    print(f"| Table | Size | `fit`, ms | {' | '.join(BASELINES)} | Ratio to the fastest |")
    print("| --- |" + " --: |" * (len(BASELINES) + 3))
    for label, (X, y) in problems.items():
        times = measure_median_times(create_equal_accuracy_calls(X, y))
        course_ms = times.pop("course_utils")
        cells = " | ".join(
            f"{times[name]:.4g}" if name in times else "inaccurate" for name in BASELINES
        )
        size, ratio = f"{len(X):,} × {X.shape[1]}", min(times.values()) / course_ms
        print(f"| {label} | {size} | {course_ms:.3g} | {cells} | {ratio:.1f} |", flush=True)

    tracemalloc.start()
    z = (model := fit(X, y)).scores(X)
    print(f"\nExtra memory: {tracemalloc.get_traced_memory()[1] / X.nbytes:.2f} times X")
    tracemalloc.stop()
    for label, score in [("distinct", z), ("tied", model.predict_proba(X).round(2))]:
        calls = {
            "course_utils": partial(roc_auc, y, score),
            "sklearn": partial(roc_auc_score, y, score),
        }
        course_ms, baseline_ms = measure_median_times(calls).values()
        ratio = baseline_ms / course_ms
        print(
            f"roc_auc, {label}: {course_ms:.0f} ms against {baseline_ms:.0f} ms, {ratio:.1f} times"
        )


if __name__ == "__main__":
    main()
