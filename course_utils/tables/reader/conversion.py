"""Convert a `RawTable` of strings to a typed DataFrame."""

from collections.abc import Collection
from concurrent.futures import ThreadPoolExecutor
from functools import reduce
from unicodedata import normalize

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from course_utils.exceptions import InvalidCellError
from course_utils.language import format_message
from course_utils.maths.feature_names import require_distinct_names
from course_utils.tables.reader.cells import TOTAL_LABELS
from course_utils.tables.reader.columns import ColumnProfile, convert_to_text
from course_utils.tables.reader.fast_path import ConvertedColumn, try_fast_conversion
from course_utils.tables.reader.raw_table import RawTable

_TRAILING_ROW_COUNT = 20  # rows that are searched for the last non-empty one


def convert_to_dataframe(
    raw_table: RawTable, decimal: str | None, text_columns: Collection[str]
) -> pd.DataFrame:
    """Infer the type of each column, convert it, and drop the empty rows and columns.

    Parameters
    ----------
    raw_table : RawTable
        The parsed file.
    decimal : {".", ","} or None
        The decimal mark, or None to infer it.
    text_columns : collection of str
        Names of the columns that are exempt from type inference.

    Returns
    -------
    DataFrame of shape (n_rows, n_columns)

    Raises
    ------
    ValueError
        If a name in `text_columns` is not a column, there is no data row, the last row is a total,
        a cell is invalid or ambiguous, or a column name is missing or duplicated.
    """
    # macOS may save a letter and its accent decomposed, which a typed name would not match.
    names = [normalize("NFC", " ".join(name.split())) for name in raw_table.column_names]
    if unknown_names := [name for name in text_columns if name not in names]:
        raise ValueError(
            format_message("errors.absent_columns", columns=", ".join(map(str, unknown_names)))
        )
    if not len(raw_table.columns[0]):
        raise ValueError(format_message("reading.no_rows"))
    _require_no_total_row(raw_table)

    def profile_column(
        name: str, cells: pa.ChunkedArray, exact_cells: pa.ChunkedArray
    ) -> ColumnProfile | ConvertedColumn:
        if name in text_columns:
            return ConvertedColumn(convert_to_text(cells), decimal_marks=set())
        return try_fast_conversion(cells, exact_cells) or ColumnProfile(cells, exact_cells)

    def convert_column(name: str, profile: ColumnProfile | ConvertedColumn) -> pa.Array:
        if isinstance(profile, ConvertedColumn):
            return _downcast_to_integers(profile.values)
        try:
            values = profile.convert(decimal, file_decimal_marks, raw_table.default_decimal)
        except InvalidCellError as error:
            raise ValueError(
                format_message(
                    error.message_key,
                    column=repr(name),
                    row=raw_table.header_row + 1 + error.index,
                    value=repr(error.value.strip()[:40]),
                )
            ) from None
        return _downcast_to_integers(values)

    exact_columns = raw_table.exact_columns or raw_table.columns
    with ThreadPoolExecutor(pa.cpu_count()) as pool:  # Arrow's kernels release the GIL
        profiles = list(pool.map(profile_column, names, raw_table.columns, exact_columns))
        file_decimal_marks = {mark for profile in profiles for mark in profile.decimal_marks}
        columns = list(pool.map(convert_column, names, profiles))
    table = _build_arrow_table(columns, names, raw_table.header_row)
    dataframe: pd.DataFrame = _drop_empty_rows(table).to_pandas()
    return dataframe


def _require_no_total_row(raw_table: RawTable) -> None:
    """Raise if the last non-empty row is labelled as a total, which would be read as a sample."""
    row_count = len(raw_table.columns[0])
    for index in reversed(range(row_count)[-_TRAILING_ROW_COUNT:]):
        cells = ((column[index].as_py() or "").strip() for column in raw_table.columns)
        if label := next(filter(None, cells), None):
            if label.lower().rstrip(":") in TOTAL_LABELS:
                row_number = raw_table.header_row + 1 + index
                raise ValueError(
                    format_message("reading.total_row", row=row_number, value=repr(label))
                )
            return


def _downcast_to_integers(values: pa.Array) -> pa.Array:
    """Cast floats to int64 if all of them are exactly representable integers."""
    if not pa.types.is_floating(values.type):
        return values
    for prefix in (values[:100], values):  # a fractional value usually occurs in the first rows
        is_integer = pc.and_(pc.equal(pc.floor(prefix), prefix), pc.less(pc.abs(prefix), 2.0**53))
        if not pc.all(is_integer, min_count=0).as_py():
            return values
    return values.cast(pa.int64())


def _build_arrow_table(columns: list[pa.Array], names: list[str], header_row: int) -> pa.Table:
    """Validate `names`, and assemble the columns that have a name or a value."""
    kept_indices = [
        index for index, name in enumerate(names) if name or len(columns[index].drop_null())
    ]
    for index in kept_indices[1:]:
        if not names[index]:
            row_number = header_row + 1 + pc.index(columns[index].is_valid(), True).as_py()
            raise ValueError(format_message("reading.no_name", column=index + 1, row=row_number))
    # The first column may be unnamed, because it often holds the row index.
    kept_names = [names[index] or "Unnamed: 0" for index in kept_indices]
    require_distinct_names(kept_names)
    return pa.table([columns[index] for index in kept_indices], kept_names)


def _drop_empty_rows(table: pa.Table) -> pa.Table:
    """Drop the rows in which every value is null, and raise if none remains."""
    if not all(column.null_count for column in table.columns):
        return table  # a column without nulls implies that no row is empty
    has_value = reduce(pc.or_, (column.is_valid() for column in table.columns))
    if not pc.any(has_value).as_py():
        raise ValueError(format_message("reading.no_rows"))
    return table if pc.all(has_value).as_py() else table.filter(has_value)
