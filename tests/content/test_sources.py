"""Translation parity, claims coverage, structure and links of every notebook source."""

from itertools import pairwise

import pytest

from course_utils._utils.paths import NOTEBOOKS_DIRECTORY
from course_utils.publish.markup import ANSWER_MARKER
from course_utils.publish.source import get_cell_language, is_claims_cell
from tests.support import prose

LECTURE_PATHS = sorted((NOTEBOOKS_DIRECTORY / "source").glob("*.md"))
parametrize_sources = pytest.mark.parametrize(
    "path", prose.SOURCE_PATHS, ids=lambda path: path.stem
)


def read_serbian_markdown(path):
    cells = prose.read_source_cells(path)
    return [cell.source for cell in cells if get_cell_language(cell) == "sr"]


@parametrize_sources
def test_serbian_and_hebrew_cells_match(path):
    errors = list(prose.find_parity_errors(prose.read_source_cells(path)))
    assert not errors, "\n".join(errors)


@parametrize_sources
def test_prose_numbers_match_claims(path):
    errors = list(prose.find_claim_errors(prose.read_source_cells(path)))
    assert not errors, "\n".join(errors)


@parametrize_sources
def test_figure_cell_is_followed_by_prose(path):
    cells = [cell for cell in prose.read_source_cells(path) if not is_claims_cell(cell)]
    for cell, next_cell in pairwise([*cells, cells[-1]]):
        if cell.cell_type == "code" and ("explore." in cell.source or "show." in cell.source):
            assert get_cell_language(next_cell) == "sr", cell.source


@parametrize_sources
def test_heading_is_first_block_of_cell(path):
    """Short cells keep both translations close to the formula or figure that they introduce."""
    for cell in filter(get_cell_language, prose.read_source_cells(path)):
        block_types = [node.type for node in prose.parse_nodes(cell.source) if node.is_top_level]
        assert "heading" not in block_types[1:], cell.source


@pytest.mark.parametrize("path", LECTURE_PATHS, ids=lambda path: path.stem)
def test_lecture_has_at_least_three_answered_questions(path):
    assert "\n".join(read_serbian_markdown(path)).count(ANSWER_MARKER) >= 3


@pytest.mark.parametrize(
    ("path", "next_path"), list(pairwise(LECTURE_PATHS)), ids=lambda path: path.stem
)
def test_lecture_links_to_next_lecture(path, next_path):
    assert f"({next_path.stem}.ipynb)" in "\n".join(read_serbian_markdown(path))


@parametrize_sources
def test_relative_links_resolve_to_sources(path):
    target_paths = {
        (path.parent / link).resolve().with_suffix(".md")
        for markdown in read_serbian_markdown(path)
        for link in prose.extract_links(markdown)
        if "://" not in link
    }
    assert target_paths <= set(prose.SOURCE_PATHS)
