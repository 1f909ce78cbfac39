"""The digests in a built notebook's `metadata.course`.

They distinguish a notebook that was edited after the build from an unedited older version.
"""

import json
from pathlib import Path
from typing import Any, TypedDict, cast

from course_utils._utils.hashing import compute_digest

type Notebook = dict[str, Any]


class BuildDigests(TypedDict, total=False):
    """The stored format of `metadata.course`.

    Attributes
    ----------
    text : str
        `compute_text_digest` of the notebook as built.
    outputs : str
        `compute_outputs_digest` of the notebook as built.
    inputs : str
        `compute_inputs_digest` of its source.
    """

    text: str
    outputs: str
    inputs: str


def read_notebook(path: Path) -> Notebook:
    """Read a notebook's JSON without schema validation.

    Parameters
    ----------
    path : Path
        An .ipynb file.

    Returns
    -------
    dict
        If the file is malformed, an empty notebook without digests, which counts as edited.

    Examples
    --------
    >>> _ = (tmp_path / "truncated.ipynb").write_text('{"cells": [')
    >>> read_notebook(tmp_path / "truncated.ipynb")
    {'cells': [], 'metadata': {}}
    """
    try:
        notebook: Notebook = json.loads(path.read_bytes())
        # Both calls raise if the structure is malformed.
        compute_text_digest(notebook)
        get_build_digests(notebook)
    except ValueError, KeyError, TypeError, AttributeError:
        return {"cells": [], "metadata": {}}
    return notebook


def get_build_digests(notebook: Notebook) -> BuildDigests:
    """Return the digests that the build stored in a notebook.

    Parameters
    ----------
    notebook : dict
        A notebook's JSON.

    Returns
    -------
    BuildDigests
        Empty if the notebook has none.

    Examples
    --------
    >>> get_build_digests({"metadata": {"course": {"text": "0f3a"}}})
    {'text': '0f3a'}
    """
    return cast(BuildDigests, dict(notebook["metadata"].get("course", {})))


def compute_text_digest(notebook: Notebook) -> str:
    """Hash the type, source and attachments of every cell. Execution changes none of these.

    Parameters
    ----------
    notebook : dict
        A notebook's JSON.

    Returns
    -------
    str
    """
    return compute_digest(
        [
            (cell["cell_type"], "".join(cell["source"]), cell.get("attachments") or None)
            for cell in notebook["cells"]
        ]
    )


def compute_outputs_digest(notebook: Notebook) -> str:
    """Hash the execution count and outputs of every cell.

    Parameters
    ----------
    notebook : dict
        A notebook's JSON.

    Returns
    -------
    str
    """
    return compute_digest(
        [(cell.get("execution_count"), cell.get("outputs")) for cell in notebook["cells"]]
    )


def is_edited(notebook: Notebook) -> bool:
    """Check whether a notebook's cells differ from its stored text digest.

    Parameters
    ----------
    notebook : dict
        A notebook's JSON.

    Returns
    -------
    bool
        Also True if no digest is stored.

    Examples
    --------
    >>> notebook = {"cells": [{"cell_type": "code", "source": "x = 1"}]}
    >>> notebook["metadata"] = {"course": {"text": compute_text_digest(notebook)}}
    >>> is_edited(notebook)
    False
    >>> notebook["cells"][0]["source"] = "x = 2"
    >>> is_edited(notebook)
    True
    """
    return get_build_digests(notebook).get("text") != compute_text_digest(notebook)
