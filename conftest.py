"""Settings shared by the tests and the package's doctests."""

import compileall
import gc
import os

import numpy as np
import pytest
from hypothesis import settings
from nbval.plugin import IPyNbCell

from course_utils._utils.paths import PACKAGE_DIRECTORY
from course_utils.language import set_language

settings.register_profile("course", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("course")


def pytest_configure():
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # the xdist workers already use every core
    compileall.compile_dir(PACKAGE_DIRECTORY, quiet=1)  # once, instead of in every kernel


def pytest_xdist_auto_num_workers(config):
    """In the full run, one worker is usually blocked on a kernel or a browser."""
    return (os.cpu_count() or 1) + (0 if config.option.markexpr else 1)


@pytest.hookimpl(wrapper=True)
def pytest_collect_file(file_path):
    """Search only the package for doctests."""
    collectors = yield
    is_in_package = file_path.is_relative_to(PACKAGE_DIRECTORY)
    return [item for item in collectors if is_in_package or type(item).__name__ != "DoctestModule"]


@pytest.hookimpl(wrapper=True)
def pytest_collection():
    """Keep the garbage collector from scanning the collected items again and again."""
    gc.disable()
    try:
        return (yield)
    finally:
        gc.freeze()
        gc.enable()


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if isinstance(item, IPyNbCell):
            item.add_marker("notebook")
        elif item.nodeid.startswith("tests/browser/"):
            item.add_marker("browser")


@pytest.fixture(autouse=True)
def reset_language():
    set_language("both")


@pytest.fixture(autouse=True)
def populate_doctest_namespace(request, doctest_namespace):
    """Provide `np` and a temporary directory `tmp_path` to every doctest."""
    if isinstance(request.node, pytest.DoctestItem):
        doctest_namespace.update(np=np, tmp_path=request.getfixturevalue("tmp_path"))
