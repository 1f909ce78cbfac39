"""The Python cost of one frame of each explorable, against rebuilding its figure.

python -m benchmarks.frames [02 03 ...]
"""

import sys
from statistics import median
from time import perf_counter

import numpy as np

from benchmarks.scenes import collect_explorables, rebuild_figure, select_notebooks
from course_utils.figures.renderer import SceneRenderer
from course_utils.web.scenes import get_sliders


def time_call(function, *args) -> float:
    start = perf_counter()
    function(*args)
    return perf_counter() - start


def main(prefixes: list[str]) -> None:
    print("| Explorable | Frame, ms | Rebuild, ms | Ratio |\n| --- | --: | --: | --: |")
    ratios = []
    for notebook in select_notebooks(prefixes):
        for label, create_scene in collect_explorables(notebook).items():
            renderer = SceneRenderer(scene := create_scene())
            if not get_sliders(scene):
                continue
            frame_durations, rebuild_durations = [], []
            for name, slider in get_sliders(scene).items():
                value_indices = np.linspace(0, len(slider.values) - 1, 21).round().astype(int)
                for sample_index, value_index in enumerate(value_indices):
                    values = {**scene.get_start_values(), name: slider.values[value_index]}
                    frame_durations.append(time_call(renderer.render_jpeg, values))
                    if sample_index % 7 == 3:
                        rebuild_durations.append(time_call(rebuild_figure, create_scene, values))
            frame_ms, rebuild_ms = median(frame_durations) * 1000, median(rebuild_durations) * 1000
            ratios.append(rebuild_ms / frame_ms)
            columns = f"{frame_ms:.1f} | {rebuild_ms:.0f} | {rebuild_ms / frame_ms:.1f}"
            print(f"| {notebook[:3]} {label} | {columns} |", flush=True)
    print(f"\n{len(ratios)} ratios: {min(ratios):.1f}, {median(ratios):.1f}, {max(ratios):.1f}")


if __name__ == "__main__":
    main(sys.argv[1:])
