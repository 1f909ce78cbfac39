"""Lookup of an exercise's lecture section in the built notebooks."""

import json
import re
from dataclasses import dataclass
from functools import cache
from html import unescape
from typing import Any

from course_utils._utils.paths import NOTEBOOKS_DIRECTORY
from course_utils.homework.exercises.base import LectureSection
from course_utils.language import LANGUAGES
from course_utils.publish.html import render_cells

_HEADING = re.compile("^## (.*)", re.MULTILINE)


@dataclass(frozen=True)
class SectionPage:
    """One section of a lecture in one language.

    Parameters
    ----------
    lecture : str
        The stem of the lecture's notebook.
    language : {"sr", "he"}
        The edition.
    index : int
        The section's index; 0 is the introduction before the first level-2 heading.

    Examples
    --------
    >>> SectionPage("02_likelihood", "sr", 4).relative_path
    'sections/02_likelihood-4-sr.html'
    """

    lecture: str
    language: str
    index: int

    @property
    def cells(self) -> list[dict[str, Any]]:
        """The section's notebook cells, starting with the heading's."""
        return _load_sections(self.lecture, self.language)[self.index]

    @property
    def title(self) -> str:
        """The heading as plain text."""
        heading = _HEADING.findall("".join(self.cells[0]["source"]))[0]
        return unescape(re.sub("<.*?>", "", heading)).replace("`", "")

    @property
    def relative_path(self) -> str:
        """The page's path within the output directory."""
        return f"sections/{self.lecture}-{self.index}-{self.language}.html"

    def render_html(self) -> str:
        """Render the section's cells.

        Returns
        -------
        str
            An HTML fragment.
        """
        return render_cells(self.cells)


def find_section_pages(section: LectureSection | None) -> dict[str, SectionPage]:
    """Resolve a section's anchor in each edition of its lecture.

    Parameters
    ----------
    section : LectureSection or None
        An exercise's `section`.

    Returns
    -------
    dict of str to SectionPage
        By language; empty if `section` is None.
    """
    if section is None:
        return {}
    return {
        language: SectionPage(section.lecture, language, index)
        for language in LANGUAGES
        for index, cells in enumerate(_load_sections(section.lecture, language))
        if cells[0]["metadata"].get("anchor") == section.anchor
    }


@cache
def _load_sections(lecture: str, language: str) -> list[list[dict[str, Any]]]:
    """Split a built notebook's cells at the level-2 headings."""
    notebook = json.loads((NOTEBOOKS_DIRECTORY / language / f"{lecture}.ipynb").read_bytes())
    sections: list[list[dict[str, Any]]] = [[]]
    for cell in notebook["cells"]:
        if cell["cell_type"] == "markdown" and _HEADING.search("".join(cell["source"])):
            sections.append([])
        sections[-1].append(cell)
    return sections
