"""Edits of a function call: its name, its arguments, or its removal."""

import ast
from collections.abc import Iterator
from copy import replace
from itertools import combinations

from course_utils.homework.diagnosis.repair.edits import (
    Edit,
    EditFamily,
    Tier,
    create_edit,
    get_callee_name,
)

_MODULE_NAMES = {"np", "numpy", "math", "np.linalg", "special", "scipy.special"}
# Functions that are confused with one another.
_SIMILAR_FUNCTIONS = [
    (EditFamily.REDUCTION, ["sum", "mean", "prod"]),
    (EditFamily.REDUCTION, ["nansum", "nanmean"]),
    (EditFamily.EXTREMUM, ["max", "min"]),
    (EditFamily.EXTREMUM, ["maximum", "minimum"]),
    (EditFamily.EXTREMUM, ["argmax", "argmin"]),
    (EditFamily.LOG_BASE, ["log", "log2", "log10"]),
    (EditFamily.LOG_BASE, ["exp", "exp2"]),
    (EditFamily.MISSING_VALUES, ["mean", "nanmean"]),
    (EditFamily.MISSING_VALUES, ["std", "nanstd"]),
    (EditFamily.INITIAL_VALUE, ["zeros", "ones", "empty"]),
    (EditFamily.INITIAL_VALUE, ["zeros_like", "ones_like", "empty_like"]),
    (EditFamily.LOGICAL_OPERATOR, ["any", "all"]),
    (EditFamily.LOGICAL_OPERATOR, ["logical_and", "logical_or"]),
    (EditFamily.FUNCTION, ["log", "log1p", "exp"]),
    (EditFamily.FUNCTION, ["std", "var"]),
    (EditFamily.FUNCTION, ["nanstd", "nanvar"]),
    (EditFamily.FUNCTION, ["median", "mean"]),
    (EditFamily.FUNCTION, ["nanmedian", "nanmean"]),
    (EditFamily.FUNCTION, ["argmax", "max"]),
    (EditFamily.FUNCTION, ["sort", "argsort"]),
    (EditFamily.FUNCTION, ["floor", "ceil"]),
    (EditFamily.FUNCTION, ["dot", "outer", "multiply"]),
    (EditFamily.FUNCTION, ["sqrt", "square"]),
    (EditFamily.FUNCTION, ["cumsum", "sum"]),
]
_REDUCTIONS = {"sum", "mean", "prod", "max", "min", "amax", "std", "var", "argmax", "logsumexp"}
_REDUCTIONS |= {f"nan{name}" for name in _REDUCTIONS} | {"average", "softmax", "log_softmax"}
# The cause that the removal of each function corrects.
_REMOVAL_FAMILIES = {
    **dict.fromkeys(["round", "around", "rint"], EditFamily.ROUNDING),
    **dict.fromkeys(["int", "floor", "ceil"], EditFamily.INTEGER_ARITHMETIC),
    **dict.fromkeys(["clip", "nan_to_num"], EditFamily.CLIPPING),
    **dict.fromkeys(["reshape", "ravel", "flatten", "squeeze"], EditFamily.SHAPE),
    **dict.fromkeys(["sort", "sorted", "reversed"], EditFamily.SORT_ORDER),
    "transpose": EditFamily.TRANSPOSE,
}
_EXTREMA = {"max", "min", "maximum", "minimum"}
_CONSTRUCTORS = {"zeros_like", "ones_like", "empty_like", "full", "full_like", "array", "asarray"}
_NOT_REMOVABLE = {"range", "zip", "enumerate", "len", "print", "append", "where", "zeros", "array"}


def generate_call_edits(call: ast.Call) -> Iterator[Edit]:
    """Generate the edits of a call.

    Parameters
    ----------
    call : ast.Call
        A call of a function or of a method.

    Yields
    ------
    Edit

    Examples
    --------
    >>> next(generate_call_edits(ast.parse("np.log10(p)", mode="eval").body)).family.name
    'LOG_BASE'
    """
    name, function = get_callee_name(call), call.func
    receiver = function.value if isinstance(function, ast.Attribute) else None
    qualifier = ast.unparse(receiver) if receiver else ""
    is_method = receiver is not None and qualifier not in _MODULE_NAMES
    operands = [receiver, *call.args] if receiver and is_method else call.args

    def rename(family: EditFamily, new_name: str, tier: Tier = Tier.LIKELY) -> Edit:
        if receiver and is_method:
            return create_edit(family, tier, function, f"_0.{new_name}", receiver)
        is_builtin = not receiver and new_name in ("max", "min", "any", "all")
        return create_edit(family, tier, function, new_name if is_builtin else f"_np.{new_name}")

    for family, names in _SIMILAR_FUNCTIONS:
        tier = Tier.PLAUSIBLE if family is EditFamily.FUNCTION else Tier.LIKELY
        yield from (
            rename(family, other, tier) for other in names if name in names and other != name
        )
    if qualifier == "math":
        yield rename(EditFamily.ARRAY_AS_NUMBER, name)
    if name in ("max", "min") and len(call.args) == 2:
        yield rename(EditFamily.ARRAY_AS_CONDITION, f"{name}imum")
    if name == "asarray":
        yield rename(EditFamily.MISSING_COPY, "array")
    if not receiver and name == "list":
        yield create_edit(EditFamily.SORT_ORDER, Tier.LIKELY, function, "sorted")
    if len(call.args) == 1 and (not name or not receiver):
        template = "_0 * _1" if not name else "_0[_1]"
        tier = Tier.LIKELY if not name else Tier.SPECULATIVE
        yield create_edit(EditFamily.NOT_CALLABLE, tier, call, template, function, call.args[0])
    if operands:
        yield from _remove_call(call, name, operands)
        yield from _edit_keywords(call, name, len(operands))
        yield from _rewrite_call(call, name, operands)
    if name not in {"range", "print", "clip", "round", "zip", "logaddexp", *_EXTREMA}:
        for first, second in combinations(range(name == "where", min(len(call.args), 4)), 2):
            arguments = list(call.args)
            arguments[first], arguments[second] = arguments[second], arguments[first]
            family = EditFamily.CONDITION if name == "where" else EditFamily.OPERAND_ORDER
            yield create_edit(family, Tier.LIKELY, call, "_0", replace(call, args=arguments))


def _remove_call(call: ast.Call, name: str, operands: list[ast.expr]) -> Iterator[Edit]:
    if name in _REMOVAL_FAMILIES:
        yield create_edit(_REMOVAL_FAMILIES[name], Tier.LIKELY, call, "_0", operands[0])
    elif name in _EXTREMA and len(operands) == 2:
        for operand, bound in (operands, operands[::-1]):
            if isinstance(bound, ast.Constant | ast.UnaryOp | ast.BinOp | ast.Name):
                is_literal = isinstance(getattr(bound, "operand", bound), ast.Constant)
                tier = Tier.LIKELY if is_literal else Tier.PLAUSIBLE
                yield create_edit(EditFamily.CLIPPING, tier, call, "_0", operand)
    elif name not in _NOT_REMOVABLE:
        yield create_edit(EditFamily.EXTRA_FUNCTION, Tier.PLAUSIBLE, call, "_0", operands[0])


def _edit_keywords(call: ast.Call, name: str, operand_count: int) -> Iterator[Edit]:
    current = {keyword.arg: ast.unparse(keyword.value) for keyword in call.keywords}

    def set_keywords(family: EditFamily, tier: Tier = Tier.LIKELY, **values: str) -> Iterator[Edit]:
        """Set each keyword to the source code in `values`; an empty string removes it."""
        if any(current.get(key, "") != value for key, value in values.items()):
            source = ", ".join(f"{key}={value}" for key, value in values.items() if value)
            keywords = [keyword for keyword in call.keywords if keyword.arg not in values]
            keywords += getattr(ast.parse(f"_({source})", mode="eval").body, "keywords", [])
            yield create_edit(family, tier, call, "_0", replace(call, keywords=keywords))

    if name in _REDUCTIONS:
        tier = Tier.LIKELY if "axis" in current else Tier.PLAUSIBLE
        for axis in ("0", "1", "") if operand_count == 1 else ():
            yield from set_keywords(EditFamily.AXIS, tier, axis=axis)
        if "axis" in current or operand_count > 1:
            yield from set_keywords(
                EditFamily.SHAPE, keepdims="" if "keepdims" in current else "True"
            )
        if "keepdims" not in current and operand_count == 1 and current.get("axis") != "1":
            yield from set_keywords(EditFamily.AXIS, Tier.LIKELY, axis="1", keepdims="True")
    if name.removeprefix("nan") in ("std", "var"):
        yield from set_keywords(EditFamily.DEGREES_OF_FREEDOM, ddof="0")
    if name in _CONSTRUCTORS or "dtype" in current:
        yield from set_keywords(EditFamily.INTEGER_ARITHMETIC, dtype="float")
    if name in ("sorted", "sort"):
        yield from set_keywords(
            EditFamily.SORT_ORDER, reverse="" if "reverse" in current else "True"
        )


def _rewrite_call(call: ast.Call, name: str, operands: list[ast.expr]) -> Iterator[Edit]:
    """Generate the edits that are specific to one function."""

    def create_rewrite(
        family: EditFamily, *templates: str, tier: Tier = Tier.LIKELY
    ) -> Iterator[Edit]:
        return (create_edit(family, tier, call, template, *operands) for template in templates)

    match name, operands:
        case "range", [_]:
            yield from create_rewrite(EditFamily.LOOP_BOUNDS, "range(1, _0)")
        case "range", [_, _]:
            yield from create_rewrite(EditFamily.LOOP_BOUNDS, "range(_1)", "range(_0 + 1, _1 + 1)")
        case "sort" | "argsort" | "unique", _:
            yield create_edit(EditFamily.SORT_ORDER, Tier.LIKELY, call, "_0[::-1]")
        case "astype" | "int", [ast.Compare(left=compared), *_]:
            yield create_edit(EditFamily.ROUNDING, Tier.LIKELY, call, "_0", compared)
        case "astype", _:
            yield from create_rewrite(EditFamily.INTEGER_ARITHMETIC, "_0.astype(float)")
        case "copy", _:
            yield from create_rewrite(EditFamily.INTEGER_ARITHMETIC, "_np.array(_0, dtype=float)")
        case "len", [_]:
            yield from create_rewrite(
                EditFamily.COUNT, "_np.sum(_0)", "_np.size(_0)", "_np.shape(_0)[1]"
            )
        case "sum", [_]:
            yield from create_rewrite(EditFamily.COUNT, "len(_0)", tier=Tier.PLAUSIBLE)
        case "log", [_, _]:
            yield from create_rewrite(EditFamily.LOG_BASE, "_np.log(_0)")
        case "exp", [_]:
            yield from create_rewrite(EditFamily.LOG_BASE, "2.0 ** _0")
            if "max" not in ast.unparse(call):
                template = "_np.exp(_0 - _np.max(_0, axis=-1, keepdims=True))"
                yield from create_rewrite(EditFamily.FLOAT_RANGE, template)
    match name, operands:
        case "log", [ast.BinOp(ast.Call(args=[exponent]) as inner, ast.Div(), divisor)] if (
            get_callee_name(inner) == "exp"
        ):
            template = "_0 - _np.log(_1)"
            yield create_edit(
                EditFamily.FLOAT_RANGE, Tier.LIKELY, call, template, exponent, divisor
            )
        case "log", [ast.Call(args=[factors]) as inner] if get_callee_name(inner) == "prod":
            template = "_np.sum(_np.log(_0))"
            yield create_edit(EditFamily.FLOAT_RANGE, Tier.LIKELY, call, template, factors)
        case ("log1p", [ast.Call(args=[exponent]) as inner]) | (
            "log",
            [
                ast.BinOp(ast.Constant(1), ast.Add(), ast.Call(args=[exponent]) as inner)
                | ast.BinOp(ast.Call(args=[exponent]) as inner, ast.Add(), ast.Constant(1))
            ],
        ) if get_callee_name(inner) == "exp":
            template = "_np.logaddexp(0, _0)"
            yield create_edit(EditFamily.FLOAT_RANGE, Tier.LIKELY, call, template, exponent)
