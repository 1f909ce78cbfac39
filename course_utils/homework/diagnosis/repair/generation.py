"""Enumerate a program's edits, including those that insert code built from its variables."""

import ast
import builtins
from collections import defaultdict
from collections.abc import Iterator
from copy import replace
from difflib import get_close_matches
from itertools import product
from typing import Any

import numpy as np

from course_utils.homework.diagnosis.repair.call_edits import generate_call_edits
from course_utils.homework.diagnosis.repair.edits import (
    MATH_FUNCTIONS,
    Edit,
    EditFamily,
    Tier,
    create_edit,
    get_callee_name,
)
from course_utils.homework.diagnosis.repair.expression_edits import generate_expression_edits
from course_utils.homework.diagnosis.repair.program import Program
from course_utils.homework.diagnosis.repair.statement_edits import generate_statement_edits

_SIGMOID = "1 / (1 + _np.exp(-_0))"
_MISSING_FUNCTIONS = ["_np.exp(_0)", "_np.log(_0)", "_np.abs(_0)", _SIGMOID]
_VALUE_TYPES = (ast.Name, ast.BinOp, ast.Call, ast.Subscript, ast.UnaryOp, ast.Attribute)
# These have many edits for each repair, so each tier tries them last.
_NUMEROUS_FAMILIES = {EditFamily.VARIABLE, EditFamily.MISSING_FUNCTION, EditFamily.SHAPE}
# The families of a mistake that students repeat wherever the same construct occurs.
_REPEATED_FAMILIES = {
    *(EditFamily.LOG_BASE, EditFamily.APPROXIMATE_CONSTANT, EditFamily.EPSILON, EditFamily.CARET),
    *(EditFamily.CLIPPING, EditFamily.ROUNDING, EditFamily.ZERO_TIMES_LOG, EditFamily.BOUNDARY),
    *(EditFamily.ARRAY_AS_NUMBER, EditFamily.UNKNOWN_NAME, EditFamily.MISSING_VALUES),
    *(EditFamily.MISSING_COPY, EditFamily.BARE_CONDITIONS, EditFamily.ARRAY_AS_CONDITION),
    *(EditFamily.INTEGER_ARITHMETIC, EditFamily.AXIS, EditFamily.SHAPE, EditFamily.OVERWRITE),
    *(EditFamily.SIGN, EditFamily.ELEMENTWISE_PRODUCT, EditFamily.REDUCTION),
}


def generate_edits(program: Program, is_structural_only: bool = False) -> list[Edit]:
    """List the candidate edits of a program, the most likely first.

    Parameters
    ----------
    program : Program
    is_structural_only : bool, default False
        Whether to list only those of `Tier.STRUCTURAL`.

    Returns
    -------
    list of Edit

    Examples
    --------
    >>> from course_utils.homework.diagnosis.repair.program import load_program
    >>> def score(X, w):
    ...     return X * w
    >>> generate_edits(load_program(score))[0].family.name
    'ELEMENTWISE_PRODUCT'
    """
    edits: list[Edit] = []
    names = [node for node in program.parents if isinstance(node, ast.Name)]
    read_names = {node.id for node in names if isinstance(node.ctx, ast.Load)}
    for node in filter(lambda node: _is_editable(program, node), program.parents):
        if isinstance(node, ast.stmt):
            edits += generate_statement_edits(program, node)
        elif isinstance(node, ast.expr):
            edits += generate_expression_edits(program, node)
            if not is_structural_only:
                edits += generate_call_edits(node) if isinstance(node, ast.Call) else ()
                edits += _generate_contextual_edits(program, node, read_names)
    edits += _merge_repeated_edits(
        [edit for edit in edits if edit.replacements[0].node not in program.external_nodes]
    )
    # A helper from another cell is usually the notebook's, or has been checked already.
    edits = [
        edit._replace(tier=Tier(edit.tier + 1)) if is_external else edit
        for edit in edits
        if not (is_external := edit.replacements[0].node in program.external_nodes)
        or edit.tier < Tier.SPECULATIVE
    ]
    edits = [edit for edit in edits if edit.tier is Tier.STRUCTURAL or not is_structural_only]
    return sorted(edits, key=lambda edit: (edit.tier, edit.family in _NUMEROUS_FAMILIES))


def _is_editable(program: Program, node: ast.AST) -> bool:
    """Exclude assignment targets, and code that cannot affect the result."""
    return not isinstance(getattr(node, "ctx", None), ast.Store | ast.Del) and not any(
        isinstance(ancestor, ast.arg | ast.Assert | ast.Raise | ast.JoinedStr)
        for ancestor in program.iterate_ancestors(node)
    )


def _merge_repeated_edits(edits: list[Edit]) -> list[Edit]:
    """Combine the edits that make the same change at different nodes."""
    groups = defaultdict[tuple[EditFamily, Tier, str], list[Edit]](list)
    for edit in edits:
        if edit.family in _REPEATED_FAMILIES and edit.tier <= Tier.LIKELY:
            template = edit.replacements[0].template
            if isinstance(edit.replacements[0].node, ast.stmt):  # ignore the variable's name
                template = "".join(filter("+-*/=".__contains__, template))
            groups[edit.family, edit.tier, template].append(edit)
    return [
        Edit(family, tier, tuple(edit.replacements[0] for edit in group))
        for (family, tier, _), group in groups.items()
        if 1 < len(group) == len({edit.replacements[0].node for edit in group})
    ]


def _generate_contextual_edits(
    program: Program, node: ast.expr, read_names: set[str]
) -> Iterator[Edit]:
    """Generate the edits that depend on a node's position and on the variables in scope."""
    parent = program.parents[node]
    if not isinstance(node, (*_VALUE_TYPES, ast.Constant)) or isinstance(parent, ast.Expr):
        return
    variables = program.list_variables(node)
    if isinstance(node, ast.Name) and node.id not in variables:
        yield from _replace_nonlocal_name(program, node, variables)
        return
    if getattr(parent, "func", None) is node or get_callee_name(node) in ("zip", "enumerate"):
        return
    # A variable that is never read is the likeliest one to be missing.
    tiers = {name: Tier.SPECULATIVE if name in read_names else Tier.LIKELY for name in variables}
    is_index = isinstance(parent, ast.Slice) or getattr(parent, "slice", None) is node
    if isinstance(parent, ast.Tuple):
        is_index = getattr(program.parents[parent], "slice", None) is parent
    is_bound = get_callee_name(parent) in ("range", "arange")
    yield from _replace_by_variable(node, parent, tiers, is_index)
    if isinstance(node, ast.Constant) and isinstance(parent, ast.AugAssign):
        for name in variables:
            yield create_edit(EditFamily.MISSING_FACTOR, Tier.PLAUSIBLE, node, f"_0 * {name}")
    if isinstance(node, ast.Constant) or get_callee_name(node) == "range":
        return
    if is_index or is_bound:
        family = EditFamily.INDEX if is_index else EditFamily.LOOP_BOUNDS
        tier = Tier.LIKELY if is_bound or isinstance(parent, ast.Slice) else Tier.PLAUSIBLE
        yield from (create_edit(family, tier, node, text) for text in ("_0 + 1", "_0 - 1"))
        match node:
            case ast.BinOp(left=ast.BinOp(left=first_term)):
                yield create_edit(family, tier, node, "_0", first_term)
    elif getattr(parent, "iter", None) is node:
        yield create_edit(EditFamily.SORT_ORDER, Tier.PLAUSIBLE, node, "sorted(_0)")
    elif not _is_structural_operand(node, parent):
        yield from _wrap_value(node, parent)
        definition: Any = [*program.iterate_ancestors(node)][-1]
        parameters = [argument.arg for argument in definition.args.args]
        yield from _insert_operand(node, parent, tiers, parameters)
        yield from _insert_product(node, parent, tiers, parameters)


def _is_structural_operand(node: ast.expr, parent: ast.AST) -> bool:
    """Test whether `node` is indexed, measured or accessed, and is not used as a number."""
    if isinstance(parent, ast.Attribute):
        return isinstance(node, ast.Attribute) or parent.attr not in ("sum", "mean")
    return (
        isinstance(parent, ast.Subscript)
        or get_callee_name(parent) in ("len", "zip", "enumerate", "zeros", "eye", "isnan", "print")
        or getattr(node, "attr", None) in ("shape", "linalg")
    )


def _replace_nonlocal_name(
    program: Program, node: ast.Name, variables: list[str]
) -> Iterator[Edit]:
    """Replace a global array or a misspelt name."""
    if node.id in program.global_values:
        value = program.global_values[node.id]
        if isinstance(value, np.ndarray | list | int | float):
            yield from (create_edit(EditFamily.VARIABLE, Tier.LIKELY, node, n) for n in variables)
        return
    bound_names = {*program.definitions} | {
        getattr(item, "asname", None) or getattr(item, "name", None) or getattr(item, "id", None)
        for item in program.parents
        if isinstance(item, ast.alias | ast.FunctionDef)
        or isinstance(getattr(item, "ctx", None), ast.Store)
    }
    if node.id not in bound_names and not hasattr(builtins, node.id):
        templates = get_close_matches(node.id, variables, n=8, cutoff=0)
        templates += [f"_np.{node.id}"] if hasattr(np, node.id) else []
        templates += {"math": ["_np"], "numpy": ["_np"], "ln": ["_np.log"]}.get(node.id, [])
        templates += ["lambda z: 1 / (1 + _np.exp(-z))"] if node.id == "sigmoid" else []
        yield from (create_edit(EditFamily.UNKNOWN_NAME, Tier.LIKELY, node, t) for t in templates)


def _replace_by_variable(
    node: ast.expr, parent: ast.AST, tiers: dict[str, Tier], is_index: bool
) -> Iterator[Edit]:
    is_divisor = isinstance(parent, ast.BinOp) and isinstance(parent.op, ast.Div)
    is_divisor = is_divisor and getattr(parent, "right", None) is node
    for name, tier in tiers.items():
        if isinstance(node, ast.Name) and name != node.id:
            family = EditFamily.INDEX if is_index else EditFamily.VARIABLE
            family = EditFamily.COUNT if get_callee_name(parent) == "len" else family
            yield create_edit(family, min(tier, Tier.PLAUSIBLE), node, name)
        elif isinstance(node, ast.Constant) and isinstance(parent, ast.Assign):
            family = EditFamily.INITIAL_VALUE if node.value else EditFamily.MISSING_TERM
            yield create_edit(family, min(tier, Tier.PLAUSIBLE), node, name)
        elif isinstance(node, ast.Constant) and type(node.value) in (int, float):
            family = EditFamily.INDEX if is_index else EditFamily.CONSTANT
            yield create_edit(family, min(tier, Tier.PLAUSIBLE) if is_index else tier, node, name)
        is_count = get_callee_name(node) in ("len", "sum") or getattr(node, "attr", "") == "size"
        is_alias = isinstance(node, ast.Name) and isinstance(parent, ast.Assign)
        if is_divisor or is_alias or (is_count and isinstance(parent, ast.Assign)):
            for template in (f"len({name})", f"_np.sum({name})"):
                yield create_edit(EditFamily.COUNT, Tier.PLAUSIBLE, node, template)
        if is_count and (is_divisor or isinstance(parent, ast.Assign)):
            yield create_edit(EditFamily.COUNT, Tier.PLAUSIBLE, node, name)
        match node:
            case ast.Call(args=[operand]) | ast.Call(func=ast.Attribute(value=operand)) if (
                get_callee_name(node) in ("mean", "average")
            ):
                template = f"_np.average(_0, weights={name})"
                tier = min(tier, Tier.PLAUSIBLE)
                yield create_edit(EditFamily.MISSING_FACTOR, tier, node, template, operand)


def _get_operator(node: ast.AST) -> type | None:
    return type(node.op) if isinstance(node, ast.BinOp | ast.UnaryOp) else None


def _wrap_value(node: ast.expr, parent: ast.AST) -> Iterator[Edit]:
    """Apply an operation that needs no variable."""
    is_whole = not isinstance(parent, ast.BinOp | ast.UnaryOp)
    is_result = isinstance(parent, ast.Return | ast.Assign | ast.AugAssign | ast.Tuple)
    is_result = is_result or get_callee_name(parent) == "append"
    tier = Tier.PLAUSIBLE if is_whole else Tier.SPECULATIVE
    if (is_whole and _get_operator(node) is not ast.USub) or (
        getattr(parent, "left", None) is node and _get_operator(parent) in (ast.Add, ast.Sub)
    ):
        yield create_edit(EditFamily.SIGN, Tier.PLAUSIBLE, node, "-_0")
    is_variable = isinstance(node, ast.Name | ast.Subscript)
    yield create_edit(
        EditFamily.COMPLEMENT, Tier.PLAUSIBLE if is_variable else tier, node, "1 - _0"
    )
    if is_whole or is_variable or isinstance(node, ast.Call):
        yield create_edit(EditFamily.EXPONENT, tier, node, "_0 ** 2")
        yield create_edit(EditFamily.EXPONENT, tier, node, "_np.sqrt(_0)")
    tier = Tier.PLAUSIBLE if is_result or isinstance(parent, ast.Compare) else Tier.SPECULATIVE
    for template in _MISSING_FUNCTIONS if is_whole or is_variable else ():
        yield create_edit(EditFamily.MISSING_FUNCTION, tier, node, template)
    if is_result:
        for template in ("_np.sum(_0)", "_np.mean(_0)"):
            yield create_edit(EditFamily.MISSING_FUNCTION, tier, node, template)
        yield create_edit(EditFamily.TRANSPOSE, Tier.SPECULATIVE, node, "_0.T")
    if is_result or isinstance(node, ast.Name):
        yield create_edit(EditFamily.SHAPE, tier, node, "_0.ravel()")
    match node:  # an operation that belongs outside a call, as in `log(1 - p * q)`
        case ast.Call(_, [ast.BinOp() as operation], []) if get_callee_name(node) in MATH_FUNCTIONS:
            moved = replace(operation, left=replace(node, args=[operation.left]))
            yield create_edit(EditFamily.PARENTHESES, Tier.PLAUSIBLE, node, "_0", moved)


def _insert_product(
    node: ast.expr, parent: ast.AST, tiers: dict[str, Tier], parameters: list[str]
) -> Iterator[Edit]:
    """Add a product to a statement: an unread variable times any, or a decay of the target."""
    if not isinstance(parent, ast.Assign | ast.Return):
        return
    targets = [ast.unparse(target) for target in getattr(parent, "targets", [])]
    for first, second in product(tiers, repeat=2):
        if tiers[first] is Tier.LIKELY or (first in parameters and second in targets):
            tier = Tier.PLAUSIBLE if second in targets else Tier.SPECULATIVE
            yield create_edit(EditFamily.MISSING_TERM, tier, node, f"_0 + {first} * {second}")


def _insert_operand(
    node: ast.expr, parent: ast.AST, tiers: dict[str, Tier], parameters: list[str]
) -> Iterator[Edit]:
    """Add a factor to a whole product, or a term to a whole sum."""
    operator = _get_operator(parent)
    is_denominator = operator is ast.Div and getattr(parent, "right", None) is node
    if operator not in (ast.Mult, ast.Div, ast.USub):
        for template in ("_0 / 2", "_0 * 2"):
            yield create_edit(EditFamily.MISSING_FACTOR, Tier.PLAUSIBLE, node, template)
        for name, tier in tiers.items():
            yield create_edit(EditFamily.MISSING_FACTOR, tier, node, f"_0 * {name}")
            yield create_edit(EditFamily.MISSING_FACTOR, tier, node, f"_0 / {name}")
        for name in parameters[:1]:  # it has one item per sample
            yield create_edit(EditFamily.MISSING_FACTOR, Tier.PLAUSIBLE, node, f"_0 / len({name})")
    if operator not in (ast.Add, ast.Sub):
        if is_denominator or not isinstance(parent, ast.BinOp):
            for template in ("_0 + 1", "_0 - 1"):
                yield create_edit(EditFamily.MISSING_TERM, Tier.PLAUSIBLE, node, template)
        for name, tier in tiers.items():
            yield create_edit(EditFamily.MISSING_TERM, tier, node, f"_0 + {name}")
            yield create_edit(EditFamily.MISSING_TERM, tier, node, f"_0 - {name}")
