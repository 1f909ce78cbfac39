"""Target selection, feature learning and fitting in `tables.preparation`."""

import re

import numpy as np
import pandas as pd
import pytest

from course_utils.language import set_language
from course_utils.tables.preparation import apply_recipe, careful_fit, choose_target, learn_recipe

X_VALUES = np.random.RandomState(0).normal(size=30)
UNINFORMATIVE_COLUMNS = {
    "id": range(30),
    "name": [f"n{index}" for index in range(30)],
    "constant": 1,
    "missing": np.nan,
    "collinear": 2 * X_VALUES + 1,
}
UNINFORMATIVE_TABLE = pd.DataFrame({"x": X_VALUES, **UNINFORMATIVE_COLUMNS})
# `salary` has unique, increasing integers, so it is classified as a row number.
SALARY_TABLE = pd.DataFrame({"id": range(30), "salary": np.arange(30) ** 2, "x": [1, 2, 6] * 10})
SEPARABLE_DATA = pd.DataFrame({"x": [-2, -1, 1, 2]}), np.array([0.0, 0, 1, 1])


@pytest.fixture(autouse=True)
def select_serbian():
    set_language("sr")


def list_source_columns(recipe):
    return [feature.column for feature in recipe]


def test_learn_recipe_drops_uninformative_columns():
    assert list_source_columns(learn_recipe(UNINFORMATIVE_TABLE)) == ["x"]


def test_learn_recipe_reports_each_dropped_column(capsys):
    learn_recipe(UNINFORMATIVE_TABLE)
    reported_names = re.findall(r"(?m)^(\w+).*: izostavljeno", capsys.readouterr().out)
    assert reported_names == list(UNINFORMATIVE_COLUMNS)


def test_learn_recipe_drops_unique_increasing_integers():
    assert list_source_columns(learn_recipe(SALARY_TABLE)) == ["x"]


def test_identifier_message_suggests_keep_argument(capsys):
    learn_recipe(SALARY_TABLE)
    assert "keep=['salary']" in capsys.readouterr().out


def test_keep_overrides_identifier_detection():
    assert list_source_columns(learn_recipe(SALARY_TABLE, keep=["salary"])) == ["salary", "x"]


def test_learn_recipe_raises_on_unknown_keep_column():
    with pytest.raises(ValueError, match="Nema kolone 'Salary'"):
        learn_recipe(SALARY_TABLE, keep="Salary")


def test_apply_recipe_uses_training_median_and_categories():
    training = pd.DataFrame({"x": [1, 2, 6] * 6, "c": [*"a" * 7, *"b" * 6, *[None] * 5]})
    new_rows = pd.DataFrame({"x": [np.nan, "invalid", 2], "c": ["b", None, "unseen"]})
    scaled_median = (2 - 3) / np.std([1, 2, 6])
    expected = [[scaled_median, 1, 0], [scaled_median, 0, 1], [scaled_median, 0, 0]]
    assert np.allclose(apply_recipe(learn_recipe(training), new_rows), expected)


def test_careful_fit_adds_penalty_on_separation():
    assert careful_fit(*SEPARABLE_DATA).l2 == 1 / 4


def test_careful_fit_reports_separating_columns(capsys):
    careful_fit(*SEPARABLE_DATA)
    assert "razdvojene pomoću: 'x'" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("x",), "'x' nema tačno dve vrednosti"),
        (("Y", "a"), "Nema kolone 'Y'"),
        (("y", "a", ["z"]), "Nema kolone 'z'"),
        (("y", "c"), "jednu od ovih: 'a', 'b'"),
        (("y", "b"), "pozitivnih 3"),
    ],
)
def test_choose_target_raises_on_invalid_arguments(arguments, message):
    with pytest.raises(ValueError, match=message):
        choose_target(pd.DataFrame({"x": range(23), "y": [*"a" * 20, *"bbb"]}), *arguments)
