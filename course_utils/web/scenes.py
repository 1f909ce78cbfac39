"""Run a notebook's code to collect the scenes that it displays, with their arguments."""

from collections.abc import Callable, Sequence
from contextlib import redirect_stdout
from io import StringIO
from typing import NamedTuple

from nbformat import NotebookNode

from course_utils.figures.capture import capture_scenes
from course_utils.figures.scene import Scene, Slider


class CapturedScene(NamedTuple):
    """A scene that a cell would have displayed.

    Attributes
    ----------
    cell_index : int
        Index of that cell.
    create_scene : callable
        Takes no arguments and returns a new `Scene`.
    """

    cell_index: int
    create_scene: Callable[[], Scene]


def collect_scenes(cells: Sequence[NotebookNode]) -> list[CapturedScene]:
    """Execute the code cells in this process, capturing scenes and discarding standard output.

    Parameters
    ----------
    cells : sequence of nbformat.NotebookNode
        A notebook's cells. An exception in their code propagates.

    Returns
    -------
    list of CapturedScene
        In display order.
    """
    scenes: list[CapturedScene] = []
    namespace = {"__name__": "__main__"}
    with capture_scenes() as factories, redirect_stdout(StringIO()):
        for cell_index, cell in enumerate(cells):
            if cell.cell_type == "code":
                exec(compile(cell.source, f"cell {cell_index + 1}", "exec"), namespace)
                new_factories = factories[len(scenes) :]
                scenes += [CapturedScene(cell_index, factory) for factory in new_factories]
    return scenes


def get_sliders(scene: Scene) -> dict[str, Slider]:
    """Return the controls of a scene that are sliders.

    Parameters
    ----------
    scene : Scene
        Any scene.

    Returns
    -------
    dict of str to Slider
        By control name.
    """
    return {
        name: control for name, control in scene.controls.items() if isinstance(control, Slider)
    }
