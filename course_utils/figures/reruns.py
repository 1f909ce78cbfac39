"""Release a cell's resources when it is rerun.

Jupyter clears the output of a rerun cell, but the output's widgets stay open in the kernel.
"""

import gc
from collections.abc import Callable
from dataclasses import dataclass, field

from IPython.core.getipython import get_ipython


@dataclass
class _CellRun:
    """One execution of a cell, with the callbacks that release its resources."""

    run_id: str | None
    cleanup_callbacks: list[Callable[[], None]] = field(default_factory=list)


latest_runs: dict[str, _CellRun] = {}  # by cell id


def register_rerun_callback(callback: Callable[[], None]) -> None:
    """Call `callback` when a later run of the current cell registers its first callback.

    Parameters
    ----------
    callback : callable
        Takes no arguments. It is discarded if the current cell has no id.

    Examples
    --------
    >>> from ipywidgets import Button
    >>> button = Button()
    >>> register_rerun_callback(button.close)
    >>> button.comm is None  # open until the cell is rerun
    False
    """
    cell_id, run_id = get_running_cell()
    if not cell_id:
        return
    latest_run = latest_runs.setdefault(cell_id, _CellRun(run_id))
    if latest_run.run_id != run_id:
        while latest_run.cleanup_callbacks:
            latest_run.cleanup_callbacks.pop()()
        gc.collect()  # a Figure has reference cycles and holds megabytes of pixels
        latest_run.run_id = run_id
    latest_run.cleanup_callbacks.append(callback)


def get_running_cell() -> tuple[str | None, str | None]:
    """Identify the kernel's current execute request.

    Returns
    -------
    cell_id : str or None
        None outside a kernel, or if the client sends no cell id.
    run_id : str or None
        The request's message id; None outside a kernel.

    Examples
    --------
    >>> get_running_cell()  # outside a kernel
    (None, None)
    """
    request = getattr(get_ipython(), "parent_header", {})
    return request.get("metadata", {}).get("cellId"), request.get("msg_id")
