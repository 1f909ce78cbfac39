"""Set an answer variable in the source of a cell, preserving its other code and its comments."""

import ast
import io
import re
import tokenize
from collections.abc import Iterable
from enum import StrEnum, auto

_MAGIC_LINE = re.compile(r"(\s*)(?:[%!?].*|[\w.]+\?+\s*)")


class EditFailure(StrEnum):
    """Why a cell cannot be edited. Each value names a notice in `record_button.html`.

    Examples
    --------
    >>> print(EditFailure.NO_CHECK)
    no_check
    """

    INVALID_SYNTAX = auto()
    NO_CHECK = auto()
    ASSIGNED_LATER = auto()


def assign_answer(
    source: str, name: str, literal: str, later_sources: Iterable[str] = ()
) -> str | EditFailure:
    r"""Edit a cell so that the variable `name` equals `literal` when `hw.check(name)` runs.

    The last assignment before the check is replaced. If there is none, or it is not a plain
    top-level assignment, a new one is inserted before the check.

    Parameters
    ----------
    source : str
        The cell's source.
    name : str
        The answer variable.
    literal : str
        The source of the new value.
    later_sources : iterable of str, default ()
        The sources of the subsequent cells, which must not overwrite the variable.

    Returns
    -------
    str or EditFailure
        The new source, or the reason why there is none.

    Examples
    --------
    >>> print(assign_answer('rate = None  # a guess\nhw.check("rate")', "rate", "0.2"))
    rate = 0.2  # a guess
    hw.check("rate")
    """
    source, statements = _parse_cell(source, name)
    if statements is None:
        return EditFailure.INVALID_SYNTAX
    check_indices = [index for index, node in enumerate(statements) if _calls_check(node, name)]
    if not check_indices:
        return EditFailure.NO_CHECK
    check_index = check_indices[-1]
    later_statements = statements[check_index:]
    for later_source in later_sources:
        if name in later_source:
            later_statements += _parse_cell(later_source, name)[1] or []
    if any(_modifies_variable(node, name) for node in later_statements):
        return EditFailure.ASSIGNED_LATER

    assignment = f"{name} = {literal}"
    match [node for node in statements[:check_index] if _modifies_variable(node, name)]:
        case [*_, ast.Assign(targets=[ast.Name(id=target)]) as node] if target == name:
            return _replace_statement(source, node, assignment)
    check = statements[check_index]
    offset = _get_offset(source, check.lineno, check.col_offset)
    separator = "; " if check.col_offset else "\n"
    return f"{source[:offset]}{assignment}{separator}{source[offset:]}"


def _parse_cell(source: str, name: str) -> tuple[str, list[ast.stmt] | None]:
    """Return the source and its statements, which are None after a syntax error.

    IPython's magics are skipped. An invalid value of `name`, as in `name =`, is replaced by None.
    """
    lines = source.split("\n")
    python_lines = lines.copy()
    assignment_pattern = re.compile(rf"{name}\s*=[^#;]*?(\s*(?:#.*)?)")
    visited_indices = set()
    while True:
        try:
            return "\n".join(lines), ast.parse("\n".join(python_lines)).body
        except SyntaxError as error:
            index = min(error.lineno or 1, len(lines)) - 1
        if index in visited_indices:
            return source, None
        visited_indices.add(index)
        if match := _MAGIC_LINE.fullmatch(lines[index]):
            python_lines[index] = f"{match[1]}pass"
        elif match := assignment_pattern.fullmatch(lines[index]):
            python_lines[index] = lines[index] = f"{name} = None{match[1]}"


def _calls_check(statement: ast.stmt, name: str) -> bool:
    """Test for a call of a method `check` whose argument is `name`, or is not a constant."""
    for node in ast.walk(statement):
        match node:
            case ast.Call(func=ast.Attribute(attr="check")):
                arguments = [*node.args, *(keyword.value for keyword in node.keywords)]
                if any(not isinstance(arg, ast.Constant) or arg.value == name for arg in arguments):
                    return True
    return False


def _modifies_variable(node: ast.AST, name: str) -> bool:
    """Test whether `node` binds, deletes or mutates the global variable `name`."""
    match node:
        case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
            return node.name == name
        case ast.comprehension():
            return False  # its target is local
        case (
            ast.Name(id=target, ctx=ast.Store() | ast.Del())
            | ast.Subscript(value=ast.Name(id=target), ctx=ast.Store() | ast.Del())
            | ast.Attribute(value=ast.Name(id=target), attr="update" | "pop" | "clear")
        ):
            return target == name
    return any(_modifies_variable(child, name) for child in ast.iter_child_nodes(node))


def _replace_statement(source: str, statement: ast.stmt, replacement: str) -> str:
    """Replace a top-level statement, and move the comments inside it to the lines above."""
    start = _get_offset(source, statement.lineno, statement.col_offset)
    end = _get_offset(source, statement.end_lineno or 0, statement.end_col_offset or 0)
    tokens = tokenize.generate_tokens(io.StringIO(source[start:end]).readline)
    comments = "".join(f"{token.string}\n" for token in tokens if token.type == tokenize.COMMENT)
    if comments and statement.col_offset:  # the statement follows a semicolon
        comments = f"\n{comments}"
    return f"{source[:start]}{comments}{replacement}{source[end:]}"


def _get_offset(source: str, line_number: int, byte_column: int) -> int:
    """Convert an `ast` position, whose column counts UTF-8 bytes, to an index into `source`."""
    *previous_lines, line = source.split("\n")[:line_number]
    return sum(len(text) + 1 for text in previous_lines) + len(line.encode()[:byte_column].decode())
