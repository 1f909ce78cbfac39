"""Format version 2 adds the choice of partial credit to a grading directory's set.json."""

import pytest

from course_utils.grading.config import initialize_config

SET_JSON = '{"version": 2, "set": "hw1_likelihood", "secret": "0123", "partial_credit": %s}'


@pytest.mark.parametrize(("text", "expected"), [("true", True), ("false", False)])
def test_stored_secret_and_partial_credit_are_read(tmp_path, text, expected):
    (tmp_path / "out/.graded").mkdir(parents=True)
    (tmp_path / "out/.graded/set.json").write_text(SET_JSON % text, encoding="utf-8")
    config = initialize_config("hw1_likelihood", tmp_path / "in", tmp_path / "out", False, 10)
    assert (config.evaluator.seed, config.partial_credit) == ("0123", expected)
