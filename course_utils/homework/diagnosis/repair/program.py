"""Recover the syntax trees of a student's function and of the helpers that it calls."""

import ast
import inspect
import linecache
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from textwrap import dedent
from types import CodeType, FunctionType, ModuleType
from typing import Any

_MAX_NODE_COUNT = 3000
# Code that uses one of these has effects that a copy of its globals does not contain.
_SIDE_EFFECT_NAMES = frozenset(
    {"open", "input", "exec", "eval", "breakpoint", "__import__", "get_ipython", "sleep"}
    | {"save", "savez", "savetxt", "savefig", "tofile", "to_csv", "write_text", "write_bytes"}
    | {"plot", "show", "setattr", "set_printoptions"}
)
_SIDE_EFFECT_MODULES = frozenset(
    {"os", "sys", "subprocess", "shutil", "pathlib", "socket", "threading", "matplotlib", "IPython"}
)


@dataclass
class Program:
    """A function with its helpers, and the global values that they read.

    Parameters
    ----------
    definitions : dict of str to ast.FunctionDef
        By global name, the checked function first. A lambda is converted to a `def`.
    global_values : dict of str to object
        The other global and closure variables. They are not copies.
    parents : dict of ast.AST to ast.AST
        The parent of each node.
    lines : dict of ast.AST to (int, str)
        The line number and the text of each node's first line.
    external_nodes : set of ast.AST
        The nodes of the helpers that another cell defines.

    Examples
    --------
    >>> def double(x):
    ...     return 2 * x
    >>> list(load_program(double).definitions)
    ['double']
    """

    definitions: dict[str, ast.FunctionDef] = field(default_factory=dict)
    global_values: dict[str, Any] = field(default_factory=dict)
    parents: dict[ast.AST, ast.AST] = field(default_factory=dict)
    lines: dict[ast.AST, tuple[int, str]] = field(default_factory=dict)
    external_nodes: set[ast.AST] = field(default_factory=set)

    def iterate_ancestors(self, node: ast.AST) -> Iterator[ast.AST]:
        """Iterate from a node's parent to its top-level definition.

        Parameters
        ----------
        node : ast.AST
            A node of `definitions`.

        Yields
        ------
        ast.AST
        """
        while node in self.parents:
            yield (node := self.parents[node])

    def list_variables(self, node: ast.AST) -> list[str]:
        """List the local variables that can have a value where a node is evaluated.

        Parameters
        ----------
        node : ast.AST
            A node of `definitions`.

        Returns
        -------
        list of str
            Those of the innermost scope first.
        """
        names: list[str] = []
        child = node
        for ancestor in self.iterate_ancestors(node):
            sources: list[ast.AST] = []
            match ancestor:
                case ast.FunctionDef(args=arguments) | ast.Lambda(args=arguments):
                    names += [argument.arg for argument in arguments.args]
                case ast.For(target=target, iter=iterable) if child is not iterable:
                    sources.append(target)
                case ast.ListComp() | ast.GeneratorExp() | ast.SetComp() | ast.DictComp():
                    sources += [generator.target for generator in ancestor.generators]
            for _, block in ast.iter_fields(ancestor) if isinstance(child, ast.stmt) else ():
                if isinstance(block, list) and child in block:
                    sources += reversed(block[: block.index(child)])
            for source in sources:
                names += _list_assigned_names(source)
            child = ancestor
        return [name for name in dict.fromkeys(names) if name != "_"]


def load_program(function: object) -> Program | None:
    """Parse a function, and the functions of the same namespace that it refers to.

    Parameters
    ----------
    function : object
        A `def` or a lambda whose source is in `linecache`.

    Returns
    -------
    Program or None
        None if a source is unavailable or too long, or if running the code repeatedly could have
        effects outside its namespace, as file access and plotting do.

    Examples
    --------
    >>> load_program(np.log) is None
    True
    """
    if not isinstance(function, FunctionType):
        return None
    program = Program()
    pending = {function.__code__.co_name: function}
    while pending:
        name, current = pending.popitem()
        if not _add_definition(program, name, current):
            return None
        if current.__code__.co_filename != function.__code__.co_filename:
            program.external_nodes.update(ast.walk(program.definitions[name]))
        visible_values = current.__globals__ | _get_closure_values(current)
        for global_name in _list_free_names(program.definitions[name]):
            if global_name in program.definitions or global_name not in visible_values:
                continue
            value = visible_values[global_name]
            if isinstance(value, FunctionType) and value.__globals__ is function.__globals__:
                pending[global_name] = value
            elif _has_side_effects(value, function.__globals__.get("__name__")):
                return None
            else:
                program.global_values[global_name] = value
    if len(program.parents) > _MAX_NODE_COUNT or any(map(_is_side_effect, program.parents)):
        return None
    return program


def _add_definition(program: Program, name: str, function: FunctionType) -> bool:
    """Add the tree of `function` under `name`. Return False if its source is unavailable."""
    code = function.__code__
    lines = linecache.getlines(code.co_filename, function.__globals__)
    node, line_offset = None, 0
    with suppress(SyntaxError, OSError, ValueError):
        try:
            tree = ast.parse("".join(lines))
        except SyntaxError:  # elsewhere in the cell, as with an untransformed magic
            line_offset = code.co_firstlineno - 1
            tree = ast.parse(dedent("".join(inspect.getblock(lines[line_offset:]))))
        node = _find_definition(tree, code, code.co_firstlineno - line_offset)
    if node is None:
        return False
    definition: Any = ast.parse("def _(): return").body[0]
    definition.name, definition.args = name, node.args
    if isinstance(node, ast.Lambda):
        definition.body = [ast.copy_location(ast.Return(node.body), node.body)]
    else:
        definition.body = node.body[bool(ast.get_docstring(node) and node.body[1:]) :]
    program.definitions[name] = definition
    for parent in ast.walk(definition):
        for child in ast.iter_child_nodes(parent):
            if hasattr(child, "lineno"):
                line_number = child.lineno + line_offset
                program.lines[child] = line_number, lines[line_number - 1].strip()
            if child._fields or isinstance(child, ast.stmt):  # operators are shared singletons
                program.parents[child] = parent
    return True


def _find_definition(
    tree: ast.AST, code: CodeType, line_number: int
) -> ast.FunctionDef | ast.Lambda | None:
    """Find the source of `code`. A decorated or an ambiguous definition gives None."""
    matches = [
        node
        for node in ast.walk(tree)
        if isinstance(node, ast.FunctionDef | ast.Lambda)
        and node.lineno == line_number
        and getattr(node, "name", "<lambda>") == code.co_name
        and tuple(argument.arg for argument in node.args.posonlyargs + node.args.args)
        == code.co_varnames[: code.co_argcount]
    ]
    return matches[0] if len(matches) == 1 else None


def _get_closure_values(function: FunctionType) -> dict[str, Any]:
    values = {}
    for name, cell in zip(function.__code__.co_freevars, function.__closure__ or (), strict=True):
        with suppress(ValueError):  # an unassigned variable
            values[name] = cell.cell_contents
    return values


def _list_free_names(definition: ast.FunctionDef) -> list[str]:
    """List the names in `definition`, default values included, except its local variables."""
    module = compile(ast.Module([definition], []), "<repair>", "exec")
    code = [item for item in module.co_consts if isinstance(item, CodeType)][-1]
    local_names = {*code.co_varnames, *code.co_cellvars} - {*code.co_names, *module.co_names}
    names = (node.id for node in ast.walk(definition) if isinstance(node, ast.Name))
    return [name for name in dict.fromkeys(names) if name not in local_names]


def _list_assigned_names(node: ast.AST) -> list[str]:
    """List the names that `node` binds in its own scope, except loop variables and functions."""
    match node:
        case ast.Name(id=name):
            return [name]
        case ast.Assign(value=ast.Lambda()):
            return []
        case ast.Assign(targets=children) | ast.Tuple(elts=children):
            return [name for child in children for name in _list_assigned_names(child)]
        case ast.If() | ast.For() | ast.While() | ast.With():
            block = node.body + getattr(node, "orelse", [])
            return [name for child in block for name in _list_assigned_names(child)]
    return []


def _has_side_effects(value: object, student_module_name: object) -> bool:
    """Test for an unsafe module, or a student's class or wrapper, which keeps the real globals."""
    module_name = value.__name__ if isinstance(value, ModuleType) else None
    module_name = module_name or str(getattr(value, "__module__", ""))
    return module_name == student_module_name or module_name.split(".")[0] in _SIDE_EFFECT_MODULES


def _is_side_effect(node: ast.AST) -> bool:
    match node:
        case ast.Call(func=ast.Name(id=name) | ast.Attribute(attr=name)):
            return name in _SIDE_EFFECT_NAMES
        case ast.alias(name=name) | ast.ImportFrom(module=str(name)):
            return name.split(".")[0] in _SIDE_EFFECT_MODULES
    return False
