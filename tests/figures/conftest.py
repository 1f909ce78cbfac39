import pytest

from course_utils.figures import output, reruns
from course_utils.figures.scene import Scene, Slider, create_range
from course_utils.figures.style import create_figure


@pytest.fixture(scope="session")
def create_line_scene():
    """A factory of a small scene with one slider, whose `update` raises at slope=0."""

    def create_scene(height=1):
        figure, (ax,) = create_figure(height=height)
        ax.set(xticks=[], yticks=[])  # tick layout would dominate the rendering time
        (line,) = ax.plot([0, 1], [0, 1], linewidth=20, zorder=3)
        markers = ax.plot([0.5], [0.5], "ko", markersize=30, zorder=9)

        def update(slope):
            if slope == 0:
                raise ZeroDivisionError("<b>slope=0</b>")
            line.set_ydata([0, slope])
            return f"$slope$ = {slope} $"

        controls = {"slope": Slider("slope", create_range(0, 2, 0.1), 1, play=True)}
        return Scene(figure, "common.weight", controls, update, [line], foreground_artists=markers)

    return create_scene


@pytest.fixture(autouse=True)
def reset_display_state(monkeypatch):
    monkeypatch.setattr(output, "displayed_scenes", [])
    monkeypatch.setattr(reruns, "latest_runs", {})
