from itertools import product

import pytest

from course_utils._utils.paths import NOTEBOOKS_DIRECTORY
from course_utils.language import LANGUAGES
from course_utils.web.deck import build_slides
from course_utils.web.pages import create_page


@pytest.fixture(
    scope="module",
    params=list(product(LANGUAGES, ["02_likelihood", "08_gradient_descent"])),
    ids="/".join,
)
def page(request):
    language, lecture_name = request.param
    return create_page(NOTEBOOKS_DIRECTORY / language / f"{lecture_name}.ipynb", language)


@pytest.fixture(scope="module")
def slides(page):
    return build_slides(page)


@pytest.fixture(scope="module")
def visible_html(slides):
    return "".join(element for slide in slides for element in slide.elements)


@pytest.fixture(scope="module")
def paragraphs(page):
    return [block.decode_contents() for block in page.blocks if block.name == "p"]


def test_every_paragraph_is_on_a_slide_or_in_notes(paragraphs, slides, visible_html):
    notes_html = "".join(note for slide in slides for note in slide.notes)
    assert all(paragraph in notes_html or paragraph in visible_html for paragraph in paragraphs)


def test_slides_show_fewer_than_half_of_paragraphs(paragraphs, visible_html):
    assert sum(paragraph in visible_html for paragraph in paragraphs) < len(paragraphs) / 2


def test_slides_show_prediction_questions(visible_html):
    assert visible_html.count('class="prediction"') >= 3


def test_answers_are_reveal_fragments(visible_html):
    assert "fragment answer" in visible_html
