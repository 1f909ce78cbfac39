"""Atomic file writes."""

from pathlib import Path


def write_atomically(path: Path, content: bytes) -> None:
    """Write a file so that an interruption leaves either its old or its new content.

    Parameters
    ----------
    path : Path
        The destination. Missing parent directories are created.
    content : bytes
        The whole new content.

    Raises
    ------
    OSError
        If the file cannot be written.

    Examples
    --------
    >>> write_atomically(tmp_path / "out" / "grades.csv", b"file,total")
    >>> (tmp_path / "out" / "grades.csv").read_bytes()
    b'file,total'
    """
    path.parent.mkdir(parents=True, exist_ok=True)
    temporary_path = path.with_name(f".{path.name}.part")
    temporary_path.write_bytes(content)
    temporary_path.replace(path)
