"""Scenes for lecture 13: softmax regression."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection, QuadMesh
from matplotlib.colors import Colormap, Normalize, to_rgb
from numpy.typing import ArrayLike

from course_utils._utils.typing import FloatArray
from course_utils.content.dataset_plots import SPECIES_COLOURS, SPECIES_STYLES
from course_utils.figures.artists import create_marker, set_bar_heights
from course_utils.figures.gallery import explore, show
from course_utils.figures.scene import Scene, Slider, create_range
from course_utils.figures.style import (
    ACTIVE_COLOUR,
    FOREGROUND_COLOUR,
    MUTED_COLOUR,
    OPTIMUM_COLOUR,
    PROBABILITY_COLORMAP,
    add_legend_below,
    create_figure,
)
from course_utils.language import format_message, format_message_inline
from course_utils.maths.class_labels import encode_labels
from course_utils.maths.feature_names import align_columns
from course_utils.maths.scaling import standardize
from course_utils.maths.softmax import categorical_cross_entropy_from_logits, softmax
from course_utils.maths.softmax_model import SoftmaxModel, fit_softmax
from course_utils.maths.validation import (
    require_same_length,
    validate_column,
    validate_features,
    validate_numbers,
)

__all__ = ["digit_weights", "penguin_regions", "shifted_digit", "softmax_of_three_scores"]

COLUMN_NAMES = ["bill", "flipper"]
IMAGE_SIZE = 8  # width and height of a digit image, in pixels


@explore.add
def softmax_of_three_scores() -> Scene:
    """Plot three scores, their exponentials and the normalised probabilities.

    Returns
    -------
    Scene
        The sliders set the scores `z0`, `z1` and `z2`, and a constant `c` that is subtracted from
        each. The readout gives the probabilities and the ratio p₀ / p₂.

    Examples
    --------
    >>> softmax_of_three_scores().update(z0=2, z1=1, z2=0, c=0)
    'p = (0.665, 0.245, 0.090)      p₀ / p₂ = 7.39'
    """
    figure, axes = create_figure(3, height=3.3)
    label_keys = ["softmax.scores", "softmax.powers", "softmax.shares"]
    bar_groups = []
    for ax, label_key, y_limits in zip(axes, label_keys, [(-6, 3.2), (0, 21), (0, 1)], strict=True):
        # The edge line keeps a bar of height 0 visible.
        bar_groups.append(
            ax.bar(["0", "1", "2"], 0, color=SPECIES_COLOURS, ec=SPECIES_COLOURS, lw=1.5)
        )
        ax.set(
            xlabel=format_message("softmax.class"), ylabel=format_message(label_key), ylim=y_limits
        )
        ax.grid(axis="x", visible=False)
    axes[0].axhline(0, color=MUTED_COLOUR, linewidth=1)
    axes[1].set_yticks(range(0, 21, 5))

    def update(z0: float, z1: float, z2: float, c: float) -> str:
        z = np.array([z0, z1, z2]) - c
        p = softmax(z)
        for bars, heights in zip(bar_groups, [z, np.exp(z), p], strict=True):
            set_bar_heights(bars, heights)
        return f"p = ({p[0]:.3f}, {p[1]:.3f}, {p[2]:.3f})      p₀ / p₂ = {p[0] / p[2]:.3g}"

    controls = {
        f"z{k}": Slider(
            format_message_inline("softmax.score_of", k=k), create_range(-3, 3, 0.1), start, ".1f"
        )
        for k, start in enumerate([2.0, 1.0, 0.0])
    }
    controls["c"] = Slider(
        format_message_inline("softmax.subtracted"), create_range(0, 3, 0.1), 0.0, ".1f"
    )
    animated_artists = [bar for bars in bar_groups for bar in bars]
    return Scene(figure, "softmax.scores_alt", controls, update, animated_artists)


def compute_decision_region(
    vertices: FloatArray, scores: FloatArray, class_index: int
) -> FloatArray:
    """Clip a polygon to the region where class `class_index` has the highest score.

    `vertices` has shape (n_vertices, 2), and `scores` holds the linear scores at those vertices,
    with shape (n_vertices, n_classes). The result holds the vertices of the clipped polygon.
    """
    # The scores are linear, so they can be interpolated together with the coordinates.
    points = np.hstack([vertices, scores])
    for other_class in range(scores.shape[1]):
        margins = points[:, 2 + class_index] - points[:, 2 + other_class]
        clipped_points = []
        for index in range(len(points)):
            previous_index = index - 1
            if margins[previous_index] * margins[index] < 0:  # the edge crosses the boundary
                fraction = margins[previous_index] / (margins[previous_index] - margins[index])
                clipped_points.append(
                    points[previous_index] + fraction * (points[index] - points[previous_index])
                )
            if margins[index] >= 0:
                clipped_points.append(points[index])
        points = np.reshape(clipped_points, (-1, points.shape[1]))
    return points[:, :2]


def _lighten_colour(colour: str) -> FloatArray:
    """Blend `colour` with white, because opaque polygons render faster than transparent ones."""
    return np.asarray(0.82 + 0.18 * np.array(to_rgb(colour)))


@explore.add
def penguin_regions(
    sizes: ArrayLike, species: ArrayLike, l2: float = 0.01, new_bird: ArrayLike | None = None
) -> Scene:
    """Plot the decision regions of three species as the intercept b₁ changes.

    Parameters
    ----------
    sizes : array-like of shape (n_samples, 2)
        Bill length and flipper length in mm.
    species : array-like of shape (n_samples,)
        Class labels, with three distinct values.
    l2 : float, default 0.01
        Penalty strength of the fit.
    new_bird : array-like of shape (2,), optional
        Bill and flipper length of a point to mark with a star.

    Returns
    -------
    Scene
        The slider `extra` is added to b₁. The readout gives the loss J and the number of correct
        predictions.

    Raises
    ------
    ValueError
        If `sizes` does not have two columns, or `species` does not have three classes.

    Examples
    --------
    >>> sizes = [[39, 190], [49, 196], [47, 217]]
    >>> penguin_regions(sizes, ["Adelie", "Chinstrap", "Gentoo"]).update(extra=0)
    'J = 0.035      ✓ 3 / 3'
    """
    sizes = align_columns(sizes, COLUMN_NAMES, by_name=False)
    class_names, y = encode_labels(species)
    if len(class_names) != 3:
        raise ValueError(format_message("softmax.three_classes", count=len(class_names)))
    model = fit_softmax(standardize(sizes), y, l2)

    figure, (ax,) = create_figure(height=3.6)
    points = [
        ax.plot(*sizes[y == k].T, marker, color=colour, ms=4, mew=0, label=class_name)[0]
        for k, (class_name, (colour, marker)) in enumerate(
            zip(class_names, SPECIES_STYLES.values(), strict=True)
        )
    ]
    if new_bird is not None:
        query_marker = create_marker(ax)
        query_marker.set_data(
            *align_columns(np.atleast_2d(new_bird), COLUMN_NAMES, by_name=False).T
        )
        query_marker.set(
            marker="*", ms=12, mew=0.6, label=format_message_inline("softmax.new_bird")
        )
        points.append(query_marker)
    (x_min, x_max), (y_min, y_max) = ax.get_xlim(), ax.get_ylim()
    ax.set(xlabel=format_message("softmax.bill"), ylabel=format_message("softmax.flipper"))
    ax.set(xlim=(x_min, x_max), ylim=(y_min, y_max))
    corners = np.array([[x_min, y_min], [x_max, y_min], [x_max, y_max], [x_min, y_max]])
    corners += 0.1 * (corners - corners.mean(axis=0))  # moves the outer edges outside the axes
    corner_scores, scores = (model.scores(standardize(X, like=sizes)) for X in (corners, sizes))

    def compute_regions(intercept_offsets: FloatArray) -> list[FloatArray]:
        return [
            compute_decision_region(corners, corner_scores + intercept_offsets, k) for k in range(3)
        ]

    fitted_boundaries = PolyCollection(
        compute_regions(np.zeros(3)),
        facecolors="none",
        edgecolors=FOREGROUND_COLOUR,
        linewidths=0.7,
    )
    colours = [_lighten_colour(colour) for colour in SPECIES_COLOURS]
    region_polygons = PolyCollection([], facecolors=colours, edgecolors=ACTIVE_COLOUR, linewidths=2)
    ax.add_collection(fitted_boundaries)
    ax.add_collection(region_polygons)
    ax.plot(
        [],
        [],
        color=FOREGROUND_COLOUR,
        linewidth=0.7,
        label=format_message_inline("softmax.fitted_borders"),
    )
    ax.plot([], [], color=ACTIVE_COLOUR, label=format_message_inline("softmax.moved_borders"))
    add_legend_below(figure)

    def update(extra: float) -> str:
        intercept_offsets = np.array([0, extra, 0])
        region_polygons.set_verts(compute_regions(intercept_offsets))
        loss = categorical_cross_entropy_from_logits(y, scores + intercept_offsets)
        correct_count = np.sum((scores + intercept_offsets).argmax(axis=1) == y)
        return f"J = {loss:.3f}      ✓ {correct_count} / {len(y)}"

    slider = Slider(
        format_message_inline("softmax.extra_intercept"), create_range(-6, 6, 0.2), 0.0, "+.1f"
    )
    # Redrawing these few markers is faster than compositing them as `foreground_artists`.
    animated_artists = [region_polygons, fitted_boundaries, *points]
    return Scene(figure, "softmax.regions_alt", {"extra": slider}, update, animated_artists)


def _get_weight_images(model: SoftmaxModel) -> FloatArray:
    """Reshape the weights of `model` to one square image per digit."""
    if model.weights.shape != (10, IMAGE_SIZE * IMAGE_SIZE):
        raise ValueError(format_message("softmax.not_digits"))
    return model.weights.reshape(10, IMAGE_SIZE, IMAGE_SIZE)


def _create_pixel_mesh(ax: Axes, colormap: Colormap | str, norm: Normalize) -> QuadMesh:
    """Add an empty image mesh to `ax`, with row 0 at the top; `set_array` sets its pixels."""
    mesh = ax.pcolormesh(np.zeros((IMAGE_SIZE, IMAGE_SIZE)), cmap=colormap, norm=norm)
    ax.set(
        aspect="equal",
        xticks=[],
        yticks=[],
        xlim=(-0.05, IMAGE_SIZE + 0.05),
        ylim=(IMAGE_SIZE + 0.05, -0.05),
    )
    ax.spines[:].set_visible(True)
    return mesh


@show.add
def digit_weights(model: SoftmaxModel) -> Scene:
    """Plot each digit's weights as an image, in the layout of the pixels that they multiply.

    Parameters
    ----------
    model : SoftmaxModel
        A fitted model with 10 classes and 64 features, the pixels of an 8 × 8 image.

    Returns
    -------
    Scene
        A static figure with one panel per digit.

    Raises
    ------
    ValueError
        If `model.weights` does not have shape (10, 64).

    Examples
    --------
    >>> images, digits = np.eye(10, 64), range(10)
    >>> scene = digit_weights(fit_softmax(images, digits, l2=0.1))
    >>> [ax.get_title() for ax in scene.figure.axes[:10]]
    ['0', '1', '2', '3', '4', '5', '6', '7', '8', '9']
    """
    weight_images = _get_weight_images(model)
    norm = Normalize(-np.abs(weight_images).max(), np.abs(weight_images).max())
    figure, axes = create_figure(5, height=3.5, row_count=2)
    for ax, digit, weight_image in zip(axes, model.classes, weight_images, strict=True):
        mesh = _create_pixel_mesh(ax, PROBABILITY_COLORMAP, norm)
        mesh.set_array(weight_image)
        ax.set_title(str(digit))
    figure.colorbar(mesh, ax=axes, label=format_message("softmax.pixel_weight"), shrink=0.9)
    return Scene(figure, "softmax.weights_alt")


def shift_images(images: FloatArray, shift: int) -> FloatArray:
    """Shift flattened `images` right by `shift` columns, padding with zeros."""
    padded = np.pad(
        images.reshape(-1, IMAGE_SIZE, IMAGE_SIZE), [(0, 0), (0, 0), (IMAGE_SIZE, IMAGE_SIZE)]
    )
    return padded[:, :, IMAGE_SIZE - shift : 2 * IMAGE_SIZE - shift].reshape(len(images), -1)


@explore.add
def shifted_digit(model: SoftmaxModel, images: ArrayLike, digits: ArrayLike) -> Scene:
    """Classify the first image of a digit after a horizontal shift, with the weights fixed.

    Parameters
    ----------
    model : SoftmaxModel
        A fitted model with 10 classes and 64 features, the pixels of an 8 × 8 image.
    images : array-like of shape (n_samples, 64)
        Flattened test images.
    digits : array-like of shape (n_samples,)
        Their labels. Each digit from 0 to 9 must occur.

    Returns
    -------
    Scene
        The sliders set the `shift` in pixels to the right, and the `digit`. The readout gives the
        accuracy on all `images` at that shift.

    Raises
    ------
    ValueError
        If an argument has another shape, or `digits` does not contain exactly 0 to 9.

    Examples
    --------
    >>> images, digits = np.eye(10, 64), range(10)
    >>> scene = shifted_digit(fit_softmax(images, digits, l2=0.1), images, digits)
    >>> scene.update(shift=0, digit=3)
    '100%'
    """
    weight_images, X = _get_weight_images(model), validate_features(images)
    y = validate_column(validate_numbers(digits, "y"), "y")
    require_same_length(y, X, "images")
    if X.shape[1] != IMAGE_SIZE * IMAGE_SIZE or set(y) != set(range(10)):
        raise ValueError(format_message("softmax.not_digits"))
    shifts = range(-2, 3)
    accuracy_by_shift = {
        shift: np.mean(model.predict(shift_images(X, shift)) == y) for shift in shifts
    }

    figure, (image_ax, contribution_ax, probability_ax) = create_figure(
        3, height=2.4, width_ratios=[1, 1, 1.4]
    )
    image_mesh = _create_pixel_mesh(image_ax, "Greys", Normalize(0, X.max()))
    # Few weight-pixel products reach the maximum, so the colour scale saturates at 70% of it.
    colour_limit = 0.7 * np.abs(weight_images).max() * X.max()
    contribution_mesh = _create_pixel_mesh(
        contribution_ax, PROBABILITY_COLORMAP, Normalize(-colour_limit, colour_limit)
    )
    image_ax.set_xlabel(format_message("softmax.image"))
    contribution_ax.set_xlabel(format_message("softmax.votes"))
    bars = probability_ax.vlines(range(10), 0, 0, color=ACTIVE_COLOUR, linewidth=11)
    probability_ax.set(
        xlabel=format_message("softmax.digit"),
        ylabel=format_message("common.probability"),
        ylim=(-0.06, 1.06),
    )
    probability_ax.set(xticks=range(10), xlim=(-0.7, 9.7))
    probability_ax.grid(axis="x", visible=False)
    marker = create_marker(probability_ax, OPTIMUM_COLOUR)
    # A static label, because all text in the readout is rendered again for each frame.
    figure.text(0.47, 0.936, format_message_inline("softmax.test_accuracy"), size=10.5, ha="right")

    def update(shift: int, digit: int) -> str:
        image = shift_images(X[y == digit][:1], shift)
        p = model.predict_proba(image)[0]
        image_mesh.set_array(image.reshape(IMAGE_SIZE, IMAGE_SIZE))
        contribution_mesh.set_array(image.reshape(IMAGE_SIZE, IMAGE_SIZE) * weight_images[digit])
        bars.set_segments([[(k, 0), (k, p[k])] for k in range(10)])
        marker.set_data([digit], [p[digit]])
        return f"{accuracy_by_shift[shift]:.0%}"

    controls = {
        "shift": Slider(format_message_inline("softmax.shift"), shifts, 0),
        "digit": Slider(format_message_inline("softmax.digit"), range(10), 0),
    }
    return Scene(
        figure,
        "softmax.shifted_alt",
        controls,
        update,
        [image_mesh, contribution_mesh, bars, marker],
    )
