"""Edits of operators, comparisons, constants and indices."""

import ast
import math
from collections.abc import Iterator
from copy import copy, replace
from itertools import combinations

from course_utils.homework.diagnosis.repair.edits import (
    MATH_FUNCTIONS,
    Edit,
    EditFamily,
    Tier,
    create_edit,
    get_callee_name,
)
from course_utils.homework.diagnosis.repair.program import Program

_SYMBOLS: dict[type, str] = {
    **{ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.Pow: "**", ast.MatMult: "@"},
    **{ast.FloorDiv: "//", ast.BitAnd: "&", ast.BitOr: "|", ast.BitXor: "^"},
    **{ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">=", ast.Eq: "==", ast.NotEq: "!="},
}
_OPERATOR_SUBSTITUTIONS = {
    "+": [("-", EditFamily.SIGN), ("*", EditFamily.OPERATOR)],
    "-": [("+", EditFamily.SIGN), ("/", EditFamily.OPERATOR), ("*", EditFamily.OPERATOR)],
    "*": [("/", EditFamily.OPERATOR), ("+", EditFamily.OPERATOR), ("**", EditFamily.OPERATOR)],
    "/": [("*", EditFamily.OPERATOR), ("-", EditFamily.OPERATOR), ("//", EditFamily.OPERATOR)],
    "**": [("*", EditFamily.OPERATOR)],
    "@": [("*", EditFamily.OPERATOR)],
    "//": [("/", EditFamily.INTEGER_ARITHMETIC)],
    "&": [("|", EditFamily.LOGICAL_OPERATOR)],
    "|": [("&", EditFamily.LOGICAL_OPERATOR)],
    "^": [("**", EditFamily.CARET)],
}
_BOUNDARY_PAIRS = [{"<", "<="}, {">", ">="}]
_EXACT_CONSTANTS = [math.e, math.pi, math.log(2), math.log(10), math.sqrt(2), 1 / 3, 1.959963985]
_MAX_EPSILON = 1e-3


def generate_expression_edits(program: Program, node: ast.expr) -> Iterator[Edit]:
    """Generate the edits that depend on the type of an expression, other than a call.

    Parameters
    ----------
    program : Program
    node : ast.expr
        An expression that the program evaluates.

    Yields
    ------
    Edit

    Examples
    --------
    >>> node = ast.parse("a < b", mode="eval").body
    >>> next(generate_expression_edits(Program(), node)).replacements[0].template
    '_0 <= _1'
    """
    if (number := _get_number(program, node)) is not None:
        yield from _edit_number(program, node, number)
    match node:
        case ast.BinOp() if type(node.op) in _SYMBOLS:
            is_reduced = any(
                get_callee_name(ancestor) in ("sum", "mean")
                for ancestor in program.iterate_ancestors(node)
            )
            yield from _edit_operator(node, is_reduced)
            yield from _remove_operand(program, node)
            yield from _move_parentheses(node)
        case ast.Compare():
            yield from _edit_comparison(node)
        case ast.UnaryOp(op=ast.USub(), operand=operand):
            yield create_edit(EditFamily.SIGN, Tier.LIKELY, node, "_0", operand)
        case ast.UnaryOp(op=ast.Not() | ast.Invert(), operand=operand):
            yield create_edit(EditFamily.CONDITION, Tier.LIKELY, node, "_0", operand)
            yield create_edit(EditFamily.COMPLEMENT, Tier.PLAUSIBLE, node, "1 - _0", operand)
        case ast.BoolOp(op=operator, values=values):
            is_and = isinstance(operator, ast.And)
            opposite = replace(node, op=ast.Or() if is_and else ast.And())
            yield create_edit(EditFamily.LOGICAL_OPERATOR, Tier.LIKELY, node, "_0", opposite)
            template = (" & " if is_and else " | ").join(f"_{i}" for i in range(len(values)))
            yield create_edit(EditFamily.ARRAY_AS_CONDITION, Tier.LIKELY, node, template, *values)
            for value in values:
                yield create_edit(EditFamily.CONDITION, Tier.PLAUSIBLE, node, "_0", value)
        case ast.IfExp(test=test, body=body, orelse=orelse):
            for family, template in [
                (EditFamily.CONDITION, "_2 if _0 else _1"),
                (EditFamily.ARRAY_AS_CONDITION, "_np.where(_0, _1, _2)"),
            ]:
                yield create_edit(family, Tier.LIKELY, node, template, test, body, orelse)
        case ast.Tuple(elts=items) | ast.List(elts=items) if len(items) <= 4:
            for first, second in combinations(range(len(items)), 2):
                swapped = list(items)
                swapped[first], swapped[second] = items[second], items[first]
                new_node = replace(node, elts=swapped)
                yield create_edit(EditFamily.OPERAND_ORDER, Tier.LIKELY, node, "_0", new_node)
        case ast.Slice():
            for name in ("lower", "upper", "step"):
                if getattr(node, name):
                    unbounded = copy(node)
                    setattr(unbounded, name, None)
                    yield create_edit(EditFamily.INDEX, Tier.LIKELY, node, "_0", unbounded)
        case ast.Subscript():
            yield from _edit_subscript(node)
        case ast.Attribute(value=value, attr="T"):
            yield create_edit(EditFamily.TRANSPOSE, Tier.LIKELY, node, "_0", value)
        case ast.Attribute(value=value, attr="size"):
            yield create_edit(EditFamily.COUNT, Tier.LIKELY, node, "len(_0)", value)
        case ast.Attribute(attr="sum" | "mean" | "max" | "min" | "std" | "copy" | "ravel"):
            if getattr(program.parents[node], "func", None) is not node:
                yield create_edit(EditFamily.MISSING_CALL, Tier.LIKELY, node, "_0()")
        case ast.Constant(value=bool(value)):
            family = EditFamily.CONSTANT
            yield create_edit(family, Tier.PLAUSIBLE, node, repr(not value))


def _get_number(program: Program, node: ast.expr) -> float | None:
    """Return the value of a numeric literal, or of a variable that is defined as a number."""
    value = node.value if isinstance(node, ast.Constant) else None
    if isinstance(node, ast.Name):
        value = program.global_values.get(node.id)
    return value if isinstance(value, int | float) and not isinstance(value, bool) else None


def _edit_number(program: Program, node: ast.expr, number: float) -> Iterator[Edit]:
    for constant in _EXACT_CONSTANTS:
        if number != constant and math.isclose(number, constant, rel_tol=0.011):
            family = EditFamily.APPROXIMATE_CONSTANT
            yield create_edit(family, Tier.STRUCTURAL, node, repr(constant))
    if 0 < number <= _MAX_EPSILON:
        parent = program.parents[node]
        family = EditFamily.EPSILON if isinstance(parent, ast.BinOp) else EditFamily.CLIPPING
        if not isinstance(parent, ast.BinOp | ast.Call):  # a named constant, which has either use
            is_clipped = any(get_callee_name(item) in ("clip", "max") for item in program.parents)
            family = EditFamily.CLIPPING if is_clipped else EditFamily.EPSILON
        yield create_edit(family, Tier.LIKELY, node, "0.0")
        return
    family, tier, values = EditFamily.CONSTANT, Tier.PLAUSIBLE, [0, 1, 2, 0.5, -1]
    parent = program.parents[node]
    if isinstance(parent, ast.Tuple | ast.List | ast.UnaryOp):
        parent = program.parents[parent]
    match parent:
        case ast.Assign(targets=[ast.Name() | ast.Tuple()]):
            family, tier, values = EditFamily.INITIAL_VALUE, Tier.LIKELY, [0, 1, -1]
            for infinity in ("_np.inf", "-_np.inf"):
                yield create_edit(family, Tier.PLAUSIBLE, node, infinity)
        case ast.Subscript(value=ast.Attribute(attr="shape")):
            family, tier, values = EditFamily.COUNT, Tier.LIKELY, [0, 1]
        case ast.Subscript() | ast.Slice():
            family, tier, values = EditFamily.INDEX, Tier.LIKELY, [0, 1, -1]
        case ast.keyword(arg="axis" | "ddof"):
            return
        case ast.Call() if get_callee_name(parent) in ("range", "arange", "enumerate"):
            family, tier, values = EditFamily.LOOP_BOUNDS, Tier.LIKELY, [0, 1]
        case ast.Compare():
            family, tier, values = EditFamily.CONDITION, Tier.LIKELY, [0, 1, -1, 0.5]
        case ast.BinOp(op=ast.Pow(), left=base):
            family = EditFamily.LOG_BASE if base is node else EditFamily.EXPONENT
            values = [math.e, 2] if base is node else [1, 2, 0.5]
    if 1.2 < number < 3 and family is EditFamily.CONSTANT:
        values.append(1.96)
    for value in values:
        if value != number:
            yield create_edit(family, tier, node, repr(value))


def _edit_operator(node: ast.BinOp, is_reduced: bool) -> Iterator[Edit]:
    symbol = _SYMBOLS[type(node.op)]

    def create_rewrite(family: EditFamily, tier: Tier, template: str) -> Edit:
        return create_edit(family, tier, node, template, node.left, node.right)

    has_literal = isinstance(node.left, ast.Constant) or isinstance(node.right, ast.Constant)
    for other, family in _OPERATOR_SUBSTITUTIONS[symbol]:
        tier = Tier.PLAUSIBLE if family is EditFamily.OPERATOR else Tier.LIKELY
        yield create_rewrite(family, tier, f"_0 {other} _1")
    if symbol in ("-", "/", "@", "**"):
        family = EditFamily.SIGN if symbol == "-" else EditFamily.OPERAND_ORDER
        yield create_rewrite(family, Tier.LIKELY, f"_1 {symbol} _0")
    if symbol == "@":
        yield create_rewrite(EditFamily.TRANSPOSE, Tier.LIKELY, "_0.T @ _1")
        yield create_rewrite(EditFamily.TRANSPOSE, Tier.PLAUSIBLE, "_0 @ _1.T")
    if symbol != "@" and not has_literal:
        yield create_rewrite(EditFamily.SHAPE, Tier.SPECULATIVE, f"_0 {symbol} _1[:, None]")
    if symbol != "*":
        return
    if isinstance(node.left, ast.List):
        if len(node.left.elts) == 1 and not isinstance(node.left.elts[0], ast.Constant):
            template, operands = "[_0 for _ in range(_1)]", (node.left.elts[0], node.right)
            yield create_edit(EditFamily.ALIASED_ROWS, Tier.STRUCTURAL, node, template, *operands)
    elif not has_literal and not is_reduced:  # inside `mean`, `@` would only turn it into a sum
        yield create_rewrite(EditFamily.ELEMENTWISE_PRODUCT, Tier.STRUCTURAL, "_0 @ _1")
        yield create_rewrite(EditFamily.ELEMENTWISE_PRODUCT, Tier.PLAUSIBLE, "_0.T @ _1")
    if get_callee_name(node.right) == "log":
        yield create_rewrite(
            EditFamily.ZERO_TIMES_LOG, Tier.LIKELY, "_np.where(_0 == 0, 0, _0 * _1)"
        )


def _remove_operand(program: Program, node: ast.BinOp) -> Iterator[Edit]:
    symbol = _SYMBOLS[type(node.op)]
    for kept, removed in ((node.left, node.right), (node.right, node.left)):
        number, tier = _get_number(program, removed), Tier.PLAUSIBLE
        if symbol in ("+", "-"):
            family = EditFamily.EXTRA_TERM
            if number and abs(number) <= _MAX_EPSILON:
                continue  # `_edit_number` sets it to 0
            if symbol == "-" and removed is node.left and number == 1:
                family, tier = EditFamily.COMPLEMENT, Tier.LIKELY
            elif get_callee_name(program.parents[node]) == "range":
                family, tier = EditFamily.LOOP_BOUNDS, Tier.LIKELY
        elif symbol == "**":
            family = EditFamily.EXPONENT
        else:
            family = EditFamily.CONDITION if symbol in ("&", "|") else EditFamily.EXTRA_FACTOR
        if not isinstance(kept, ast.Constant) and (kept is node.left or symbol not in ("/", "**")):
            yield create_edit(family, tier, node, "_0", kept)


def _move_parentheses(node: ast.BinOp) -> Iterator[Edit]:
    """Regroup `(a x b) y c` as `a x (b y c)`, and conversely."""
    outer, left, right = _SYMBOLS[type(node.op)], node.left, node.right

    def regroup(template: str, *operands: ast.expr) -> Edit:
        return create_edit(EditFamily.PARENTHESES, Tier.LIKELY, node, template, *operands)

    def is_associative(first: str, second: str) -> bool:
        return (first, second) in {("+", "+"), ("+", "-"), ("*", "*"), ("*", "/"), ("@", "@")}

    if isinstance(left, ast.BinOp) and (inner := _SYMBOLS.get(type(left.op))):
        if not is_associative(inner, outer):
            yield regroup(f"_0 {inner} (_1 {outer} _2)", left.left, left.right, right)
    elif isinstance(left, ast.UnaryOp) and isinstance(left.op, ast.USub) and outer in "+-":
        yield regroup(f"-(_0 {outer} _1)", left.operand, right)
    if isinstance(right, ast.BinOp) and (inner := _SYMBOLS.get(type(right.op))):  # noqa: SIM102
        if not is_associative(outer, inner):
            yield regroup(f"(_0 {outer} _1) {inner} _2", left, right.left, right.right)
    match left:  # an operation that belongs inside a call, as in `sum(w) ** 2`
        case ast.Call(args=[argument], keywords=[]) if get_callee_name(left) in MATH_FUNCTIONS:
            yield regroup(f"_0(_1 {outer} _2)", left.func, argument, right)
        case ast.BinOp(ast.UnaryOp(ast.USub(), factor), ast.Mult(), second) if outer in "+-":
            yield regroup(f"-(_0 * _1 {outer} _2)", factor, second, right)


def _edit_comparison(node: ast.Compare) -> Iterator[Edit]:
    symbols = [_SYMBOLS.get(type(operator)) for operator in node.ops]
    match node.comparators:
        case [right] if symbols[0]:
            for other in ("<", "<=", ">", ">=", "==", "!="):
                is_boundary = {symbols[0], other} in _BOUNDARY_PAIRS
                family = EditFamily.BOUNDARY if is_boundary else EditFamily.CONDITION
                if other != symbols[0]:
                    yield create_edit(family, Tier.LIKELY, node, f"_0 {other} _1", node.left, right)
            if "nan" in ast.unparse(right).lower():
                template = "_np.isnan(_0)" if symbols[0] == "==" else "~_np.isnan(_0)"
                yield create_edit(EditFamily.NAN_COMPARISON, Tier.LIKELY, node, template, node.left)
        case [ast.BinOp(op=ast.BitAnd() | ast.BitOr()) as middle, right] if all(symbols):
            template = f"(_0 {symbols[0]} _1) {_SYMBOLS[type(middle.op)]} (_2 {symbols[1]} _3)"
            operands = node.left, middle.left, middle.right, right
            yield create_edit(EditFamily.BARE_CONDITIONS, Tier.LIKELY, node, template, *operands)


def _edit_subscript(node: ast.Subscript) -> Iterator[Edit]:
    if isinstance(node.value, ast.Subscript):
        operands = node.value.value, node.slice, node.value.slice
        yield create_edit(EditFamily.OPERAND_ORDER, Tier.LIKELY, node, "_0[_1][_2]", *operands)
    yield create_edit(EditFamily.INDEX, Tier.PLAUSIBLE, node, "_0", node.value)
