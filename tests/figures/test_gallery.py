import json
import subprocess
import sys

import pytest

from course_utils import explore
from course_utils.figures.gallery import Gallery
from course_utils.registry import find_scenes

IMPORT_TRACE_SCRIPT = """
import json, sys
from course_utils import explore, registry, show

trace = {"after_import": list(sys.modules)}
explore.sigmoid_of_a_line()
trace["after_display"] = list(sys.modules)
for lesson, directory in registry.find_lessons().items():
    if (directory / "scenes.py").exists():
        registry.import_lesson_module(lesson, "scenes")
for gallery_name, gallery in {"explore": explore, "show": show}.items():
    factories = gallery._scene_factories
    trace[gallery_name] = {name: factories[name].__module__.split(".")[-2] for name in factories}
print(json.dumps(trace))
"""


@pytest.fixture(scope="module")
def import_trace():
    """The imported modules and registered scenes of a new interpreter."""
    command = [sys.executable, "-X", "utf8", "-c", IMPORT_TRACE_SCRIPT]
    stdout = subprocess.check_output(command)
    return json.loads(stdout.splitlines()[-1])


@pytest.mark.parametrize("library", ["matplotlib", "jinja2", "ipywidgets", "IPython"])
def test_package_import_defers_display_library(import_trace, library):
    assert library not in import_trace["after_import"]


def test_displaying_scene_imports_only_its_lesson(import_trace):
    scene_modules = [name for name in import_trace["after_display"] if name.endswith(".scenes")]
    assert scene_modules == ["course_utils.content.lectures.sigmoid.scenes"]


@pytest.mark.parametrize("gallery_name", ["explore", "show"])
def test_find_scenes_equals_scenes_registered_on_import(import_trace, gallery_name):
    assert find_scenes(gallery_name) == import_trace[gallery_name]


def test_unknown_scene_raises_attribute_error_with_its_name():
    with pytest.raises(AttributeError, match="unknown_scene"):
        explore.unknown_scene()


def test_add_raises_on_name_registered_by_another_module(create_line_scene):
    def create_scene():
        return create_line_scene()

    gallery = Gallery("explore")
    gallery.add(create_line_scene)
    with pytest.raises(ValueError, match="create_scene is already a scene"):
        gallery.add(create_scene)
