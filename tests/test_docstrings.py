"""Every public function and class has a NumPy-style docstring. pytest runs the examples."""

import ast
import re
from functools import cache

import pytest

from course_utils._utils.paths import PACKAGE_DIRECTORY

MODULES = {
    path.relative_to(PACKAGE_DIRECTORY).as_posix(): ast.parse(path.read_bytes())
    for path in sorted(PACKAGE_DIRECTORY.rglob("*.py"))
}
# These implement a command or `read_table`: only what other packages import needs an example.
INTERNAL_PACKAGES = (
    "exams/",
    "grading/",
    "homework/evaluator/",
    "lab/",
    "publish/",
    "tables/reader/",
    "web/",
)
# The example would start a server or the sandbox, take over the process, or render a whole site.
WITHOUT_EXAMPLE = {"launch_lab", "grade_submissions", "build_web_output"}
WITHOUT_EXAMPLE |= {"run_worker", "create_shell", "EvaluationShell", "WorkerProcess"}


@cache
def find_names_imported_from(package):
    prefix = f"course_utils.{package.strip('/').replace('/', '.')}"
    return {
        alias.name
        for name, tree in MODULES.items()
        for node in ast.walk(tree)
        if isinstance(node, ast.ImportFrom) and not name.startswith(package)
        for alias in node.names
        if node.module.startswith(prefix)
    }


def list_public_definitions(module_name):
    """In a content module, what `__all__` lists; elsewhere, every name without an underscore."""
    definitions = [
        node
        for node in MODULES[module_name].body
        if isinstance(node, ast.FunctionDef | ast.ClassDef) and not node.name.startswith("_")
    ]
    for node in MODULES[module_name].body if module_name.startswith("content/") else []:
        if isinstance(node, ast.Assign) and ast.unparse(node.targets[0]) == "__all__":
            return [item for item in definitions if item.name in ast.literal_eval(node.value)]
    return definitions


def list_parameters(node):
    if isinstance(node, ast.FunctionDef):
        names = [item.arg for item in ast.walk(node.args) if isinstance(item, ast.arg)]
        return [name for name in names if name not in ("self", "cls") and name[0] != "_"]
    for member in node.body:
        if isinstance(member, ast.FunctionDef) and member.name == "__init__":
            return list_parameters(member)
    fields = [member for member in node.body if isinstance(member, ast.AnnAssign)]
    return [field.target.id for field in fields if "ClassVar" not in ast.unparse(field.annotation)]


def find_docstring_errors(node, needs_example):
    if not (docstring := ast.get_docstring(node)):
        yield f"{node.name}: no docstring"
        return
    sections = set(re.findall(r"(?m)^(\w+)\n-{3,}$", docstring))
    for name in list_parameters(node):
        if not re.search(rf"(?m)^(\w+, )*\**{name}(, \w+)*( : |$)", docstring):
            yield f"{node.name}: parameter {name} is not documented"
    if isinstance(node, ast.FunctionDef):
        if ast.unparse(node.returns) not in ("None", "NoReturn", "Never"):
            yield from [] if sections & {"Returns", "Yields"} else [f"{node.name}: no Returns"]
        if any(isinstance(item, ast.Raise) for item in ast.walk(node)):
            yield from [] if "Raises" in sections else [f"{node.name}: no Raises"]
    if needs_example and not ("Examples" in sections and ">>> " in docstring):
        yield f"{node.name}: no Examples"


@pytest.mark.parametrize("module_name", [name for name in MODULES if name != "cli.py"])
def test_public_definitions_have_numpy_docstrings(module_name):
    package = next(filter(module_name.startswith, INTERNAL_PACKAGES), None)
    errors = []
    for node in list_public_definitions(module_name):
        is_exported = package is None or node.name in find_names_imported_from(package)
        errors += find_docstring_errors(node, is_exported and node.name not in WITHOUT_EXAMPLE)
        for member in node.body if isinstance(node, ast.ClassDef) else []:
            if isinstance(member, ast.FunctionDef) and not member.name.startswith("_"):
                is_exempt = any(
                    re.search("property|setter|override", ast.unparse(decorator))
                    for decorator in member.decorator_list
                )
                if not is_exempt:
                    errors += find_docstring_errors(member, needs_example=False)
    assert not errors, "\n".join(errors)
