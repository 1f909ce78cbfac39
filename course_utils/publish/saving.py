"""Save static outputs instead of widget views, which would reopen as "model not found"."""

from typing import Any

from course_utils.publish.digests import Notebook

WIDGET_VIEW_MIME_TYPE = "application/vnd.jupyter.widget-view+json"


def remove_widgets(notebook: Notebook) -> None:
    """Remove the widget state and every widget view, leaving each output's other MIME types.

    Parameters
    ----------
    notebook : dict
        A notebook's JSON, modified in place.
    """
    notebook["metadata"].pop("widgets", None)
    for cell in notebook["cells"]:
        for output in cell.get("outputs", []):
            output.get("data", {}).pop(WIDGET_VIEW_MIME_TYPE, None)


def before_save(model: dict[str, Any], **_: Any) -> None:
    """Remove widget views unless the student saves the widget state: Jupyter's `pre_save_hook`.

    Parameters
    ----------
    model : dict
        Jupyter's contents model, modified in place if it is a notebook.

    Examples
    --------
    >>> data = {WIDGET_VIEW_MIME_TYPE: {"model_id": "1"}, "image/png": "iVBOR"}
    >>> notebook = {"metadata": {}, "cells": [{"outputs": [{"data": data}]}]}
    >>> before_save({"type": "notebook", "content": notebook})
    >>> list(data)
    ['image/png']
    """
    if model["type"] == "notebook" and "widgets" not in model["content"]["metadata"]:
        remove_widgets(model["content"])
