"""Which edits change a notebook's inputs digest, tested on a partial copy of the package."""

import pytest

from course_utils._utils.paths import PACKAGE_DIRECTORY
from course_utils.publish import inputs
from course_utils.registry import find_lessons

LECTURE_SOURCE = "explore.likelihood_of_a_rate([0, 1, 1])"
HOMEWORK_SOURCE = 'from course_utils.homework import Homework\nHomework("hw1_likelihood", student)'
COPIED_PATTERNS = (
    "*/__init__.py",
    "maths/losses.py",
    "content/lectures/likelihood/*.*",
    "content/lectures/softmax/*.*",
    "content/assignments/hw[12]_*/*.*",
    "grading/*.py",
    "web/static/*.css",
)
CODE_BY_SUFFIX = {
    ".py": "\nADDED = 1\n",
    ".toml": '\n[added]\nsr = "a"\n',
    ".html": "\n<hr>\n",
    ".js": "\nlet added;\n",
    ".css": "\nhr { margin: 0; }\n",
}


@pytest.fixture
def package_directory(tmp_path, monkeypatch):
    """A copy of `COPIED_PATTERNS`, which `compute_inputs_digest` reads instead of the package."""
    directory = tmp_path / "package"
    for pattern in COPIED_PATTERNS:
        for path in PACKAGE_DIRECTORY.glob(pattern):
            copy_path = directory / path.relative_to(PACKAGE_DIRECTORY)
            copy_path.parent.mkdir(parents=True, exist_ok=True)
            path.copy(copy_path)
    lessons = {
        name: directory / path.relative_to(PACKAGE_DIRECTORY)
        for name, path in find_lessons().items()
    }
    monkeypatch.setattr(inputs, "PACKAGE_DIRECTORY", directory)
    monkeypatch.setattr(inputs, "find_lessons", lambda: lessons)
    return directory


def compute_digest(package_directory, source=LECTURE_SOURCE):
    inputs._list_inputs.cache_clear()  # a build lists the files once per process
    (source_path := package_directory.parent / "source.md").write_text(source)
    return inputs.compute_inputs_digest(source_path)


def append_code(directory, pattern):
    """Append a statement, entry or element to every source file that matches `pattern`."""
    paths = [path for path in directory.glob(pattern) if path.suffix in CODE_BY_SUFFIX]
    assert paths, pattern
    for path in paths:
        with path.open("a", encoding="utf-8") as file:
            file.write(CODE_BY_SUFFIX[path.suffix])


@pytest.mark.parametrize(
    ("suffix", "text", "edited_text"),
    [
        (".py", "x = 1", "# Comment.\nx = 1  # comment"),
        (".py", '"""Old."""\nx = 1', '"""New."""\nx = 1'),
        (".py", "def f():\n    return 1", 'def f():\n    """Docstring."""\n    return 1'),
        (".toml", "x = 1", "# Comment.\nx = 1"),
        (".js", "let x;", "// Comment.\nlet x;"),
        (".css", "hr {}", "/* Comment. */\nhr {}"),
        (".html", "<hr>", "{# Comment. #}\n<hr>"),
    ],
)
def test_digest_ignores_comments_and_docstrings(package_directory, suffix, text, edited_text):
    (path := package_directory / f"figures/example{suffix}").write_text(text)
    original_digest = compute_digest(package_directory)
    path.write_text(edited_text)
    assert compute_digest(package_directory) == original_digest


@pytest.mark.parametrize("source", [LECTURE_SOURCE, HOMEWORK_SOURCE], ids=["lecture", "homework"])
@pytest.mark.parametrize(
    "pattern",
    ["grading/**/*", "web/**/*", "content/lectures/softmax/*", "content/assignments/hw2*/*"],
)
def test_digest_ignores_grader_site_and_other_lessons(package_directory, pattern, source):
    original_digest = compute_digest(package_directory, source)
    append_code(package_directory, pattern)
    assert compute_digest(package_directory, source) == original_digest


@pytest.mark.parametrize(
    ("pattern", "source"),
    [
        ("maths/losses.py", LECTURE_SOURCE),
        ("content/lectures/likelihood/scenes.py", LECTURE_SOURCE),
        ("content/lectures/likelihood/messages.toml", LECTURE_SOURCE),
        ("homework/__init__.py", HOMEWORK_SOURCE),
        ("content/assignments/hw1_likelihood/exercises.py", HOMEWORK_SOURCE),
    ],
    ids=["helper", "scenes", "messages", "homework engine", "exercises"],
)
def test_digest_changes_with_used_code(package_directory, pattern, source):
    original_digest = compute_digest(package_directory, source)
    append_code(package_directory, pattern)
    assert compute_digest(package_directory, source) != original_digest


def test_digest_changes_with_source(package_directory):
    edited_digest = compute_digest(package_directory, f"{LECTURE_SOURCE}\nText")
    assert edited_digest != compute_digest(package_directory)


def test_digest_changes_with_template(package_directory):
    (template_directory := package_directory / "figures/templates").mkdir()
    (template_directory / "example.html").write_text("<p>{{ text }}</p>")
    original_digest = compute_digest(package_directory)
    append_code(template_directory, "example.html")
    assert compute_digest(package_directory) != original_digest


@pytest.mark.parametrize("directory_name", ["maths", "lab", "content/lectures/likelihood"])
def test_digest_changes_with_file_in_renamed_directory(package_directory, directory_name):
    renamed_directory = package_directory / f"{directory_name}_renamed"
    (package_directory / directory_name).rename(renamed_directory)
    original_digest = compute_digest(package_directory)
    append_code(renamed_directory, "__init__.py")
    assert compute_digest(package_directory) != original_digest


def test_digest_changes_with_file_in_new_directory(package_directory):
    original_digest = compute_digest(package_directory)
    (package_directory / "plugins").mkdir()
    (package_directory / "plugins/example.py").write_text("x = 1")
    assert compute_digest(package_directory) != original_digest


@pytest.mark.parametrize("pattern", inputs.EXCLUDED_PATTERNS)
def test_excluded_pattern_matches_a_file(pattern):
    assert any(
        path.is_file() and "__pycache__" not in path.parts
        for path in PACKAGE_DIRECTORY.glob(pattern)
    )
