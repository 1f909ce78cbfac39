"""A digest of everything that a built notebook depends on.

Every code, template and message file of the package counts unless it is excluded by name, so a
renamed or new directory cannot drop out of the staleness check.
"""

import ast
import re
import tomllib
from functools import cache
from pathlib import Path

from course_utils._utils.hashing import compute_digest
from course_utils._utils.paths import DATA_DIRECTORY, PACKAGE_DIRECTORY
from course_utils.exceptions import BuildError
from course_utils.registry import find_lessons, find_scenes

# Glob patterns of the files that neither a notebook's kernel nor the writing of its cells uses.
EXCLUDED_PATTERNS = (
    "__main__.py",
    "cli.py",
    "exams/**",
    "grading/**",
    "homework/evaluator/**",  # only the final check uses it, whose output is not stored
    "lab/**",
    "web/**",
    "_utils/mathml.py",
    "content/problems/*.py",
    "content/problems/exam.toml",
    "language/messages/grading.toml",
    "language/messages/lab.toml",
    "language/messages/site.toml",
    "publish/html.py",
    "publish/templates/**",
)
_COMMENT_PATTERNS = {".js": r"(?m)^\s*//.*", ".css": r"(?s)/\*.*?\*/", ".html": r"(?s)\{#.*?#\}"}
_INPUT_SUFFIXES = {".py", ".toml", ".csv", *_COMMENT_PATTERNS}


def compute_inputs_digest(source_path: Path) -> str:
    """Hash a notebook's source with the data and the code that it can use.

    Other lessons' content, comments, docstrings and code formatting do not count.

    Parameters
    ----------
    source_path : Path
        A Markdown source or a built notebook.

    Returns
    -------
    str

    Raises
    ------
    BuildError
        If the data directory has no CSV files.

    Examples
    --------
    >>> _ = (tmp_path / "a.md").write_text("explore.sigmoid_of_a_line()")
    >>> len(compute_inputs_digest(tmp_path / "a.md"))
    16
    """
    text = source_path.read_text(encoding="utf-8-sig")
    if not (data_paths := list(DATA_DIRECTORY.glob("*.csv"))):
        raise BuildError(f"The data directory {DATA_DIRECTORY} has no CSV files.")
    used_lessons = _find_used_lessons(text)
    unused = {path for name, path in find_lessons().items() if name not in used_lessons}
    if "course_utils.homework" not in text:
        unused.add(PACKAGE_DIRECTORY / "homework")
    code_paths = [
        path for path in _list_inputs(PACKAGE_DIRECTORY) if unused.isdisjoint(path.parents)
    ]
    digests = [
        compute_code_digest(path.read_text(encoding="utf-8"), path.suffix)
        for path in data_paths + code_paths
    ]
    return compute_digest([text, *sorted(digests)])


@cache
def compute_code_digest(text: str, suffix: str) -> str:
    """Hash a file's text without its comments and docstrings.

    Parameters
    ----------
    text : str
        The file's content.
    suffix : str
        Its extension, such as ".py".

    Returns
    -------
    str

    Examples
    --------
    >>> compute_code_digest("x = 1", ".py") == compute_code_digest("x=1  # one", ".py")
    True
    """
    if suffix == ".py":
        return compute_digest(ast.dump(_DocstringRemover().visit(ast.parse(text))))
    if suffix == ".toml":
        return compute_digest(repr(tomllib.loads(text)))  # repr keeps the order of the keys
    if suffix in _COMMENT_PATTERNS:
        text = re.sub(_COMMENT_PATTERNS[suffix], "", text)
    return compute_digest([line for line in text.splitlines() if line.strip()])


class _DocstringRemover(ast.NodeTransformer):
    def visit_Expr(self, node: ast.Expr) -> ast.Expr | None:
        return None if isinstance(node.value, ast.Constant) else node


@cache
def _list_inputs(package_directory: Path) -> list[Path]:
    return [
        path
        for path in package_directory.rglob("*")
        if path.suffix in _INPUT_SUFFIXES
        and not any(map(path.relative_to(package_directory).full_match, EXCLUDED_PATTERNS))
    ]


def _find_used_lessons(text: str) -> set[str]:
    """Return the lessons whose scenes `text` shows, whose set it opens or which it imports."""
    scene_calls = re.findall(r"\b(explore|show)\.(\w+)", text)
    return {
        *(find_scenes(gallery).get(scene, "") for gallery, scene in scene_calls),
        *re.findall(r"Homework\(\W*(\w+)", text),
        *re.findall(r"course_utils\.content\.\w+\.(\w+)", text),
    }
