import re

import pytest

from course_utils.exams.bank import load_problem_bank
from course_utils.language import translate
from tests.support.exams import parse_html, run_exam_command
from tests.support.jupyterlab import CHROMIUM, launch_browser
from tests.support.prose import HEBREW_LETTER_PATTERN, SERBIAN_LETTER_PATTERN

BANK = load_problem_bank()
parametrize_by_language = pytest.mark.parametrize("language", ["sr", "he"])
parametrize_by_document_type = pytest.mark.parametrize("document_type", ["paper", "key"])


@pytest.fixture(scope="module")
def exam_directory(tmp_path_factory):
    """One variant with every problem and question of the bank."""
    directory = tmp_path_factory.mktemp("exam")
    counts = f"--problems {len(BANK.problems)} --questions {len(BANK.questions)}"
    assert run_exam_command(directory, f"--seed s --variants 1 {counts}").exit_code == 0
    return directory


@pytest.fixture(scope="module")
def documents(exam_directory):
    return {tuple(path.stem.split("-")): parse_html(path) for path in exam_directory.iterdir()}


@parametrize_by_document_type
def test_languages_have_identical_formulas(documents, document_type):
    serbian, hebrew = documents[document_type, "sr"], documents[document_type, "he"]
    assert {*map(str, serbian("math"))} == {*map(str, hebrew("math"))}


@parametrize_by_document_type
@pytest.mark.parametrize(
    ("language", "foreign_pattern"), [("sr", HEBREW_LETTER_PATTERN), ("he", SERBIAN_LETTER_PATTERN)]
)
def test_document_is_monolingual(documents, document_type, language, foreign_pattern):
    assert not foreign_pattern.search(documents[document_type, language].text)


@parametrize_by_document_type
@parametrize_by_language
def test_document_has_no_script_or_external_resource(exam_directory, document_type, language):
    html = (exam_directory / f"{document_type}-{language}.html").read_text(encoding="utf-8")
    assert not re.search(r"<script|http|src=|href=|url\(", html)


@parametrize_by_document_type
@parametrize_by_language
def test_document_has_no_unrendered_latex(documents, document_type, language):
    assert not re.search(r"[\\${}]", documents[document_type, language].body.text)


@parametrize_by_language
def test_key_lists_correct_option_for_every_variant(tmp_path, language):
    run_exam_command(tmp_path, f"--seed s --problems 1 --lang {language}")
    correct_options = {
        translate(f"review_quiz.{spec.name}_right", language) for spec in BANK.questions
    }
    questions = parse_html(tmp_path / f"paper-{language}.html").select(".question")
    key_cells = parse_html(tmp_path / f"key-{language}.html").select(".choices td")
    assert len(questions) == 20
    for question, key_cell in zip(questions, key_cells, strict=True):
        assert question("li")[int(key_cell.text) - 1].text in correct_options


@pytest.fixture(scope="module")
def browser_page():
    if not CHROMIUM:
        pytest.skip("needs Chromium")
    with launch_browser() as browser:
        yield browser.new_page()


@pytest.mark.browser
@parametrize_by_language
def test_each_section_prints_on_one_page(browser_page, exam_directory, language):
    browser_page.goto((exam_directory / f"paper-{language}.html").as_uri())
    page_count = len(re.findall(rb"/Type /Page\b", browser_page.pdf(prefer_css_page_size=True)))
    assert page_count == browser_page.locator(".page").count() == 14


@pytest.mark.browser
@parametrize_by_language
def test_paper_has_no_horizontal_overflow(browser_page, exam_directory, language):
    browser_page.goto((exam_directory / f"paper-{language}.html").as_uri())
    assert browser_page.evaluate("document.body.scrollWidth <= document.body.clientWidth")
