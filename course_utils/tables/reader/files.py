"""Read a user's table from a file. docs/own-tables.md lists the supported formats."""

from collections.abc import Collection
from pathlib import Path

lazy import pandas as pd

from course_utils.language import format_message
lazy from course_utils.tables.reader.conversion import convert_to_dataframe
lazy from course_utils.tables.reader.delimited import read_delimited
lazy from course_utils.tables.reader.workbook import read_workbook

MAX_FILE_SIZE_MB = 200
_XLSX_MAGIC_BYTES = b"PK\x03\x04"
_XLS_MAGIC_BYTES = b"\xd0\xcf\x11\xe0"


def read_table(
    path: str | Path,
    *,
    encoding: str = "utf-8",
    decimal: str | None = None,
    header_row: int | None = None,
    sheet: str | None = None,
    text: Collection[str] = (),
) -> pd.DataFrame:
    r"""Read a CSV, TSV or xlsx file, and detect its delimiter, header and column types.

    Parameters
    ----------
    path : str or Path
        The file, of at most `MAX_FILE_SIZE_MB` megabytes.
    encoding : str, default "utf-8"
        The encoding of a CSV or TSV file. It is never detected.
    decimal : {".", ","}, optional
        The decimal mark of ambiguous values such as "1.500". By default it is inferred.
    header_row : int, optional
        The number of the row with the column names, counted from 1. By default it is detected.
    sheet : str, optional
        The name of the worksheet. Required if several worksheets contain a table.
    text : collection of str, default ()
        Names of the columns to read as strings.

    Returns
    -------
    DataFrame of shape (n_rows, n_columns)
        Yes and no are converted to 1 and 0, and missing values to NaN. Empty rows are dropped.

    Raises
    ------
    FileNotFoundError
        If `path` is not a file.
    ValueError
        If the file is too large, malformed or ambiguous. For an ambiguous file, the message names
        the parameter that resolves the ambiguity.

    Examples
    --------
    >>> path = tmp_path / "exam.csv"
    >>> _ = path.write_text("Survey\n\nhours;passed\n1,5;no\n;yes\n12;yes\n")
    >>> read_table(path)
       hours  passed
    0    1.5       0
    1    NaN       1
    2   12.0       1
    """
    if decimal not in (None, ".", ","):
        raise ValueError(format_message("reading.bad_decimal", value=repr(decimal)))
    path = Path(path).expanduser()
    _validate_file(path)
    if _is_workbook(path):
        raw_table = read_workbook(path, sheet, header_row)
    else:
        raw_table = read_delimited(path, encoding, header_row)
    return convert_to_dataframe(raw_table, decimal, [text] if isinstance(text, str) else text)


def _validate_file(path: Path) -> None:
    """Raise unless `path` is a file of at most `MAX_FILE_SIZE_MB` megabytes."""
    if not path.is_file():
        raise FileNotFoundError(format_message("reading.no_file", path=path.absolute()))
    if path.stat().st_size > MAX_FILE_SIZE_MB * 1e6:
        raise ValueError(format_message("reading.large_file", limit=MAX_FILE_SIZE_MB))


def _is_workbook(path: Path) -> bool:
    """Detect xlsx by its magic bytes, because the extension can be wrong. Raise for legacy xls."""
    with path.open("rb") as file:
        magic_bytes = file.read(4)
    if magic_bytes == _XLS_MAGIC_BYTES:
        raise ValueError(format_message("reading.old_workbook"))
    return magic_bytes == _XLSX_MAGIC_BYTES
