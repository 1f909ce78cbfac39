"""Convert a built notebook to a list of HTML blocks, which the site and the slides lay out."""

import json
import re
from base64 import b64decode
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath

from bs4 import BeautifulSoup, Tag

from course_utils.publish.html import render_cells
from course_utils.publish.source import is_homework
from course_utils.web.formulas import render_mathjax_formula
from course_utils.web.players import PlayerConfig
from course_utils.web.quiz import render_quiz
from course_utils.web.templating import render_localised_template

_BIDI_ISOLATE_PATTERN = re.compile("[\u2067\u2069]")


@dataclass(frozen=True)
class Page:
    """One notebook in one language.

    Attributes
    ----------
    name : str
        The notebook's file name without its suffix.
    language : {"sr", "he"}
        The language of its text.
    is_homework : bool
        Whether it is a homework set, as opposed to a lecture.
    blocks : list of bs4.Tag
        The top-level elements. Each has an `id` that is the same in both languages.
    images : dict of str to bytes
        PNG outputs by path within the output directory.
    """

    name: str
    language: str
    is_homework: bool
    blocks: list[Tag]
    images: dict[str, bytes]

    @property
    def title(self) -> str:
        """The text of the first block."""
        return _BIDI_ISOLATE_PATTERN.sub("", self.blocks[0].get_text())


def create_page(
    notebook_path: Path,
    language: str,
    players: Sequence[PlayerConfig] = (),
    link_targets: Collection[str] = (),
) -> Page:
    """Convert a built notebook to a page.

    Parameters
    ----------
    notebook_path : Path
        The notebook, with its outputs.
    language : {"sr", "he"}
        The language of that edition.
    players : sequence of PlayerConfig, default=()
        One item for each image output. If empty, every image is static.
    link_targets : collection of str, default=()
        Names of the pages that exist. A link to another notebook is replaced by its text.

    Returns
    -------
    Page

    Examples
    --------
    >>> from course_utils._utils.paths import NOTEBOOKS_DIRECTORY
    >>> page = create_page(NOTEBOOKS_DIRECTORY / "sr/02_likelihood.ipynb", "sr")
    >>> page.blocks[0].name, page.blocks[0]["id"]
    ('h1', 'c1-0')
    """
    images = {}

    def store_image(png_base64: str, cell_index: int, output_index: int) -> str:
        url = f"pictures/{notebook_path.stem}_{cell_index}_{output_index}.png"
        images[f"{language}/{url}"] = b64decode(png_base64)
        return url

    html = render_cells(
        json.loads(notebook_path.read_bytes())["cells"],
        render_formula=render_mathjax_formula,
        create_image_url=store_image,
        keep_notebook_links=True,
        template_name="web/templates/cells.html",
        render_quiz=partial(render_quiz, language=language),
    )
    document = BeautifulSoup(str(html), "html.parser")
    # These wrappers set the text direction in JupyterLab; a page inherits it from `html[dir]`.
    for wrapper in document.select('.cell > div[lang], span[style^="display:block"]'):
        wrapper.unwrap()
    _rewrite_notebook_links(document, link_targets)
    for table in document.select("table"):
        table.wrap(document.new_tag("div", attrs={"class": "table"}))
    _insert_players(document, players, language)
    blocks = _extract_blocks(document)
    return Page(notebook_path.stem, language, is_homework(notebook_path), blocks, images)


def _rewrite_notebook_links(document: BeautifulSoup, link_targets: Collection[str]) -> None:
    for link in document.select('a[href$=".ipynb"]'):
        page_name = PurePosixPath(str(link["href"])).stem
        link["href"] = f"{page_name}.html"
        if page_name not in link_targets:
            link.unwrap()


def _insert_players(
    document: BeautifulSoup, players: Sequence[PlayerConfig], language: str
) -> None:
    """Replace each figure that has frames by its player, and caption those that need Python."""
    for figure, player in zip(document.select("figure"), players, strict=False):
        if not player:
            continue
        alt_text = figure.select("img")[0]["alt"]
        html = render_localised_template("player.html", language, player=player, alt_text=alt_text)
        element = BeautifulSoup(html, "html.parser")
        if "typed" in player:
            figure.append(element)
        else:
            figure.replace_with(element)


def _extract_blocks(document: BeautifulSoup) -> list[Tag]:
    """Return the child elements of all cells, after giving each one an `id`."""
    blocks = []
    for cell in document.select(".cell"):
        children = [child for child in cell.find_all(recursive=False) if child.name != "br"]
        for index, block in enumerate(children):
            block["id"] = f"{cell['id']}-{index}"
        blocks += children
    return blocks
