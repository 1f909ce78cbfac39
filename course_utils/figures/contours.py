"""The contour plot of the loss J(w, b), used as the background of gradient descent paths."""

import numpy as np
from matplotlib.axes import Axes

from course_utils._utils.typing import FloatArray
from course_utils.figures.style import MUTED_COLOUR, OPTIMUM_COLOUR
from course_utils.language import format_message
from course_utils.maths.formulas import losses_from_logits
from course_utils.maths.linear_model import fit

AxisLimits = tuple[float, float]
# The contour levels, relative to the minimum of J.
_CONTOUR_OFFSETS = np.array([0.01, 0.04, 0.09, 0.16, 0.25, 0.5, 1, 2])


def draw_loss_contours(
    ax: Axes,
    x: FloatArray,
    y: FloatArray,
    w_limits: AxisLimits,
    b_limits: AxisLimits,
    grid_size: int = 121,
) -> float:
    """Draw contours of the mean cross-entropy J(w, b), with a star at its minimum.

    Parameters
    ----------
    ax : Axes
        The axes to draw on.
    x : ndarray of shape (n_samples,)
        The single feature.
    y : ndarray of shape (n_samples,)
        Labels, 0 or 1.
    w_limits, b_limits : tuple of (float, float)
        Axis limits of the weight (horizontal) and the intercept (vertical).
    grid_size : int, default 121
        Number of grid points along each axis.

    Returns
    -------
    float
        The minimum of J.

    Raises
    ------
    SeparationError, CollinearityError
        If J has no unique finite minimum.

    Examples
    --------
    >>> from course_utils.figures.style import create_figure
    >>> _, (ax,) = create_figure()
    >>> x, y = np.array([0, 1, 2, 3]), np.array([0, 1, 0, 1])
    >>> print(f"{draw_loss_contours(ax, x, y, (-1, 3), (-4, 2)):.3f}")
    0.587
    """
    w, b = np.meshgrid(np.linspace(*w_limits, grid_size), np.linspace(*b_limits, grid_size))
    losses = losses_from_logits(y, w[..., None] * x + b[..., None]).mean(axis=-1)
    model = fit(x, y)
    min_loss = -model.log_likelihood / len(y)
    ax.contour(w, b, losses, min_loss + _CONTOUR_OFFSETS, colors=MUTED_COLOUR, linewidths=0.8)
    ax.plot(model.weights, [model.intercept], "*", color=OPTIMUM_COLOUR, markersize=14)
    ax.set(
        xlabel=format_message("common.weight"),
        ylabel=format_message("common.intercept"),
        xlim=w_limits,
        ylim=b_limits,
    )
    ax.grid(visible=False)
    return min_loss
