"""Find the file of the notebook that a kernel is running."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from course_utils.exceptions import UnreadableSubmissionError
from course_utils.homework.evaluator.notebook_file import SavedCell, parse_notebook
from course_utils.homework.evaluator.planning import find_opened_sets


def find_saved_file(variables: Mapping[str, Any], set_name: str) -> Path | None:
    """Locate the running notebook's file.

    Parameters
    ----------
    variables : mapping
        The notebook's namespace, in which Jupyter and VS Code record the path.
    set_name : str
        The set's full name.

    Returns
    -------
    Path or None
        The recorded path if it exists. Otherwise, as after a rename, the only notebook of this set
        in the working directory, or None.

    Examples
    --------
    >>> (tmp_path / "hw1.ipynb").touch()
    >>> find_saved_file({"__session__": str(tmp_path / "hw1.ipynb")}, "hw1_likelihood").name
    'hw1.ipynb'
    """
    for key in ("__vsc_ipynb_file__", "__session__"):
        if (path := Path(str(variables.get(key, "")))).suffix == ".ipynb" and path.is_file():
            return path
    candidates = list_notebooks_of_set(Path.cwd(), set_name)
    return candidates[0] if len(candidates) == 1 else None


def list_notebooks_of_set(directory: Path, set_name: str) -> list[Path]:
    """List the notebooks in a directory that open a set.

    Parameters
    ----------
    directory : Path
    set_name : str
        The set's full name.

    Returns
    -------
    list of Path

    Examples
    --------
    >>> list_notebooks_of_set(tmp_path, "hw1_likelihood")
    []
    """
    prefix = set_name.split("_")[0]
    return [
        path
        for path in sorted(directory.glob("*.ipynb"))
        if any(prefix in find_opened_sets(cell.source) for cell in read_code_cells(path))
    ]


def read_code_cells(path: Path) -> list[SavedCell]:
    """Read a notebook's code cells.

    Parameters
    ----------
    path : Path

    Returns
    -------
    list of SavedCell
        Empty if the file cannot be read.

    Examples
    --------
    >>> read_code_cells(tmp_path / "missing.ipynb")
    []
    """
    try:
        return [cell for cell in parse_notebook(path.read_bytes()).cells if cell.is_code]
    except OSError, UnreadableSubmissionError:
        return []
