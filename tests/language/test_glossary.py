"""Searching and displaying the glossary."""

import pytest

from course_utils.language import set_language
from course_utils.language.glossary import Glossary, glossary
from tests.support.prose import GLOSSARY_ROWS

parametrize_languages = pytest.mark.parametrize(
    ("choice", "languages"),
    [("sr", ["en", "sr"]), ("he", ["en", "he"]), ("both", ["en", "sr", "he"])],
)
parametrize_renderers = pytest.mark.parametrize("render", [repr, Glossary._repr_html_])


@parametrize_languages
def test_glossary_lists_all_terms_in_english_and_current_languages(choice, languages):
    set_language(choice)
    expected = [{language: row[language] for language in languages} for row in GLOSSARY_ROWS]
    assert glossary().terms == expected


@parametrize_renderers
@parametrize_languages
def test_output_contains_only_current_languages(choice, languages, render):
    set_language(choice)
    output = render(glossary())
    assert ("verodostojnost" in output) == ("sr" in languages)
    assert ("נראות" in output) == ("he" in languages)


@parametrize_renderers
@pytest.mark.parametrize("choice", ["sr", "he", "both"])
def test_output_omits_discouraged_terms(choice, render):
    set_language(choice)
    assert "vjerojatnost" not in render(glossary())


@pytest.mark.parametrize(("language", "direction"), [("he", "rtl"), ("en", "ltr")])
def test_html_cells_declare_text_direction(language, direction):
    assert f'<td lang="{language}" dir="{direction}"' in glossary("F1")._repr_html_()


@pytest.mark.parametrize("query", [" Learning RATE", "stopa uč", "קצב"])
def test_search_matches_any_language(query):
    assert [term["en"] for term in glossary(query).terms] == ["learning rate"]


def test_search_without_matches_displays_message():
    assert "nema pojma" in repr(glossary("<b>"))


def test_query_is_escaped_in_html():
    assert "&lt;b&gt;" in glossary("<b>")._repr_html_()
