"""Display a lesson's scene by name: `explore.name(...)` and `show.name(...)`."""

from collections.abc import Callable
from copy import deepcopy
from functools import partial, wraps
from typing import Any

from course_utils.language import format_message
from course_utils.registry import find_scenes, import_lesson_module
lazy from course_utils.figures.output import show_scene
lazy from course_utils.figures.scene import Scene


class Gallery:
    """A namespace with one attribute per scene. Calling the attribute displays the scene.

    `explore` has the scenes with controls, and `show` the static ones. A lesson's scene module
    is imported on first access, so `import course_utils` does not import matplotlib.

    Parameters
    ----------
    gallery_name : {"explore", "show"}
        The name under which `registry.find_scenes` lists this gallery's scenes.

    Examples
    --------
    >>> [name for name in dir(explore) if name.startswith("log_likelihood_")]
    ['log_likelihood_slope', 'log_likelihood_width']
    """

    def __init__(self, gallery_name: str) -> None:
        self._name = gallery_name
        self._scene_factories: dict[str, Callable[..., Scene]] = {}

    def add[Factory: Callable[..., Scene]](self, scene_factory: Factory) -> Factory:
        """Register `scene_factory` under its `__name__`. Use this method as a decorator.

        Parameters
        ----------
        scene_factory : callable
            A function that returns a `Scene`.

        Returns
        -------
        callable
            `scene_factory`, unchanged.

        Raises
        ------
        ValueError
            If another module has registered a function with the same name.
        """
        name = scene_factory.__name__
        registered_factory = self._scene_factories.get(name, scene_factory)
        if registered_factory.__module__ != scene_factory.__module__:
            raise ValueError(f"{name} is already a scene in {registered_factory.__module__}")
        self._scene_factories[name] = scene_factory
        return scene_factory

    def __dir__(self) -> list[str]:
        return sorted({*self._scene_factories, *find_scenes(self._name)})

    def __getattr__(self, name: str) -> Callable[..., None]:
        if name.startswith("_") or name not in dir(self):
            raise AttributeError(format_message("interface.unknown_picture", name=name))
        if name not in self._scene_factories:
            import_lesson_module(find_scenes(self._name)[name], "scenes")
        scene_factory = self._scene_factories[name]

        @wraps(scene_factory)
        def display_scene(*args: Any, **kwargs: Any) -> None:
            # Copy the arguments, so that mutating them in a later cell does not affect the scene.
            show_scene(partial(scene_factory, *deepcopy(args), **deepcopy(kwargs)))

        return display_scene


explore = Gallery("explore")
show = Gallery("show")
