"""Convert a long column by profiling only its first cells, if the rest have the same format."""

from contextlib import suppress
from dataclasses import dataclass

import pyarrow as pa
import pyarrow.compute as pc

from course_utils.tables.reader.arrow_strings import translate_bytes
from course_utils.tables.reader.columns import ColumnProfile, convert_to_text

_SAMPLE_SIZE = 1000


@dataclass
class ConvertedColumn:
    """A column whose conversion does not depend on the other columns.

    Parameters
    ----------
    values : pyarrow.ChunkedArray of shape (n_rows,)
        The converted values.
    decimal_marks : set of str
        The decimal marks that the column determines, as in `ColumnProfile`.
    """

    values: pa.ChunkedArray
    decimal_marks: set[str]


def try_fast_conversion(
    cells: pa.ChunkedArray, exact_cells: pa.ChunkedArray
) -> ConvertedColumn | None:
    """Convert a long column of uniformly formatted numbers or of high-cardinality text.

    Parameters
    ----------
    cells, exact_cells : pyarrow.ChunkedArray of shape (n_rows,)
        As in `ColumnProfile`.

    Returns
    -------
    ConvertedColumn or None
        None if the entire column must be profiled.
    """
    if len(cells) <= _SAMPLE_SIZE:
        return None
    sample = ColumnProfile(cells[:_SAMPLE_SIZE], exact_cells[:_SAMPLE_SIZE])
    if not sample.is_numeric:
        has_high_cardinality = len(sample.signatures) > _SAMPLE_SIZE / 2
        return ConvertedColumn(convert_to_text(cells), set()) if has_high_cardinality else None
    if _may_contain_special_literals(exact_cells):
        return None
    if sample.trimmed_signatures != sample.signatures:
        exact_cells = pc.utf8_trim_whitespace(exact_cells)
    if sample.decimal_marks == {","}:
        exact_cells = translate_bytes(exact_cells, b",.", b".,")
    # Unless the sample determines one decimal mark, only integers are unambiguous.
    data_type = pa.float64() if len(sample.decimal_marks) == 1 else pa.int64()
    with suppress(pa.ArrowInvalid):
        # Cast the sample first, because a cast with many invalid cells is slow to fail.
        exact_cells[:_SAMPLE_SIZE].cast(data_type)
        return ConvertedColumn(exact_cells.cast(data_type), sample.decimal_marks)
    return None


def _may_contain_special_literals(cells: pa.ChunkedArray) -> bool:
    """Search for n and x, which occur in "inf", "nan" and "0x10". Arrow's cast accepts those."""
    buffers = (chunk.buffers()[2].to_pybytes() for chunk in cells.chunks)
    return any(letter in buffer for buffer in buffers for letter in b"nNxX")
