"""What a student sees in a real kernel when the saved file differs from the screen."""

import json
from copy import deepcopy

import pytest
from nbformat.v4 import new_code_cell

from tests.support.habits import create_solved_set, find_answer_cell, find_code_cell
from tests.support.kernel import execute_in_kernel, parse_points, read_cell_text

pytestmark = pytest.mark.notebook

SET_NAME = "hw3_gradient_descent"


def save_notebook(notebook, path):
    path.write_text(json.dumps(notebook), encoding="utf-8")


@pytest.fixture(scope="module")
def session(tmp_path_factory):
    """Solve a set, check several saved variants of it, then change the id in two ways."""
    directory = tmp_path_factory.mktemp("final_check")
    notebook = create_solved_set(SET_NAME, "2023/0123")
    names = ("same", "unsaved", "no_helper", "other_id")
    variants = {name: deepcopy(notebook) for name in names}
    cells = variants["unsaved"]["cells"]
    cells[find_answer_cell(cells, "share_left")]["source"] = (
        'share_left = 1\nhw.check("share_left")'
    )
    cells = variants["no_helper"]["cells"]
    del cells[find_code_cell(cells, "^def gradient")]
    variants["other_id"] = create_solved_set(SET_NAME, "2023/0999")
    for name, variant in variants.items():
        (directory / name).mkdir()
        save_notebook(variant, directory / name / "hw3.ipynb")
    save_notebook(notebook, path := directory / "hw3.ipynb")
    calls = ["predict = 0.3  # scratch work after the last check"]
    calls += [f"hw.check_saved_file('{name}/hw3.ipynb')" for name in names]
    calls += [
        "hw.check_saved_file('absent.ipynb')",
        "__import__('shutil').copy('other_id/hw3.ipynb', '.')\nhw.progress()  # typed, not run",
    ]
    notebook["cells"] = [
        cell for cell in notebook["cells"] if "check_saved_file" not in cell["source"]
    ]
    notebook["cells"] += map(new_code_cell, calls)
    return execute_in_kernel(notebook, path)


def test_saved_file_that_equals_the_screen_is_confirmed(session):
    assert "iste poene koje vidite" in read_cell_text(session, "'same/")


def test_unsaved_edit_is_located(session):
    assert "sa odgovorom share_left, u datoteci nije ista" in read_cell_text(session, "'unsaved/")


def test_unsaved_answer_earns_nothing(session):
    assert parse_points(read_cell_text(session, "'unsaved/"))["share_left"] == "0"


def test_deleted_helper_is_named(session):
    text = read_cell_text(session, "'no_helper/")
    assert "Funkcija one_epoch iz ćelije" in text
    assert "name 'gradient' is not defined" in text


def test_other_id_in_the_file_is_reported(session):
    text = read_cell_text(session, "check_saved_file('other_id/")
    assert "2023/0123, a u datoteci 2023/0999" in text


def test_missing_file_is_reported(session):
    assert "nije pronađena" in read_cell_text(session, "'absent.ipynb'")


def test_progress_shows_no_total_while_a_typed_id_is_not_run(session):
    text = read_cell_text(session, "# typed, not run")
    assert "2023/0999" in text
    assert not parse_points(text)


def test_new_id_withdraws_the_results_shown_for_the_old_one(tmp_path):
    notebook = create_solved_set("hw1_likelihood", "")
    setup = notebook["cells"][find_code_cell(notebook["cells"], r"Homework\(")]
    sources = [setup["source"], "hw.progress()", "hw = Homework('hw1', '2023/0123')"]
    notebook["cells"] = list(map(new_code_cell, sources))
    text = read_cell_text(execute_in_kernel(notebook, tmp_path / "hw1.ipynb"), "hw.progress()")
    assert "za drugi broj indeksa" in text
    assert not parse_points(text)
