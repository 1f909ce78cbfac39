"""Parse a Markdown source, and create the unexecuted notebook of one language edition."""

import re
from collections import Counter
from pathlib import Path

import jupytext
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from course_utils._utils.hashing import compute_digest
from course_utils.language import LANGUAGES, translate
from course_utils.publish.markup import convert_for_jupyter
from course_utils.publish.solutions import (
    FULL_SCORE_CLAIM,
    NOT_ATTEMPTED_CLAIM,
    remove_solution_markers,
    replace_solutions_with_stubs,
)

_LANGUAGE_CELL_TEMPLATE = """# {instruction}
try:
    from course_utils import use_language
except ModuleNotFoundError:
    raise ModuleNotFoundError(
{error_literals}
    ) from None

use_language("{language_choice}")"""
KERNELSPEC = {"name": "python3", "display_name": "Python 3 (ipykernel)", "language": "python"}


def read_cells(source_path: Path) -> list[NotebookNode]:
    r"""Parse a source file into cells, omitting empty ones.

    Parameters
    ----------
    source_path : Path
        A file in Jupytext's Markdown format.

    Returns
    -------
    list of nbformat.NotebookNode

    Examples
    --------
    >>> _ = (tmp_path / "a.md").write_text("# Title\n\n```python\nx = 1\n```")
    >>> [(cell.cell_type, cell.source) for cell in read_cells(tmp_path / "a.md")]
    [('markdown', '# Title'), ('code', 'x = 1')]
    """
    notebook = jupytext.reads(source_path.read_text(encoding="utf-8-sig"), fmt="md")
    return [cell for cell in notebook.cells if cell.source.strip()]


def get_cell_language(cell: NotebookNode) -> str | None:
    """Return a cell's language tag.

    Parameters
    ----------
    cell : nbformat.NotebookNode
        A source cell or a built cell.

    Returns
    -------
    {"sr", "he"} or None
        None for a cell that both languages share.

    Examples
    --------
    >>> get_cell_language(new_markdown_cell(metadata={"tags": ["he"]}))
    'he'
    """
    return next((tag for tag in cell.metadata.get("tags", []) if tag in LANGUAGES), None)


def is_claims_cell(cell: NotebookNode) -> bool:
    """Check whether a cell has the tag "claims".

    Parameters
    ----------
    cell : nbformat.NotebookNode
        A source cell.

    Returns
    -------
    bool

    Examples
    --------
    >>> is_claims_cell(new_code_cell("given('1986')", metadata={"tags": ["claims"]}))
    True
    """
    return "claims" in cell.metadata.get("tags", [])


def is_homework(path: Path) -> bool:
    """Check whether a file is in a `homework` directory.

    Parameters
    ----------
    path : Path
        A source or a built notebook.

    Returns
    -------
    bool

    Examples
    --------
    >>> is_homework(Path("notebooks/homework/hw1_likelihood.ipynb"))
    True
    """
    return path.parent.name == "homework"


def create_edition(
    source_path: Path, language_choice: str, with_solutions: bool = False
) -> NotebookNode:
    r"""Create the unexecuted notebook of one edition. Its first code cell sets the language.

    Parameters
    ----------
    source_path : Path
        A file in Jupytext's Markdown format.
    language_choice : {"sr", "he", "both"}
        The language of the prose cells to include.
    with_solutions : bool, default=False
        Whether a homework notebook keeps its solutions and claims.

    Returns
    -------
    nbformat.NotebookNode

    Raises
    ------
    ValueError
        If prose has an unsupported element, or a solution block is malformed.

    Examples
    --------
    >>> _ = (tmp_path / "a.md").write_text("```python\nx = 1\n```")
    >>> [cell.source.splitlines()[-1] for cell in create_edition(tmp_path / "a.md", "he").cells]
    ['use_language("he")', 'x = 1']
    """
    last_code_cell = language_cell = create_language_cell(language_choice)
    cells = []
    hides_solutions = is_homework(source_path) and not with_solutions
    anchor = None
    for cell in read_cells(source_path):
        language = get_cell_language(cell)
        if language != "he":  # a Hebrew cell shares the anchor of the preceding Serbian cell
            anchor = cell.metadata.get("anchor")
        if is_claims_cell(cell):
            # Claims are stored in the preceding code cell's metadata, which is not displayed.
            if not hides_solutions:  # a homework's claims could reveal answers
                last_code_cell.metadata.setdefault("claims", []).append(cell.source)
        elif cell.cell_type == "code":
            if hides_solutions:
                code = replace_solutions_with_stubs(cell.source, source_path.stem)
            else:
                code = remove_solution_markers(cell.source)
            last_code_cell = new_code_cell(code, metadata=_extract_tag_metadata(cell))
            cells.append(last_code_cell)
        elif language is None:
            cells.append(new_markdown_cell(cell.source, metadata=_extract_tag_metadata(cell)))
        elif language_choice in ("both", language):
            markdown = convert_for_jupyter(cell.source, language)
            cells.append(new_markdown_cell(markdown, metadata=_extract_tag_metadata(cell)))
            if anchor:
                cells[-1].metadata["anchor"] = anchor

    if is_homework(source_path):
        score_claim = NOT_ATTEMPTED_CLAIM if hides_solutions else FULL_SCORE_CLAIM
        last_code_cell.metadata.setdefault("claims", []).append(score_claim)
    code_indices = (index for index, cell in enumerate(cells) if cell.cell_type == "code")
    cells.insert(next(code_indices, len(cells)), language_cell)
    _assign_cell_ids(cells)
    metadata = {"kernelspec": KERNELSPEC, "language_info": {"name": "python"}}
    notebook: NotebookNode = new_notebook(cells=cells, metadata=metadata)
    return notebook


def create_language_cell(language_choice: str) -> NotebookNode:
    """Create the code cell that calls `use_language`, collapsed to its first line.

    In a kernel without `course_utils` it is the first cell to fail, so it explains the error.

    Parameters
    ----------
    language_choice : {"sr", "he", "both"}
        The argument of `use_language`, and the language of the cell's messages.

    Returns
    -------
    nbformat.NotebookNode
    """
    languages = LANGUAGES if language_choice == "both" else [language_choice]
    error_message = "".join(
        f"\n{translate('interface.wrong_kernel', language)}" for language in languages
    )
    instruction = " │ ".join(translate("interface.run_first", language) for language in languages)
    code = _LANGUAGE_CELL_TEMPLATE.format(
        instruction=re.sub("[\u202b\u202c]", "", instruction),  # the editor displays bidi controls
        error_literals="\n".join(
            f"        {line!r}" for line in error_message.splitlines(keepends=True)
        ),
        language_choice=language_choice,
    )
    cell: NotebookNode = new_code_cell(code, metadata={"jupyter": {"source_hidden": True}})
    return cell


def compute_cell_id_prefix(text: str) -> str:
    """Hash a cell's source for its id, so that editing one cell changes no other cell's id.

    Parameters
    ----------
    text : str
        The source of the built cell.

    Returns
    -------
    str
        Eight hexadecimal digits.
    """
    return compute_digest(text)[:8]


def _assign_cell_ids(cells: list[NotebookNode]) -> None:
    """Set each id to the hash of the cell's source and its occurrence number."""
    occurrence_counts: Counter[str] = Counter()
    for cell in cells:
        occurrence_counts[cell.source] += 1
        cell.id = f"{compute_cell_id_prefix(cell.source)}-{occurrence_counts[cell.source]}"


def _extract_tag_metadata(cell: NotebookNode) -> dict[str, list[str]]:
    return {"tags": cell.metadata.tags} if cell.metadata.get("tags") else {}
