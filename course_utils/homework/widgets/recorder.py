"""Copy a widget's value into the cell's source, because a saved notebook has no widget state.

The kernel cannot edit a cell from a widget callback, and the browser cannot tell whether a value
is current. So `record.js` sends the cell's source to the kernel, which replies with the edited
source. A dead or restarted kernel does not reply, and the cell stays unchanged.
"""

import json
from pathlib import Path
from typing import Any

lazy import ipywidgets as widgets

from course_utils.homework.widgets.feedback import WARNING_COLOUR
from course_utils.homework.widgets.rendering import render_fragment
from course_utils.homework.widgets.source_edit import EditFailure, assign_answer

_CLICK_HANDLER = Path(__file__).with_name("record.js").read_text(encoding="utf-8")


class AnswerRecorder:
    """A status `widget` with a Record button whenever the selected answer is not the recorded one.

    Parameters
    ----------
    variable_name : str
        The answer variable.
    recorded_answer : object
        Its value in the cell's source, or None if there is no valid one.

    Examples
    --------
    >>> recorder = AnswerRecorder("rate", recorded_answer=0.1)
    >>> recorder.update_status(0.2)
    >>> "rate = 0.2" in recorder.status.value
    True
    """

    def __init__(self, variable_name: str, recorded_answer: Any) -> None:
        self._variable_name, self._recorded_answer = variable_name, recorded_answer
        self._selected_answer = recorded_answer
        self.status = widgets.HTML()
        # A separate widget, so that a status update neither drops a click nor erases a notice.
        self._button = widgets.HTML(layout={"display": "none"})
        # Hidden fields that carry JSON between `record.js` and the kernel.
        self._request = widgets.Text(layout={"display": "none"}).add_class("course-record-request")
        self._reply = widgets.Text(layout={"display": "none"}).add_class("course-record-reply")
        self._request.observe(self._handle_request, "value")
        self.widget = widgets.VBox(
            [self.status, self._button, self._request, self._reply],
            layout={"max_width": "800px", "margin": "4px 0"},
        ).add_class("course-recorder")

    def update_status(self, selected_answer: Any) -> None:
        """Compare the selected answer with the recorded one, and update `widget`.

        Parameters
        ----------
        selected_answer : object
            The current value of the sliders or options; None if nothing is selected.
        """
        self._selected_answer = selected_answer
        is_unrecorded = selected_answer not in (None, self._recorded_answer)
        self.status.value = render_fragment(
            "record_prompt.html",
            has_selected_answer=selected_answer is not None,
            has_recorded_answer=self._recorded_answer is not None,
            is_unrecorded=is_unrecorded,
            code=f"{self._variable_name} = {selected_answer!r}",
        )
        if is_unrecorded:
            self._button.value = render_fragment(
                "record_button.html", name=self._variable_name, click_handler=_CLICK_HANDLER
            )
        self._button.layout.display = "block" if is_unrecorded else "none"
        self.widget.layout.border = f"2px solid {WARNING_COLOUR}" if is_unrecorded else "none"
        self.widget.layout.padding = "6px 12px" if is_unrecorded else "0"

    def _handle_request(self, change: Any) -> None:
        request = json.loads(change.new)
        result = assign_answer(
            request["source"],
            self._variable_name,
            repr(self._selected_answer),
            request["laterSources"],
        )
        field_name = "failure" if isinstance(result, EditFailure) else "source"
        self._reply.value = json.dumps({"id": request["id"], field_name: result})
