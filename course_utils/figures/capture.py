"""Run a notebook's code without displaying its figures. This module imports no plotting library."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

lazy from course_utils.figures.scene import Scene

type SceneFactory = Callable[[], Scene]

# While it holds a list, scenes are appended to it and the language switch is not shown.
captured_factories: ContextVar[list[SceneFactory] | None] = ContextVar(
    "captured_factories", default=None
)


@contextmanager
def capture_scenes() -> Iterator[list[SceneFactory]]:
    """Collect the scene factories passed to `show_scene`, instead of displaying them.

    Yields
    ------
    list of callable
        The factories in call order. The list grows while the context is active.

    Examples
    --------
    >>> from course_utils import explore
    >>> with capture_scenes() as scene_factories:
    ...     explore.sigmoid_of_a_line()
    >>> list(scene_factories[0]().controls)
    ['b', 'w']
    """
    with captured_factories.set(scene_factories := list[SceneFactory]()):
        yield scene_factories
