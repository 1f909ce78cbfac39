"""The last cell of a homework notebook, in JupyterLab: it reports on the file, not the screen."""

from playwright.sync_api import expect

from tests.support.jupyterlab import execute_command, open_notebook, run_all_cells

REPLACE_TEXT = """([old, text]) => {
  const cell = jupyterapp.shell.currentWidget.content.widgets.find(
    widget => widget.model.type == 'code' && widget.model.sharedModel.source.includes(old));
  cell.model.sharedModel.setSource(cell.model.sharedModel.source.replace(old, text));
}"""
SELECT_FINAL_CELL = """() => {
  const notebook = jupyterapp.shell.currentWidget.content;
  notebook.activeCellIndex = notebook.widgets.length - 1;
  return notebook.scrollToItem(notebook.activeCellIndex, 'start');
}"""


def test_final_check_counts_an_answer_only_after_saving(page, server):
    open_notebook(page, server, "homework/hw1_likelihood.ipynb")
    page.evaluate(REPLACE_TEXT, ["raise NotImplementedError", "return np.prod(abs(1 - y - p))"])
    run_all_cells(page)
    page.evaluate(SELECT_FINAL_CELL)
    output = page.locator(".jp-OutputArea-output", has_text="Provera sačuvane datoteke")
    expect(output.get_by_text("u datoteci nije ista")).to_be_visible()
    expect(output.get_by_text("datoteka donosi: 0 od 14")).to_be_visible()

    execute_command(page, "docmanager:save")
    execute_command(page, "notebook:run-cell")
    expect(output.get_by_text("datoteka donosi: 1 od 14")).to_be_visible()
    expect(output).not_to_contain_text("u datoteci nije ista")
