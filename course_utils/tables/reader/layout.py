"""Detect a table's delimiter and header row from its first rows."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from itertools import islice
from statistics import multimode

from course_utils.language import format_message
from course_utils.tables.reader.cells import NUMERIC_MISSING_TOKENS, is_data_value, is_number

SAMPLE_ROW_COUNT = 200


def parse_rows(text: str, delimiter: str, strict: bool = False) -> Iterator[list[str]]:
    """Parse delimited text with the `csv` module.

    Parameters
    ----------
    text : str
        Lines with their original line terminators.
    delimiter : str
        The character between cells.
    strict : bool, default False
        Whether invalid quoting raises `csv.Error` during iteration.

    Returns
    -------
    iterator of list of str
        The cells of each row, without leading spaces.
    """
    stream = io.StringIO(text, newline="")
    return csv.reader(stream, delimiter=delimiter, skipinitialspace=True, strict=strict)


def parse_sample_rows(text: str, delimiter: str) -> list[list[str]]:
    """Parse the first `SAMPLE_ROW_COUNT` rows.

    Parameters
    ----------
    text : str
        The beginning of the file.
    delimiter : str
        The character between cells.

    Returns
    -------
    list of list of str
        The stripped cells of each row.
    """
    rows = islice(parse_rows(text, delimiter), SAMPLE_ROW_COUNT)
    return [[cell.strip() for cell in row] for row in rows]


def find_row_end(text: str, delimiter: str, row_number: int) -> int:
    r"""Find the offset at which a row ends. A quoted cell can span several lines.

    Parameters
    ----------
    text : str
        The beginning of the file.
    delimiter : str
        The character between cells.
    row_number : int
        The row, counted from 1.

    Returns
    -------
    int
        The index in `text` of the first character after the row's line terminator.

    Examples
    --------
    >>> find_row_end("x,y\n1,0\n", ",", 1)
    4
    """
    stream = io.StringIO(text, newline="")
    list(islice(csv.reader(stream, delimiter=delimiter, skipinitialspace=True), row_number))
    return stream.tell()


def detect_delimiter(text: str, header_row: int | None) -> str:
    r"""Return the delimiter that a "sep=" line declares, or that gives the most uniform rows.

    A comma loses ties, because it can also be a decimal mark.

    Parameters
    ----------
    text : str
        The beginning of the file.
    header_row : int or None
        The header's row number, counted from 1, if the user specified it.

    Returns
    -------
    str
        A semicolon, a tab, a vertical bar or a comma.

    Examples
    --------
    >>> detect_delimiter("x;y\n1,5;0\n", None)
    ';'
    """
    if declaration := re.match(r"sep=([\t;,|])", text):
        return declaration[1]

    def score_delimiter(delimiter: str) -> int:
        widths = [len(row) for row in parse_sample_rows(text, delimiter) if any(row)]
        modal_width = max(multimode(widths), default=1)
        if modal_width == 1:
            return 0
        body_widths = widths[widths.index(modal_width) :]  # without the title rows
        return max(1, body_widths.count(modal_width) - 2 * body_widths.count(1))

    rows = [row for row in parse_sample_rows(text, ";")[(header_row or 1) - 1 :] if any(row)]
    if rows and "," not in rows[0][0] and all(is_number(";".join(row)) for row in rows[1:]):
        return max(";\t", key=score_delimiter)  # one numeric column: its commas are decimal marks
    return max(";\t|,", key=score_delimiter)


def detect_header_row(rows: Sequence[Sequence[object]], header_row: int | None) -> int:
    """Find the header: normally the first row with at least the modal number of non-empty cells.

    Parameters
    ----------
    rows : sequence of sequence of object
        The first rows of the file. An empty cell is "".
    header_row : int or None
        The row number that the user specified, which is only validated; None to detect it.

    Returns
    -------
    int
        The header's row number, counted from 1.

    Raises
    ------
    ValueError
        If all rows are empty, `header_row` is not the number of a non-empty row, the candidate
        header contains a number, or two rows are candidates.

    Examples
    --------
    >>> detect_header_row([["Survey"], [], ["age", "y"], ["20", "1"]], None)
    3
    """
    # The non-empty cells of each non-empty row, by row number.
    cells_by_row = {
        row_number: cells
        for row_number, row in enumerate(rows, 1)
        if (cells := [cell for cell in row if cell != ""])
    }
    if not cells_by_row:
        raise ValueError(format_message("reading.no_rows"))
    if header_row is not None:
        if header_row not in cells_by_row:
            raise ValueError(
                format_message(
                    "reading.bad_header_row", row=repr(header_row), last=SAMPLE_ROW_COUNT
                )
            )
        return header_row

    widths = [len(cells) for cells in cells_by_row.values() if len(cells) > 1]
    modal_width = max(multimode(widths), default=1)
    candidate_row, *subsequent_rows = (
        row_number for row_number, cells in cells_by_row.items() if len(cells) >= modal_width
    )
    # The candidate may be a full-width title, followed by an empty row, the header and the data.
    for row_number in subsequent_rows[:5]:
        if any(map(is_data_value, cells_by_row[row_number])):
            break
        follows_empty_row = row_number - 1 not in cells_by_row
        if follows_empty_row and any(map(is_data_value, cells_by_row.get(row_number + 1, []))):
            return row_number

    # The header may precede the candidate if it lacks a name, typically that of an index column.
    numeric_cells = [cell for cell in cells_by_row[candidate_row] if is_number(cell)]
    previous_row = max((number for number in cells_by_row if number < candidate_row), default=0)
    if previous_row and not any(map(is_number, cells_by_row[previous_row])):
        previous_width = len(cells_by_row[previous_row])
        if numeric_cells and previous_width > 1:
            return previous_row
        if (
            previous_width >= max(2, modal_width - 1)
            and previous_row == candidate_row - 1
            and rows[previous_row - 1][0] == ""
        ):
            return previous_row

    if numeric_cells:
        raise ValueError(
            format_message("reading.no_header", row=candidate_row, value=numeric_cells[0])
        )
    if subsequent_rows:
        next_row = subsequent_rows[0]
        if _is_header_like(rows[next_row - 1], rows[next_row:]):
            raise ValueError(
                format_message("reading.two_headers", first=candidate_row, second=next_row)
            )
    return candidate_row


def _is_header_like(row: Sequence[object], subsequent_rows: Sequence[Sequence[object]]) -> bool:
    """Test whether `row` is all text, with at least one cell above a numeric or boolean column."""
    if any(map(is_data_value, row)):
        return False
    for index in (index for index, cell in enumerate(row) if cell != ""):
        column = [str(cells[index]).lower() for cells in subsequent_rows if len(cells) > index]
        column = [cell for cell in column if cell not in NUMERIC_MISSING_TOKENS]
        if len(column) > 1 and all(map(is_data_value, column)):
            return True
    return False
