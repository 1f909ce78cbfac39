"""Scenes of lecture 03: the log-likelihood."""

import numpy as np
from numpy.typing import ArrayLike

from course_utils._utils.typing import FloatArray
from course_utils.figures.artists import create_marker
from course_utils.figures.gallery import explore
from course_utils.figures.number_format import format_scientific, format_signed
from course_utils.figures.scene import Scene, Slider, create_range
from course_utils.figures.style import (
    ACTIVE_COLOUR,
    FOREGROUND_COLOUR,
    MUTED_COLOUR,
    NEGATIVE_COLOUR,
    OPTIMUM_COLOUR,
    POSITIVE_COLOUR,
    add_legend_below,
    create_figure,
)
from course_utils.language import format_message, format_message_inline
from course_utils.maths.formulas import binomial_log_likelihood
from course_utils.maths.losses import log_likelihood
from course_utils.maths.validation import require_both_classes, validate_labels

__all__ = ["likelihood_underflow", "log_likelihood_slope", "log_likelihood_width"]

_RATES = np.linspace(0, 1, 1001)[1:-1]  # excludes 0 and 1, where ℓ is infinite
# A value below half of the smallest subnormal float rounds to 0.
_LOG_UNDERFLOW_THRESHOLD = np.log(np.finfo(float).smallest_subnormal) - np.log(2)
_INTERVAL_LOG_RATIO = 2  # the interval contains each p with ℓ(p) ≥ max ℓ − this value


def _compute_log_likelihoods(y: FloatArray) -> FloatArray:
    """Compute ℓ(p) of the labels `y` for each p in `_RATES`."""
    return binomial_log_likelihood(y.sum(), len(y), _RATES)


@explore.add
def likelihood_underflow(y: ArrayLike) -> Scene:
    """Plot the likelihood L in float64, which underflows, and the log-likelihood ℓ.

    Parameters
    ----------
    y : array-like of shape (n_samples,)
        Labels, 0 or 1.

    Returns
    -------
    Scene
        Slider: the number `n` of leading labels to use.

    Raises
    ------
    ValueError
        If a label is not 0 or 1.

    Examples
    --------
    >>> likelihood_underflow([0, 1] * 600).update(n=1200)
    'n = 1200      max L = 0      max ℓ = −831.8'
    """
    y = validate_labels(y)
    figure, (left_ax, right_ax) = create_figure(2, height=3.9)
    (likelihood_curve,) = left_ax.plot([], [], color=ACTIVE_COLOUR)
    (log_likelihood_curve,) = right_ax.plot([], [], color=ACTIVE_COLOUR)
    proportion_lines = [
        ax.axvline(0, color=OPTIMUM_COLOUR, linestyle="--", lw=1.2, zorder=1)
        for ax in (left_ax, right_ax)
    ]
    proportion_lines[0].set_label(format_message_inline("log_likelihood.share"))
    y_min = 1.3 * min(log_likelihood(y, y.mean()), _LOG_UNDERFLOW_THRESHOLD)
    underflow_label = format_message_inline("log_likelihood.underflow")
    right_ax.axhspan(
        y_min,
        _LOG_UNDERFLOW_THRESHOLD,
        color=MUTED_COLOUR,
        alpha=0.25,
        linewidth=0,
        label=underflow_label,
    )
    left_ax.set(title=format_message_inline("log_likelihood.product"), ylim=(-0.04, 1.04))
    left_ax.set(ylabel=format_message("log_likelihood.relative_likelihood"))
    right_ax.set(title=format_message_inline("log_likelihood.sum"), ylim=(y_min, 0))
    right_ax.set(ylabel=format_message("log_likelihood.log_likelihood"))
    for ax in (left_ax, right_ax):
        ax.set(xlabel=format_message("log_likelihood.rate"), xlim=(0, 1))
    add_legend_below(figure)

    def update(n: int) -> str:
        log_likelihoods = _compute_log_likelihoods(y[:n])
        likelihoods = np.exp(log_likelihoods)
        max_likelihood = likelihoods.max()
        likelihood_curve.set_data(
            _RATES, likelihoods / max_likelihood if max_likelihood > 0 else likelihoods
        )
        log_likelihood_curve.set_data(_RATES, log_likelihoods)
        for line in proportion_lines:
            line.set_xdata([y[:n].mean()] * 2)
        return (
            f"n = {n}      max L = {format_scientific(max_likelihood)}"
            f"      max ℓ = {format_signed(log_likelihoods.max(), 1)}"
        )

    sample_sizes = [*range(25, len(y), 25), len(y)]
    controls = {
        "n": Slider(
            format_message_inline("log_likelihood.messages"), sample_sizes, min(300, len(y))
        )
    }
    animated_artists = [likelihood_curve, log_likelihood_curve, *proportion_lines]
    return Scene(figure, "log_likelihood.underflow_alt", controls, update, animated_artists)


@explore.add
def log_likelihood_slope(y: ArrayLike) -> Scene:
    """Plot a tangent to ℓ, and the two terms of its slope, k/p − (n − k)/(1 − p).

    Parameters
    ----------
    y : array-like of shape (n_samples,)
        Labels, 0 or 1.

    Returns
    -------
    Scene
        Slider: the tangent point `p`.

    Raises
    ------
    ValueError
        If a label is not 0 or 1.

    Examples
    --------
    >>> log_likelihood_slope([1, 0, 0, 0]).update(p=0.25)
    'p = 0.25      dℓ/dp = 4.00 − 4.00 = 0.00'
    """
    y = validate_labels(y)
    positive_count, negative_count = y.sum(), (1 - y).sum()
    rates, initial_p = create_range(0.1, 0.8, 0.01), 0.6
    figure, (left_ax, right_ax) = create_figure(2, height=3.8)
    left_ax.plot(_RATES, _compute_log_likelihoods(y), color=FOREGROUND_COLOUR)
    min_log_likelihood = min(log_likelihood(y, rates[0]), log_likelihood(y, rates[-1]))
    left_ax.set(ylabel=format_message("log_likelihood.log_likelihood"))
    left_ax.set(ylim=(1.1 * min_log_likelihood, log_likelihood(y, y.mean()) + 0.15 * len(y)))
    (tangent,) = left_ax.plot([], [], color=ACTIVE_COLOUR)
    marker = create_marker(left_ax)
    positive_label = format_message_inline("log_likelihood.pull_of_ones")
    negative_label = format_message_inline("log_likelihood.pull_of_zeros")
    (positive_term_curve,) = right_ax.plot(
        [], [], color=POSITIVE_COLOUR, label=f"k/p:  {positive_label}"
    )
    (negative_term_curve,) = right_ax.plot(
        [], [], color=NEGATIVE_COLOUR, label=f"(n − k)/(1 − p):  {negative_label}"
    )
    max_term = max(positive_count / rates[0], negative_count / (1 - rates[-1]))
    right_ax.set(ylabel=format_message("log_likelihood.pull"), ylim=(0, 1.1 * max_term))
    (difference_segment,) = right_ax.plot(
        [], [], "o-", color=ACTIVE_COLOUR, markeredgecolor=FOREGROUND_COLOUR
    )
    for ax in (left_ax, right_ax):
        ax.set(xlabel=format_message("log_likelihood.rate"), xlim=(0, 1))
    add_legend_below(figure)

    def update(p: float) -> str:
        log_likelihood_at_p = log_likelihood(y, p)
        positive_term, negative_term = positive_count / p, negative_count / (1 - p)
        slope = positive_term - negative_term
        p_offsets = np.array([-0.15, 0.15])
        tangent.set_data(p + p_offsets, log_likelihood_at_p + slope * p_offsets)
        marker.set_data([p], [log_likelihood_at_p])
        difference_segment.set_data([p, p], [positive_term, negative_term])
        # Draw only the range up to the slider, so that the student can predict the remainder.
        visible_rates = _RATES[np.greater(_RATES, min(p, initial_p) - 0.05)]
        positive_term_curve.set_data(visible_rates, positive_count / visible_rates)
        negative_term_curve.set_data(visible_rates, negative_count / (1 - visible_rates))
        difference_text = f"{positive_term:.2f} − {negative_term:.2f}"
        return f"p = {p:.2f}      dℓ/dp = {difference_text} = {format_signed(slope, 2)}"

    controls = {
        "p": Slider(
            format_message_inline("log_likelihood.rate"), rates, initial_p, ".2f", still=0.2
        )
    }
    animated_artists = [
        tangent,
        marker,
        positive_term_curve,
        negative_term_curve,
        difference_segment,
    ]
    return Scene(figure, "log_likelihood.slope_alt", controls, update, animated_artists)


@explore.add
def log_likelihood_width(y: ArrayLike) -> Scene:
    """Plot ℓ − max ℓ for larger samples with the same proportion of ones as `y`.

    Parameters
    ----------
    y : array-like of shape (n_samples,)
        Labels, 0 or 1.

    Returns
    -------
    Scene
        Slider: the sample size `n`. The readout is the interval on which ℓ ≥ max ℓ − 2.

    Raises
    ------
    ValueError
        If `y` has only one class, or a label is not 0 or 1.

    Examples
    --------
    >>> log_likelihood_width([0, 1] * 2).update(n=100)
    'n = 100      0.401 ≤ p ≤ 0.599      Δp = 0.20'
    """
    y = validate_labels(y)
    require_both_classes(y)  # a maximum at p = 0 or 1 has no quadratic approximation
    p_hat = y.mean()
    observed_log_ratios = _compute_log_likelihoods(y) - log_likelihood(y, p_hat)
    figure, (ax,) = create_figure(height=3.8)
    # A wide line stays visible under the animated curve at n = len(y).
    ax.plot(
        _RATES,
        observed_log_ratios,
        color=MUTED_COLOUR,
        alpha=0.4,
        lw=7,
        label=format_message_inline("log_likelihood.real_sample"),
    )
    (curve,) = ax.plot(
        [], [], color=ACTIVE_COLOUR, label=format_message_inline("log_likelihood.imagined_sample")
    )
    (parabola,) = ax.plot([], [], ":", color=FOREGROUND_COLOUR, lw=1.3)
    parabola.set_label(format_message_inline("log_likelihood.parabola"))
    (interval_segment,) = ax.plot(
        [], [], "|-", color=FOREGROUND_COLOUR, markersize=12, markeredgewidth=2
    )
    ax.set(xlabel=format_message("log_likelihood.rate"), xlim=(0, 1))
    ax.set(ylabel=format_message("log_likelihood.height_from_peak"), ylim=(-5, 0.3))
    add_legend_below(figure)

    def update(n: int) -> str:
        log_ratios = observed_log_ratios * n / len(y)  # ℓ is proportional to n at fixed p_hat
        curve.set_data(_RATES, log_ratios)
        quadratic_approximation = -n * (_RATES - p_hat) ** 2 / (2 * p_hat * (1 - p_hat))
        is_visible = quadratic_approximation > -10  # off-screen dashes still cost time
        parabola.set_data(_RATES[is_visible], quadratic_approximation[is_visible])
        is_increasing = np.less(_RATES, p_hat)
        lower_bound = np.interp(
            -_INTERVAL_LOG_RATIO, log_ratios[is_increasing], _RATES[is_increasing]
        )
        upper_bound = np.interp(
            _INTERVAL_LOG_RATIO, -log_ratios[~is_increasing], _RATES[~is_increasing]
        )
        interval_segment.set_data(
            [lower_bound, upper_bound], [-_INTERVAL_LOG_RATIO, -_INTERVAL_LOG_RATIO]
        )
        width = upper_bound - lower_bound
        return f"n = {n}      {lower_bound:.3f} ≤ p ≤ {upper_bound:.3f}      Δp = {width:.2f}"

    sample_sizes = [len(y) * multiplier for multiplier in range(1, 26)]
    controls = {"n": Slider(format_message_inline("log_likelihood.flights"), sample_sizes, len(y))}
    return Scene(
        figure, "log_likelihood.width_alt", controls, update, [curve, parabola, interval_segment]
    )
