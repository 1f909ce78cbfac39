"""marks.xlsx: each written answer with its rubric, its model answer and the lecturer's mark.

The workbook is updated in place and no row is removed, so regrading preserves every mark.
"""

from dataclasses import dataclass
from io import BytesIO
from pathlib import Path
from typing import Any, NamedTuple
from zipfile import BadZipFile

from openpyxl import Workbook, load_workbook
from openpyxl.styles import Alignment, Font
from openpyxl.utils import get_column_letter

from course_utils._utils.files import write_atomically
from course_utils.exceptions import GradingError
from course_utils.grading.escaping import replace_invalid_characters
from course_utils.homework.evaluator.judging import Evaluation
from course_utils.homework.exercises.base import Exercise
from course_utils.homework.exercises.written import WrittenExercise
from course_utils.language import LANGUAGES, translate

_COLUMN_WIDTHS = {
    "file": 28,
    "student": 14,
    "answer": 70,
    "rubric": 45,
    "model answer": 70,
    "mark": 7,
    "comment": 35,
    "note": 25,
}
# Excel's limits.
_MAX_CELL_LENGTH = 32_000
_MAX_SHEET_TITLE_LENGTH = 31


class MarkKey(NamedTuple):
    """The identifier of a written answer.

    Parameters
    ----------
    file_name : str
        The submission's path within the batch.
    exercise_name : str
        The written exercise.
    """

    file_name: str
    exercise_name: str


@dataclass(frozen=True)
class Mark:
    """The lecturer's entries for one written answer.

    Parameters
    ----------
    points : float or None
        None if the cell is empty.
    comment : str
        Displayed on the feedback page.
    """

    points: float | None
    comment: str


type Marks = dict[MarkKey, Mark]


def update_marks(
    path: Path, results: dict[str, Evaluation], exercises: dict[str, Exercise]
) -> Marks:
    """Write the written answers to the workbook, and read the marks entered in it.

    Parameters
    ----------
    path : Path
        The workbook, with one sheet per written exercise. Created if it does not exist.
    results : dict of str to Evaluation
        By file name.
    exercises : dict of str to Exercise
        The set, by name.

    Returns
    -------
    dict of MarkKey to Mark
        One for each written answer in `results`.

    Raises
    ------
    GradingError
        If the file is not a workbook, lacks a required column or has an invalid mark. The file is
        then unchanged.
    """
    try:
        workbook = load_workbook(path) if path.exists() else Workbook()
    except BadZipFile, KeyError:
        raise GradingError(
            f"{path} is not an xlsx workbook. Restore it, or move it to another directory."
        ) from None
    if not path.exists():
        workbook.remove(workbook.worksheets[0])
    marks: Marks = {}
    for name, exercise in exercises.items():
        if isinstance(exercise, WrittenExercise):
            title = name[:_MAX_SHEET_TITLE_LENGTH]
            if title not in workbook.sheetnames:
                _add_sheet(workbook, title)
            marks |= _update_sheet(workbook[title], exercise, results)
    workbook.save(buffer := BytesIO())
    write_atomically(path, buffer.getvalue())
    return marks


def set_cell_text(cell: Any, text: str) -> None:
    """Store untrusted text in a cell as a string, never as a formula.

    Parameters
    ----------
    cell : openpyxl.cell.Cell
        Also gets text wrapping and top alignment.
    text : str
        Characters that XML cannot represent are replaced.

    Examples
    --------
    >>> cell = Workbook().active["A1"]
    >>> set_cell_text(cell, "=1+1")
    >>> cell.value, cell.data_type
    ('=1+1', 's')
    """
    cell.value = replace_invalid_characters(text)
    cell.data_type = "s"
    cell.alignment = Alignment(wrap_text=True, vertical="top")


def _add_sheet(workbook: Workbook, title: str) -> None:
    sheet = workbook.create_sheet(title)
    sheet.append(list(_COLUMN_WIDTHS))
    sheet.freeze_panes = "A2"
    for cell, width in zip(sheet[1], _COLUMN_WIDTHS.values(), strict=True):
        cell.font = Font(bold=True)
        sheet.column_dimensions[cell.column_letter].width = width


def _ensure_columns(sheet: Any) -> dict[str, int]:
    """Map headers to column numbers. "model answer" holds no input, so it is re-added if absent."""
    columns = {cell.value: cell.column for cell in sheet[1]}
    if "model answer" not in columns:
        columns["model answer"] = sheet.cell(1, sheet.max_column + 1, "model answer").column
        letter = get_column_letter(columns["model answer"])
        sheet.column_dimensions[letter].width = _COLUMN_WIDTHS["model answer"]
    if missing_headers := [header for header in _COLUMN_WIDTHS if header not in columns]:
        raise GradingError(
            f"marks.xlsx, sheet {sheet.title}: no column has the header {missing_headers[0]!r}."
        )
    return columns


def _update_sheet(sheet: Any, exercise: Exercise, results: dict[str, Evaluation]) -> Marks:
    columns = _ensure_columns(sheet)
    last_row = sheet.max_row
    row_by_file = {sheet.cell(row, columns["file"]).value: row for row in range(2, last_row + 1)}
    marks = {}
    for file_name, result in results.items():
        if (answer := result.written_answers.get(exercise.name)) is None:
            continue
        if file_name not in row_by_file:
            row_by_file[file_name] = last_row = last_row + 1
        row = row_by_file[file_name]
        cells = {header: sheet.cell(row, columns[header]) for header in _COLUMN_WIDTHS}
        points = _parse_points(cells["mark"], exercise.points)
        answer = replace_invalid_characters(answer)[:_MAX_CELL_LENGTH]
        if points is not None and str(cells["answer"].value).split() != answer.split():
            set_cell_text(cells["note"], "The answer changed after it was marked.")
        languages = LANGUAGES if result.language == "both" else [result.language]
        texts = {"file": file_name, "student": result.student, "answer": answer}
        for header, suffix in (("rubric", "rubric"), ("model answer", "solution")):
            key = f"{exercise.key}_{suffix}"
            texts[header] = "\n\n".join(translate(key, language) for language in languages)
        for header, text in texts.items():
            set_cell_text(cells[header], text)
        marks[MarkKey(file_name, exercise.name)] = Mark(points, str(cells["comment"].value or ""))
    return marks


def _parse_points(cell: Any, max_points: int) -> float | None:
    if not (text := str("" if cell.value is None else cell.value).strip()):
        return None
    try:
        if 0 <= (points := float(text.replace(",", "."))) <= max_points:
            return points
    except ValueError:
        pass
    raise GradingError(
        f"marks.xlsx, sheet {cell.parent.title}, cell {cell.coordinate}: "
        f"{text!r} is not a number from 0 to {max_points}."
    )
