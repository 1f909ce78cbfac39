"""Discovery of submissions in a directory or a zip file. A zip file is never extracted."""

import zipfile
from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from pathlib import Path, PurePosixPath

from course_utils.exceptions import GradingError, UnreadableSubmissionError
from course_utils.homework.evaluator.flags import FlagKind
from course_utils.homework.evaluator.notebook_file import MAX_FILE_BYTES

MAX_FILE_COUNT = 20_000
MAX_BATCH_SIZE_MB = 8_000
_IGNORED_NAMES = {".ipynb_checkpoints", "__MACOSX", ".DS_Store", "Thumbs.db", "desktop.ini"}


@dataclass(frozen=True)
class Submission:
    """One submitted file.

    Parameters
    ----------
    batch_path : Path
        The directory or zip file that contains it.
    member_path : str
        Its path within the batch.
    name : str
        `member_path` without any root directory that is common to the whole batch.
    size_bytes : int
        Its uncompressed size, as the directory or the zip file declares it.
    """

    batch_path: Path
    member_path: str
    name: str
    size_bytes: int

    def read_bytes(self) -> bytes:
        """Read the file.

        Returns
        -------
        bytes

        Raises
        ------
        UnreadableSubmissionError
            If the file exceeds `MAX_FILE_BYTES` or cannot be read.
        """
        if self.size_bytes > MAX_FILE_BYTES:
            raise UnreadableSubmissionError(FlagKind.TOO_LARGE)
        try:
            if self.batch_path.is_dir():
                return (self.batch_path / self.member_path).read_bytes()
            with _open_archive(self.batch_path).open(self.member_path) as file:
                return file.read(self.size_bytes + 1)  # bounded even if the declared size is false
        except Exception:  # corrupt and encrypted archives raise many exception types
            raise UnreadableSubmissionError(FlagKind.NOT_A_NOTEBOOK) from None


def find_submissions(batch_path: Path) -> list[Submission]:
    """List every notebook, and one file of each student without one, so that all get a grade row.

    Parameters
    ----------
    batch_path : Path
        A directory or zip file, with one top-level entry per student.

    Returns
    -------
    list of Submission
        Sorted by path.

    Raises
    ------
    GradingError
        If the batch is empty, is an invalid zip file, or exceeds the size limits.
    """
    sizes = {
        path: size for path, size in _list_file_sizes(batch_path).items() if not _is_ignored(path)
    }
    if not sizes:
        raise GradingError(f"There are no files in {batch_path}.")
    root_prefix = _find_root_prefix(list(sizes))
    files_by_student = defaultdict(list)
    for path in sorted(sizes):
        name = path.removeprefix(root_prefix)
        files_by_student[name.split("/")[0]].append(Submission(batch_path, path, name, sizes[path]))
    return [
        submission
        for files in files_by_student.values()
        for submission in [file for file in files if ".ipynb" in file.name.lower()] or files[:1]
    ]


def _list_file_sizes(batch_path: Path) -> dict[str, int]:
    if batch_path.is_dir():  # symlinks are skipped, because they could expose the lecturer's files
        paths = [path for path in batch_path.rglob("*") if path.is_file() and not path.is_symlink()]
        sizes = {path.relative_to(batch_path).as_posix(): path.stat().st_size for path in paths}
    else:
        try:
            with zipfile.ZipFile(batch_path) as archive:
                members = [member for member in archive.filelist if not member.is_dir()]
        except zipfile.BadZipFile:
            raise GradingError(
                f"{batch_path} is neither a directory nor a valid zip file."
            ) from None
        sizes = {member.filename: member.file_size for member in members}
    readable_bytes = sum(size for size in sizes.values() if size <= MAX_FILE_BYTES)
    if len(sizes) > MAX_FILE_COUNT or readable_bytes > MAX_BATCH_SIZE_MB * 1e6:
        raise GradingError(
            f"{batch_path} exceeds the limit of {MAX_FILE_COUNT} files or {MAX_BATCH_SIZE_MB} MB."
        )
    return sizes


def _is_ignored(member_path: str) -> bool:
    """Test whether a file is metadata of Jupyter or of an operating system."""
    parts = PurePosixPath(member_path).parts
    return not parts or bool(_IGNORED_NAMES & set(parts)) or parts[-1].startswith("._")


def _find_root_prefix(member_paths: list[str]) -> str:
    """Return the prefix of a directory that contains all files and is no student's, or ""."""
    prefix = f"{member_paths[0].split('/')[0]}/"
    is_common = len(member_paths) > 1 and all(path.startswith(prefix) for path in member_paths)
    return prefix if is_common and "assignsubmission" not in prefix else ""


@cache
def _open_archive(path: Path) -> zipfile.ZipFile:
    return zipfile.ZipFile(path)
