"""Latency from a key press to the painted frame, in JupyterLab at a device scale factor of 2.

python -m benchmarks.key_to_paint [02 03 ...]
"""

import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import nbformat
from nbformat.v4 import new_code_cell, new_notebook

from benchmarks.scenes import collect_explorables, select_notebooks
from course_utils._utils.paths import ROOT_DIRECTORY
from course_utils.publish.source import KERNELSPEC
from tests.support.jupyterlab import launch_browser, open_notebook, run_all_cells, run_course_lab

ROUND_COUNT, PRESS_COUNT = 3, 6

SETUP = """import sys; sys.path.insert(0, {root!r})
from benchmarks.scenes import *
from course_utils.figures.output import show_scene
scene_factories = list(collect_explorables({notebook!r}).values())"""

# Resolves after the browser has painted the frame that follows the new image (or label).
MEASURE_LATENCY_JS = """area => {
  window.latency = new Promise(resolve => {
    let pressed;
    document.addEventListener('keydown', e => pressed = e.timeStamp, {once: true, capture: true});
    const changed = () => requestAnimationFrame(() => {
      const channel = new MessageChannel();
      channel.port1.onmessage = () => resolve(performance.now() - pressed);
      channel.port2.postMessage(0);
    });
    area.addEventListener('load', changed, {once: true, capture: true});
    const label = area.querySelector('img') ? null : area.querySelector('.widget-html-content');
    if (label) new MutationObserver(changed).observe(label, {childList: true});
    setTimeout(() => resolve(null), 10000);
  });
}"""


def select_key_pair(control) -> list[str]:
    """Focus a slider or a text box, and return two keys that change it and restore it."""
    control.focus()
    if control.get_attribute("type") == "text":
        control.press("End")
        return ["s", "Backspace"]
    is_at_maximum = control.get_attribute("aria-valuenow") == control.get_attribute("aria-valuemax")
    return ["ArrowLeft", "ArrowRight"] if is_at_maximum else ["ArrowRight", "ArrowLeft"]


def time_presses(page, area) -> list[float]:
    area.evaluate("area => area.scrollIntoView({block: 'center'})")
    keys = select_key_pair(area.locator(".noUi-handle, input[type=text]").first)
    latencies = []
    for press in range(2 + PRESS_COUNT):
        page.wait_for_timeout(70 + 3 * press)  # out of phase with the display's refresh
        area.evaluate(MEASURE_LATENCY_JS)
        page.keyboard.press(keys[press % 2])
        latencies.append(page.evaluate("window.latency"))
    if None in latencies:
        raise RuntimeError("a key press changed no image")
    return latencies[2:]


def write_notebook(path: Path, notebook: str, scene_count: int) -> None:
    sources = [SETUP.format(root=str(ROOT_DIRECTORY), notebook=notebook), "show_baseline_slider()"]
    for index in range(scene_count):
        sources += [
            f"show_scene(scene_factories[{index}])",
            f"show_interact(scene_factories[{index}])",
        ]
    cells = [new_code_cell(source) for source in sources]
    nbformat.write(new_notebook(cells=cells, metadata={"kernelspec": KERNELSPEC}), path)


def time_notebook(page, server, notebook: str, scene_count: int) -> list[float]:
    """Return median latencies: the baseline slider, then each explorable and its `interact`."""
    write_notebook(
        Path(server["root_dir"], name := f"timing_{notebook}.ipynb"), notebook, scene_count
    )
    open_notebook(page, server, name)
    run_all_cells(page)
    page.wait_for_timeout(1500)
    areas = page.locator(".jp-CodeCell .jp-Cell-outputArea").all()[1:]
    latencies: list[list[float]] = [[] for _ in areas]
    for _ in range(ROUND_COUNT):
        for area, samples in zip(areas, latencies, strict=True):
            samples += time_presses(page, area)
    page.close()
    return list(map(median, latencies))


def main(prefixes: list[str]) -> None:
    print("| Explorable | Ours, ms | interact, ms | Ratio | No drawing, ms |")
    print("| --- | --: | --: | --: | --: |")
    rows = []
    with (
        TemporaryDirectory() as directory,
        run_course_lab(directory) as server,
        launch_browser() as chromium,
    ):
        for notebook in select_notebooks(prefixes):
            if not (names := list(collect_explorables(notebook))):
                continue
            page = chromium.new_page(viewport={"width": 1300, "height": 800}, device_scale_factor=2)
            baseline_ms, *pairs = time_notebook(page, server, notebook, len(names))
            for name, explorable_ms, interact_ms in zip(
                names, pairs[::2], pairs[1::2], strict=True
            ):
                rows.append((explorable_ms, interact_ms, interact_ms / explorable_ms, baseline_ms))
                columns = "{:.0f} | {:.0f} | {:.1f} | {:.0f}".format(*rows[-1])
                print(f"| {notebook[:3]} {name} | {columns} |", flush=True)
    for summary in (min, median, max):
        columns = " | ".join(f"{summary(column):.1f}" for column in zip(*rows, strict=True))
        print(f"| {summary.__name__} of {len(rows)} | {columns} |")


if __name__ == "__main__":
    main(sys.argv[1:])
