"""Build the index that `search.js` reads."""

import json
from collections.abc import Mapping, Sequence
from typing import NamedTuple, TypedDict

from course_utils.language import translate
from course_utils.web.pages import Page
from course_utils.web.sentences import split_sentences
from course_utils.web.templating import render_macro


class _Line(NamedTuple):
    """A sentence, a line of code, a list item, a table cell or a glossary term."""

    url: str
    html: str


class _Section(TypedDict):
    """The lines under one heading. `search.js` reads these keys."""

    page: str  # the page's title
    heading: str
    url: str
    lines: list[_Line]


def render_search_index(
    pages: Sequence[Page], terms: Sequence[Mapping[str, str]], language: str
) -> str:
    """Serialise the index as a script, because a page opened from a file cannot fetch JSON.

    Parameters
    ----------
    pages : sequence of Page
        The pages in `language`.
    terms : sequence of mapping
        The glossary: each term's text by language code, including "en".
    language : {"sr", "he"}
        The language of the index.

    Returns
    -------
    str
        JavaScript that defines `SECTIONS`.

    Examples
    --------
    >>> print(render_search_index([], [{"sr": "prag", "en": "threshold"}], "sr"))
    const SECTIONS = [{... "lines": [["glossary.html#term1", "prag · <bdi>threshold</bdi>"]]}];
    """
    sections = [section for page in pages for section in _index_page(page)]
    sections.append(_index_glossary(terms, language))
    return f"const SECTIONS = {json.dumps(sections, ensure_ascii=False)};"


def _index_page(page: Page) -> list[_Section]:
    sections: list[_Section] = []
    for block in page.blocks:
        url = f"{page.name}.html#{block['id']}"
        if block.name in ("h1", "h2", "h3"):
            heading = block.decode_contents()
            sections.append(_Section(page=page.title, heading=heading, url=url, lines=[]))
        elif block.name == "p":
            sections[-1]["lines"] += [_Line(url, sentence) for sentence in split_sentences(block)]
        elif "code" in block.get_attribute_list("class"):
            code_lines = block.select("pre")[0].get_text().splitlines()
            sections[-1]["lines"] += [
                _Line(url, render_macro("code_line", line.strip())) for line in code_lines if line
            ]
        elif block.name not in ("details", "figure"):  # a search result must not reveal an answer
            for element in block.select("li, td, .question-text"):
                if not element.select("button"):
                    sections[-1]["lines"].append(_Line(url, element.decode_contents()))
    return sections


def _index_glossary(terms: Sequence[Mapping[str, str]], language: str) -> _Section:
    lines = [
        _Line(f"glossary.html#term{number}", render_macro("term", term[language], term["en"]))
        for number, term in enumerate(terms, start=1)
    ]
    heading = translate("site.glossary", language)
    return _Section(page="", heading=heading, url="glossary.html", lines=lines)
