"""Write an exam's files without overwriting another exam."""

from collections.abc import Sequence
from pathlib import Path

from course_utils._utils.files import write_atomically
from course_utils.exams.exam import Exam
from course_utils.exams.rendering import DocumentType, render_document
from course_utils.exceptions import ExamError
from course_utils.language import LANGUAGES

# The key records the seed, so it is written first: an interrupted run can be reproduced from it.
_WRITE_ORDER: tuple[DocumentType, ...] = ("key", "paper")


def write_exam(exam: Exam, output_directory: Path, languages: Sequence[str]) -> list[Path]:
    """Write the answer key and the paper in each of `languages`.

    Parameters
    ----------
    exam : Exam
        The result of `compose_exam`.
    output_directory : Path
        Holds one exam. It is created if it is missing.
    languages : sequence of {"sr", "he"}
        The languages to write.

    Returns
    -------
    list of Path
        The files written.

    Raises
    ------
    ExamError
        If an existing key or paper, in any language, differs from that of `exam`. No file is
        written in that case.

    Examples
    --------
    >>> from course_utils.exams.composition import compose_exam
    >>> exam = compose_exam("demo", variant_count=1, last_lecture=2)
    >>> [path.name for path in write_exam(exam, tmp_path, ["sr"])]
    ['key-sr.html', 'paper-sr.html']
    """
    documents = {}
    for language in LANGUAGES:
        for document_type in _WRITE_ORDER:
            path = output_directory / f"{document_type}-{language}.html"
            if language not in languages and not path.exists():
                continue
            content = render_document(exam, document_type, language)
            if path.exists() and path.read_bytes() != content:
                raise ExamError(
                    f"{path} is from another exam, or was edited, so nothing was written. "
                    "Choose another directory. To add a language, repeat the options in the key."
                )
            if language in languages:
                documents[path] = content
    for path, content in documents.items():
        write_atomically(path, content)
    return list(documents)
