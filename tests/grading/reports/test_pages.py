import re

import pytest

from tests.support.submissions import read_feedback_page

pytestmark = pytest.mark.notebook


@pytest.fixture
def report_html(shared_output_directory):
    return (shared_output_directory / "report.html").read_text(encoding="utf-8")


def test_report_lists_mistake(report_html):
    assert "Sabrali ste" in report_html


def test_report_links_to_section_in_each_language(shared_output_directory, report_html):
    serbian_html, hebrew_html = (
        (shared_output_directory / link).read_text(encoding="utf-8")
        for link in re.findall('href="(sections/.*?)"', report_html)
    )
    assert "<h2>Nisu svi letovi isti" in serbian_html
    assert "לא כל הטיסות" in hebrew_html


def test_feedback_names_section_of_failed_exercise(shared_output_directory):
    assert "odeljak: Nisu svi letovi isti" in read_feedback_page(shared_output_directory, "a")
