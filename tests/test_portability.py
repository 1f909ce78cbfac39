"""Simulated Windows and macOS behaviour. .ci/installed.py covers a non-UTF-8 locale."""

import runpy
import shutil
import subprocess
import sys

import pytest
from click.testing import CliRunner

from course_utils._utils.paths import NOTEBOOKS_DIRECTORY, ROOT_DIRECTORY
from course_utils.cli import course

SIMULATE_WINDOWS = """
import importlib, multiprocessing, os, pkgutil, signal, sys
# These choose by sys.platform, so they load first.
import click._termui_impl, ipywidgets, jupytext, nbclient
import course_utils
multiprocessing.set_start_method("spawn")
sys.modules.update(dict.fromkeys(["fcntl", "grp", "pty", "pwd", "resource", "termios"]))
del os.fork, os.getuid, os.killpg, os.setsid, signal.SIGALRM, signal.SIGKILL, signal.alarm
for module in pkgutil.walk_packages(course_utils.__path__, "course_utils."):
    importlib.import_module(module.name)
course_utils.cli.course(sys.argv[1:])
"""


@pytest.mark.notebook
def test_grading_works_without_posix_modules(tmp_path):
    blank = (NOTEBOOKS_DIRECTORY / "homework/hw1_likelihood.ipynb").read_text(encoding="utf-8")
    answer = blank.replace("  raise NotImplementedError", "  return np.prod(np.abs(1 - y - p))", 1)
    (tmp_path / "in").mkdir()
    (tmp_path / "in/mine.ipynb").write_text(answer, encoding="utf-8", newline="\r\n")
    grade = ["grade", "hw1", tmp_path / "in", "--out", tmp_path / "out", "--no-sandbox"]
    subprocess.run([sys.executable, "-c", SIMULATE_WINDOWS, *grade], check=True, cwd=ROOT_DIRECTORY)
    assert "mine.ipynb,,1," in (tmp_path / "out/grades.csv").read_text(encoding="utf-8-sig")


@pytest.fixture
def checkout(tmp_path):
    """A checkout with a non-ASCII path, whose .venv was created by Python 3.11."""
    (directory := tmp_path / "moj kurs קורס" / ".venv").mkdir(parents=True)
    (directory / "pyvenv.cfg").write_text("version = 3.11.7\n")
    for name in ("run.py", "pyproject.toml"):
        shutil.copy(ROOT_DIRECTORY / name, directory.parent)
    return directory.parent


@pytest.fixture
def pip_calls(monkeypatch):
    calls = []
    monkeypatch.setattr(subprocess, "call", lambda command, **_: calls.append(command))
    return calls


@pytest.fixture
def install_package(checkout, pip_calls):
    return runpy.run_path(str(checkout / "run.py"))["install_package"]


def test_run_py_installs_once_per_set_of_extras(install_package, pip_calls):
    for extras in ("", "", "[test]"):
        install_package(extras)
    assert [command[-1] for command in pip_calls] == [".", ".[test]"]


def test_run_py_replaces_environment_of_other_python(checkout, install_package):
    (library := checkout / ".venv/old_library").touch()
    install_package("")
    assert not library.exists()


def test_run_py_keeps_packages_in_current_environment(checkout, install_package):
    install_package("")
    (library := checkout / ".venv/user_library").touch()
    install_package("[test]")
    assert library.exists()


def test_lab_refuses_notebooks_directory_under_equivalent_path(tmp_path, monkeypatch):
    """As on macOS, where Notebooks and notebooks are one directory, and resolve() keeps both."""
    (originals := tmp_path / "notebooks").mkdir()
    monkeypatch.setattr("course_utils.cli.NOTEBOOKS_DIRECTORY", originals / ".." / "notebooks")
    result = CliRunner().invoke(course, ["lab", str(originals / "mine"), "--lang", "sr"])
    assert "originali" in result.output
    assert not list(originals.iterdir())
