"""The prose checks detect each kind of error that is injected into a valid pair of cells."""

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell

from course_utils.publish.claims import quoted
from tests.support.prose import find_claim_errors, find_parity_errors

MARKDOWN_BY_LANGUAGE = {
    "sr": "## Primer\n\nVerovatnoća je $p = 0.25$ za 23 leta.\n\n- `fit`",
    "he": "## דוגמה\n\nההסתברות היא $p=0.25$ עבור 23 טיסות.\n\n- `fit`",
}


def create_cell_pair(old="", new=""):
    return [
        new_markdown_cell(markdown.replace(old, new), metadata={"tags": [language]})
        for language, markdown in MARKDOWN_BY_LANGUAGE.items()
    ]


def create_claims_cell(source):
    return new_code_cell(source, metadata={"tags": ["claims"]})


def test_parity_check_accepts_valid_pair():
    assert not list(find_parity_errors(create_cell_pair()))


@pytest.mark.parametrize(
    ("old", "new", "expected_error"),
    [
        ("p=0.25", "q=0.25", "formulas"),
        ("23 leta", "24 leta", "numbers"),
        ("## Primer", "### Primer", "structure"),
        ("leta.", "leta.\n\nJoš nešto.", "structure"),
        ("leta.", "leta `x`.", "code"),
        ("Verovatnoća", "Vjerojatnost", "verovatnoća"),
        ("leta", "značajke", "atribut"),
        ("טיסות", "בכיתות", "מחלקה"),
        ("23", "-23", "as a formula"),
        ("טיסות", "<b>טיסות</b>", "HTML"),
    ],
)
def test_parity_check_detects_injected_error(old, new, expected_error):
    assert expected_error in " ".join(find_parity_errors(create_cell_pair(old, new)))


def test_parity_check_detects_missing_translation():
    assert "missing translation" in " ".join(find_parity_errors(create_cell_pair()[:1]))


def test_claim_check_detects_unclaimed_number():
    cells = [*create_cell_pair(), create_claims_cell('given("23")')]
    assert list(find_claim_errors(cells)) == ["0.25 is neither quoted nor given"]


def test_claim_check_detects_claim_absent_from_prose():
    cells = [*create_cell_pair(), create_claims_cell('quoted("0.26", p)\ngiven("23", "0.25")')]
    assert list(find_claim_errors(cells)) == ["0.26 is claimed but not in the prose"]


@pytest.mark.parametrize(
    ("text", "value"), [("0.30", 0.304), ("95%", 0.9476), ("7.3e-7", 7.27e-7), ("-2", -2.4)]
)
def test_quoted_accepts_value_that_rounds_to_text(text, value):
    quoted(text, value)


@pytest.mark.parametrize(
    ("text", "value"), [("0.30", 0.306), ("95%", 0.944), ("7.3e-7", 7.2e-7), ("-2", 2)]
)
def test_quoted_rejects_value_that_rounds_differently(text, value):
    with pytest.raises(AssertionError):
        quoted(text, value)


@pytest.mark.parametrize("text", ["0.30", "95%", "7.3e-7", "-2"])
def test_quoted_rejects_nan(text):
    with pytest.raises(AssertionError):
        quoted(text, float("nan"))
