"""Edits that move, remove or restructure statements."""

import ast
from collections.abc import Iterator
from copy import copy, replace

from course_utils.homework.diagnosis.repair.edits import (
    Edit,
    EditFamily,
    Replacement,
    Tier,
    create_edit,
    get_callee_name,
)
from course_utils.homework.diagnosis.repair.program import Program

_LOOPS = (ast.For, ast.While)
_COMPOUND_STATEMENTS = (*_LOOPS, ast.If)
_ASSIGNMENTS = (ast.Assign, ast.AugAssign)
_SYMBOLS: dict[type, str] = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/"}


def generate_statement_edits(program: Program, statement: ast.stmt) -> Iterator[Edit]:
    """Generate the edits of a statement as a whole.

    Parameters
    ----------
    program : Program
    statement : ast.stmt
        A statement inside one of the program's definitions.

    Yields
    ------
    Edit

    Examples
    --------
    >>> from course_utils.homework.diagnosis.repair.program import load_program
    >>> def double(x):
    ...     print(2 * x)
    >>> program = load_program(double)
    >>> next(generate_statement_edits(program, program.definitions["double"].body[0])).family.name
    'PRINT_FOR_RETURN'
    """
    parent = program.parents[statement]
    blocks = (block for _, block in ast.iter_fields(parent) if isinstance(block, list))
    block = next(block for block in blocks if statement in block)
    loops = [node for node in program.iterate_ancestors(statement) if isinstance(node, _LOOPS)]
    if isinstance(parent, ast.FunctionDef) and statement is block[-1]:
        yield from _add_return(program, statement)
    yield from _move_statement(statement, parent, block, loops)
    yield from _reorder_statement(statement, block)
    match statement:
        case ast.Assign(targets=[target], value=value):
            yield from _edit_assignment(statement, target, value, bool(loops))
        case ast.AugAssign():
            yield from _edit_augmented_assignment(statement)
        case ast.If():
            yield from _edit_branches(statement, block)
        case ast.Break():
            yield create_edit(EditFamily.EARLY_EXIT, Tier.LIKELY, statement, "continue")
        case ast.Continue():
            yield create_edit(EditFamily.EARLY_EXIT, Tier.LIKELY, statement, "pass")
        case ast.Return() if loops:
            yield create_edit(EditFamily.EARLY_EXIT, Tier.LIKELY, statement, "continue")
        case ast.Expr(value=ast.Call() | ast.BinOp() as value):
            names = [node.id for node in ast.walk(value) if isinstance(node, ast.Name)]
            for name in program.list_variables(statement):
                if name in names and get_callee_name(value) not in ("print", "append"):
                    template = f"{name} = _0"
                    yield create_edit(
                        EditFamily.DISCARDED_RESULT, Tier.LIKELY, statement, template, value
                    )
    if isinstance(statement, (*_ASSIGNMENTS, ast.If, ast.Expr)):
        yield create_edit(EditFamily.EXTRA_STATEMENT, Tier.PLAUSIBLE, statement, "pass")


def _add_return(program: Program, statement: ast.stmt) -> Iterator[Edit]:
    """Edit the last statement of a function."""
    match statement:
        case ast.Expr(value=call) | ast.Return(value=call) if get_callee_name(call) == "print":
            for value in getattr(call, "args", [])[-1:]:
                family = EditFamily.PRINT_FOR_RETURN
                yield create_edit(family, Tier.LIKELY, statement, "return _0", value)
        case ast.Expr(value=value):
            yield create_edit(EditFamily.MISSING_RETURN, Tier.LIKELY, statement, "return _0", value)
        case _ if not any(isinstance(node, ast.Return) for node in ast.walk(statement)):
            targets = [ast.unparse(target) for target in getattr(statement, "targets", [])]
            for name in targets or program.list_variables(statement):
                template = f"_0\nreturn {name}"
                yield create_edit(EditFamily.MISSING_RETURN, Tier.LIKELY, statement, template)


def _move_statement(
    statement: ast.stmt, parent: ast.AST, block: list[ast.stmt], loops: list[ast.For | ast.While]
) -> Iterator[Edit]:
    """Move a statement into or out of a block."""

    def move(family: EditFamily, tier: Tier, anchor: ast.AST, template: str) -> Edit:
        insertion = Replacement(anchor, template, (anchor, copy(statement)))
        return Edit(family, tier, (Replacement(statement, "pass"), insertion))

    index = block.index(statement)
    if statement is block[-1] and isinstance(parent, _COMPOUND_STATEMENTS):
        is_return = isinstance(statement, ast.Return)
        for loop in loops if is_return else []:
            yield move(EditFamily.RETURN_IN_LOOP, Tier.STRUCTURAL, loop, "_0\n_1")
        if not (is_return and parent in loops):
            tier = Tier.STRUCTURAL if parent in loops else Tier.PLAUSIBLE
            yield move(EditFamily.INDENTATION, tier, parent, "_0\n_1")
    if index > 1 and statement is block[-1] and parent in loops:
        previous = block[index - 1]
        removals = Replacement(previous, "pass"), Replacement(statement, "pass")
        insertion = Replacement(parent, "_0\n_1\n_2", (parent, copy(previous), copy(statement)))
        yield Edit(EditFamily.INDENTATION, Tier.LIKELY, (*removals, insertion))
    if isinstance(statement, ast.Return):
        return
    inner = block[index - 1] if index else None
    while isinstance(inner, _COMPOUND_STATEMENTS):
        tier = Tier.STRUCTURAL if isinstance(inner, _LOOPS) else Tier.LIKELY
        inner = (inner.orelse or inner.body)[-1]
        yield move(EditFamily.INDENTATION, tier, inner, "_0\n_1")
    if not isinstance(statement, ast.Assign):
        return
    is_accumulator = _is_initializer(statement.value)
    if parent in loops:
        family = EditFamily.RESET_IN_LOOP if is_accumulator else EditFamily.STATEMENT_ORDER
        yield move(family, Tier.STRUCTURAL if is_accumulator else Tier.PLAUSIBLE, parent, "_1\n_0")
    for later in block[index + 1 :]:
        if isinstance(later, _LOOPS):
            yield move(EditFamily.MISSING_RESET, Tier.LIKELY, later.body[0], "_1\n_0")


def _is_initializer(value: ast.expr) -> bool:
    if isinstance(value, ast.Tuple):
        return all(map(_is_initializer, value.elts))
    is_literal = isinstance(value, ast.Constant | ast.List)
    return is_literal or get_callee_name(value) in ("zeros", "zeros_like", "ones")


def _reorder_statement(statement: ast.stmt, block: list[ast.stmt]) -> Iterator[Edit]:
    """Move a statement after one of the next two, if they share a variable that one assigns."""
    index = block.index(statement)
    for later in block[index + 1 : index + 3]:
        if isinstance(later, ast.Return) or not isinstance(statement, (*_ASSIGNMENTS, ast.If)):
            return
        if _assigns_variable_of(later, statement) or _assigns_variable_of(statement, later):
            insertion = Replacement(later, "_0\n_1", (later, copy(statement)))
            replacements = Replacement(statement, "pass"), insertion
            yield Edit(EditFamily.STATEMENT_ORDER, Tier.PLAUSIBLE, replacements)


def _assigns_variable_of(writer: ast.stmt, reader: ast.stmt) -> bool:
    targets = [node for node in ast.walk(writer) if type(getattr(node, "ctx", 0)) is ast.Store]
    return any(_collect_names(target) & _collect_names(reader) for target in targets)


def _collect_names(tree: ast.AST) -> set[str]:
    return {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}


def _edit_assignment(
    statement: ast.stmt, target: ast.expr, value: ast.expr, is_in_loop: bool
) -> Iterator[Edit]:
    if not isinstance(target, ast.Name | ast.Subscript):
        return
    name = ast.unparse(target)
    if is_in_loop or isinstance(target, ast.Subscript):
        tier = Tier.STRUCTURAL if is_in_loop else Tier.LIKELY
        for symbol in "+*":
            template = f"{name} = {name} {symbol} _0"
            yield create_edit(EditFamily.OVERWRITE, tier, statement, template, value)
        yield create_edit(EditFamily.OVERWRITE, Tier.LIKELY, statement, f"{name} -= _0", value)
    if is_in_loop:
        for function in ("max", "min"):
            template = f"{name} = {function}({name}, _0)"
            family = EditFamily.LAST_FOR_EXTREMUM
            yield create_edit(family, Tier.STRUCTURAL, statement, template, value)
    if isinstance(value, ast.Name | ast.Subscript) or get_callee_name(value) == "asarray":
        yield create_edit(EditFamily.MISSING_COPY, Tier.LIKELY, value, "_0.copy()")
    if isinstance(target, ast.Subscript) and isinstance(target.value, ast.Name) and not is_in_loop:
        array = target.value.id
        template = f"{array} = {array}.copy()\n_0"
        yield create_edit(EditFamily.MISSING_COPY, Tier.PLAUSIBLE, statement, template)


def _edit_augmented_assignment(statement: ast.AugAssign) -> Iterator[Edit]:
    name, value = ast.unparse(statement.target), statement.value
    if (symbol := _SYMBOLS.get(type(statement.op))) is None:
        return
    for other in _SYMBOLS.values():
        if other != symbol:
            family = EditFamily.SIGN if {symbol, other} == {"+", "-"} else EditFamily.OPERATOR
            yield create_edit(family, Tier.LIKELY, statement, f"{name} {other}= _0", value)
    yield create_edit(EditFamily.EXTRA_ACCUMULATION, Tier.LIKELY, statement, f"{name} = _0", value)
    match statement.target:
        case ast.Name():
            template = f"{name} = {name} {symbol} _0"
            yield create_edit(EditFamily.MISSING_COPY, Tier.STRUCTURAL, statement, template, value)
        case ast.Subscript(value=array, slice=index) if symbol == "+":
            family, template = EditFamily.REPEATED_INDEX, "_np.add.at(_0, _1, _2)"
            yield create_edit(family, Tier.LIKELY, statement, template, array, index, value)


def _edit_branches(statement: ast.If, block: list[ast.stmt]) -> Iterator[Edit]:
    match statement.orelse:
        case [ast.If() as branch]:  # `elif` becomes `if`, or is tested first
            first = replace(statement, orelse=[])
            yield create_edit(EditFamily.BRANCHING, Tier.LIKELY, statement, "_0\n_1", first, branch)
            swapped = replace(branch, orelse=[replace(statement, orelse=branch.orelse)])
            yield create_edit(EditFamily.BRANCHING, Tier.PLAUSIBLE, statement, "_0", swapped)
        case []:  # the next statement becomes the `else` branch
            for following in block[block.index(statement) + 1 :][:1]:
                merged = Replacement(
                    statement, "_0", (replace(statement, orelse=[copy(following)]),)
                )
                replacements = Replacement(following, "pass"), merged
                yield Edit(EditFamily.BRANCHING, Tier.PLAUSIBLE, replacements)
            if not isinstance(statement.body[-1], ast.Return | ast.Continue | ast.Break):
                yield create_edit(EditFamily.CONDITION, Tier.PLAUSIBLE, statement.test, "True")
