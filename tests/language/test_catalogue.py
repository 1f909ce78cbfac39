"""Every catalogue is complete and agrees with the code, and messages are formatted correctly."""

import re
from string import Formatter

import pytest

from course_utils._utils.paths import PACKAGE_DIRECTORY
from course_utils.homework.exercises.base import load_exercises
from course_utils.language import (
    format_message,
    format_message_html,
    format_message_inline,
    set_language,
)
from course_utils.language.catalogue import load_catalogue
from course_utils.registry import CONTENT_DIRECTORY, find_lessons, list_assignments
from tests.support import prose
from tests.support.catalogues import NAMESPACES, find_message_keys

MODULE_PATHS = sorted(PACKAGE_DIRECTORY.rglob("*.py"))
TEMPLATE_PATHS = sorted(
    {*PACKAGE_DIRECTORY.rglob("*.html"), *PACKAGE_DIRECTORY.rglob("templates/**/*.*")}
)
SCENE_PATHS = sorted(CONTENT_DIRECTORY.glob("*/*/scenes.py"))
# The code builds these entry names from an exercise's name, so they never occur as literals.
EXERCISE_SUFFIX_PATTERN = r"_(hint[123]|solution|rubric|question|(right|wrong[1-4])(_why)?)"

parametrize_namespaces = pytest.mark.parametrize("namespace", NAMESPACES)
parametrize_scene_paths = pytest.mark.parametrize(
    "path", SCENE_PATHS, ids=lambda path: path.parent.name
)


def parse_placeholders(template):
    return {(name, spec) for _, name, spec, _ in Formatter().parse(template) if name}


def iterate_translations(namespace):
    for entry_name, entry in load_catalogue(namespace).items():
        for language, text in entry.items():
            yield entry_name, language, text


@pytest.fixture(scope="module")
def literal_keys():
    return {key for path in MODULE_PATHS + TEMPLATE_PATHS for key in find_message_keys(path)}


def test_namespaces_cover_every_catalogue_file():
    paths = [*CONTENT_DIRECTORY.rglob("*.toml"), *PACKAGE_DIRECTORY.glob("language/**/*.toml")]
    assert len(set(NAMESPACES)) == len(paths)


@parametrize_namespaces
def test_entries_have_both_languages(namespace):
    for entry_name, entry in load_catalogue(namespace).items():
        assert set(entry) == {"sr", "he"}, entry_name


@parametrize_namespaces
def test_translations_have_identical_placeholders(namespace):
    for entry_name, entry in load_catalogue(namespace).items():
        assert parse_placeholders(entry["sr"]) == parse_placeholders(entry["he"]), entry_name


@parametrize_namespaces
def test_translations_use_script_of_their_language(namespace):
    for entry_name, language, text in iterate_translations(namespace):
        assert bool(prose.HEBREW_LETTER_PATTERN.search(text)) == (language == "he"), entry_name


@parametrize_namespaces
def test_translations_mark_direction_only_with_paired_backticks(namespace):
    for entry_name, _, text in iterate_translations(namespace):
        assert text.count("`") % 2 == 0, entry_name
        assert not prose.DIRECTION_MARK_PATTERN.search(text), entry_name


@parametrize_namespaces
def test_translations_use_glossary_terms(namespace):
    for entry_name, language, text in iterate_translations(namespace):
        assert not list(prose.find_terminology_errors(text, language)), entry_name


@parametrize_namespaces
def test_catalogue_keys_equal_keys_used_in_code(namespace, literal_keys):
    entry_names = set(load_catalogue(namespace))
    used_names = {key.split(".")[1] for key in literal_keys if key.startswith(f"{namespace}.")}
    if namespace in list_assignments():
        for exercise_name in load_exercises(namespace):
            pattern = re.compile(exercise_name + EXERCISE_SUFFIX_PATTERN)
            used_names |= set(filter(pattern.fullmatch, entry_names))
            used_names.discard(exercise_name)  # an exercise's key is a prefix, not an entry
    if namespace.endswith("_quiz"):
        pattern = re.compile(r"\w+" + EXERCISE_SUFFIX_PATTERN)
        used_names = set(filter(pattern.fullmatch, entry_names))
    assert used_names == entry_names


@pytest.mark.parametrize(
    ("file_name", "source"),
    [
        ("module.py", '''""">>> f("site.example")"""\nf("site.play", "site.css")  # "site.old"'''),
        ("page.html", """{# "site.old" #}<a href="site.css" title="{{ f('site.play') }}">"""),
    ],
)
def test_key_search_ignores_comments_doctests_and_file_names(tmp_path, file_name, source):
    (tmp_path / file_name).write_text(source, encoding="utf-8")
    assert find_message_keys(tmp_path / file_name) == {"site.play"}


def test_scene_paths_cover_every_lesson():
    assert {path.parent.name for path in SCENE_PATHS} == set(find_lessons())


# The build relies on the next two properties to rerun only the notebooks that an edit can affect.
@parametrize_scene_paths
def test_scenes_use_no_messages_of_other_lessons(path):
    namespaces = {key.split(".")[0] for key in find_message_keys(path)}
    assert namespaces & set(find_lessons()) <= {path.parent.name}


@parametrize_scene_paths
def test_scenes_import_no_other_lesson(path):
    source = path.read_text(encoding="utf-8")
    imported_lessons = re.findall(r"content\.(?:lectures|assignments)(?:\.| import )(\w+)", source)
    assert set(imported_lessons) <= {path.parent.name}


def test_python_modules_contain_no_serbian_or_hebrew_letters():
    for path in MODULE_PATHS:
        source = path.read_text(encoding="utf-8")
        assert not prose.HEBREW_LETTER_PATTERN.search(source), path
        assert not prose.SERBIAN_LETTER_PATTERN.search(source), path


@pytest.mark.parametrize(
    ("choice", "key", "expected"),
    [
        ("sr", "common.temperature", "temperatura pri lansiranju (°F)"),
        ("he", "common.weight", "\u202bמשקל \u202aw\u202c\u200f\u202c"),
        ("both", "common.probability", "verovatnoća\n\u202bהסתברות\u202c"),
    ],
)
def test_format_message_uses_current_languages(choice, key, expected):
    set_language(choice)
    assert format_message(key) == expected


def test_format_message_inline_joins_languages_with_bar():
    assert format_message_inline("common.probability") == "verovatnoća │ \u202bהסתברות\u202c"


def test_negative_number_is_embedded_left_to_right_in_hebrew():
    set_language("he")
    assert "\u202a-3\u202c" in format_message("errors.not_positive", name="x", value=-3)


def test_format_message_html_escapes_values():
    html = format_message_html("errors.absent_columns", columns="<script>{x}'\"")
    assert "&lt;script&gt;{x}&#x27;&quot;" in html
    assert "<script>" not in html


def test_format_message_html_wraps_formula_in_inline_block():
    set_language("he")
    assert format_message_html("common.weight") == (
        '<div lang="he" dir="rtl" style="text-align:right">\u202bמשקל '
        '<span dir="ltr" style="display:inline-block">\u202aw\u202c</span>\u200f\u202c</div>'
    )


def test_format_message_html_concatenates_without_escaping():
    assert (format_message_html("common.weight") + "<hr>").endswith("</div><hr>")
