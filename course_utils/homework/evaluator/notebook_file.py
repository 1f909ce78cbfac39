"""Read the cells of a saved notebook, which need not be valid nbformat."""

import json
from dataclasses import dataclass
from typing import Any

from course_utils.exceptions import UnreadableSubmissionError
from course_utils.homework.evaluator.flags import FlagKind

MAX_FILE_BYTES = 30_000_000


@dataclass(frozen=True)
class SavedCell:
    """One cell of a saved notebook.

    Parameters
    ----------
    number : int
        Its position among all cells, counted from 1.
    source : str
        Its text.
    is_code : bool
        False for a Markdown or raw cell.
    has_succeeded : bool
        Whether the file shows that the student ran it without an error.
    """

    number: int
    source: str
    is_code: bool
    has_succeeded: bool


@dataclass(frozen=True)
class SavedNotebook:
    """The part of a notebook file that evaluation uses.

    Parameters
    ----------
    cells : list of SavedCell
        From top to bottom.
    has_metadata : bool
        Whether the file has the top-level fields that nbformat requires.
    """

    cells: list[SavedCell]
    has_metadata: bool


def parse_notebook(content: bytes) -> SavedNotebook:
    """Parse a notebook file. Only each cell's text is required.

    Parameters
    ----------
    content : bytes
        JSON in UTF-8, UTF-16 or UTF-32.

    Returns
    -------
    SavedNotebook

    Raises
    ------
    UnreadableSubmissionError
        If `content` is too large, or is not a notebook.

    Examples
    --------
    >>> parse_notebook(b'{"cells": [{"source": ["x = ", "1"]}]}').cells[0].source
    'x = 1'
    """
    if len(content) > MAX_FILE_BYTES:
        raise UnreadableSubmissionError(FlagKind.TOO_LARGE)
    try:
        notebook = json.loads(content)
        cells = [
            _parse_cell(number, cell) for number, cell in enumerate(notebook["cells"], start=1)
        ]
    except ValueError, KeyError, TypeError, AttributeError, RecursionError:
        raise UnreadableSubmissionError(FlagKind.NOT_A_NOTEBOOK) from None
    return SavedNotebook(cells, has_metadata={"metadata", "nbformat"} <= notebook.keys())


def _parse_cell(number: int, cell: dict[str, Any]) -> SavedCell:
    has_error = any(output.get("output_type") == "error" for output in cell.get("outputs") or [])
    return SavedCell(
        number,
        "".join(cell.get("source", "")).replace("\r\n", "\n"),
        is_code=cell.get("cell_type", "code") == "code",
        has_succeeded=bool(cell.get("execution_count")) and not has_error,
    )
