"""Apply edits to a program, instrument it with guards, and compile it."""

import ast
from collections.abc import Callable, Sequence
from copy import deepcopy
from functools import cache
from types import CodeType, ModuleType
from typing import Any

import numpy as np

from course_utils.homework.diagnosis.repair.edits import Edit, Replacement, get_callee_name
from course_utils.homework.diagnosis.repair.guards import SIZE_ESTIMATORS, ResourceGuard
from course_utils.homework.diagnosis.repair.program import Program

_Pending = dict[ast.AST, list[Replacement]]


class CandidateCompiler:
    """Builds edited copies of a program. Unedited subtrees and definitions are built once.

    Parameters
    ----------
    program : Program
        It is never modified.
    guard : ResourceGuard
        The checks that the compiled code calls.

    Examples
    --------
    >>> from course_utils.homework.diagnosis.repair.program import load_program
    >>> def double(x):
    ...     return 2 * x
    >>> guard = ResourceGuard(deadline=np.inf)
    >>> guard.step_limit = 10
    >>> CandidateCompiler(load_program(double), guard).compile_function([])(4)
    8
    """

    def __init__(self, program: Program, guard: ResourceGuard) -> None:
        self._program = program
        self._guard = guard
        self._built_nodes: dict[ast.AST, Any] = {}
        self._edited_ancestors: set[ast.AST] = set()
        self._unedited_code = {
            definition: self._compile_definition(definition, {})
            for definition in program.definitions.values()
        }

    def compile_function(self, edits: Sequence[Edit]) -> Callable[..., Any]:
        """Define the edited function in a new namespace, with copies of the global data.

        Parameters
        ----------
        edits : sequence of Edit
            Edits of the program's nodes. They may be nested.

        Returns
        -------
        callable
        """
        pending: _Pending = {}
        for replacement in (item for edit in edits for item in edit.replacements):
            queue = pending.setdefault(replacement.node, [])
            # A replacement that wraps its node goes first, so that the other applies inside it.
            queue.insert(0 if replacement.node in replacement.operands else len(queue), replacement)
        self._edited_ancestors = {
            ancestor for node in pending for ancestor in self._program.iterate_ancestors(node)
        }
        namespace = {
            name: value if isinstance(value, ModuleType) or callable(value) else deepcopy(value)
            for name, value in self._program.global_values.items()
        }
        namespace |= {"__name__": "__repair__", "_np": np, "_guard": self._guard}
        for definition, code in reversed(self._unedited_code.items()):
            is_edited = definition in self._edited_ancestors
            exec(self._compile_definition(definition, pending) if is_edited else code, namespace)
        function: Callable[..., Any] = namespace[next(iter(self._program.definitions))]
        return function

    def _compile_definition(self, definition: ast.FunctionDef, pending: _Pending) -> CodeType:
        return compile(ast.Module(self._build(definition, pending), []), "<repair>", "exec")

    def _build(self, node: Any, pending: _Pending, operands: Sequence[ast.AST] = ()) -> Any:
        """Copy a subtree with replacements and guards. A statement becomes a list."""
        if isinstance(node, list):
            items = (self._build(item, pending, operands) for item in node)
            return [part for item in items for part in (item if type(item) is list else [item])]
        if not isinstance(node, ast.AST) or not (node._fields or isinstance(node, ast.stmt)):
            return node
        if operands:
            name = node.value if type(node) is ast.Expr else node
            if type(name) is ast.Name and name.id[0] == "_" and name.id[1:].isdigit():
                operand = operands[int(name.id[1:])]
                if name is node or isinstance(operand, ast.stmt):
                    return self._build(operand, pending)
        if queue := pending.get(node):
            template = _parse_template(queue[0].template, isinstance(node, ast.stmt))
            return self._build(template, pending | {node: queue[1:]}, queue[0].operands)
        is_reusable = node in self._program.parents and node not in self._edited_ancestors
        if is_reusable and node in self._built_nodes:
            return self._built_nodes[node]
        copy = type(node).__new__(type(node))
        copy.__dict__.update(node.__dict__)
        for field_name in node._fields:
            value = getattr(node, field_name, None)
            if value and isinstance(value, (ast.AST, list)):
                setattr(copy, field_name, self._build(value, pending, operands))
        result = self._add_guards(copy, node)
        if is_reusable:
            self._built_nodes[node] = result
        return result

    def _add_guards(self, node: Any, original: ast.AST) -> Any:
        """Instrument `node`, a copy of `original` whose children are already instrumented."""
        match node:
            case ast.BinOp(op=ast.Mult()):
                return _call_guard("multiply", node.left, node.right)
            case ast.BinOp(op=ast.Pow()):
                return _call_guard("exponentiate", node.left, node.right)
            case ast.Call() if (name := get_callee_name(node)) in SIZE_ESTIMATORS:
                call = _call_guard("allocate", _parse_template(repr(name)), node.func, *node.args)
                call.keywords = node.keywords
                return call
            case ast.For() | ast.comprehension():
                node.iter = _call_guard("iterate", node.iter)
            case ast.While():
                test = ast.BoolOp(ast.And(), [_call_guard("count_step"), node.test])
                node.test = ast.copy_location(test, node.test)
            case ast.FunctionDef():
                node.body = [*_parse_template("_guard.count_step()", True), *node.body]
            case ast.AugAssign(target=ast.Name(id=name), op=ast.Pow()):
                value = _call_guard("exponentiate", _parse_template(name), node.value)
                return [ast.copy_location(ast.Assign([node.target], value), node)]
            case ast.AugAssign(target=ast.Name(id=name)) | ast.Assign(targets=[ast.Name(id=name)]):
                if self._may_repeat(original):
                    return [node, *_parse_template(f"_guard.check_size({name})", True)]
        return [node] if isinstance(node, ast.stmt) else node

    def _may_repeat(self, statement: ast.AST) -> bool:
        """Test whether `statement` is in a loop, or is new and therefore has no known parent."""
        return statement not in self._program.parents or any(
            isinstance(ancestor, ast.For | ast.While)
            for ancestor in self._program.iterate_ancestors(statement)
        )


@cache
def _parse_template(source: str, is_statement: bool = False) -> Any:
    return ast.parse(source).body if is_statement else ast.parse(source, mode="eval").body


def _call_guard(method_name: str, *arguments: ast.expr) -> ast.Call:
    function = _parse_template(f"_guard.{method_name}")
    return ast.Call(function, list(arguments), [], lineno=1, col_offset=0)
