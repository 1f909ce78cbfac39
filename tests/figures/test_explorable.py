import pytest

from course_utils.figures.explorable import Explorable
from course_utils.figures.renderer import SceneRenderer


@pytest.fixture(scope="module")
def renderer(create_line_scene):
    return SceneRenderer(create_line_scene())


@pytest.fixture
def explorable(renderer):
    return Explorable(renderer)


def test_slider_change_renders_new_frame(explorable):
    initial_frame = bytes(explorable.image.value)
    explorable.rows["slope"].input.value = 0.3
    assert bytes(explorable.image.value) != initial_frame


def test_reset_button_restores_start_values(explorable):
    explorable.rows["slope"].input.value = 0.3
    explorable.reset_button.click()
    assert explorable.get_values() == {"slope": 1}


def test_reset_button_restores_initial_frame(explorable):
    initial_frame = bytes(explorable.image.value)
    explorable.rows["slope"].input.value = 0.3
    explorable.reset_button.click()
    assert bytes(explorable.image.value) == initial_frame


def test_play_button_sets_slider_index(explorable):
    explorable.rows["slope"].box.children[-1].value = 20
    assert explorable.get_values() == {"slope": 2}


def test_update_error_shows_error_panel(explorable):
    explorable.rows["slope"].input.value = 0
    assert explorable.error_panel.layout.display == "block"


def test_error_panel_escapes_exception_message(explorable):
    explorable.rows["slope"].input.value = 0
    assert "ZeroDivisionError: &lt;b&gt;slope=0" in explorable.error_panel.value


def test_successful_frame_hides_error_panel(explorable):
    explorable.rows["slope"].input.value = 0
    explorable.reset_controls()
    assert explorable.error_panel.layout.display == "none"
