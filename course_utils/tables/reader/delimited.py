"""Parse a CSV or TSV file into a `RawTable`.

Arrow parses blocks of lines in parallel. If any block has irregular rows or quoting, the `csv`
module parses the entire file instead, and locates the error if there is one.
"""

import csv
import re
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import chain
from pathlib import Path
from typing import TextIO

import numpy as np
import pyarrow as pa
import pyarrow.csv

from course_utils.language import format_message
from course_utils.tables.reader.cells import MISSING_TOKENS, remove_invisible_characters
from course_utils.tables.reader.layout import (
    detect_delimiter,
    detect_header_row,
    find_row_end,
    parse_rows,
    parse_sample_rows,
)
from course_utils.tables.reader.raw_table import RawTable, transpose_rows

# Below `csv.field_size_limit()`, so layout detection succeeds even with an unterminated quote.
_SAMPLE_CHARACTER_COUNT = 130_000
_BLOCK_CHARACTER_COUNT = 1_000_000


def read_delimited(path: Path, encoding: str, header_row: int | None) -> RawTable:
    """Read a delimited text file.

    Parameters
    ----------
    path : Path
        The file.
    encoding : str
        The name of its text encoding.
    header_row : int or None
        The header's row number, counted from 1, or None to detect it.

    Returns
    -------
    RawTable

    Raises
    ------
    ValueError
        If `encoding` is unknown or cannot decode the file, the file contains NUL, the header cannot
        be determined, a row has the wrong number of cells, or a quote is unterminated.
    """
    encoding_error = ValueError(format_message("reading.encoding", encoding=encoding))
    try:
        file = path.open(encoding=encoding, newline="")
    except LookupError:
        raise encoding_error from None
    try:
        with file:
            return _parse_file(file, header_row)
    except UnicodeError:
        raise encoding_error from None


def _parse_file(file: TextIO, header_row: int | None) -> RawTable:
    sample = first_block = _read_block(file, _BLOCK_CHARACTER_COUNT)
    if len(sample) > _SAMPLE_CHARACTER_COUNT:
        last_line_end = sample.rfind("\n", 0, _SAMPLE_CHARACTER_COUNT) + 1
        sample = sample[: last_line_end or _SAMPLE_CHARACTER_COUNT]
    delimiter = detect_delimiter(sample, header_row)
    sample_rows = parse_sample_rows(sample, delimiter)
    header_row = detect_header_row(sample_rows, header_row)
    header = sample_rows[header_row - 1]
    column_count = max(map(len, sample_rows[header_row - 1 :]))
    column_names = header + [""] * (column_count - len(header))

    data_offset = find_row_end(sample, delimiter, header_row)
    remaining_blocks = iter(partial(_read_block, file, _BLOCK_CHARACTER_COUNT), "")
    parse_block = partial(_parse_with_arrow, delimiter=delimiter, column_count=column_count)
    with ThreadPoolExecutor(pa.cpu_count()) as pool:
        tables = list(pool.map(parse_block, chain([first_block[data_offset:]], remaining_blocks)))
    if all(tables):
        columns = pa.concat_tables(tables).columns
    else:
        file.seek(0)
        data_text = _read_block(file, -1)[data_offset:]
        rows = _parse_with_csv_module(data_text, delimiter, header_row, column_names)
        columns = transpose_rows(rows, column_count)
    default_decimal = "." if delimiter == "," else None
    return RawTable(column_names, columns, header_row, default_decimal=default_decimal)


def _read_block(file: TextIO, character_count: int) -> str:
    """Read `character_count` characters (-1 for all) and the remainder of the last line."""
    text = file.read(character_count) + file.readline()
    if "\0" in text:
        raise ValueError(format_message("reading.not_text"))
    return remove_invisible_characters(text)


def _parse_with_arrow(text: str, delimiter: str, column_count: int) -> pa.Table | None:
    """Parse a block, or return None unless every line is one row of `column_count` cells."""
    column_names, encoded_text = [str(index) for index in range(column_count)], text.encode()
    try:
        table = pyarrow.csv.read_csv(
            pa.py_buffer(encoded_text),
            pyarrow.csv.ReadOptions(
                column_names=column_names, use_threads=False, block_size=len(encoded_text) + 1
            ),
            # Keep empty lines, so that the row numbers in error messages match the file.
            pyarrow.csv.ParseOptions(delimiter=delimiter, ignore_empty_lines=False),
            pyarrow.csv.ConvertOptions(
                column_types=dict.fromkeys(column_names, pa.string()),
                null_values=MISSING_TOKENS,
                strings_can_be_null=True,
                check_utf8=False,
            ),
        )
    except pa.ArrowInvalid:
        return None
    return table if '"' not in text or _has_simple_quoting(encoded_text, delimiter, table) else None


def _has_simple_quoting(encoded_text: bytes, delimiter: str, table: pa.Table) -> bool:
    """Test whether Arrow's `table` is reliable for a block that contains quotes.

    Arrow merges the lines after an unterminated quote into one cell, and does not recognise an
    opening quote that follows a space.
    """
    line_count = np.count_nonzero(np.frombuffer(encoded_text, np.uint8)[:-1] == ord("\n")) + 1
    ends_inside_quotes = "\n" in (table.columns[-1][-1].as_py() or "")
    has_quote_after_space = b" " in encoded_text and re.search(
        f' "(?<![^ \n{delimiter}] ")'.encode(), encoded_text
    )
    return line_count == len(table) and not ends_inside_quotes and not has_quote_after_space


def _parse_with_csv_module(
    text: str, delimiter: str, header_row: int, column_names: list[str]
) -> list[list[str]]:
    """Parse the data rows. Raise for the first with a wrong cell count or an unterminated quote."""
    min_cell_count = max(number for number, name in enumerate(column_names, 1) if name)
    rows: list[list[str]] = []
    try:
        for row_number, row in enumerate(parse_rows(text, delimiter, strict=True), header_row + 1):
            if not min_cell_count <= len(row) <= len(column_names) and "".join(row).strip():
                raise ValueError(
                    format_message(
                        "reading.uneven_row",
                        row=row_number,
                        found=len(row),
                        expected=min_cell_count,
                    )
                )
            rows.append(row)
    except csv.Error:
        row_number = header_row + len(rows) + 1
        raise ValueError(format_message("reading.open_quote", row=row_number)) from None
    return rows
