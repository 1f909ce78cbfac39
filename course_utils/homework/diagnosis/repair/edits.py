"""The representation of an edit to a syntax tree, and the families of edits."""

import ast
from enum import Enum, IntEnum
from typing import NamedTuple

# The functions whose closing parenthesis students misplace.
MATH_FUNCTIONS = frozenset({"sum", "mean", "log", "exp", "sqrt", "abs", "sigmoid", "tanh", "dot"})


class EditFamily(Enum):
    """The cause that an edit corrects. Each value is the catalogue key of its message.

    Examples
    --------
    >>> EditFamily("repair.return_in_loop").name
    'RETURN_IN_LOOP'
    """

    UNSPECIFIED = "repair.unspecified"  # edits of several families repair the same line
    RETURN_IN_LOOP = "repair.return_in_loop"
    INDENTATION = "repair.indentation"
    RESET_IN_LOOP = "repair.reset_in_loop"
    MISSING_RESET = "repair.missing_reset"
    OVERWRITE = "repair.overwrite"
    EXTRA_ACCUMULATION = "repair.extra_accumulation"
    LAST_FOR_EXTREMUM = "repair.last_for_extremum"
    EARLY_EXIT = "repair.early_exit"
    BRANCHING = "repair.branching"
    STATEMENT_ORDER = "repair.statement_order"
    EXTRA_STATEMENT = "repair.extra_statement"
    DISCARDED_RESULT = "repair.discarded_result"
    ALIASED_ROWS = "repair.aliased_rows"
    REPEATED_INDEX = "repair.repeated_index"
    ELEMENTWISE_PRODUCT = "repair.elementwise_product"
    APPROXIMATE_CONSTANT = "repair.approximate_constant"
    CONSTANT = "repair.constant"
    INITIAL_VALUE = "repair.initial_value"
    OPERATOR = "repair.operator"
    SIGN = "repair.sign"
    BOUNDARY = "repair.boundary"
    CONDITION = "repair.condition"
    LOGICAL_OPERATOR = "repair.logical_operator"
    NAN_COMPARISON = "repair.nan_comparison"
    OPERAND_ORDER = "repair.operand_order"
    VARIABLE = "repair.variable"
    PARENTHESES = "repair.parentheses"
    LOOP_BOUNDS = "repair.loop_bounds"
    INDEX = "repair.index"
    AXIS = "repair.axis"
    SHAPE = "repair.shape"
    TRANSPOSE = "repair.transpose"
    REDUCTION = "repair.reduction"
    COUNT = "repair.count"
    EXTREMUM = "repair.extremum"
    FUNCTION = "repair.function"
    MISSING_FUNCTION = "repair.missing_function"
    EXTRA_FUNCTION = "repair.extra_function"
    MISSING_CALL = "repair.missing_call"
    LOG_BASE = "repair.log_base"
    EXPONENT = "repair.exponent"
    EPSILON = "repair.epsilon"
    CLIPPING = "repair.clipping"
    ROUNDING = "repair.rounding"
    COMPLEMENT = "repair.complement"
    MISSING_FACTOR = "repair.missing_factor"
    EXTRA_FACTOR = "repair.extra_factor"
    MISSING_TERM = "repair.missing_term"
    EXTRA_TERM = "repair.extra_term"
    INTEGER_ARITHMETIC = "repair.integer_arithmetic"
    SORT_ORDER = "repair.sort_order"
    DEGREES_OF_FREEDOM = "repair.degrees_of_freedom"
    MISSING_VALUES = "repair.missing_values"
    FLOAT_RANGE = "repair.float_range"
    ZERO_TIMES_LOG = "repair.zero_times_log"
    MISSING_COPY = "mistakes.changes_arguments"
    MISSING_RETURN = "mistakes.no_return"
    PRINT_FOR_RETURN = "mistakes.prints"
    CARET = "mistakes.caret"
    BARE_CONDITIONS = "mistakes.bare_conditions"
    ARRAY_AS_CONDITION = "mistakes.array_as_condition"
    ARRAY_AS_NUMBER = "mistakes.array_as_number"
    UNKNOWN_NAME = "mistakes.unknown_name"
    NOT_CALLABLE = "mistakes.not_callable"


# These explain a result better than a known mistake such as "only the first sample counts".
CONTROL_FLOW_KEYS = frozenset(
    EditFamily[name].value
    for name in ("RETURN_IN_LOOP", "INDENTATION", "RESET_IN_LOOP", "OVERWRITE", "LAST_FOR_EXTREMUM")
)


class Tier(IntEnum):
    """The search order. A repair in a later tier usually restates one in an earlier tier.

    Examples
    --------
    >>> min(Tier).name
    'STRUCTURAL'
    """

    STRUCTURAL = 0  # programming errors, which the line explains better than the mathematics
    LIKELY = 1
    PLAUSIBLE = 2
    SPECULATIVE = 3  # any variable at any position


class Replacement(NamedTuple):
    """A node, and the code that replaces it.

    Parameters
    ----------
    node : ast.AST
        An expression or a statement of the student's code.
    template : str
        Source code, in which `_0`, `_1`, ... stand for `operands` and `_np` for NumPy.
    operands : tuple of ast.AST
        They may include `node` and its descendants.

    Examples
    --------
    >>> node = ast.Name("p")
    >>> Replacement(node, "1 - _0", (node,)).template
    '1 - _0'
    """

    node: ast.AST
    template: str
    operands: tuple[ast.AST, ...] = ()


class Edit(NamedTuple):
    """The correction of one cause.

    Parameters
    ----------
    family : EditFamily
    tier : Tier
    replacements : tuple of Replacement
        The first one's line is displayed.

    Examples
    --------
    >>> Edit(EditFamily.CONSTANT, Tier.LIKELY, (Replacement(ast.Constant(0), "1"),)).family.value
    'repair.constant'
    """

    family: EditFamily
    tier: Tier
    replacements: tuple[Replacement, ...]


def create_edit(
    family: EditFamily, tier: Tier, node: ast.AST, template: str, *operands: ast.AST
) -> Edit:
    """Create an edit that replaces one node.

    Parameters
    ----------
    family, tier
        As in `Edit`.
    node, template
        As in `Replacement`.
    *operands
        As in `Replacement`. By default `node` is the only operand.

    Returns
    -------
    Edit

    Examples
    --------
    >>> create_edit(EditFamily.SIGN, Tier.LIKELY, ast.Name("z"), "-_0").replacements[0].operands
    (Name(id='z', ctx=Load()),)
    """
    return Edit(family, tier, (Replacement(node, template, operands or (node,)),))


def get_callee_name(node: ast.AST | None) -> str:
    """Get the unqualified name of the function or method that a node calls.

    Parameters
    ----------
    node : ast.AST or None
        Any node.

    Returns
    -------
    str
        Empty unless `node` is a call of a name or of an attribute.

    Examples
    --------
    >>> get_callee_name(ast.parse("np.log(p)", mode="eval").body)
    'log'
    """
    match node:
        case ast.Call(func=ast.Name(id=name) | ast.Attribute(attr=name)):
            return name
    return ""
