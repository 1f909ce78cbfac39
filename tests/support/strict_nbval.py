"""A pytest plugin that adds checks to nbval by inserting cells into each notebook, in memory.

Without it, nbval passes a cell that was saved unexecuted, a warning in the saved outputs,
a stale number in the prose, and a slider that raises only when its value changes.
"""

from collections import defaultdict
from pathlib import Path

import nbval.kernel
import pytest
from click import unstyle
from nbformat.v4 import new_code_cell
from nbval.plugin import IPyNbCell, IPyNbFile

from course_utils.language import LANGUAGES
from course_utils.publish.claims import create_claims_source

_WARNINGS_AS_ERRORS_SOURCE = "__import__('warnings').simplefilter('error')"
_SWEEP_PATH = Path(__file__).with_name("sweep.py")
_SWEEP_FUNCTION_SOURCE = f"__import__('runpy').run_path({str(_SWEEP_PATH)!r})['sweep_controls']"

# nbval pretty-prints every kernel message, images included, even when its debug log is disabled.
nbval.kernel.pformat = id
_original_get_message = nbval.kernel.RunningKernel.get_message


def _get_message_or_fail(kernel, stream, timeout=None):
    """Fail on an error reply. nbval needs a traceback, which is not sent if formatting it fails."""
    message = _original_get_message(kernel, stream, timeout)
    if stream == "shell" and (reply := message["content"]).get("status") == "error":
        lines = [f"{reply['ename']}: {reply['evalue']}", *reply["traceback"]]
        pytest.fail(unstyle("\n".join(lines)))
    return message


nbval.kernel.RunningKernel.get_message = _get_message_or_fail


def _find_saved_state_errors(cell_items):
    for item in cell_items:
        if item.cell.source.strip() and item.cell.execution_count is None:
            yield f"{item.name} was saved with execution_count=None"
        if any(output.get("name") == "stderr" for output in item.cell.outputs):
            yield f"{item.name} was saved with stderr output"


def _is_monolingual_edition(notebook_path):
    return any(directory.name in LANGUAGES for directory in notebook_path.parents[:2])


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    report = yield
    if not (isinstance(collector, IPyNbFile) and report.passed):
        return report

    def create_cell_item(name, source):
        return IPyNbCell.from_parent(
            collector, name=name, cell_num=-1, options=defaultdict(bool), cell=new_code_cell(source)
        )

    errors = list(_find_saved_state_errors(report.result))
    setup_source = f"{_WARNINGS_AS_ERRORS_SOURCE}\nassert not {errors!r}, {errors!r}"
    items = [create_cell_item("check saved state", setup_source)]
    for item in report.result:
        items.append(item)
        if claims := item.cell.metadata.get("claims"):
            claims_source = create_claims_source(claims)
            items.append(create_cell_item(f"claims after {item.name}", claims_source))
    # All editions have the same scenes, so only the bilingual one checks every slider value.
    all_values = not _is_monolingual_edition(collector.path)
    sweep_source = f"{_SWEEP_FUNCTION_SOURCE}(all_values={all_values})"
    report.result = [*items, create_cell_item("sweep sliders", sweep_source)]
    return report
