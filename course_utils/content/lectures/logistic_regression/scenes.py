"""Scenes of lecture 06: the logistic regression model."""

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.colors import ListedColormap
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from numpy.typing import ArrayLike

from course_utils._utils.typing import FloatArray
from course_utils.content.dataset_plots import draw_flight_points, draw_patient_points
from course_utils.figures.artists import create_marker
from course_utils.figures.gallery import explore, show
from course_utils.figures.number_format import use_unicode_minus
from course_utils.figures.scene import Scene, Slider, create_range
from course_utils.figures.style import (
    ACTIVE_COLOUR,
    FOREGROUND_COLOUR,
    MUTED_COLOUR,
    NEGATIVE_COLOUR,
    OPTIMUM_COLOUR,
    POSITIVE_COLOUR,
    PROBABILITY_COLORMAP,
    add_legend_below,
    create_figure,
)
from course_utils.language import format_message, format_message_inline
from course_utils.maths.formulas import losses_from_logits
from course_utils.maths.linear_model import fit
from course_utils.maths.logistic import logit, sigmoid
from course_utils.maths.losses import cross_entropy, cross_entropy_from_logits
from course_utils.maths.validation import validate_single_feature_and_labels

__all__ = [
    "diabetes_map_by_hand",
    "diabetes_scatter",
    "fit_flights_by_hand",
    "fitted_diabetes_map",
    "fitted_flights",
]

# The manual fits centre the features here, so that the sliders are nearly independent.
_REFERENCE_TEMPERATURE = 70
_REFERENCE_PATIENT = np.array([150, 30])  # glucose, BMI

_MAX_BAR_HEIGHT = 3.5  # a larger loss is clipped and marked with an arrowhead
_MAP_MIN, _MAP_MAX = np.array([35, 13]), np.array([400, 58])  # limits of (glucose, BMI)
_BAND_COUNT = 51  # odd, so that the band around p = 0.5 is white
_BAND_EDGE_SCORES = logit(np.linspace(0, 1, _BAND_COUNT + 1))  # from -inf to inf


def _create_loss_bars(ax: Axes, temperature: FloatArray, y: FloatArray) -> PolyCollection:
    """Add an empty loss bar per flight, in input order, and a line at the constant model's loss."""
    bars = PolyCollection(
        [], facecolors=[POSITIVE_COLOUR if label else NEGATIVE_COLOUR for label in y]
    )
    ax.add_collection(bars)
    baseline = cross_entropy(y, np.full(len(y), y.mean()))
    ax.axhline(
        baseline,
        color=FOREGROUND_COLOUR,
        ls="--",
        lw=1,
        label=format_message_inline("logistic_regression.baseline"),
    )
    ax.set_xticks(range(0, len(y), 2), [f"{degrees:g}" for degrees in temperature[::2]])
    ax.set(xlabel=format_message("logistic_regression.flights_in_order"), xlim=(-1, len(y)))
    ax.set(ylabel=format_message("logistic_regression.loss"), ylim=(0, _MAX_BAR_HEIGHT))
    ax.grid(axis="x", visible=False)
    return bars


@explore.add
def fit_flights_by_hand(temperature: ArrayLike, y: ArrayLike) -> Scene:
    """Plot the curve σ(w (x − 70) + a) over the flights, and each flight's loss.

    Parameters
    ----------
    temperature : array-like of shape (n_samples,)
        Launch temperatures in °F.
    y : array-like of shape (n_samples,)
        Labels: 1 for O-ring damage, otherwise 0.

    Returns
    -------
    Scene
        Sliders: the weight `w` and the score `a` at 70 °F. The readout has the mean loss J and
        the intercept b = a − 70w.

    Raises
    ------
    ValueError
        If a label is not 0 or 1, or the arrays differ in length.

    Examples
    --------
    >>> fit_flights_by_hand([60, 70, 80], [1, 0, 0]).update(w=-0.2, a=-1)
    'J = 0.2250      b = 13.00'
    """
    temperature, y = validate_single_feature_and_labels(temperature, y)
    sorted_indices = np.argsort(temperature, kind="stable")
    temperature, y = temperature[sorted_indices], y[sorted_indices]
    grid = np.linspace(temperature[0] - 3, temperature[-1] + 3, 100)

    figure, (left_ax, right_ax) = create_figure(2, height=4)
    points = draw_flight_points(left_ax, temperature, y)
    left_ax.set_xlim(grid[0], grid[-1])
    (curve,) = left_ax.plot([], [], color=ACTIVE_COLOUR, linewidth=2.5)
    reference_marker = create_marker(left_ax)
    mean_loss_line = right_ax.axhline(
        0, color=ACTIVE_COLOUR, label=format_message_inline("logistic_regression.your_mean")
    )
    bars = _create_loss_bars(right_ax, temperature, y)
    (arrowheads,) = right_ax.plot(
        [], [], "^", color=FOREGROUND_COLOUR, markersize=9, clip_on=False, in_layout=False
    )
    add_legend_below(figure, column_count=2)

    def update(w: float, a: float) -> str:
        curve.set_data(grid, sigmoid(w * (grid - _REFERENCE_TEMPERATURE) + a))
        reference_marker.set_data([_REFERENCE_TEMPERATURE], [sigmoid(a)])
        z = w * (temperature - _REFERENCE_TEMPERATURE) + a
        losses = losses_from_logits(y, z)
        bars.set_verts(
            [
                [(i - 0.4, 0), (i - 0.4, loss), (i + 0.4, loss), (i + 0.4, 0)]
                for i, loss in enumerate(losses)
            ]
        )
        mean_loss_line.set_ydata([losses.mean()] * 2)
        clipped_indices = np.flatnonzero(losses > _MAX_BAR_HEIGHT)
        arrowheads.set_data(clipped_indices, np.full(len(clipped_indices), _MAX_BAR_HEIGHT))
        return use_unicode_minus(
            f"J = {losses.mean():.4f}      b = {a - _REFERENCE_TEMPERATURE * w:z.2f}"
        )

    controls = {
        "w": Slider(
            format_message_inline("common.weight"), create_range(-0.5, 0.1, 0.01), 0.0, ".2f"
        ),
        "a": Slider(
            format_message_inline("logistic_regression.score_at_70"),
            create_range(-3, 1, 0.1),
            0.0,
            ".1f",
        ),
    }
    # The baseline is redrawn too; in the cached background, the bars would cover it.
    animated_artists = [curve, reference_marker, *points, bars, *right_ax.lines]
    return Scene(figure, "logistic_regression.hand_fit_alt", controls, update, animated_artists)


@show.add
def fitted_flights(temperature: ArrayLike, y: ArrayLike, forecast: float = 31) -> Scene:
    """Plot the fitted curve over the flights, dashed where it extrapolates below their range.

    Parameters
    ----------
    temperature : array-like of shape (n_samples,)
        Launch temperatures in °F.
    y : array-like of shape (n_samples,)
        Labels: 1 for O-ring damage, otherwise 0.
    forecast : float, default 31
        The temperature in °F at which to annotate the predicted probability.

    Returns
    -------
    Scene
        A static scene.

    Raises
    ------
    ValueError
        If a label is not 0 or 1, or the arrays differ in length.
    SeparationError, CollinearityError
        If the loss has no unique finite minimum.

    Examples
    --------
    >>> scene = fitted_flights([55, 60, 70, 75], [1, 0, 1, 0], forecast=65)
    >>> print(scene.figure.axes[0].texts[-1].get_text())
    65 °F
    p = 0.5000
    """
    temperature, y = validate_single_feature_and_labels(temperature, y)
    model = fit(temperature, y)
    min_temperature = temperature.min()
    observed_grid = np.linspace(min_temperature, temperature.max(), 100)
    extrapolated_grid = np.linspace(min(forecast, min_temperature) - 4, min_temperature, 100)
    p = model.predict_proba([forecast])[0]

    figure, (ax,) = create_figure(height=3.8)
    draw_flight_points(ax, temperature, y)
    label = format_message_inline("logistic_regression.model")
    ax.plot(
        observed_grid,
        model.predict_proba(observed_grid),
        color=OPTIMUM_COLOUR,
        linewidth=2.5,
        label=label,
    )
    ax.plot(extrapolated_grid, model.predict_proba(extrapolated_grid), "--", color=OPTIMUM_COLOUR)
    ax.axvspan(extrapolated_grid[0], min_temperature, color=MUTED_COLOUR, alpha=0.15, linewidth=0)
    ax.text(
        extrapolated_grid.mean(),
        0.38,
        format_message("logistic_regression.no_flights"),
        ha="center",
        va="center",
    )
    create_marker(ax, OPTIMUM_COLOUR).set_data([forecast], [p])
    annotation = f"{forecast:g} °F\np = {p:.4f}"
    ax.annotate(
        annotation, (forecast, p), (0, -10), textcoords="offset points", ha="center", va="top"
    )
    ax.set_xlim(left=extrapolated_grid[0])
    add_legend_below(figure)
    return Scene(figure, "logistic_regression.curve_alt")


def _create_patient_figure(
    glucose: ArrayLike, bmi: ArrayLike, y: ArrayLike
) -> tuple[Figure, list[Artist]]:
    """Return the figure that the diabetes scenes share, and its scatter artists."""
    glucose, y = validate_single_feature_and_labels(glucose, y)
    bmi, y = validate_single_feature_and_labels(bmi, y)
    figure, (ax,) = create_figure(height=3.8)
    points = draw_patient_points(ax, glucose, bmi, y)
    ax.set(xlim=(_MAP_MIN[0], _MAP_MAX[0]), ylim=(_MAP_MIN[1], _MAP_MAX[1]))
    return figure, points


def _compute_level_lines(w: FloatArray, b: float, scores: FloatArray) -> FloatArray:
    """Return the endpoints of a segment of w·x + b = z that spans the map, for each score z."""
    centre, size = (_MAP_MIN + _MAP_MAX) / 2, _MAP_MAX - _MAP_MIN
    # Scale the map to a unit square, so that each of its points is within 1 of the centre.
    gradient = w * size
    angle = np.arctan2(gradient[1], gradient[0])
    normal = np.array([np.cos(angle), np.sin(angle)])
    tangent = np.array([-normal[1], normal[0]])
    gradient_norm = max(np.hypot(*gradient), 1e-9)  # for w = 0, one band covers the map
    distances = np.clip((scores - (w @ centre + b)) / gradient_norm, -1, 1)
    midpoints = distances[:, None] * normal
    return np.asarray(centre + size * np.stack([midpoints - tangent, midpoints + tangent], axis=1))


def _create_probability_map(figure: Figure) -> tuple[PolyCollection, Line2D]:
    """Add the empty probability bands, their colour bar and the decision boundary."""
    ax = figure.axes[0]
    # Exclude the darkest colours, which have too little contrast with the points.
    colormap = ListedColormap(PROBABILITY_COLORMAP(np.linspace(0.22, 0.78, _BAND_COUNT)))
    # Antialiasing is slow, and leaves light lines between adjacent bands.
    bands = PolyCollection([], cmap=colormap, antialiased=False, linewidths=0)
    bands.set(array=(np.arange(_BAND_COUNT) + 0.5) / _BAND_COUNT, clim=(0, 1))
    ax.add_collection(bands, autolim=False)
    ax.grid(visible=False)
    label = format_message("logistic_regression.diabetes_probability")
    figure.colorbar(bands, ax=ax, label=label, ticks=create_range(0, 1, 0.25), pad=0.02)
    (boundary,) = ax.plot([], [], "--", color=FOREGROUND_COLOUR, linewidth=1.2, label="p = 0.5")
    return bands, boundary


def _update_probability_map(
    bands: PolyCollection, boundary: Line2D, w: FloatArray, b: float
) -> None:
    """Set each band to the region between two parallel level lines of the score w·x + b."""
    edges = _compute_level_lines(w, b, _BAND_EDGE_SCORES)
    bands.set_verts(list(np.concatenate([edges[:-1], edges[1:, ::-1]], axis=1)))
    boundary.set_data(*_compute_level_lines(w, b, np.zeros(1))[0].T)
    boundary.set_visible(bool(w.any()))


@show.add
def diabetes_scatter(glucose: ArrayLike, bmi: ArrayLike, y: ArrayLike) -> Scene:
    """Plot the patients' BMI against glucose by class, without a model.

    Parameters
    ----------
    glucose, bmi : array-like of shape (n_samples,)
        Blood glucose in mg/dL and body mass index in kg/m².
    y : array-like of shape (n_samples,)
        Labels: 1 for diabetes, otherwise 0.

    Returns
    -------
    Scene
        A static scene.

    Raises
    ------
    ValueError
        If a label is not 0 or 1, or the arrays differ in length.

    Examples
    --------
    >>> scene = diabetes_scatter([90, 110, 200], [22, 35, 33], [0, 0, 1])
    >>> [line.get_xdata().tolist() for line in scene.figure.axes[0].lines]
    [[90.0, 110.0], [200.0]]
    """
    figure, _ = _create_patient_figure(glucose, bmi, y)
    add_legend_below(figure)
    return Scene(figure, "logistic_regression.scatter_alt")


@explore.add
def diabetes_map_by_hand(glucose: ArrayLike, bmi: ArrayLike, y: ArrayLike) -> Scene:
    """Plot the patients over a colour map of σ(w₁ (glucose − 150) + w₂ (bmi − 30) + a).

    Parameters
    ----------
    glucose, bmi : array-like of shape (n_samples,)
        Blood glucose in mg/dL and body mass index in kg/m².
    y : array-like of shape (n_samples,)
        Labels: 1 for diabetes, otherwise 0.

    Returns
    -------
    Scene
        Sliders: the weights `w1` and `w2`, and the score `a` at glucose 150 and BMI 30.

    Raises
    ------
    ValueError
        If a label is not 0 or 1, or the arrays differ in length.

    Examples
    --------
    >>> diabetes_map_by_hand([100, 200], [25, 35], [0, 1]).update(w1=0.04, w2=0, a=0)
    'J = 0.1269'
    """
    figure, points = _create_patient_figure(glucose, bmi, y)
    X, y = np.column_stack([glucose, bmi]), np.asarray(y)
    bands, boundary = _create_probability_map(figure)
    reference_markers = figure.axes[0].plot(
        *_REFERENCE_PATIENT, "X", color=ACTIVE_COLOUR, markersize=10, mec=FOREGROUND_COLOUR
    )
    add_legend_below(figure)

    def update(w1: float, w2: float, a: float) -> str:
        w = np.array([w1, w2])
        b = a - w @ _REFERENCE_PATIENT
        _update_probability_map(bands, boundary, w, b)
        return f"J = {cross_entropy_from_logits(y, X @ w + b):.4f}"

    w1_label = format_message_inline("logistic_regression.glucose_weight")
    w2_label = format_message_inline("logistic_regression.bmi_weight")
    a_label = format_message_inline("logistic_regression.score_at_cross")
    controls = {
        "w1": Slider(w1_label, create_range(-0.02, 0.08, 0.002), 0.01, ".3f"),
        "w2": Slider(w2_label, create_range(-0.3, 0.3, 0.01), 0.15, ".2f"),
        "a": Slider(a_label, create_range(-3, 3, 0.1), 0.0, ".1f"),
    }
    alt_key = "logistic_regression.hand_map_alt"
    return Scene(
        figure,
        alt_key,
        controls,
        update,
        [bands, boundary],
        foreground_artists=[*points, *reference_markers],
    )


@show.add
def fitted_diabetes_map(glucose: ArrayLike, bmi: ArrayLike, y: ArrayLike) -> Scene:
    """Plot the patients over the fitted model's probability map and decision boundary.

    Parameters
    ----------
    glucose, bmi : array-like of shape (n_samples,)
        Blood glucose in mg/dL and body mass index in kg/m².
    y : array-like of shape (n_samples,)
        Labels: 1 for diabetes, otherwise 0.

    Returns
    -------
    Scene
        A static scene.

    Raises
    ------
    ValueError
        If a label is not 0 or 1, or the arrays differ in length.
    SeparationError, CollinearityError
        If the loss has no unique finite minimum.

    Examples
    --------
    >>> glucose, bmi = [90, 110, 200, 210, 140], [22, 40, 22, 38, 29]
    >>> scene = fitted_diabetes_map(glucose, bmi, [0, 0, 0, 1, 1])
    >>> scene.figure.axes[0].lines[-1].get_label()
    'p = 0.5'
    """
    figure, _ = _create_patient_figure(glucose, bmi, y)
    model = fit(np.column_stack([glucose, bmi]), y)
    _update_probability_map(*_create_probability_map(figure), model.weights, model.intercept)
    add_legend_below(figure)
    return Scene(figure, "logistic_regression.fitted_map_alt")
