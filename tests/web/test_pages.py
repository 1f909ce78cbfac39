import pytest

from course_utils._utils.paths import NOTEBOOKS_DIRECTORY
from course_utils.language import LANGUAGES
from course_utils.web.pages import create_page


@pytest.mark.parametrize("lecture_name", ["02_likelihood", "08_gradient_descent"])
def test_block_ids_are_equal_in_both_languages(lecture_name):
    serbian_page, hebrew_page = (
        create_page(NOTEBOOKS_DIRECTORY / language / f"{lecture_name}.ipynb", language)
        for language in LANGUAGES
    )
    expected_ids = [block["id"] for block in serbian_page.blocks]
    assert [block["id"] for block in hebrew_page.blocks] == expected_ids
