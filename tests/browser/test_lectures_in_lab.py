"""Lectures in a JupyterLab server that `course lab` starts."""

import json
from contextlib import contextmanager
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

import pytest
from playwright.sync_api import expect

from tests.support.jupyterlab import execute_command, open_notebook, run_all_cells

NOTEBOOK_PATH = "02_likelihood.ipynb"

# For each Hebrew paragraph: the distance in pixels from its last line to its right edge.
RIGHT_OFFSETS_SCRIPT = """() => [
  ...document.querySelectorAll('.jp-MarkdownOutput [lang=he] > p')
].map(paragraph => {
  const range = document.createRange();
  range.selectNodeContents(paragraph.firstChild);
  const boxes = [...range.getClientRects()], bottom = Math.max(...boxes.map(box => box.bottom));
  const lastLine = boxes.filter(box => box.bottom > bottom - 12);
  return paragraph.getBoundingClientRect().right - Math.max(...lastLine.map(box => box.right));
})"""

# For each inline formula with an equals sign: whether its first glyph is left of its last.
FORMULAS_ARE_LTR_SCRIPT = """() => [...document.querySelectorAll('[lang=he] mjx-container')]
  .filter(formula => formula.querySelector('.mjx-c3D'))
  .map(formula => [...formula.querySelectorAll('mjx-c')])
  .map(glyphs => glyphs[0].getBoundingClientRect().x < glyphs.at(-1).getBoundingClientRect().x)"""


@contextmanager
def expect_image_change(explorable):
    image = explorable.locator("img")
    previous_url = image.get_attribute("src")
    yield
    expect(image).not_to_have_attribute("src", previous_url)


def test_server_listens_on_loopback(server):
    assert server["hostname"] == "127.0.0.1"


def test_server_token_has_at_least_32_characters(server):
    assert len(server["token"]) >= 32


def test_server_rejects_request_without_token(server):
    with pytest.raises(HTTPError, match="403"):
        build_opener(ProxyHandler({})).open(f"{server['url']}api/contents")


@pytest.fixture(scope="class")
def default_page(shared_page, server):
    open_notebook(shared_page, server)
    return shared_page


class TestDefaultPage:
    def test_opens_lecture_00(self, default_page):
        path = default_page.evaluate("jupyterapp.shell.currentWidget.context.path")
        assert path == "00_start_here.ipynb"

    def test_cell_toolbar_is_disabled(self, default_page):
        # The toolbar would cover the first words of a Hebrew paragraph.
        plugin_id = "@jupyterlab/cell-toolbar-extension:plugin"
        assert not default_page.evaluate("id => jupyterapp.hasPlugin(id)", plugin_id)


@pytest.fixture(scope="class")
def untrusted_page(shared_page, server):
    """A lecture that is neither executed nor trusted, with every cell in the viewport."""
    shared_page.set_viewport_size({"width": 1300, "height": 14_000})
    open_notebook(shared_page, server, NOTEBOOK_PATH)
    expect(shared_page.locator("[lang=he] details").last).to_be_visible()
    expect(shared_page.locator("[lang=he] details mjx-container").last).to_be_attached()
    assert not shared_page.evaluate("jupyterapp.shell.currentWidget.model.cells.get(3).trusted")
    return shared_page


class TestUntrustedNotebook:
    def test_hebrew_paragraphs_are_right_aligned(self, untrusted_page):
        offsets = untrusted_page.evaluate(RIGHT_OFFSETS_SCRIPT)
        assert len(offsets) > 20
        assert max(offsets) < 2

    def test_formulas_in_hebrew_are_left_to_right(self, untrusted_page):
        results = untrusted_page.evaluate(FORMULAS_ARE_LTR_SCRIPT)
        assert len(results) > 10
        assert all(results)

    def test_static_images_are_rendered(self, untrusted_page):
        expect(untrusted_page.locator(".jp-RenderedImage img")).to_have_count(3)

    def test_answers_are_collapsed(self, untrusted_page):
        expect(untrusted_page.locator("[lang=he] details p").first).to_be_hidden()

    def test_no_formula_delimiter_is_visible(self, untrusted_page):
        assert "$" not in untrusted_page.locator(".jp-Notebook").inner_text()


@pytest.fixture(scope="class")
def explorable(shared_page, server):
    """The output area of the first explorable, after running the lecture."""
    open_notebook(shared_page, server, NOTEBOOK_PATH)
    run_all_cells(shared_page)
    cell = shared_page.locator(".jp-CodeCell", has_text="probability_and_likelihood")
    cell.scroll_into_view_if_needed()
    output_area = shared_page.locator(".jp-OutputArea-output:has(.widget-image)").first
    output_area.scroll_into_view_if_needed()
    return output_area


@pytest.fixture
def dragged_explorable(explorable):
    """The explorable with its slider dragged to the centre. It is reset afterwards."""
    with expect_image_change(explorable):
        explorable.locator(".noUi-handle").drag_to(explorable.locator(".noUi-base"))
    expect(explorable.locator(".widget-readout")).to_have_text("0.50")
    yield explorable
    explorable.locator("button").press("Enter", delay=50)
    expect(explorable.locator(".widget-readout")).to_have_text("0.70")


@pytest.fixture(scope="class")
def saved_json(explorable, server):
    execute_command(explorable.page, "docmanager:save")
    return json.dumps(json.loads(Path(server["root_dir"], NOTEBOOK_PATH).read_bytes()))


class TestExecutedNotebook:
    def test_image_has_double_pixel_density(self, explorable):
        script = "image => image.decode().then(() => image.naturalWidth / image.width)"
        assert explorable.locator("img").evaluate(script) >= 2

    def test_arrow_key_moves_slider_one_step(self, dragged_explorable):
        with expect_image_change(dragged_explorable):
            dragged_explorable.locator(".noUi-handle").press("ArrowRight")
        expect(dragged_explorable.locator(".widget-readout")).to_have_text("0.51")

    def test_reset_button_restores_start_value(self, dragged_explorable):
        with expect_image_change(dragged_explorable):
            dragged_explorable.locator("button").press("Enter", delay=50)
        expect(dragged_explorable.locator(".widget-readout")).to_have_text("0.70")

    def test_saved_notebook_has_no_widget_views(self, saved_json):
        assert "widget-view" not in saved_json

    def test_saved_notebook_keeps_alt_texts(self, saved_json):
        assert saved_json.count('"alt"') == 3


@pytest.fixture(scope="class")
def bilingual_page(shared_page, server):
    open_notebook(shared_page, server, "03_log_likelihood.ipynb")
    run_all_cells(shared_page)
    return shared_page


def select_language(page, language):
    page.locator(".widget-toggle-buttons button").nth(("both", "sr", "he").index(language)).click()


def locate_markdown(page, language):
    return page.locator(f".jp-MarkdownCell [lang|={language}]")


class TestLanguageSwitch:
    @pytest.mark.parametrize(("language", "other_language"), [("sr", "he"), ("he", "sr")])
    def test_hides_other_language(self, bilingual_page, language, other_language):
        select_language(bilingual_page, language)
        other_markdown = locate_markdown(bilingual_page, other_language)
        expect(other_markdown.filter(visible=True)).to_have_count(0)
        expect(locate_markdown(bilingual_page, language).first).to_be_visible()

    @pytest.mark.parametrize(("language", "label"), [("sr", "Na početak"), ("he", "איפוס")])
    def test_translates_widget_labels(self, bilingual_page, language, label):
        select_language(bilingual_page, language)
        button = bilingual_page.locator(".jp-OutputArea-output:has(.widget-image) button").first
        expect(button).to_contain_text(label)
        expect(button).not_to_contain_text("│")

    def test_restores_both_languages(self, bilingual_page):
        select_language(bilingual_page, "he")
        select_language(bilingual_page, "both")
        expect(locate_markdown(bilingual_page, "sr").first).to_be_visible()
        expect(locate_markdown(bilingual_page, "he").first).to_be_visible()
