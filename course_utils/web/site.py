"""Render the site: its lesson pages, its glossary and its search page."""

from collections.abc import Sequence

from course_utils.language import LANGUAGES, set_language
from course_utils.language.glossary import glossary
from course_utils.web.pages import Page
from course_utils.web.search_index import render_search_index
from course_utils.web.templating import render_localised_template


def render_site_files(all_pages: Sequence[Page]) -> dict[str, str]:
    """Render every HTML file of the site and its search indexes. Sets the language to "both".

    Parameters
    ----------
    all_pages : sequence of Page
        The pages of both languages, in navigation order.

    Returns
    -------
    dict of str to str
        File contents by path within the output directory, with the entry page first.

    Examples
    --------
    >>> list(render_site_files([]))[:5]
    ['index.html', 'sr/index.html', 'sr/glossary.html', 'sr/search.html', 'sr/sections.js']
    """
    files = {"index.html": render_localised_template("languages.html", LANGUAGES[0], decks=None)}
    set_language("both")
    terms = glossary().terms
    for language in LANGUAGES:
        pages = [page for page in all_pages if page.language == language]
        for page_name in ("index", "glossary", "search"):
            files[f"{language}/{page_name}.html"] = render_localised_template(
                f"{page_name}.html", language, page_name=page_name, pages=pages, terms=terms
            )
        for page in pages:
            files[f"{language}/{page.name}.html"] = render_localised_template(
                "lesson.html", language, page_name=page.name, pages=pages, page=page
            )
        files[f"{language}/sections.js"] = render_search_index(pages, terms, language)
    return files
