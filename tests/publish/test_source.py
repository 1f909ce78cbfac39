import sys

import pytest

from course_utils.publish.source import create_edition, create_language_cell, get_cell_language

SOURCE = """<!-- #region tags=["sr"] anchor="independence" -->
## Nezavisnost
<!-- #endregion -->

<!-- #region tags=["he"] -->
## אי-תלות
<!-- #endregion -->

<!-- #region tags=["sr"] -->
Pasus
<!-- #endregion -->

<!-- #region tags=["he"] -->
פסקה
<!-- #endregion -->
"""


@pytest.mark.parametrize(
    ("language_choice", "language"), [("sr", "sr"), ("he", "he"), ("both", "sr"), ("both", "he")]
)
def test_anchor_applies_only_to_its_cell_pair(tmp_path, language_choice, language):
    (source_path := tmp_path / "01_a.md").write_text(SOURCE, encoding="utf-8")
    cells = create_edition(source_path, language_choice).cells
    anchors = [cell.metadata.get("anchor") for cell in cells if get_cell_language(cell) == language]
    assert anchors == ["independence", None]


@pytest.mark.parametrize(
    ("language", "expected_message"), [("sr", "nije instaliran"), ("he", "אינו מותקן")]
)
def test_language_cell_explains_missing_package(language, expected_message, monkeypatch):
    code = create_language_cell(language).source
    monkeypatch.setitem(sys.modules, "course_utils", None)
    with pytest.raises(ModuleNotFoundError, match=f"(?s){expected_message}.*python run.py lab"):
        exec(code, {})
