"""Infer whether a column of strings is numeric, boolean or text, and convert it.

The signature of a cell is its text with every nonzero digit replaced by 1: both "2,75" and "9,18"
have the signature "1,11". A million numbers have few distinct signatures, so type inference runs
on the signatures, and the cells are scanned only for the conversion.
"""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from course_utils.exceptions import InvalidCellError
from course_utils.tables.reader.arrow_strings import (
    Mask,
    match_pattern,
    match_tokens,
    translate_bytes,
)
from course_utils.tables.reader.cells import (
    BOOLEAN_VALUES,
    DECIMAL_COMMA_PATTERN,
    DECIMAL_POINT_PATTERN,
    MISSING_TOKENS,
    NUMBER_LIKE_PATTERN,
    NUMERIC_MISSING_TOKENS,
    ORDINAL_PATTERN,
    is_boolean_word,
)

_BOOLEAN_SIGNATURE_LIMIT = 100  # a boolean column has fewer distinct signatures than this


class ColumnProfile:
    """The inferred type of a column. Every mask in this class has one element per signature.

    Parameters
    ----------
    cells : pyarrow.ChunkedArray of shape (n_rows,)
        The cells as the user sees them, for text columns and error messages.
    exact_cells : pyarrow.ChunkedArray of shape (n_rows,)
        The cells from which numbers are parsed. See `RawTable.exact_columns`.

    Attributes
    ----------
    signatures, trimmed_signatures : pyarrow.Array of shape (n_signatures,)
        The distinct signatures, with and without surrounding whitespace.
    is_numeric : bool
        Whether the column is to be converted to numbers. False for a boolean column.
    decimal_marks : set of str
        The decimal marks that some cell determines: "1,5" determines a comma, "1,500" nothing.

    Examples
    --------
    >>> cells = pa.chunked_array([["2,75", "9,18", "1.200"]])
    >>> profile = ColumnProfile(cells, cells)
    >>> profile.signatures.to_pylist(), profile.decimal_marks
    (['1,11', '1.100'], {','})
    >>> profile.convert(None, set(), None).to_pylist()
    [2.75, 9.18, 1200.0]
    """

    def __init__(self, cells: pa.ChunkedArray, exact_cells: pa.ChunkedArray) -> None:
        self._cells, self._exact_cells = cells, exact_cells
        self._cell_signatures = translate_bytes(exact_cells, b"23456789", b"11111111")
        signatures, counts = pc.value_counts(self._cell_signatures).flatten()
        self.signatures = signatures.drop_null()
        self.trimmed_signatures = pc.utf8_trim_whitespace(self.signatures)
        self._signature_counts = counts.filter(signatures.is_valid()).to_numpy()
        self._is_missing = match_tokens(
            pc.utf8_lower(self.trimmed_signatures), NUMERIC_MISSING_TOKENS
        )

        self._booleans = self._parse_booleans()
        self.is_numeric = self._booleans is None and self._has_numeric_majority()
        self.decimal_marks: set[str] = set()
        if self.is_numeric:
            self._is_point_number = self._match_signatures(DECIMAL_POINT_PATTERN)
            self._is_comma_number = self._match_signatures(DECIMAL_COMMA_PATTERN)
            determines_mark = self._is_point_number != self._is_comma_number
            determines_mark &= ~self._match_signatures(ORDINAL_PATTERN)
            self.decimal_marks = {
                "." if is_point else ","
                for is_point in np.unique(self._is_point_number[determines_mark])
            }

    def convert(
        self, decimal: str | None, file_decimal_marks: set[str], default_decimal: str | None
    ) -> pa.Array:
        """Convert the column to its inferred type.

        Parameters
        ----------
        decimal : {".", ","} or None
            The decimal mark that the user specified. If None, it is taken from this column's
            `decimal_marks`, then from `file_decimal_marks`, then from `default_decimal`.
        file_decimal_marks : set of str
            The union of `decimal_marks` over all columns.
        default_decimal : {".", ","} or None
            The file format's conventional decimal mark.

        Returns
        -------
        pyarrow.Array or pyarrow.ChunkedArray of shape (n_rows,)
            Of type int64, float64 or string, with nulls for missing values.

        Raises
        ------
        InvalidCellError
            If a cell of a numeric column is not a number, or its decimal mark is ambiguous.
        """
        if self.is_numeric:
            is_valid = self._is_point_number | self._is_comma_number | self._is_missing
            self._raise_if_any(~is_valid, "reading.not_a_number")
            return self._parse_numbers(
                decimal or self._infer_decimal_mark(file_decimal_marks, default_decimal)
            )
        return convert_to_text(self._cells) if self._booleans is None else self._booleans

    def _parse_booleans(self) -> pa.Array | None:
        """Convert the cells to 1 and 0, or return None if the column is not boolean."""
        signatures = self.trimmed_signatures.filter(~self._is_missing)
        if not 0 < len(signatures) < _BOOLEAN_SIGNATURE_LIMIT:
            return None
        if not any(map(is_boolean_word, signatures.to_pylist())):
            return None
        encoded_cells = self._cells.dictionary_encode().combine_chunks()
        tokens = [token.strip().lower() for token in encoded_cells.dictionary.to_pylist()]
        values = [BOOLEAN_VALUES.get(token.rstrip(".")) for token in tokens]
        unparsed_tokens = {
            token for token, value in zip(tokens, values, strict=True) if value is None
        }
        if not unparsed_tokens <= set(NUMERIC_MISSING_TOKENS):
            return None
        return pa.array(values, pa.int64()).take(encoded_cells.indices)

    def _has_numeric_majority(self) -> bool:
        """Test whether at least half of the non-missing cells, or distinct values, are numeric."""
        is_number_like = self._match_signatures(NUMBER_LIKE_PATTERN)
        counts = self._signature_counts
        if 2 * counts[is_number_like].sum() >= counts[~self._is_missing].sum():
            return True
        if not is_number_like.any():
            return False
        numeric_cells = self._cells.filter(self._expand_mask(is_number_like))
        text_cells = self._cells.filter(self._expand_mask(~is_number_like & ~self._is_missing))
        return len(numeric_cells.unique()) >= len(text_cells.unique())

    def _infer_decimal_mark(self, file_decimal_marks: set[str], default_decimal: str | None) -> str:
        """Infer the decimal mark. Only values such as "1.500", valid with both, depend on it."""
        is_ambiguous = (
            self._is_point_number & self._is_comma_number & self._match_signatures(".*[.,][01].*")
        )
        if not is_ambiguous.any():
            return min(self.decimal_marks, default=".")
        candidates = self.decimal_marks or file_decimal_marks
        if (
            not candidates
            and default_decimal
            and self._match_signatures(f".*[{default_decimal}].*")[is_ambiguous].all()
        ):
            candidates = {default_decimal}
        if len(candidates) != 1:
            self._raise_if_any(is_ambiguous, "reading.ambiguous")
        (decimal,) = candidates
        # "1,200" in a column with "900" is still ambiguous: a fixed-precision format that kept
        # the trailing zeros would have written "900,000".
        if not self.decimal_marks and self._match_signatures("-?1[01]*").any():
            has_trailing_zero = self._match_signatures(f".*[{decimal}]..0")
            self._raise_if_any(is_ambiguous & has_trailing_zero, "reading.ambiguous")
        return decimal

    def _parse_numbers(self, decimal: str) -> pa.Array:
        """Normalise every cell to Python's number syntax, and cast it to int64 or float64."""
        cells = self._exact_cells
        if self._is_missing.any():
            cells = pc.if_else(self._expand_mask(self._is_missing), None, cells)

        # Swap commas and points in the cells that have a decimal comma.
        has_mark = self._match_signatures(".*[.,].*") & ~self._is_missing
        needs_swap = has_mark & self._is_comma_number & (~self._is_point_number | (decimal == ","))
        if needs_swap.any():
            swapped_cells = translate_bytes(cells, b",.", b".,")
            if (needs_swap == has_mark).all():
                cells = swapped_cells
            else:
                cells = pc.if_else(self._expand_mask(needs_swap), swapped_cells, cells)
        swapped_signatures = translate_bytes(self.trimmed_signatures, b",.", b".,")
        normalised_signatures = pc.if_else(needs_swap, swapped_signatures, self.trimmed_signatures)

        # Remove whitespace, plus signs and group separators, and replace non-ASCII minus signs.
        is_nonstandard = match_pattern(self.signatures, "(?s).*[^01.,eE-].*") & ~self._is_missing
        nonstandard_text = "".join(self.signatures.filter(is_nonstandard).to_pylist())
        nonstandard_characters = set(nonstandard_text) - set("01.,eE-")
        if match_pattern(normalised_signatures, ".*,.*").any():
            nonstandard_characters.add(",")
        for character in nonstandard_characters:
            cells = pc.replace_substring(cells, character, "-" if character in "−–" else "")

        is_integer = match_pattern(normalised_signatures, "[^.eE]{1,18}")  # 18 digits fit in int64
        return cells.cast(pa.int64() if (is_integer | self._is_missing).all() else pa.float64())

    def _match_signatures(self, pattern: str) -> Mask:
        return match_pattern(self.trimmed_signatures, pattern)

    def _expand_mask(self, signature_mask: Mask) -> pa.Array:
        """Convert a mask over the signatures to a mask over the cells."""
        return pc.is_in(self._cell_signatures, self.signatures.filter(signature_mask))

    def _raise_if_any(self, signature_mask: Mask, message_key: str) -> None:
        """Raise `InvalidCellError` for the first cell whose signature is in `signature_mask`."""
        if signature_mask.any():
            index = pc.index(self._expand_mask(signature_mask), True).as_py()
            raise InvalidCellError(message_key, index, self._cells[index].as_py())


def convert_to_text(cells: pa.Array) -> pa.Array:
    """Trim whitespace from each cell, and replace `MISSING_TOKENS` with null.

    Parameters
    ----------
    cells : pyarrow.Array or pyarrow.ChunkedArray of shape (n_rows,)
        Strings.

    Returns
    -------
    pyarrow.Array or pyarrow.ChunkedArray of shape (n_rows,)

    Examples
    --------
    >>> convert_to_text(pa.array([" Bor ", "NA", "-"])).to_pylist()
    ['Bor', None, '-']
    """
    trimmed_cells = pc.utf8_trim_whitespace(cells)
    is_missing = match_tokens(trimmed_cells, MISSING_TOKENS)
    return pc.if_else(is_missing, None, trimmed_cells) if is_missing.any() else trimmed_cells
