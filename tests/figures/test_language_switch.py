import pytest
from ipywidgets.widgets.widget import _instances

from course_utils.figures import language_switch
from course_utils.language import get_current_languages


@pytest.fixture
def switch_box(monkeypatch):
    mime_bundles = []
    monkeypatch.setattr(language_switch, "display", lambda data, raw: mime_bundles.append(data))
    monkeypatch.setattr(language_switch, "displayed_scenes", [])
    language_switch.use_language("both")
    return _instances[mime_bundles[0]["application/vnd.jupyter.widget-view+json"]["model_id"]]


def test_button_sets_current_language(switch_box):
    buttons, _ = switch_box.children
    buttons.value = "he"
    assert get_current_languages() == ("he",)


def test_button_sets_css_class_of_language_filter(switch_box):
    buttons, language_filter = switch_box.children
    buttons.value = "sr"
    assert language_filter.value.endswith('</style><i class="course-only-sr"></i>')
