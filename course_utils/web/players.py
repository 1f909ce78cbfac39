"""What a page needs to play a scene's frames. The manifest stores these, so the keys are fixed."""

from typing import Literal, TypedDict


class SliderConfig(TypedDict):
    """One slider of a player.

    Attributes
    ----------
    label : str
        The text beside the slider.
    start : int
        Index of the initial value.
    stops : list of int
        Ascending indices of the values that have frames.
    texts : list of str
        The formatted value at each stop.
    play : int
        Milliseconds per value during playback, or 0 for no Play button.
    """

    label: str
    start: int
    stops: list[int]
    texts: list[str]
    play: int


class FramePlayerConfig(TypedDict):
    """A scene whose sliders select pre-rendered frames.

    Attributes
    ----------
    sliders : list of SliderConfig
        In the order of the indices in a frame's name.
    size : list of int
        Width and height of a frame, in pixels.
    coarse : bool
        Whether some slider values have no frame.
    folder : str
        The frames' directory, relative to the output directory.
    version : str
        The query string of the frames' URLs, so that a browser does not reuse outdated frames.
    """

    sliders: list[SliderConfig]
    size: list[int]
    coarse: bool
    folder: str
    version: str


class TextInputConfig(TypedDict):
    """A scene whose only control is a text box. It needs Python, so the page shows a static image.

    Attributes
    ----------
    typed : True
        Distinguishes this record from a `FramePlayerConfig`.
    """

    typed: Literal[True]


type PlayerConfig = FramePlayerConfig | TextInputConfig | None  # None: a scene without controls
