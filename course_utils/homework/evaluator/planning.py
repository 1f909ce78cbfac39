"""Decide which cells of a saved notebook run, and in which order, without running any.

An ordinary notebook's plan is its code cells from top to bottom. Each departure from that is
flagged.
"""

import ast
import re
import warnings
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

lazy from IPython.core.inputtransformer2 import TransformerManager

from course_utils.exceptions import UnreadableSubmissionError
from course_utils.homework.evaluator.flags import Flag, FlagKind
from course_utils.homework.evaluator.notebook_file import SavedCell, SavedNotebook
from course_utils.homework.identity import normalize_student_id

MAX_CELL_LENGTH = 100_000

_CREATES_HOMEWORK = re.compile(r"(?m)^[^#\n]{0,200}\bHomework\(")
_SET_NAME = re.compile(r"\bHomework\(\s*(?:name *= *)?[\"'](\w+)")
_USES_HOMEWORK = re.compile(r"(?m)^[^#\n]{0,200}\bhw\.")
_LANGUAGE = re.compile(r"(?m)^use_language\([\"'](sr|he)[\"']\)")
_QUOTED_ID = re.compile(r"(?m)^student *= *(?:[\"']([^\"'\n]*)[\"']|(\d+)) *(?:#.*)?$")
_UNQUOTED_ID = re.compile(r"(?m)^(student *= *)(\w[\w ./-]{0,60}\w)(?= *(?:#.*)?$)")


@dataclass(frozen=True)
class ExecutionPlan:
    """The cells to run, and what could be read from their text.

    Parameters
    ----------
    cells : list of SavedCell
        In the order of execution.
    setup_number : int or None
        The number of the first cell that creates a `Homework`.
    typed_id : str
        The id to use if no cell manages to create a `Homework`.
    language : {"sr", "he", "both"}
        The notebook's edition.
    flags : list of Flag
        The departures from the file.
    """

    cells: list[SavedCell]
    setup_number: int | None
    typed_id: str
    language: str
    flags: list[Flag]


def plan_execution(
    notebook: SavedNotebook, set_name: str, answer_names: Collection[str]
) -> ExecutionPlan:
    """Select and order the cells that give a notebook's answers.

    Parameters
    ----------
    notebook : SavedNotebook
        The student's file.
    set_name : str
        The set's full name.
    answer_names : collection of str
        The names of its exercises.

    Returns
    -------
    ExecutionPlan

    Raises
    ------
    UnreadableSubmissionError
        If the notebook opens only other sets.
    """
    flags = [] if notebook.has_metadata else [Flag(FlagKind.NO_METADATA)]
    cells = []
    for cell in notebook.cells:
        if len(cell.source) <= MAX_CELL_LENGTH:
            cells.append(cell)
        elif cell.is_code:
            error = f"len(cell) > {MAX_CELL_LENGTH}"
            flags.append(Flag(FlagKind.SYNTAX_ERROR, {"cell": cell.number, "error": error}))
    cells = _select_cells(cells, answer_names, flags)
    code = "\n".join(cell.source for cell in cells)
    cells = [_quote_id(cell, code, flags) for cell in cells]
    opened_sets = find_opened_sets(code)
    if opened_sets and set_name.split("_")[0] not in opened_sets:
        raise UnreadableSubmissionError(FlagKind.WRONG_SET)

    setup = next((cell for cell in cells if _CREATES_HOMEWORK.search(cell.source)), None)
    if setup and any(_USES_HOMEWORK.search(cell.source) for cell in cells[: cells.index(setup)]):
        cells.insert(0, cells.pop(cells.index(setup)))
        flags.append(Flag(FlagKind.REORDERED, {"cell": setup.number}))
    language = [*_LANGUAGE.findall(code), "both"][0]
    setup_number = setup.number if setup else None
    return ExecutionPlan(cells, setup_number, find_typed_id(cells), language, flags)


def find_opened_sets(code: str) -> set[str]:
    """Find the sets that some code passes to `Homework`.

    Parameters
    ----------
    code : str

    Returns
    -------
    set of str
        Their short names, such as "hw1".
    """
    return {name.split("_")[0] for name in _SET_NAME.findall(code)}


def find_typed_id(cells: Sequence[SavedCell]) -> str:
    """Find the last id that is assigned to `student` as a literal.

    Parameters
    ----------
    cells : sequence of SavedCell
        The cells to search.

    Returns
    -------
    str
        The normalised id, or "" if there is none.

    Examples
    --------
    >>> find_typed_id([SavedCell(1, 'student = "AB 12"', True, False)])
    'ab12'
    """
    matches = [match for cell in cells for match in _QUOTED_ID.findall(cell.source)]
    ids = [normalize_student_id("".join(match)) for match in matches]
    return next(filter(None, reversed(ids)), "")


def _quote_id(cell: SavedCell, code: str, flags: list[Flag]) -> SavedCell:
    """Quote an id such as 012345678, 2023/123 or RA123, which Python would not read as one."""
    if not (match := _UNQUOTED_ID.search(cell.source)):
        return cell
    text = match[2]
    is_variable = re.search(rf"\b{re.escape(re.split('[ ./-]', text)[0])} *=", code)
    if is_variable or not re.search(r"\d", text) or re.fullmatch(r"[1-9]\d*", text):
        return cell
    flags.append(Flag(FlagKind.UNQUOTED_ID, {"cell": cell.number}))
    return replace(cell, source=cell.source.replace(match[0], f'{match[1]}"{text}"'))


def _select_cells(
    cells: list[SavedCell], answer_names: Collection[str], flags: list[Flag]
) -> list[SavedCell]:
    """Return the code cells, and each text cell that holds an answer which no code cell holds."""
    names = "|".join([*answer_names, "hw"])
    definition = re.compile(rf"(?m)^(?:def +(?=\w+\()|(?=\w+ *=))({names})\b")
    code_cells = [cell for cell in cells if cell.is_code]
    names_in_code: set[str] | None = None  # parsing is needed only if a text cell holds an answer
    selected = []
    for cell in cells:
        if cell.is_code:
            selected.append(cell)
        elif defined_names := set(definition.findall(cell.source)):
            if names_in_code is None:
                names_in_code = {
                    name for item in code_cells for name in _find_bound_names(item, definition)
                }
            if defined_names - names_in_code:
                selected.append(replace(cell, source=re.sub(r"(?m)^```.*", "", cell.source)))
                flags.append(Flag(FlagKind.WAS_NOT_CODE, {"cell": cell.number}))
    return selected


def _find_bound_names(cell: SavedCell, definition: re.Pattern[str]) -> set[str]:
    """Return the global names that a code cell binds to anything but a blank answer."""
    try:
        with warnings.catch_warnings(action="ignore"):
            nodes: list[ast.AST] = [ast.parse(TransformerManager().transform_cell(cell.source))]
    except Exception:  # IPython's transformers and the parser raise several types
        return set(definition.findall(cell.source))
    names = set(definition.findall(cell.source)) if cell.source.lstrip()[:2] == "%%" else set()
    while nodes:
        match node := nodes.pop():
            case ast.FunctionDef(body=[ast.Raise(ast.Name("NotImplementedError"))]):
                pass
            case ast.Assign(value=ast.Constant(value)) if value is None or not str(value).strip():
                pass
            case ast.FunctionDef(name) | ast.Name(name, ast.Store()):
                names.add(name)
            case _:
                nodes += ast.iter_child_nodes(node)
    return names
