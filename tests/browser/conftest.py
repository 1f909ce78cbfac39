import os

import pytest
from playwright.sync_api import expect

from tests.support.jupyterlab import CHROMIUM, launch_browser, run_course_lab

expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def chromium():
    if not CHROMIUM:
        reason = "the browser tests need chromium on PATH"
        pytest.fail(reason) if os.environ.get("CI") else pytest.skip(reason)
    with launch_browser() as browser:
        yield browser


@pytest.fixture(scope="module")
def server(chromium, tmp_path_factory):
    with run_course_lab(tmp_path_factory.mktemp("lab") / "moj kurs קורס") as server_info:
        yield server_info


@pytest.fixture
def page(chromium):
    page = chromium.new_page(viewport={"width": 1300, "height": 900})
    yield page
    page.close()


@pytest.fixture(scope="class")
def shared_page(chromium):
    """One page for all tests of a class, so that a notebook is opened and run only once."""
    page = chromium.new_page(viewport={"width": 1300, "height": 900})
    yield page
    page.close()
