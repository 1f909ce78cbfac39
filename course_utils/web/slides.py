"""Render a reveal.js deck for each lecture, and the page that lists the decks."""

from collections.abc import Sequence

from course_utils.language import LANGUAGES
from course_utils.web.deck import build_slides
from course_utils.web.pages import Page
from course_utils.web.templating import render_localised_template


def render_slide_files(pages: Sequence[Page]) -> dict[str, str]:
    """Render the HTML files of the slides.

    Parameters
    ----------
    pages : sequence of Page
        The lectures, in both languages.

    Returns
    -------
    dict of str to str
        File contents by path within the output directory, with the entry page first.
    """
    files = {"slides.html": render_localised_template("languages.html", LANGUAGES[0], decks=pages)}
    for page in pages:
        files[f"{page.language}/{page.name}.slides.html"] = render_localised_template(
            "deck.html", page.language, page=page, slides=build_slides(page)
        )
    return files
