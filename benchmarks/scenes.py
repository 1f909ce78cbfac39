"""The explorables of a notebook, with the data that it gives them, and two baselines."""

from functools import partial
from io import BytesIO

import ipywidgets as widgets
from IPython.core.pylabtools import print_figure
from IPython.display import Image, display
from matplotlib.figure import Figure

from course_utils._utils.paths import NOTEBOOKS_DIRECTORY
from course_utils.figures.scene import TextBox
from course_utils.homework.exercises.base import load_exercises
from course_utils.homework.exercises.slider import SliderExercise
from course_utils.publish.editions import list_notebook_files
from course_utils.publish.source import is_claims_cell, is_homework, read_cells
from course_utils.web.scenes import collect_scenes

SOURCES = {path.stem: path for path in list_notebook_files(NOTEBOOKS_DIRECTORY / "source", "md")}


def select_notebooks(prefixes: list[str]) -> list[str]:
    return [name for name in SOURCES if name.startswith(tuple(prefixes or [""]))]


def collect_explorables(notebook: str) -> dict:
    """Return the factory of each scene that has controls, by name."""
    if is_homework(source := SOURCES[notebook]):
        exercises = load_exercises(notebook).items()
        return {
            name: create_scene
            for name, exercise in exercises
            if (create_scene := get_scene_factory(exercise))
        }
    scenes = collect_scenes([cell for cell in read_cells(source) if not is_claims_cell(cell)])
    return {
        f"{create_scene.func.__name__} [{cell}]": create_scene
        for cell, create_scene in scenes
        if create_scene().controls
    }


def get_scene_factory(exercise):
    if isinstance(exercise, SliderExercise):
        return partial(exercise.scene, None, "2025/0042")
    if getattr(exercise, "demo", None) and exercise.demo(exercise.reference).controls:
        return partial(exercise.demo, exercise.reference)
    return None


def build_figure(create_scene, values: dict) -> Figure:
    scene = create_scene()
    scene.figure.suptitle(scene.update(**{**scene.get_start_values(), **values}), parse_math=False)
    return scene.figure


def rebuild_figure(create_scene, values: dict) -> None:
    build_figure(create_scene, values).savefig(BytesIO(), format="png")


def show_interact(create_scene) -> None:
    """Show `interact` with a new figure per value, encoded as the inline backend does."""
    name, control = next(iter(create_scene().controls.items()))

    def redraw(value):
        display(Image(print_figure(build_figure(create_scene, {name: value})), width=800))

    if isinstance(control, TextBox):
        widget = widgets.Text(control.start)
    else:
        widget = widgets.SelectionSlider(options=control.values, value=control.start)
    widgets.interact(redraw, value=widget)


def show_baseline_slider() -> None:
    """Show a slider that draws nothing, to measure the round trip to the kernel."""
    slider, label = widgets.IntSlider(50), widgets.HTML()
    slider.observe(lambda change: setattr(label, "value", f"<b>{change.new}</b>"), "value")
    display(widgets.VBox([slider, label]))
