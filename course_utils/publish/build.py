"""Find the built notebooks that are out of date with notebooks/source, and rebuild them."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import nbformat
from nbclient.exceptions import CellExecutionError

from course_utils._utils.files import write_atomically
from course_utils._utils.processes import create_process_pool
from course_utils.exceptions import BuildError
from course_utils.language import LANGUAGE_CHOICES
from course_utils.publish.digests import (
    BuildDigests,
    compute_outputs_digest,
    compute_text_digest,
    get_build_digests,
    is_edited,
    read_notebook,
)
from course_utils.publish.editions import get_edition_directory, list_notebook_files
from course_utils.publish.execution import execute_notebook
from course_utils.publish.inputs import compute_inputs_digest
from course_utils.publish.source import compute_cell_id_prefix, create_edition, is_homework


@dataclass(frozen=True)
class BuildTarget:
    """One built notebook: a source file in one language choice.

    Parameters
    ----------
    source_path : Path
        The Markdown source.
    language_choice : {"sr", "he", "both"}
        The language of the prose and the outputs.
    inputs_digest : str
        The current `compute_inputs_digest(source_path)`.
    output_path : Path
        The .ipynb file.
    with_solutions : bool, default=False
        Whether a homework notebook includes its solutions.
    """

    source_path: Path
    language_choice: str
    inputs_digest: str
    output_path: Path
    with_solutions: bool = False

    @property
    def display_path(self) -> str:
        """`output_path` as messages print it."""
        return _format_path(self.output_path)

    def create_notebook(self) -> nbformat.NotebookNode:
        """Create the unexecuted notebook from the source.

        Returns
        -------
        nbformat.NotebookNode
        """
        return create_edition(self.source_path, self.language_choice, self.with_solutions)

    def is_up_to_date(self) -> bool:
        """Check that `output_path` was built from the current inputs and is unmodified.

        Returns
        -------
        bool
        """
        if not self.output_path.exists():
            return False
        notebook = read_notebook(self.output_path)
        stored_digests = get_build_digests(notebook)
        return (
            not is_edited(notebook)
            and stored_digests.get("inputs") == self.inputs_digest
            and stored_digests.get("outputs") == compute_outputs_digest(notebook)
        )

    def find_edit_conflict(self) -> str | None:
        """Detect a manual edit of `output_path` that the source lacks and a build would discard.

        Returns
        -------
        str or None
            An error message that lists the edited cells, or None if there is no conflict.
        """
        if not self.output_path.exists():
            return None
        notebook = read_notebook(self.output_path)
        if not is_edited(notebook):
            return None
        if compute_text_digest(notebook) == compute_text_digest(self.create_notebook()):
            return None
        lines = [f"{self.display_path} was edited manually, so it was not overwritten."]
        for number, cell in enumerate(notebook["cells"], start=1):
            text = "".join(cell["source"])
            if not cell.get("id", "").startswith(compute_cell_id_prefix(text)):
                lines.append(f"  cell {number}: {text[:70]!r}")
        lines.append(
            f"To keep the edit, make it in {_format_path(self.source_path)} "
            f"(plain Markdown, no HTML). Then delete {self.display_path} and build again."
        )
        return "\n".join(lines)


class BuildResult(NamedTuple):
    """The outcome of building one target.

    Parameters
    ----------
    target : BuildTarget
        The notebook.
    error_message : str or None
        None if the notebook was written.
    """

    target: BuildTarget
    error_message: str | None


def find_targets(
    notebooks_directory: Path, prefixes: Sequence[str] = (), solutions_directory: Path | None = None
) -> list[BuildTarget]:
    """List a target for each language choice of each selected source.

    Parameters
    ----------
    notebooks_directory : Path
        Contains `source/` and the built notebooks.
    prefixes : sequence of str, default=()
        Select the sources whose file names start with one of these. Empty selects all.
    solutions_directory : Path, optional
        If given, solved homework notebooks in this directory are targets too.

    Returns
    -------
    list of BuildTarget

    Raises
    ------
    BuildError
        If there are no sources, a prefix matches none, or `solutions_directory` is inside
        `notebooks_directory`.

    Examples
    --------
    >>> (tmp_path / "source").mkdir()
    >>> (tmp_path / "source" / "01_intro.md").touch()
    >>> [target.output_path.relative_to(tmp_path).as_posix() for target in find_targets(tmp_path)]
    ['01_intro.ipynb', 'sr/01_intro.ipynb', 'he/01_intro.ipynb']
    """
    source_directory = notebooks_directory / "source"
    source_paths = list_notebook_files(source_directory, "md")
    if not source_paths:
        raise BuildError(f"No sources in {source_directory}: building needs a checkout.")
    if solutions_directory and solutions_directory.is_relative_to(notebooks_directory):
        raise BuildError(
            f"--solutions is {solutions_directory}, but must be outside {notebooks_directory}, "
            "which is distributed to students."
        )
    for prefix in prefixes:
        if not any(path.name.startswith(prefix) for path in source_paths):
            raise BuildError(f"No file in notebooks/source starts with {prefix!r}.")
    if prefixes:
        source_paths = [path for path in source_paths if path.name.startswith(tuple(prefixes))]
    targets = []
    for source_path in source_paths:
        digest = compute_inputs_digest(source_path)
        relative_path = source_path.relative_to(source_directory).with_suffix(".ipynb")
        for language_choice in LANGUAGE_CHOICES:
            path = get_edition_directory(notebooks_directory, language_choice) / relative_path
            targets.append(BuildTarget(source_path, language_choice, digest, path))
            if solutions_directory and is_homework(source_path):
                directory = get_edition_directory(solutions_directory, language_choice)
                path = directory / f"{source_path.stem}_solved.ipynb"
                targets.append(
                    BuildTarget(source_path, language_choice, digest, path, with_solutions=True)
                )
    return targets


def find_orphaned_notebooks(notebooks_directory: Path) -> list[Path]:
    """List the built notebooks that have no source, and would still be distributed to students.

    Parameters
    ----------
    notebooks_directory : Path
        Contains `source/` and the built notebooks.

    Returns
    -------
    list of Path

    Examples
    --------
    >>> (tmp_path / "02_deleted.ipynb").touch()
    >>> [path.name for path in find_orphaned_notebooks(tmp_path)]
    ['02_deleted.ipynb']
    """
    orphaned_paths = []
    for language_choice in LANGUAGE_CHOICES:
        edition_directory = get_edition_directory(notebooks_directory, language_choice)
        for path in list_notebook_files(edition_directory, "ipynb"):
            relative_path = path.relative_to(edition_directory).with_suffix(".md")
            if not (notebooks_directory / "source" / relative_path).exists():
                orphaned_paths.append(path)
    return orphaned_paths


def build_targets(targets: Sequence[BuildTarget]) -> Iterator[BuildResult]:
    """Build notebooks in parallel, with one process per core.

    Parameters
    ----------
    targets : sequence of BuildTarget
        The notebooks to build, whether or not they are up to date.

    Yields
    ------
    BuildResult
        In the order of `targets`.
    """
    with create_process_pool() as pool:
        yield from map(BuildResult, targets, pool.map(build_target, targets), strict=True)


def build_target(target: BuildTarget) -> str | None:
    """Create, execute and write one notebook. On failure, the existing file is unchanged.

    Parameters
    ----------
    target : BuildTarget
        The notebook to build.

    Returns
    -------
    str or None
        An error message, or None if the notebook was written.
    """
    try:
        if conflict_message := target.find_edit_conflict():
            return conflict_message
        notebook = target.create_notebook()
        execute_notebook(notebook)
    except CellExecutionError as error:
        return f"{target.display_path} failed: {error}"
    except ValueError as error:
        return f"{target.display_path}: {error}"
    serialized = json.loads(nbformat.writes(notebook))  # hash text as stored: split into lines
    notebook.metadata["course"] = BuildDigests(
        text=compute_text_digest(serialized),
        outputs=compute_outputs_digest(serialized),
        inputs=target.inputs_digest,
    )
    write_atomically(target.output_path, (nbformat.writes(notebook) + "\n").encode())
    return None


def _format_path(path: Path) -> str:
    """Format `path` with forward slashes, relative to the working directory if inside it."""
    return (path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path).as_posix()
