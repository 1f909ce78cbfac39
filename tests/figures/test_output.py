import pytest
from ipywidgets.widgets.widget import _instances

from course_utils.figures import output, reruns


@pytest.fixture
def run_cell(monkeypatch, create_line_scene):
    """Simulate one run of a cell that displays two scenes."""

    def run_cell(run_id):
        monkeypatch.setattr(reruns, "get_running_cell", lambda: ("cell", run_id))
        output.show_scene(create_line_scene)
        output.show_scene(create_line_scene)

    return run_cell


def test_cell_rerun_replaces_displayed_scenes(run_cell):
    run_cell("first")
    run_cell("second")
    assert len(output.displayed_scenes) == 2


def test_cell_reruns_keep_widget_count_constant(run_cell):
    run_cell("first")
    widget_count = len(_instances)
    run_cell("second")
    run_cell("third")
    assert len(_instances) == widget_count


def test_redraw_keeps_slider_values(create_line_scene):
    scene_display = output.SceneDisplay(create_line_scene)
    scene_display.explorable.rows["slope"].input.value = 0.3
    scene_display.redraw()
    assert scene_display.explorable.get_values() == {"slope": 0.3}
