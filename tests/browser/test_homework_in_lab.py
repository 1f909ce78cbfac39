"""Homework widgets in JupyterLab: Record writes the current answer or says why it cannot."""

import json
from pathlib import Path

import nbformat
import pytest
from playwright.sync_api import expect

from course_utils.homework.exercises.base import load_exercises
from course_utils.language import translate
from tests.support.jupyterlab import execute_command, open_notebook, run_all_cells

NOTEBOOK_PATH = "homework/hw1_likelihood.ipynb"
EXERCISES = load_exercises("hw1_likelihood")
RECORD_BUTTON = ".course-recorder button"
CHECK = 'hw.check("pooled_rate")'
INITIAL_SOURCE = f"pooled_rate = 0.1\n{CHECK}"
RECORDED_SOURCE = f"pooled_rate = 0.102\n{CHECK}"


def scroll_to_exercise(page, exercise_name):
    page.evaluate(
        """text => {
          const notebook = jupyterapp.shell.currentWidget.content;
          const sources = notebook.widgets.map(cell => cell.model.sharedModel.source);
          return notebook.scrollToItem(sources.findIndex(source => source.includes(text)), 'start');
        }""",
        f'hw.check("{exercise_name}")',
    )
    return page.locator(".jp-CodeCell", has_text=f'hw.check("{exercise_name}")')


def enter_slider_answer(cell, value):
    """Click the track above `value`, step down to it, and write it into the cell."""
    track, readout = cell.locator(".noUi-base"), cell.locator(".widget-readout")
    track.click(position={"x": track.bounding_box()["width"] * (value + 0.02) / 0.4, "y": 1})
    expect(readout).not_to_have_text("0.350")
    while float(readout.inner_text()) > value:
        cell.locator(".noUi-handle").press("ArrowLeft")
    cell.locator(RECORD_BUTTON).click()


@pytest.fixture(scope="module")
def expected_rate():
    """The solution of "pooled_rate", rounded to its slider's step."""
    exercise = EXERCISES["pooled_rate"]
    return round(exercise.solve(exercise.given(""))["p"] / 0.002) * 2 / 1000


@pytest.fixture(scope="class")
def restarted_page(shared_page, server, expected_rate):
    """Answer "pooled_rate", clear the outputs, save, restart the kernel and run all cells."""
    open_notebook(shared_page, server, NOTEBOOK_PATH)
    run_all_cells(shared_page)
    cell = scroll_to_exercise(shared_page, "pooled_rate")
    expect(cell).to_contain_text("nije upisan")
    enter_slider_answer(cell, expected_rate)
    expect(cell).to_contain_text("✓ Tačno")

    execute_command(shared_page, "notebook:clear-all-cell-outputs")
    execute_command(shared_page, "docmanager:save")
    shared_page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    open_notebook(shared_page, server, NOTEBOOK_PATH)
    run_all_cells(shared_page)
    return shared_page


class TestAfterRestart:
    def test_saved_cell_contains_slider_answer(self, restarted_page, server, expected_rate):
        cells = json.loads(Path(server["root_dir"], NOTEBOOK_PATH).read_bytes())["cells"]
        expected_source = [f"pooled_rate = {expected_rate}\n", 'hw.check("pooled_rate")']
        assert expected_source in [cell["source"] for cell in cells]

    def test_saved_answer_is_still_correct(self, restarted_page):
        expect(scroll_to_exercise(restarted_page, "pooled_rate")).to_contain_text("✓ Tačno")

    def test_slider_starts_at_saved_answer(self, restarted_page, expected_rate):
        readout = scroll_to_exercise(restarted_page, "pooled_rate").locator(".widget-readout")
        expect(readout).to_have_text(f"{expected_rate:.3f}")

    def test_moved_slider_reports_difference_from_saved_answer(self, restarted_page):
        cell = scroll_to_exercise(restarted_page, "pooled_rate")
        cell.locator(".noUi-handle").press("ArrowRight")
        expect(cell).to_contain_text("razlikuje od odgovora u ćeliji")
        cell.locator(".noUi-handle").press("ArrowLeft")  # restore the shared page

    def test_option_button_enters_choice_answer(self, restarted_page):
        options = EXERCISES["comparison"].get_options("")
        correct_number = next(number for number, key in options.items() if "right" in key)
        cell = scroll_to_exercise(restarted_page, "comparison")
        cell.get_by_role("button", name=str(correct_number), exact=True).click()
        cell.locator(RECORD_BUTTON).click()
        expect(cell).to_contain_text("✓ Tačno")


class RecordNotebook:
    """A notebook of four cells: set-up, an earlier cell, the answer and a later cell."""

    EARLIER_INDEX, ANSWER_INDEX, LATER_INDEX = 1, 2, 3

    def __init__(self, page, server, name, language):
        self.page, self.language, self.path = page, language, Path(server["root_dir"], name)
        setup_source = (
            "import time\nfrom course_utils import use_language\n"
            f"from course_utils.homework import Homework\nuse_language({language!r})\n"
            "hw = Homework('hw1_likelihood')"
        )
        cells = [nbformat.v4.new_code_cell(source) for source in [setup_source, "", "", ""]]
        metadata = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
        nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=metadata), self.path)
        open_notebook(page, server, name)
        self.cell = page.locator(".jp-CodeCell").nth(self.ANSWER_INDEX)
        self.button = self.cell.locator(RECORD_BUTTON)
        self.run_cell(0)

    def evaluate_on_cell(self, expression, index=ANSWER_INDEX, value=None):
        """Evaluate JavaScript that may use `notebook`, `cell`, `index` and `value`."""
        return self.page.evaluate(
            f"""([index, value]) => {{
              const notebook = jupyterapp.shell.currentWidget.content;
              const cell = notebook.widgets[index];
              return {expression};
            }}""",
            [index, value],
        )

    def set_source(self, source, index=ANSWER_INDEX):
        self.evaluate_on_cell("cell.model.sharedModel.setSource(value)", index, source)

    def run_cell(self, index):
        self.evaluate_on_cell("notebook.activeCellIndex = index", index)
        execute_command(self.page, "notebook:run-cell")

    def select_next_value(self, source=INITIAL_SOURCE, earlier_source="", later_source=""):
        """Run the cells, which must set the answer to 0.1, and move the slider to 0.102."""
        for index, text in enumerate([earlier_source, source, later_source], start=1):
            self.set_source(text, index)
        self.run_cell(self.EARLIER_INDEX)
        self.run_cell(self.ANSWER_INDEX)
        expect(self.cell.locator(".widget-readout")).to_have_text("0.100")
        self.move_slider()
        expect(self.button).to_be_visible()

    def move_slider(self):
        self.cell.locator(".noUi-handle").press("ArrowRight")

    def occupy_kernel(self, seconds):
        self.page.evaluate(
            "code => void jupyterapp.shell.currentWidget.sessionContext.session.kernel"
            ".requestExecute({code, store_history: false})",
            f"time.sleep({seconds})",
        )

    def expect_message(self, key, **values):
        message = self.cell.locator(".course-recorder [lang]:visible").last
        expect(message).to_have_text(translate(key, self.language, **values))

    def save_source(self):
        """Save the notebook, and return the answer cell's source from the file."""
        execute_command(self.page, "docmanager:save")
        return nbformat.read(self.path, as_version=4).cells[self.ANSWER_INDEX].source

    def expect_recorded(self, expected_source, expected_readout="0.102"):
        self.expect_message("homework.recorded")
        expect(self.cell.locator(".widget-readout")).to_have_text(expected_readout)
        assert self.save_source() == expected_source


@pytest.fixture(scope="class")
def notebook(shared_page, server):
    return RecordNotebook(shared_page, server, "record.ipynb", "sr")


class TestRecordButton:
    @pytest.mark.parametrize(
        ("source", "expected_source"),
        [
            (f"pooled_rate = 0.1  # ניחוש\n{CHECK}", f"pooled_rate = 0.102  # ניחוש\n{CHECK}"),
            (f"pooled_rate = (\n    0.1  # a guess\n)\n{CHECK}", f"# a guess\n{RECORDED_SOURCE}"),
        ],
        ids=["comment", "multi_line"],
    )
    def test_replaces_assignment_and_keeps_comment(self, notebook, source, expected_source):
        notebook.select_next_value(source)
        notebook.button.click()
        notebook.expect_recorded(expected_source)

    def test_replaces_assignment_on_unrendered_line(self, notebook):
        padding = "\n" + "# padding\n" * 600
        notebook.select_next_value(f"#{padding}pooled_rate = 0.1{padding}{CHECK}")
        expect(notebook.cell.locator(".cm-content")).not_to_contain_text("pooled_rate =")
        notebook.button.click()
        notebook.expect_recorded(f"#{padding}pooled_rate = 0.102{padding}{CHECK}")

    def test_inserts_assignment_if_earlier_cell_assigns(self, notebook):
        notebook.select_next_value(CHECK, earlier_source="pooled_rate = 0.1")
        notebook.button.click()
        notebook.expect_recorded(RECORDED_SOURCE)

    def test_refuses_if_later_cell_assigns(self, notebook):
        notebook.select_next_value(later_source="pooled_rate = 0.3")
        notebook.button.click()
        notebook.expect_message("record.assigned_later", name="pooled_rate")
        assert notebook.save_source() == INITIAL_SOURCE

    def test_expands_collapsed_input(self, notebook):
        notebook.select_next_value()
        execute_command(notebook.page, "notebook:hide-cell-code")
        expect(notebook.cell.locator(".cm-content")).to_be_hidden()
        notebook.button.click()
        notebook.expect_recorded(RECORDED_SOURCE)

    def test_keeps_edits_made_since_last_run(self, notebook):
        notebook.select_next_value()
        notebook.cell.locator(".cm-content").click()
        notebook.page.keyboard.press("Control+Home")
        notebook.page.keyboard.type("x = 1\n")
        notebook.button.click()
        notebook.expect_recorded(f"x = 1\n{RECORDED_SOURCE}")

    @pytest.mark.parametrize(
        ("source", "key"),
        [(f"x = = 1\n{INITIAL_SOURCE}", "record.invalid_syntax"), ("x = 1", "record.no_check")],
        ids=["invalid_syntax", "no_check"],
    )
    def test_refuses_unusable_source(self, notebook, source, key):
        notebook.select_next_value()
        notebook.set_source(source)
        notebook.button.click()
        notebook.expect_message(key, call=CHECK)
        assert notebook.save_source() == source

    def test_refuses_read_only_cell(self, notebook):
        notebook.select_next_value()
        notebook.evaluate_on_cell("cell.model.setMetadata('editable', false)")
        try:
            notebook.button.click()
            notebook.expect_message("record.no_editor")
        finally:
            notebook.evaluate_on_cell("cell.model.deleteMetadata('editable')")
        assert notebook.save_source() == INITIAL_SOURCE

    @pytest.mark.parametrize("delay_ms", [0, 60])
    def test_double_click_runs_cell_once(self, notebook, delay_ms):
        notebook.select_next_value()
        execution_count = notebook.evaluate_on_cell("cell.model.executionCount")
        notebook.button.dblclick(delay=delay_ms)
        notebook.expect_recorded(RECORDED_SOURCE)
        assert notebook.evaluate_on_cell("cell.model.executionCount") == execution_count + 1

    def test_writes_latest_value_after_busy_kernel(self, notebook):
        notebook.select_next_value()
        notebook.occupy_kernel(seconds=4)
        for _ in range(3):
            notebook.move_slider()
        notebook.button.click()
        notebook.expect_message("record.waiting")
        notebook.expect_recorded(f"pooled_rate = 0.108\n{CHECK}", "0.108")

    def test_writes_without_running_after_focus_moves(self, notebook):
        notebook.select_next_value()
        notebook.occupy_kernel(seconds=4)
        notebook.button.click()
        later_editor = notebook.page.locator(".jp-CodeCell .cm-content").last
        later_editor.click()
        notebook.expect_message("record.not_run")
        expect(later_editor).to_be_focused()
        assert notebook.save_source() == RECORDED_SOURCE

    def test_ignores_reply_after_timeout(self, notebook):
        notebook.select_next_value()
        notebook.occupy_kernel(seconds=13)
        notebook.button.click()
        notebook.expect_message("record.no_reply")
        notebook.run_cell(0)  # returns after the kernel has replied to the earlier request
        assert notebook.save_source() == INITIAL_SOURCE
        notebook.button.click()
        notebook.expect_recorded(RECORDED_SOURCE)


@pytest.mark.parametrize(
    ("language", "expression"),
    [
        ("sr", "sessionContext.restartKernel()"),
        ("he", "sessionContext.shutdown()"),
        ("he", "sessionContext.restartKernel() && null"),  # a promise would be awaited
    ],
    ids=["restarted", "dead", "restarting"],
)
def test_record_keeps_saved_answer_without_original_kernel(
    page, server, tmp_path, language, expression
):
    notebook = RecordNotebook(page, server, f"{tmp_path.name}.ipynb", language)
    notebook.select_next_value()
    page.evaluate(f"jupyterapp.shell.currentWidget.{expression}")
    notebook.button.click()
    notebook.expect_message("record.no_reply")
    assert notebook.save_source() == INITIAL_SOURCE


@pytest.mark.parametrize(
    ("language", "source", "key"),
    [
        ("sr", "pooled_rate = 0,088", "mistakes.decimal_comma"),
        ("he", "student = 012345687", "record.id_needs_quotes"),
    ],
)
def test_syntax_hint_is_last_output(page, server, language, source, key):
    notebook = RecordNotebook(page, server, f"syntax_{language}.ipynb", language)
    notebook.set_source(source)
    notebook.run_cell(notebook.ANSWER_INDEX)
    expect(notebook.cell.locator(".jp-OutputArea-output").last).to_have_text(
        translate(key, language)
    )
