"""Properties of the whole project. import-linter checks the layers; see pyproject.toml."""

import inspect
import pkgutil
import re
import subprocess
import sys
import tomllib
from importlib import import_module

import pytest
import yaml
from click import unstyle
from jupyter_client.manager import run_kernel

from course_utils._utils.paths import PACKAGE_DIRECTORY, ROOT_DIRECTORY
from course_utils.exceptions import CourseError


def list_package_members(predicate):
    for module in pkgutil.walk_packages([str(PACKAGE_DIRECTORY)], "course_utils."):
        for member in list(vars(import_module(module.name)).values()):
            if predicate(member) and member.__module__ == module.name:
                yield member


def list_imported_modules(code):
    command = [sys.executable, "-c", f"{code}; import sys; print(*sys.modules)"]
    return set(subprocess.check_output(command, text=True).split())


def test_conda_environment_requires_same_python_as_pyproject():
    pyproject = tomllib.loads((ROOT_DIRECTORY / "pyproject.toml").read_text(encoding="utf-8"))
    environment = yaml.safe_load((ROOT_DIRECTORY / "environment.yml").read_bytes())
    assert f"python{pyproject['project']['requires-python']}" in environment["dependencies"]


def test_cli_import_loads_no_heavy_library():
    heavy = {"matplotlib", "pandas", "scipy", "ipywidgets", "IPython", "nbformat", "jinja2"}
    assert not list_imported_modules("import course_utils.cli") & heavy


def test_command_blocks_jsonschema_grammar_import():
    run_command = "course(['exam', '--help'], standalone_mode=False)"
    code = f"from course_utils.cli import course; {run_command}; import jsonschema"
    assert "lark" not in list_imported_modules(code)


def test_documentation_links_resolve():
    for page in [*ROOT_DIRECTORY.glob("*.md"), *(ROOT_DIRECTORY / "docs").glob("*.md")]:
        for link in re.findall(r"\]\(([^):#]+)(?:#[^)]*)?\)", page.read_text(encoding="utf-8")):
            assert (page.parent / link).exists(), f"{page.name}: {link}"


@pytest.mark.notebook
def test_kernel_traceback_shows_source_line():
    with run_kernel() as kernel:
        reply = kernel.execute_interactive("x = 1 / 0", output_hook=id, timeout=60)
    assert "x = 1 / 0" in unstyle("\n".join(reply["content"]["traceback"]))


def test_function_annotations_can_be_evaluated():
    """IPython's `name?` evaluates them."""
    for function in list_package_members(inspect.isfunction):
        assert str(inspect.signature(function))


def test_exception_classes_derive_from_course_error():
    classes = list_package_members(inspect.isclass)
    exceptions = [item for item in classes if issubclass(item, BaseException)]
    assert {item.__module__ for item in exceptions} == {CourseError.__module__}
    assert all(issubclass(item, CourseError) for item in exceptions)


def test_package_does_not_modify_sys_modules():
    modification = re.compile(r"sys\.modules(\[.*\] *=[^=]|\.(setdefault|update|pop))")
    paths = PACKAGE_DIRECTORY.rglob("*.py")
    assert not [path for path in paths if modification.search(path.read_text(encoding="utf-8"))]
