"""The site and the slides in a browser, opened as files and from a static HTTP server."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from course_utils.web.commands import build_web_output
from tests.support.frame_limit import limit_frame_count

# List the layout errors of every slide, including its fragments.
LAYOUT_ERRORS_SCRIPT = """() => Reveal.getSlides().flatMap((slide, index) => {
  slide.style.display = 'block';
  const body = slide.querySelector('.slide-body'), bounds = body.getBoundingClientRect();
  const errors = [...body.querySelectorAll(':not(svg *)')].filter(element => {
    const box = element.getBoundingClientRect();
    return box.width && (box.left < bounds.left - 1 || box.right > bounds.right + 1
      || box.top < bounds.top - 1 || box.bottom > bounds.bottom + 1);
  }).map(element => `${element.tagName} overflows`).slice(0, 1);
  if (body.scrollWidth > 1280 || body.scrollHeight > 720) errors.push('text overflows');
  if (Math.round(bounds.width) != 1280 || Math.round(bounds.height) != 720)
    errors.push('size is not 1280 x 720');
  if (parseFloat(getComputedStyle(body).fontSize) < 24) errors.push('font size is under 24 px');
  if (body.querySelector('img')?.clientHeight < 200) errors.push('image height is under 200 px');
  if (body.querySelector('[data-mjx-error], .math:not(:has(svg))')) errors.push('invalid formula');
  slide.style.display = '';
  return errors.map(error => `slide ${index + 1}: ${error}`);
})"""


@pytest.fixture(scope="module")
def slides_directory(tmp_path_factory):
    return build_web_output("slides", tmp_path_factory.mktemp("slides"), stills=True).parent


@pytest.fixture(scope="module")
def site_directory(tmp_path_factory):
    directory = tmp_path_factory.mktemp("site")
    return build_web_output("site", directory, ["02", "15", "hw1"], stills=True).parent


@pytest.fixture(scope="module")
def interactive_directory(tmp_path_factory):
    """One lecture with its frames, as a site and as slides."""
    directory = tmp_path_factory.mktemp("interactive") / "moj sajt אתר"
    with limit_frame_count():
        build_web_output("site", directory, ["15"])
        build_web_output("slides", directory, ["15"])
    return directory


@pytest.fixture(params=["file", "http"])
def base_url(request, interactive_directory):
    if request.param == "file":
        yield interactive_directory.as_uri()
        return
    handler = partial(SimpleHTTPRequestHandler, directory=interactive_directory)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.fixture
def requested_urls(page):
    """The URLs that the page requests. A script error or a failed request fails the test."""
    urls, errors = [], []
    page.on("request", lambda request: urls.append(request.url))
    page.on("pageerror", lambda error: errors.append(error))
    page.on(
        "requestfailed", lambda request: "ABORTED" in request.failure or errors.append(request.url)
    )
    yield urls
    assert not errors


@pytest.fixture
def player(page, base_url, requested_urls):
    """The figure with two sliders on the site's page of lecture 15."""
    open_page(page, f"{base_url}/he/15_review.html")
    return page.locator(".player")


@pytest.fixture
def deck_player(page, interactive_directory, requested_urls):
    """The same figure in the deck, with its slide as the current one."""
    open_deck(page, (interactive_directory / "sr/15_review.slides.html").as_uri())
    page.evaluate(
        "Reveal.slide(Reveal.getSlides().findIndex(slide => slide.querySelector('.player')))"
    )
    return page.locator(".player")


@pytest.fixture
def questions(page, site_directory):
    page.goto((site_directory / "sr/15_review.html").as_uri())
    return page.locator(".question")


@pytest.fixture(params=["he/15_review", "sr/hw1_likelihood", "he/glossary"])
def mobile_page(request, page, site_directory):
    page.set_viewport_size({"width": 360, "height": 740})
    page.goto((site_directory / f"{request.param}.html").as_uri())
    page.evaluate("MathJax.startup.promise")
    return page


@pytest.fixture
def print_page(page, site_directory):
    open_page(page, (site_directory / "he/02_likelihood.html").as_uri())
    page.emulate_media(media="print")
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    return page


def open_page(page, url):
    page.goto(url)
    page.evaluate("formulasReady")


def open_deck(page, url):
    page.set_viewport_size({"width": 1280, "height": 720})
    page.goto(url)
    page.wait_for_function("Reveal.isReady()")


def move_sliders_to_minimum(player):
    for slider in player.locator("input").all():
        slider.press("Home")
    expect(player).to_have_attribute("data-showing", "0-0")


def test_every_deck_loads_offline_without_layout_errors(page, slides_directory, requested_urls):
    errors_by_deck = {}
    for path in sorted(slides_directory.glob("*/*.slides.html")):
        open_deck(page, path.as_uri())
        errors_by_deck[f"{path.parent.name}/{path.name}"] = page.evaluate(LAYOUT_ERRORS_SCRIPT)
    assert len(errors_by_deck) >= 32
    assert not {deck_name: errors for deck_name, errors in errors_by_deck.items() if errors}
    assert all(url.startswith(slides_directory.as_uri()) for url in requested_urls)


def test_layout_check_detects_overflow(page, slides_directory):
    open_deck(page, (slides_directory / "sr/01_classification.slides.html").as_uri())
    page.evaluate("document.querySelector('h1').innerHTML += '<br>more'.repeat(20)")
    errors = page.evaluate(LAYOUT_ERRORS_SCRIPT)
    assert any("overflows" in error for error in errors if error.startswith("slide 1:"))


def test_page_load_requests_only_start_frame(player, requested_urls):
    assert all("start.webp" in url for url in requested_urls if ".webp" in url)


def test_moving_sliders_changes_image(player):
    start_screenshot = player.locator(".image").screenshot()
    move_sliders_to_minimum(player)
    assert player.locator(".image").screenshot() != start_screenshot


def test_arrow_key_selects_next_frame(player):
    move_sliders_to_minimum(player)
    player.locator("input").first.press("ArrowRight")
    expect(player).not_to_have_attribute("data-showing", "0-0")


def test_player_requests_no_other_host(player, base_url, requested_urls):
    move_sliders_to_minimum(player)
    assert all(url.startswith(base_url) for url in requested_urls)


def test_deck_with_player_has_no_layout_errors(page, deck_player):
    assert page.evaluate(LAYOUT_ERRORS_SCRIPT) == []


def test_deck_sliders_select_frame(deck_player):
    for slider in deck_player.locator("input").all():
        slider.press("Home")
    expect(deck_player).to_have_attribute("data-showing", "0-0")


def test_s_key_on_focused_slider_opens_speaker_notes(page, deck_player):
    move_sliders_to_minimum(deck_player)
    with page.expect_popup() as popup_info:
        page.keyboard.press("s")
    note_text = page.locator("section.present .notes p").first.text_content()
    assert len(note_text) > 50
    expect(popup_info.value.locator(".speaker-controls-notes")).to_contain_text(note_text)
    popup_info.value.close()


def test_page_down_on_focused_slider_advances_slide(page, deck_player):
    slide_index = page.evaluate("Reveal.getIndices().h")
    deck_player.locator("input").first.press("PageDown")
    assert page.evaluate("Reveal.getIndices().h") == slide_index + 1


@pytest.mark.parametrize(
    ("language", "query", "expected_match"),
    [
        ("sr", "ostecenje", "oštećenje"),
        ("sr", "OŠTEĆENJE", "oštećenje"),
        ("sr", "оштећење", "oštećenje"),
        ("sr", "odredjuju", "određuju"),
        ("he", "מאיצים", "שבמאיצים"),
        ("he", "והמאיצים", "שבמאיצים"),
    ],
)
def test_search_normalises_spelling_and_prefixes(
    page, site_directory, language, query, expected_match
):
    page.goto(f"{(site_directory / language / 'search.html').as_uri()}?q={query}")
    expect(page.locator("#results mark", has_text=expected_match).first).to_be_visible()


def test_search_result_links_to_matching_block(page, site_directory):
    page.goto((site_directory / "he/index.html").as_uri())
    page.fill("[name=q]", "שבמאיצים")
    page.press("[name=q]", "Enter")
    page.locator("#results li > a").first.click()
    expect(page.locator(":target")).to_contain_text("שבמאיצים")


def test_search_without_matches_shows_message(page, site_directory):
    page.goto(f"{(site_directory / 'sr/search.html').as_uri()}?q=zzz")
    expect(page.locator("#no-results")).to_be_visible()


def test_search_does_not_parse_query_as_html(page, site_directory):
    page.goto(f"{(site_directory / 'sr/search.html').as_uri()}?q=<img src=x>zzz")
    expect(page.locator("#no-results")).to_be_visible()
    assert page.locator("#results li, img").count() == 0


def test_language_switch_keeps_scroll_position(page, site_directory):
    open_page(page, (site_directory / "sr/02_likelihood.html").as_uri())
    page.locator("nav").get_by_text("Nisu svi letovi isti").click()
    block_id = page.url.split("#")[1]
    page.click("#language-switch")
    page.wait_for_url(f"**/he/02_likelihood.html#{block_id}")
    expect(page.locator(f"h2#{block_id}")).to_be_in_viewport()


def test_quiz_shows_explanation_of_selected_option(questions):
    for selector, symbol in [("button:not([data-correct])", "✗"), ("[data-correct]", "✓")]:
        questions.first.locator(selector).first.click()
        expect(questions.first.locator(".explanation:visible")).to_contain_text(symbol)


def test_quiz_scores_only_first_attempts(page, questions):
    questions.first.locator("button:not([data-correct])").first.click()
    for question in questions.all()[:2]:
        question.locator("[data-correct]").click()
    expect(page.locator(".score")).to_contain_text("1 od 2")


def test_mobile_page_has_no_horizontal_overflow(mobile_page):
    assert mobile_page.evaluate("document.documentElement.scrollWidth") <= 360


def test_mobile_menu_button_shows_navigation(mobile_page):
    expect(mobile_page.locator("nav")).to_be_hidden()
    mobile_page.click("#menu")
    expect(mobile_page.locator("nav")).to_be_visible()


def test_print_expands_answers(print_page):
    expect(print_page.locator("details p").first).to_be_visible()


def test_print_hides_navigation(print_page):
    assert print_page.locator("header:visible, nav:visible").count() == 0
