import re

import pytest

from course_utils.grading.reports.sections import find_section_pages
from course_utils.language import LANGUAGES
from tests.support.exercises import EXERCISES

for_each_section = pytest.mark.parametrize(
    "section",
    list(dict.fromkeys(exercise.section for exercise in EXERCISES)),
    ids=lambda section: f"{section.lecture}-{section.anchor}",
)


@for_each_section
def test_anchor_resolves_in_each_language(section):
    assert tuple(find_section_pages(section)) == LANGUAGES


@for_each_section
def test_section_html_contains_no_unconverted_latex(section):
    for page in find_section_pages(section).values():
        assert not re.search(r"\$|<m[io]>\\", page.render_html()), page
