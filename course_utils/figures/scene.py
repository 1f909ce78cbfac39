"""The definition of a figure and its controls, independent of any widget library."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from matplotlib.artist import Artist
from matplotlib.figure import Figure


@dataclass(frozen=True)
class Slider:
    """A control that selects one of a sequence of values.

    Parameters
    ----------
    label : str
        The text beside the slider, in the current language.
    values : sequence
        The selectable numbers or strings.
    start : object
        The initial value, an element of `values`.
    format : str, default ""
        The format specification for displaying a value.
    play : bool, default False
        Whether to add a Play button that steps through `values`.
    still : object, optional
        The value for the static image, if `start` would display too little. Defaults to `start`.

    Examples
    --------
    >>> slider = Slider("p", create_range(0, 1, 0.25), start=0.5, format=".2f")
    >>> slider.format_value(slider.start)
    '0.50'
    """

    label: str
    values: Sequence[Any]
    start: Any
    format: str = ""
    play: bool = False
    still: Any = None

    def format_value(self, value: Any) -> str:
        """Format `value` with the slider's format specification.

        Parameters
        ----------
        value : object
            An element of `values`.

        Returns
        -------
        str
        """
        return format(value, self.format)


@dataclass(frozen=True)
class TextBox:
    """A control for one line of text.

    Parameters
    ----------
    label : str
        The text beside the input, in the current language.
    start : str
        The initial text.

    Examples
    --------
    >>> Scene(Figure(), "common.score", {"text": TextBox("review", "tasty")}).get_start_values()
    {'text': 'tasty'}
    """

    label: str
    start: str


def create_range(first: float, last: float, step: float) -> list[float]:
    """List evenly spaced values, rounded so that each equals its decimal literal.

    Parameters
    ----------
    first, last : float
        The endpoints, both included.
    step : float
        The difference between consecutive values; a divisor of `last - first`.

    Returns
    -------
    list of float

    Examples
    --------
    >>> create_range(0, 0.3, 0.1)
    [0.0, 0.1, 0.2, 0.3]
    """
    step_count = round((last - first) / step)
    # Adding 0.0 converts an int to float, and -0.0 to 0.0.
    return [round(first + index * step, 10) + 0.0 for index in range(step_count + 1)]


@dataclass(frozen=True)
class Scene:
    """A figure that is drawn once, with the artists that its controls update.

    Parameters
    ----------
    figure : matplotlib.figure.Figure
        From `style.create_figure`.
    alt : str
        Catalogue key of the figure's alt text.
    controls : mapping of str to Slider or TextBox, optional
        The controls, by parameter name of `update`. A scene without controls is static.
    update : callable, optional
        Takes each control's value as a keyword argument, modifies `animated_artists`, and
        returns the readout: the text above the figure. The default returns "".
    animated_artists : sequence of Artist, default ()
        The artists that are redrawn in each frame.
    foreground_artists : sequence of Artist, default ()
        Static artists that are composited over `animated_artists`.

    Examples
    --------
    >>> from course_utils.figures.style import create_figure
    >>> figure, (ax,) = create_figure()
    >>> (line,) = ax.plot([0, 1], [0, 1])
    >>> def update(w):
    ...     line.set_ydata([0, w])
    ...     return f"w = {w}"
    >>> scene = Scene(figure, "common.weight", {"w": Slider("w", [1, 2, 3], 2)}, update, [line])
    >>> scene.update(**scene.get_start_values())
    'w = 2'
    """

    figure: Figure
    alt: str
    controls: Mapping[str, Slider | TextBox] = field(default_factory=dict)
    update: Callable[..., str] = str
    animated_artists: Sequence[Artist] = ()
    foreground_artists: Sequence[Artist] = ()

    def get_start_values(self) -> dict[str, Any]:
        """Return the initial value of each control.

        Returns
        -------
        dict
            Keyword arguments for `update`.
        """
        return {name: control.start for name, control in self.controls.items()}

    def get_still_values(self) -> dict[str, Any]:
        """Return each control's value for the static image: `still` if set, otherwise `start`.

        Returns
        -------
        dict
            Keyword arguments for `update`.
        """
        return self.get_start_values() | {
            name: control.still
            for name, control in self.controls.items()
            if isinstance(control, Slider) and control.still is not None
        }
