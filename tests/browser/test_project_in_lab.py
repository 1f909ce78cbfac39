"""Lecture 16 in JupyterLab, with a CSV file that the student uploads."""

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect

from tests.support.jupyterlab import open_notebook, run_all_cells


def create_exam_results(row_count=200):
    rng = np.random.RandomState(0)
    hours = rng.uniform(0, 12, row_count).round(1)
    failed = rng.logistic(size=row_count) > hours - 4
    group = rng.choice(["בוקר", "ערב"], row_count)
    return pd.DataFrame({"Сати": hours, "קבוצה": group, "תוצאה": np.where(failed, "נכשל", "עבר")})


def upload_file(page, path):
    with page.expect_file_chooser() as chooser:
        page.get_by_title("Upload Files").first.click()
    chooser.value.set_files(path)
    expect(page.locator(".jp-DirListing-item", has_text=path.name)).to_be_attached()


def replace_line(page, old_line, new_line):
    page.evaluate(
        """([oldLine, newLine]) => {
          const cell = jupyterapp.shell.currentWidget.content.widgets
            .map(cell => cell.model.sharedModel)
            .find(cell => cell.source.startsWith(oldLine));
          cell.setSource(cell.source.replace(oldLine, newLine));
        }""",
        [old_line, new_line],
    )


def get_outputs(page):
    cells = page.evaluate("jupyterapp.shell.currentWidget.content.model.toJSON().cells")
    return [output for cell in cells for output in cell.get("outputs", [])]


@pytest.fixture(scope="module")
def outputs(chromium, server, tmp_path_factory):
    """The outputs of a run on a file with semicolons, decimal commas and a byte order mark."""
    path = tmp_path_factory.mktemp("upload") / "испит ציונים.csv"
    create_exam_results().to_csv(path, sep=";", decimal=",", index=False, encoding="utf-8-sig")
    with chromium.new_page(viewport={"width": 1300, "height": 900}) as page:
        open_notebook(page, server, "16_project.ipynb")
        upload_file(page, path)
        replace_line(page, "file = None", f"file = {path.name!r}")
        run_all_cells(page)
        return get_outputs(page)


@pytest.fixture(scope="module")
def printed_text(outputs):
    return "".join("".join(output.get("text", "")) for output in outputs)


def test_notebook_runs_without_errors_or_warnings(outputs):
    assert not [output for output in outputs if "ename" in output or output.get("name") == "stderr"]


def test_summary_reports_row_count_and_positive_count(printed_text):
    positive_count = (create_exam_results()["תוצאה"] == "נכשל").sum()
    assert f"Redova: 200 (pozitivnih {positive_count}," in printed_text


def test_test_set_is_not_evaluated_by_default(printed_text):
    assert "test je još zatvoren" in printed_text
    assert "Test je otvoren" not in printed_text


def test_decimal_comma_column_is_parsed_as_numbers(printed_text):
    assert "\n['Сати'" in printed_text  # it is selected first only if it is numeric
