"""Parse one worksheet of an xlsx workbook into a `RawTable`."""

import warnings
from decimal import Decimal
from pathlib import Path
from zipfile import ZipFile

lazy import openpyxl

from course_utils.language import format_message
from course_utils.tables.reader.cells import is_data_value, remove_invisible_characters
from course_utils.tables.reader.layout import SAMPLE_ROW_COUNT, detect_header_row
from course_utils.tables.reader.raw_table import RawTable, transpose_rows

MAX_UNCOMPRESSED_SIZE_MB = 100


def read_workbook(path: Path, sheet_name: str | None, header_row: int | None) -> RawTable:
    """Read one worksheet.

    Parameters
    ----------
    path : Path
        The xlsx file.
    sheet_name : str or None
        The worksheet to read, or None to select the only visible one that contains a table.
    header_row : int or None
        The header's row number, counted from 1, or None to detect it.

    Returns
    -------
    RawTable

    Raises
    ------
    ValueError
        If the workbook is corrupt, empty or larger than `MAX_UNCOMPRESSED_SIZE_MB`, or if the
        worksheet or its header cannot be determined.
    """
    try:
        rows_by_sheet = _load_worksheets(path)
    except Exception as error:  # openpyxl has no dedicated exception type for a corrupt file
        raise ValueError(format_message("reading.unreadable", cause=error)) from None
    if rows_by_sheet is None:
        raise ValueError(format_message("reading.large_workbook", limit=MAX_UNCOMPRESSED_SIZE_MB))
    if not rows_by_sheet:
        raise ValueError(format_message("reading.no_rows"))
    data_sheet_names = [name for name, rows in rows_by_sheet.items() if not _is_notes_sheet(rows)]
    candidates = data_sheet_names or list(rows_by_sheet)
    if sheet_name is None and len(candidates) == 1:
        (sheet_name,) = candidates
    if sheet_name not in rows_by_sheet:
        raise ValueError(
            format_message("reading.which_sheet", sheets=", ".join(map(repr, rows_by_sheet)))
        )

    rows = rows_by_sheet[sheet_name]
    header_row = detect_header_row(rows[:SAMPLE_ROW_COUNT], header_row)
    column_count = max(map(len, rows))
    header, *text_rows = [[str(cell) for cell in row] for row in rows[header_row - 1 :]]
    exact_rows = [[_format_exact_cell(cell) for cell in row] for row in rows[header_row:]]
    return RawTable(
        column_names=header + [""] * (column_count - len(header)),
        columns=transpose_rows(text_rows, column_count),
        header_row=header_row,
        exact_columns=transpose_rows(exact_rows, column_count),
    )


def _load_worksheets(path: Path) -> dict[str, list[list[object]]] | None:
    """Return the rows of each visible, non-empty worksheet; None if the workbook is too large."""
    with ZipFile(path) as archive:
        uncompressed_size = sum(member.file_size for member in archive.infolist())
    if uncompressed_size > MAX_UNCOMPRESSED_SIZE_MB * 1e6:
        return None
    rows_by_sheet = {}
    # openpyxl's warnings concern styles, which are not read.
    with path.open("rb") as file, warnings.catch_warnings(action="ignore"):
        for worksheet in openpyxl.load_workbook(file, read_only=True, data_only=True):
            worksheet.reset_dimensions()  # some applications store incorrect dimensions
            rows = [[_normalise_cell(cell) for cell in row] for row in worksheet.values]
            has_value = any(cell != "" for row in rows for cell in row)
            if worksheet.sheet_state == "visible" and has_value:
                rows_by_sheet[worksheet.title] = rows
    return rows_by_sheet


def _normalise_cell(cell: object) -> object:
    """Keep an int or a float, which is unambiguous, and convert any other value to a string."""
    if type(cell) in (int, float):
        return cell
    text = remove_invisible_characters(str(cell)).strip().removesuffix(" 00:00:00")
    return "" if cell is None else text


def _is_notes_sheet(rows: list[list[object]]) -> bool:
    """Test whether every non-empty row has exactly one cell, and that cell is free text."""
    cells_by_row = ([cell for cell in row if cell != ""] for row in rows)
    return all(len(cells) == 1 and not is_data_value(cells[0]) for cells in cells_by_row if cells)


def _format_exact_cell(cell: object) -> str:
    """Format the float 1.234 as "1234e-3", so that no point is parsed as a thousands separator."""
    if not isinstance(cell, float):
        return str(cell)
    sign_bit, digits, exponent = Decimal(repr(cell)).as_tuple()
    return f"{'-' * sign_bit}{''.join(map(str, digits))}e{exponent}"
