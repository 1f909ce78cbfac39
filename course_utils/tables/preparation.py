"""Prepare an arbitrary table for logistic regression.

Every dropped row or column, imputed value and added penalty is reported on standard output.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from course_utils._utils.typing import FloatArray, IndexArray
from course_utils.exceptions import SeparationError
from course_utils.language import format_message, format_message_inline
from course_utils.maths.linear_model import Model, fit
from course_utils.maths.metrics.ranking import roc_auc

MIN_CLASS_SIZE = 10
MIN_CATEGORY_SIZE = 5
MIN_SAMPLES_PER_WEIGHT = 10  # a heuristic; the samples are counted in the minority class
MIN_NUMERIC_FRACTION = 0.9  # of the non-missing values, for a column to be numeric
MAX_LISTED_VALUES = 12  # in one message


def choose_target(
    table: pd.DataFrame,
    target: str | None = None,
    positive: object = None,
    leave_out: Sequence[str] = (),
) -> tuple[pd.DataFrame, FloatArray]:
    """Split a table into input columns and binary labels, and drop the unlabelled rows.

    Parameters
    ----------
    table : DataFrame of shape (n_rows, n_columns)
        The data, including the target column.
    target : str, optional
        The name of the target column. By default, the last column.
    positive : object, optional
        The value of `target` that gets label 1. By default, the less frequent of its two values.
    leave_out : sequence of str, default ()
        Names of other columns to drop.

    Returns
    -------
    rows : DataFrame of shape (n_samples, n_inputs)
        The labelled rows without `target` and `leave_out`, indexed from 0.
    y : ndarray of shape (n_samples,)
        1.0 where `target` equals `positive`, and 0.0 elsewhere.

    Raises
    ------
    ValueError
        If a named column does not exist, `positive` is omitted for a non-binary target or never
        occurs, or a class has fewer than `MIN_CLASS_SIZE` rows.

    Examples
    --------
    >>> table = pd.DataFrame({"hours": range(30), "result": ["fail", "pass", "pass"] * 10})
    >>> rows, y = choose_target(table)
    Ciljna kolona je 'result', a pozitivna klasa 'fail'. ...
    >>> list(rows.columns), y[:4]
    (['hours'], array([1., 0., 0., 1.]))
    """
    target = table.columns[-1] if target is None else target
    dropped_columns = [
        *_validate_column_names([target], table.columns),
        *_validate_column_names(leave_out, table.columns),
    ]
    rows = table[table[target].notna()]
    target_values = rows[target].value_counts().index.tolist()  # by descending frequency
    listed_values = _format_values(target_values)
    if positive is None:
        if len(target_values) != 2:
            raise ValueError(
                format_message(
                    "preparation.not_binary",
                    name=repr(target),
                    values=listed_values,
                    known=_format_values(table.columns),
                )
            )
        positive = target_values[-1]
    y = ((rows[target] == positive) | (rows[target].astype(str) == str(positive))).to_numpy()
    if not y.any():
        raise ValueError(
            format_message("preparation.no_positive", value=repr(positive), known=listed_values)
        )
    class_sizes = {"ones": int(y.sum()), "zeros": int((1 - y).sum())}
    if min(class_sizes.values()) < MIN_CLASS_SIZE:
        raise ValueError(
            format_message("preparation.small_class", least=MIN_CLASS_SIZE, **class_sizes)
        )

    unlabelled_count = len(table) - len(rows)
    print(format_message("preparation.target", name=repr(target), value=repr(positive)))
    print(
        format_message("preparation.rows", kept=len(rows), dropped=unlabelled_count, **class_sizes)
    )
    if len(target_values) > 2:
        print(format_message("preparation.many_values", value=repr(positive), known=listed_values))
    if duplicate_count := rows.duplicated().sum():
        print(format_message("preparation.repeats", count=duplicate_count))
    return rows.drop(columns=dropped_columns).reset_index(drop=True), y.astype(float)


def overview(rows: pd.DataFrame) -> pd.DataFrame:
    """Summarise each column of a table.

    Parameters
    ----------
    rows : DataFrame of shape (n_samples, n_columns)
        The table.

    Returns
    -------
    DataFrame of shape (n_columns, 4)
        The number of missing values, the number of distinct values, and the minimum and the
        maximum of the numeric values.

    Examples
    --------
    >>> overview(pd.DataFrame({"age": [20, None, 31, 20]})).loc["age"].tolist()
    [1.0, 2.0, 20.0, 31.0]
    """
    numbers = pd.DataFrame({name: _coerce_to_numbers(rows[name]) for name in rows.columns})
    return pd.DataFrame(
        {
            format_message_inline("preparation.gaps"): rows.isna().sum(),
            format_message_inline("preparation.distinct"): rows.nunique(),
            "min": numbers.min(),
            "max": numbers.max(),
        }
    )


@dataclass(frozen=True)
class NumericFeature:
    """A numeric column, imputed with its median and then standardised.

    Parameters
    ----------
    column : str
        The name of the source column.
    median : float
        The training median, which replaces missing and non-numeric values.
    mean : float
        The training mean after imputation.
    scale : float
        The training standard deviation after imputation, or 1 for a column of 0s and 1s.

    Examples
    --------
    >>> feature = NumericFeature("age", median=30, mean=40, scale=10)
    >>> feature.compute_values(pd.DataFrame({"age": [60, None]}))
    array([ 2., -1.])
    """

    column: str
    median: float
    mean: float
    scale: float

    @property
    def name(self) -> str:
        """The column's name and the increase in it that equals one unit of the feature."""
        return f"{self.column} +{self.scale:.3g}"

    def compute_values(self, rows: pd.DataFrame) -> FloatArray:
        """Impute and standardise the source column.

        Parameters
        ----------
        rows : DataFrame of shape (n_samples, n_columns)
            A table that contains `column`.

        Returns
        -------
        ndarray of shape (n_samples,)
        """
        imputed = np.asarray(_coerce_to_numbers(rows[self.column]).fillna(self.median), np.float64)
        return (imputed - self.mean) / self.scale


@dataclass(frozen=True)
class IndicatorFeature:
    """The indicator of one category of a categorical column.

    Parameters
    ----------
    column : str
        The name of the source column.
    category : str
        The category for which the feature is 1. "?" denotes a missing value.
    reference : str
        The most frequent category in the training rows, which has no indicator.

    Examples
    --------
    >>> feature = IndicatorFeature("town", category="Bor", reference="Haifa")
    >>> feature.compute_values(pd.DataFrame({"town": ["Haifa", "Bor", None]}))
    array([0., 1., 0.])
    """

    column: str
    category: str
    reference: str

    @property
    def name(self) -> str:
        """The column's name and the two categories that the feature's weight compares."""
        return f"{self.column}: {self.category} / {self.reference}"

    def compute_values(self, rows: pd.DataFrame) -> FloatArray:
        """Compare the source column with `category`.

        Parameters
        ----------
        rows : DataFrame of shape (n_samples, n_columns)
            A table that contains `column`.

        Returns
        -------
        ndarray of shape (n_samples,)
            1.0 where they are equal, and 0.0 elsewhere.
        """
        return np.asarray(_coerce_to_categories(rows[self.column]) == self.category, dtype=float)


type Feature = NumericFeature | IndicatorFeature


def learn_recipe(training: pd.DataFrame, keep: Sequence[str] = ()) -> list[Feature]:
    """Learn how to convert each column to features, from the training rows only.

    Constant columns, identifier columns (row numbers, names, free text) and features that are
    linearly dependent on earlier ones are dropped.

    Parameters
    ----------
    training : DataFrame of shape (n_samples, n_columns)
        The training rows, without the target.
    keep : sequence of str, default ()
        Names of columns that must not be dropped as identifiers.

    Returns
    -------
    list of NumericFeature or IndicatorFeature
        The recipe: one item per feature, in the order of the columns.

    Raises
    ------
    ValueError
        If a name in `keep` is not a column, or no feature remains.

    Examples
    --------
    >>> learn_recipe(pd.DataFrame({"id": [1, 2, 3, 4], "age": [20, 20, 40, 40]}))
    id: izostavljeno, ...
    [NumericFeature(column='age', median=30.0, mean=30.0, scale=10.0)]
    """
    keep = _validate_column_names(keep, training.columns)
    recipe: list[Feature] = []
    design_matrix = np.ones((len(training), 1))
    for column in training.columns:
        for feature in _learn_column_features(training[column], column, column in keep):
            extended_matrix = np.column_stack([design_matrix, feature.compute_values(training)])
            if np.linalg.matrix_rank(extended_matrix, rtol=1e-7) < extended_matrix.shape[1]:
                print(format_message("preparation.dependent", name=feature.name))
            else:
                design_matrix = extended_matrix
                recipe.append(feature)
    if not recipe:
        raise ValueError(format_message("preparation.no_features"))
    return recipe


def apply_recipe(
    recipe: list[Feature], rows: pd.DataFrame, columns: Sequence[str] = ()
) -> pd.DataFrame:
    """Compute the features of `rows`. No statistic is estimated from `rows`.

    Parameters
    ----------
    recipe : list of NumericFeature or IndicatorFeature
        The result of `learn_recipe`.
    rows : DataFrame of shape (n_samples, n_columns)
        Training, validation or test rows.
    columns : sequence of str, default ()
        The source columns whose features to compute, in output order. By default, all of them.

    Returns
    -------
    DataFrame of shape (n_samples, n_features)

    Raises
    ------
    ValueError
        If a name in `columns` is not a source column of `recipe`.

    Examples
    --------
    >>> recipe = learn_recipe(pd.DataFrame({"age": [20, 20, 40, 40]}))
    >>> apply_recipe(recipe, pd.DataFrame({"age": [50, None]}))
       age +10
    0      2.0
    1      0.0
    """
    source_columns = _list_source_columns(recipe)
    columns = _validate_column_names(list(columns), source_columns) or source_columns
    features = [feature for column in columns for feature in recipe if feature.column == column]
    return pd.DataFrame({feature.name: feature.compute_values(rows) for feature in features})


def rank_columns(recipe: list[Feature], training: pd.DataFrame, y: FloatArray) -> pd.Series:
    """Rank the columns by the training AUC of a model fitted to each column separately.

    Parameters
    ----------
    recipe : list of NumericFeature or IndicatorFeature
        The result of `learn_recipe`.
    training : DataFrame of shape (n_samples, n_columns)
        The training rows.
    y : ndarray of shape (n_samples,)
        Their labels, 0 or 1.

    Returns
    -------
    Series
        The AUC by source column, in descending order.

    Examples
    --------
    >>> training = pd.DataFrame({"a": [0, 0, 1, 0, 1, 1], "b": [0, 0, 0, 1, 1, 1]})
    >>> y = np.array([0, 0, 0, 1, 1, 1])
    >>> rank_columns(learn_recipe(training), training, y).round(2).to_dict()
    {'b': 1.0, 'a': 0.67}
    """
    auc_by_column = {}
    for column in _list_source_columns(recipe):
        X = apply_recipe(recipe, training, [column])
        auc_by_column[column] = roc_auc(y, careful_fit(X, y, quiet=True).scores(X))
    return pd.Series(auc_by_column, name="AUC").sort_values(ascending=False, kind="stable")


def careful_fit(X: pd.DataFrame, y: FloatArray, quiet: bool = False) -> Model:
    """Call `fit`, and repeat it with `l2 = 1 / n_samples` if the classes are separable.

    Parameters
    ----------
    X : DataFrame of shape (n_samples, n_features)
        Features.
    y : ndarray of shape (n_samples,)
        Labels, 0 or 1.
    quiet : bool, default False
        If False, print a warning when the penalty is added, and when the minority class has fewer
        than `MIN_SAMPLES_PER_WEIGHT` samples per feature.

    Returns
    -------
    Model

    Examples
    --------
    >>> careful_fit(pd.DataFrame({"x": [-2, -1, 1, 2]}), np.array([0, 0, 1, 1]), quiet=True).l2
    0.25
    """
    minority_size = int(min(y.sum(), (1 - y).sum()))
    if minority_size < MIN_SAMPLES_PER_WEIGHT * X.shape[1] and not quiet:
        print(format_message("preparation.few_rows", count=minority_size, weights=X.shape[1]))
    try:
        return fit(X, y)
    except SeparationError as error:
        if not quiet:
            column_names = _format_values(error.columns)
            print(format_message("preparation.separated", names=column_names, rows=len(y)))
        return fit(X, y, l2=1 / len(y))


def rows_to_judge(validation: IndexArray, test: IndexArray, final: bool) -> IndexArray:
    """Select the rows on which to evaluate the model, and print which set they are.

    Parameters
    ----------
    validation : ndarray of shape (n_validation,)
        Indices of the validation rows.
    test : ndarray of shape (n_test,)
        Indices of the test rows.
    final : bool
        Whether model selection is complete.

    Returns
    -------
    ndarray
        `test` if `final` is true, and `validation` otherwise.

    Examples
    --------
    >>> rows_to_judge(np.array([0, 1]), np.array([2, 3]), final=False)
    PROBA: ...
    array([0, 1])
    """
    print(format_message("preparation.test_open" if final else "preparation.rehearsal"))
    return test if final else validation


def _learn_column_features(values: pd.Series, name: str, allow_identifier: bool) -> list[Feature]:
    """Classify a column as constant, identifier, numeric or categorical; return its features."""
    if values.nunique() < 2:
        print(format_message("preparation.constant", name=name))
        return []
    numbers = _coerce_to_numbers(values)
    is_numeric = numbers.count() >= MIN_NUMERIC_FRACTION * values.count() and numbers.nunique() > 1
    is_identifier = _is_row_number(numbers) if is_numeric else values.nunique() > len(values) / 2
    if is_identifier and not allow_identifier:
        print(format_message("preparation.identifier", name=name, option=f"keep={[name]}"))
        return []
    if is_numeric:
        return [_learn_numeric_feature(values, numbers, name)]
    return _learn_indicator_features(values, name)


def _learn_numeric_feature(values: pd.Series, numbers: pd.Series, name: str) -> NumericFeature:
    """Estimate the median, mean and scale of `numbers`, which is `values` coerced to float."""
    if invalid_values := values[numbers.isna()].dropna().unique().tolist():
        print(
            format_message("preparation.strays", name=name, values=_format_values(invalid_values))
        )
    median = float(numbers.median())
    if missing_count := numbers.isna().sum():
        print(
            format_message(
                "preparation.filled", name=name, count=missing_count, median=f"{median:g}"
            )
        )
    imputed = numbers.fillna(median)
    scale = 1.0 if imputed.isin([0, 1]).all() else float(imputed.std(ddof=0))
    return NumericFeature(name, median, float(imputed.mean()), scale)


def _learn_indicator_features(values: pd.Series, name: str) -> list[Feature]:
    """Create an indicator per non-reference category with at least `MIN_CATEGORY_SIZE` rows."""
    category_sizes = _coerce_to_categories(values).value_counts()  # in descending order
    reference, *categories = map(str, category_sizes.index)
    frequent_categories = [
        category for category in categories if category_sizes[category] >= MIN_CATEGORY_SIZE
    ]
    if not frequent_categories:
        print(format_message("preparation.only_rare", name=name, least=MIN_CATEGORY_SIZE))
        return []
    print(
        format_message(
            "preparation.categories",
            name=name,
            reference=repr(reference),
            others=_format_values(frequent_categories),
        )
    )
    if rare_categories := categories[len(frequent_categories) :]:
        print(format_message("preparation.rare", name=name, values=_format_values(rare_categories)))
    return [IndicatorFeature(name, category, reference) for category in frequent_categories]


def _is_row_number(numbers: pd.Series) -> bool:
    """Test whether `numbers` are unique integers that are dense in their range or increasing."""
    is_sequential = np.ptp(numbers) < 3 * len(numbers) or numbers.is_monotonic_increasing
    return bool((numbers % 1 == 0).all() and numbers.is_unique and is_sequential)


def _coerce_to_numbers(values: pd.Series) -> pd.Series:
    """Convert `values` to float, with NaN for each value that is not a finite number."""
    parsable_values = values if pd.api.types.is_numeric_dtype(values) else values.astype(str)
    numbers = pd.to_numeric(parsable_values, errors="coerce").astype(float)
    return numbers.where(np.isfinite(numbers))


def _coerce_to_categories(values: pd.Series) -> pd.Series:
    """Convert `values` to stripped strings. Missing values form the category "?"."""
    return values.astype(str).str.strip().fillna("?")


def _list_source_columns(recipe: list[Feature]) -> list[str]:
    return list(dict.fromkeys(feature.column for feature in recipe))


def _validate_column_names(
    names: Sequence[str] | None, valid_names: Sequence[str] | pd.Index
) -> list[str]:
    """Return `names` as a list, or raise if one is not in `valid_names`. A string is one name."""
    names = [names] if isinstance(names, str) else list(names or [])
    if unknown_names := [name for name in names if name not in valid_names]:
        raise ValueError(
            format_message(
                "preparation.absent",
                names=_format_values(unknown_names),
                known=_format_values(valid_names),
            )
        )
    return names


def _format_values(values: Sequence[object] | pd.Index) -> str:
    """Join the `repr` of the first `MAX_LISTED_VALUES` values."""
    suffix = ", …" if len(values) > MAX_LISTED_VALUES else ""
    return ", ".join(map(repr, list(values)[:MAX_LISTED_VALUES])) + suffix
