"""Locate lesson content by name, and import it on demand.

This is the only module outside `course_utils.content` that depends on that package's layout.
"""

import re
from functools import cache
from importlib import import_module
from pathlib import Path
from types import ModuleType

from course_utils._utils.paths import PACKAGE_DIRECTORY

CONTENT_DIRECTORY = PACKAGE_DIRECTORY / "content"
_SCENE_DEFINITION = re.compile(r"^@(explore|show)\.add\ndef (\w+)", re.MULTILINE)


@cache
def find_lessons() -> dict[str, Path]:
    """Map the name of each lecture and homework set to its content directory.

    Returns
    -------
    dict of str to Path
        Lectures first, then sets, each in alphabetical order.

    Examples
    --------
    >>> find_lessons()["sigmoid"].parent.name
    'lectures'
    """
    return {
        path.parent.name: path.parent
        for kind in ("lectures", "assignments")
        for path in sorted((CONTENT_DIRECTORY / kind).glob("*/messages.toml"))
    }


def list_assignments() -> list[str]:
    """List the names of the homework sets.

    Returns
    -------
    list of str
        In alphabetical order.

    Examples
    --------
    >>> list_assignments()[0]
    'hw1_likelihood'
    """
    return [name for name, path in find_lessons().items() if path.parent.name == "assignments"]


@cache
def find_catalogues() -> dict[str, Path]:
    """Map each message namespace that belongs to the content to its TOML file.

    Returns
    -------
    dict of str to Path
        A lesson's namespace is its name; the problem bank's are the stems of its TOML files.

    Examples
    --------
    >>> find_catalogues()["sigmoid"].name
    'messages.toml'
    """
    lessons = {name: directory / "messages.toml" for name, directory in find_lessons().items()}
    return lessons | {path.stem: path for path in (CONTENT_DIRECTORY / "problems").glob("*.toml")}


@cache
def find_scenes(gallery_name: str) -> dict[str, str]:
    """Map each scene in a gallery to the lesson that defines it, without importing any lesson.

    Parameters
    ----------
    gallery_name : {"explore", "show"}
        The gallery whose `add` decorator precedes the scene's `def` line.

    Returns
    -------
    dict of str to str
        Lesson names by scene name.

    Raises
    ------
    ValueError
        If two lessons define a scene with the same name.

    Examples
    --------
    >>> find_scenes("explore")["sigmoid_of_a_line"]
    'sigmoid'
    """
    lesson_by_scene: dict[str, str] = {}
    for lesson, directory in find_lessons().items():
        for path in directory.glob("scenes.py"):
            for gallery, scene in _SCENE_DEFINITION.findall(path.read_text(encoding="utf-8")):
                if gallery == gallery_name and lesson_by_scene.setdefault(scene, lesson) != lesson:
                    raise ValueError(
                        f"scene {scene!r} is defined in both {lesson_by_scene[scene]} and {lesson}"
                    )
    return lesson_by_scene


def import_lesson_module(lesson: str, module_name: str) -> ModuleType:
    """Import one module of a lecture or a homework set.

    Parameters
    ----------
    lesson : str
        A key of `find_lessons()`.
    module_name : {"scenes", "exercises"}
        The module in that lesson's directory.

    Returns
    -------
    module

    Raises
    ------
    ValueError
        If there is no such lesson.

    Examples
    --------
    >>> len(import_lesson_module("hw1_likelihood", "exercises").EXERCISES)
    9
    """
    if lesson not in (lessons := find_lessons()):
        raise ValueError(f"lesson={lesson!r} is not one of {', '.join(lessons)}")
    return import_module(
        f"course_utils.content.{lessons[lesson].parent.name}.{lesson}.{module_name}"
    )


def import_problem_bank() -> ModuleType:
    """Import the index of the problem bank.

    Returns
    -------
    module
        `course_utils.content.problems.bank`.

    Examples
    --------
    >>> import_problem_bank().__name__
    'course_utils.content.problems.bank'
    """
    return import_module("course_utils.content.problems.bank")
