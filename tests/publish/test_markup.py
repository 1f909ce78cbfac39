import pytest

from course_utils.publish.markup import convert_for_jupyter


@pytest.mark.parametrize(
    ("markdown", "expected_fragment"),
    [
        ("הציון $z = w x + b$ חיובי", "${z = w x + b}$"),
        ("קראו ל-`model.predict()`", '<span dir="ltr">`model.predict()`</span>'),
        ("וגם log loss, recall", '<bdi dir="ltr">log loss</bdi>, <bdi dir="ltr">recall</bdi>'),
        ("ב-31 °F", 'ב-<bdi dir="ltr">31\N{NO-BREAK SPACE}°F</bdi>'),
        ("עד ש-$x$ יגדל", 'עד <span style="white-space:nowrap">ש-${x}$</span> יגדל'),
        ("כתבו `x = 1`", '<span dir="ltr" style="display:inline-block">`x = 1`</span>'),
        ("## כותרת", "## &#x2067;כותרת&#x2069;"),
        ("פסקה", '<span style="display:block;text-align:right">פסקה</span>'),
        ("- א\n  - ב\n- ג", "- א\n  - ב\n- ג"),
        ("3. א\n4. ב", "3. א\n4. ב"),
        ("| א | ב |\n|---|---|\n| 1 | 2 |", "| --: | --: |"),
        ("```python\nx = '$a$'\n```", "1em\">\n\n```python\nx = '$a$'\n```"),
        ("מחיר `$5` או `$6`", '<span dir="ltr">`$5`</span> או'),
        (r"כוכבית \* אחת", r"כוכבית \* אחת"),
        ("[שיעור](03_log.ipynb)", "[שיעור](03_log.ipynb)"),
    ],
)
def test_hebrew_element_gets_direction_markup(markdown, expected_fragment):
    assert expected_fragment in convert_for_jupyter(markdown, "he")


def test_hebrew_cell_is_wrapped_in_rtl_div():
    assert convert_for_jupyter("פסקה", "he").startswith('<div dir="rtl" lang="he"')


@pytest.mark.parametrize(("language", "summary"), [("sr", "Odgovor"), ("he", "תשובה")])
def test_answer_blockquote_becomes_details_element(language, summary):
    cell = convert_for_jupyter("> [!ANSWER] $1$\n>\n> 2", language)
    assert "<details>" in cell
    assert summary in cell
    assert "ANSWER" not in cell


def test_conversion_raises_on_inline_html():
    with pytest.raises(ValueError, match="html_inline"):
        convert_for_jupyter("a <b>b</b>", "sr")
