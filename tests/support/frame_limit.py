"""Reduce the number of slider frames that a test renders."""

from concurrent.futures import ProcessPoolExecutor
from functools import partial
from unittest.mock import patch

from course_utils.web import grid


def _initialise_worker():
    grid.MAX_FRAME_COUNT = 9


def limit_frame_count():
    """Return a context manager in which a scene with several sliders gets at most 9 patches."""
    create_pool = partial(ProcessPoolExecutor, initializer=_initialise_worker)
    return patch("course_utils.web.frame_cache.create_process_pool", create_pool)
