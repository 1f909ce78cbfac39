"""Create or refresh a student's working copy of the notebooks without overwriting edits."""

from dataclasses import dataclass
from itertools import count
from pathlib import Path

from course_utils._utils.files import write_atomically
from course_utils.exceptions import CommandError
from course_utils.language import LANGUAGE_CHOICES, format_message
from course_utils.publish.digests import get_build_digests, is_edited, read_notebook
from course_utils.publish.editions import get_edition_directory, list_notebook_files

LANGUAGE_FILE_NAME = ".course-language"


@dataclass(frozen=True)
class CopyResult:
    """The state of one notebook in the working copy after a refresh.

    Parameters
    ----------
    default_path : Path
        The notebook's path under its original file name.
    current_path : Path
        The path of its current version: `default_path`, or a sibling with the suffix `_newN`.
    was_written : bool
        Whether this refresh wrote `current_path`.
    """

    default_path: Path
    current_path: Path
    was_written: bool


def read_saved_language(copy_directory: Path) -> str:
    """Read the language choice of a working copy's last refresh.

    Parameters
    ----------
    copy_directory : Path
        The root of the working copy.

    Returns
    -------
    {"sr", "he", "both"}
        "both" if no valid choice is saved.

    Examples
    --------
    >>> _ = (tmp_path / ".course-language").write_text("he")
    >>> read_saved_language(tmp_path)
    'he'
    """
    path = copy_directory / LANGUAGE_FILE_NAME
    language_choice = path.read_text(encoding="utf-8").strip() if path.is_file() else "both"
    return language_choice if language_choice in LANGUAGE_CHOICES else "both"


def refresh_working_copy(
    copy_directory: Path, notebooks_directory: Path, language_choice: str
) -> list[CopyResult]:
    """Copy the new and updated notebooks of one edition, and save the language choice.

    Parameters
    ----------
    copy_directory : Path
        The root of the working copy. It is created if it is missing.
    notebooks_directory : Path
        The root of the built notebooks.
    language_choice : {"sr", "he", "both"}
        The edition to copy.

    Returns
    -------
    list of CopyResult
        The lectures, then the homework.

    Raises
    ------
    CommandError
        If `copy_directory` is inside `notebooks_directory`, or cannot be written.

    Examples
    --------
    >>> from course_utils._utils.paths import NOTEBOOKS_DIRECTORY
    >>> result = refresh_working_copy(tmp_path, NOTEBOOKS_DIRECTORY, "sr")[0]
    >>> result.current_path.name, result.was_written
    ('00_start_here.ipynb', True)
    """
    # `samefile`, because on macOS paths that differ in case name the same directory.
    if any(
        directory.exists() and directory.samefile(notebooks_directory)
        for directory in [copy_directory, *copy_directory.parents]
    ):
        raise CommandError(format_message("lab.originals_directory", directory=copy_directory))
    edition_directory = get_edition_directory(notebooks_directory, language_choice)
    try:
        write_atomically(copy_directory / LANGUAGE_FILE_NAME, language_choice.encode())
        return [
            _copy_notebook(path, copy_directory / path.relative_to(edition_directory))
            for path in list_notebook_files(edition_directory, "ipynb")
        ]
    except OSError as error:
        message = format_message("lab.cannot_write", directory=copy_directory, reason=error)
        raise CommandError(message) from error


def _copy_notebook(original_path: Path, default_path: Path) -> CopyResult:
    """Copy to the first of `default_path`, `_new1`, `_new2`, ... that has no student edits."""
    original_digests = get_build_digests(read_notebook(original_path))
    for number in count():
        suffix = f"_new{number}" if number else ""
        path = default_path.with_stem(default_path.stem + suffix)
        if not path.exists():
            break
        existing_notebook = read_notebook(path)
        existing_digests = get_build_digests(existing_notebook)
        if is_edited(existing_notebook):
            if existing_digests.get("text") == original_digests["text"]:  # edits of this version
                return CopyResult(default_path, path, was_written=False)
        elif existing_digests == original_digests:
            return CopyResult(default_path, path, was_written=False)
        else:
            break
    write_atomically(path, original_path.read_bytes())
    return CopyResult(default_path, path, was_written=True)
