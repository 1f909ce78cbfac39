"""The points of each submission, and the files grades.csv and grades.xlsx."""

import csv
import hashlib
import re
from collections import Counter
from dataclasses import dataclass
from io import BytesIO, StringIO
from pathlib import Path

from openpyxl import Workbook

from course_utils._utils.files import write_atomically
from course_utils.grading.escaping import escape_csv_formulas
from course_utils.grading.gradebook.marks import MarkKey, Marks, set_cell_text
from course_utils.homework.evaluator.flags import Flag, FlagKind
from course_utils.homework.evaluator.judging import Evaluation
from course_utils.homework.exercises.base import Exercise

# Windows reserves these device names, with any extension.
_RESERVED_NAME = re.compile(r"(CON|CONIN\$|CONOUT\$|PRN|AUX|NUL|(COM|LPT)[0-9¹²³]) *(\.|$)", re.I)

type _CellValue = str | float | None


@dataclass(frozen=True)
class GradeRow:
    """One submission's automatic and manual points.

    Parameters
    ----------
    file_name : str
        The submission's path within the batch.
    result : Evaluation
        Its automatic grading.
    points : dict of str to float or None
        By exercise name; None for a written answer without a mark, or if not graded.
    comments : dict of str to str
        The lecturer's comments, by exercise name.
    flags : list of Flag
        A flag for a duplicate id, followed by those of `result`.

    Examples
    --------
    >>> GradeRow("ana/hw1.ipynb", Evaluation(), {"rate": 2, "reason": None}, {}, []).total
    2
    """

    file_name: str
    result: Evaluation
    points: dict[str, float | None]
    comments: dict[str, str]
    flags: list[Flag]

    @property
    def total(self) -> float | None:
        """The sum of the points awarded so far, or None if the submission is not graded."""
        return (
            sum(points or 0 for points in self.points.values()) if self.result.is_graded else None
        )

    @property
    def feedback_path(self) -> str:
        """The feedback page's relative path. Moodle requires the submission's directory name."""
        directory_name = self.file_name.split("/")[0].encode()[:240].decode(errors="ignore")
        directory_name = re.sub(r'^\.|[\\:*?"<>|\t\n]|[. ]$', "_", directory_name)
        if not directory_name or _RESERVED_NAME.match(directory_name):
            directory_name = f"_{directory_name}"
        # The digest distinguishes several notebooks in one directory.
        digest = hashlib.sha256(self.file_name.encode()).hexdigest()[:8]
        return f"feedback/{directory_name}/feedback-{digest}.html"


def create_grade_rows(
    results: dict[str, Evaluation],
    marks: Marks,
    exercises: dict[str, Exercise],
    partial_credit: bool,
) -> list[GradeRow]:
    """Combine verdicts with manual marks, and flag duplicate ids.

    Parameters
    ----------
    results : dict of str to Evaluation
        By file name.
    marks : dict of MarkKey to Mark
        One for each written answer.
    exercises : dict of str to Exercise
        The set, by name.
    partial_credit : bool
        Whether a function that fails only edge cases earns half.

    Returns
    -------
    list of GradeRow
        In the order of `results`.
    """
    id_counts = Counter(result.student for result in results.values())
    rows = []
    for file_name, result in results.items():
        points: dict[str, float | None] = dict.fromkeys(exercises, 0 if result.is_graded else None)
        for name, verdict in result.verdicts.items():
            points[name] = exercises[name].compute_points(verdict, partial_credit)
        comments = {}
        for name in result.written_answers:
            mark = marks[MarkKey(file_name, name)]
            points[name], comments[name] = mark.points, mark.comment
        id_flags = []
        if result.student and id_counts[result.student] > 1:
            id_flags.append(Flag(FlagKind.REPEATED_ID, {"count": id_counts[result.student]}))
        rows.append(GradeRow(file_name, result, points, comments, id_flags + result.flags))
    return rows


def write_grades(
    output_directory: Path, rows: list[GradeRow], exercises: dict[str, Exercise]
) -> None:
    """Write grades.csv, and grades.xlsx, in which Excel preserves an id's leading zeros.

    Parameters
    ----------
    output_directory : Path
        Existing grade files in it are replaced.
    rows : list of GradeRow
        One for each submission.
    exercises : dict of str to Exercise
        The set, by name. Each exercise gets a column.
    """
    max_points = sum(exercise.points for exercise in exercises.values())
    table: list[list[_CellValue]] = [["file", "student", "total", "max", *exercises, "flags"]]
    for row in rows:
        points, flags = row.points.values(), _format_flags(row)
        table.append([row.file_name, row.result.student, row.total, max_points, *points, flags])
    write_atomically(output_directory / "grades.csv", _serialize_csv(table))
    write_atomically(output_directory / "grades.xlsx", _serialize_xlsx(table))


def _format_flags(row: GradeRow) -> str:
    """Join the distinct names of a row's flags."""
    return " ".join(dict.fromkeys(flag.kind.split(".")[1] for flag in row.flags))


def _serialize_csv(table: list[list[_CellValue]]) -> bytes:
    buffer = StringIO()
    csv.writer(buffer).writerows(map(_format_csv_field, values) for values in table)
    return buffer.getvalue().encode("utf-8-sig")  # Excel detects UTF-8 by the byte order mark


def _format_csv_field(value: _CellValue) -> str:
    if isinstance(value, str):
        return escape_csv_formulas(value)
    return "" if value is None else f"{value:g}"


def _serialize_xlsx(table: list[list[_CellValue]]) -> bytes:
    workbook = Workbook()
    sheet = workbook.worksheets[0]
    for row_number, values in enumerate(table, start=1):
        for column_number, value in enumerate(values, start=1):
            cell = sheet.cell(row_number, column_number)
            if isinstance(value, str):
                set_cell_text(cell, value)
            else:
                cell.value = value
    sheet.column_dimensions["A"].width = 60
    sheet.column_dimensions["B"].width = 16
    workbook.save(buffer := BytesIO())
    return buffer.getvalue()
