"""The directory layout of the notebooks' language editions."""

from pathlib import Path


def get_edition_directory(notebooks_directory: Path, language_choice: str) -> Path:
    """Return the directory of one language edition.

    Parameters
    ----------
    notebooks_directory : Path
        The root of all editions, which also holds the bilingual one.
    language_choice : {"sr", "he", "both"}
        The edition.

    Returns
    -------
    Path

    Examples
    --------
    >>> [get_edition_directory(Path("notebooks"), choice).as_posix() for choice in ("both", "he")]
    ['notebooks', 'notebooks/he']
    """
    if language_choice == "both":
        return notebooks_directory
    return notebooks_directory / language_choice


def list_notebook_files(directory: Path, extension: str) -> list[Path]:
    """List the lectures, then the homework, each sorted by file name.

    Parameters
    ----------
    directory : Path
        An edition's directory, or the source directory.
    extension : {"ipynb", "md"}
        The file extension, without a dot.

    Returns
    -------
    list of Path

    Examples
    --------
    >>> from course_utils._utils.paths import NOTEBOOKS_DIRECTORY
    >>> list_notebook_files(NOTEBOOKS_DIRECTORY, "ipynb")[0].name
    '00_start_here.ipynb'
    """
    lecture_paths = sorted(directory.glob(f"*.{extension}"))
    return lecture_paths + sorted(directory.glob(f"homework/*.{extension}"))
