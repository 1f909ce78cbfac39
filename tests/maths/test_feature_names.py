import pytest

from course_utils import fit, load
from tests.support.regression import approx_relative

TABLE = load("diabetes")


@pytest.fixture(scope="module")
def model():
    return fit(TABLE[["glucose", "bmi"]], TABLE.diabetes)


def test_dataframe_columns_are_matched_by_name(model):
    expected = model.predict_proba(TABLE[["glucose", "bmi"]].to_numpy())
    assert model.predict_proba(TABLE[["bmi", "age", "glucose"]]) == approx_relative(expected)


def test_series_indexed_by_feature_names_is_one_row(model):
    expected = model.predict_proba(TABLE[["glucose", "bmi"]].to_numpy())[3:4]
    assert model.predict_proba(TABLE.iloc[3]) == approx_relative(expected)


def test_missing_column_raises_with_its_name(model):
    with pytest.raises(ValueError, match="bmi"):
        model.predict_proba(TABLE[["glucose", "age"]])


def test_1d_row_raises_with_nested_list_hint(model):
    with pytest.raises(ValueError, match=r"\[\[x1"):
        model.predict_proba([100, 25])


def test_series_with_different_name_raises():
    with pytest.raises(ValueError, match="glucose"):
        fit(TABLE.glucose, TABLE.diabetes).predict_proba(TABLE.bmi)
