"""The output of the file parsers: a table of strings, before type inference."""

from dataclasses import dataclass

import pyarrow as pa


@dataclass
class RawTable:
    """The header and the data cells of a file, as strings.

    Parameters
    ----------
    column_names : list of str
        One per column; "" for an unnamed column.
    columns : list of pyarrow.ChunkedArray
        The cells below the header, including empty rows.
    header_row : int
        The header's row number, counted from 1 as in a spreadsheet.
    exact_columns : list of pyarrow.ChunkedArray, optional
        For a workbook, `columns` with each stored float written without a decimal mark, so that
        it is unambiguous.
    default_decimal : {".", ","}, optional
        The file format's conventional decimal mark, if it has one.
    """

    column_names: list[str]
    columns: list[pa.ChunkedArray]
    header_row: int
    exact_columns: list[pa.ChunkedArray] | None = None
    default_decimal: str | None = None


def transpose_rows(rows: list[list[str]], column_count: int) -> list[pa.ChunkedArray]:
    """Convert rows to Arrow columns.

    Parameters
    ----------
    rows : list of list of str
        The cells, row by row.
    column_count : int
        The number of columns. Shorter rows are padded with "".

    Returns
    -------
    list of pyarrow.ChunkedArray

    Examples
    --------
    >>> [column.to_pylist() for column in transpose_rows([["a", "b"], ["c"]], 2)]
    [['a', 'c'], ['b', '']]
    """
    return [
        pa.chunked_array([[row[index] if index < len(row) else "" for row in rows]], pa.string())
        for index in range(column_count)
    ]
