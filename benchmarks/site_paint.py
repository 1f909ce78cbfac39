"""Latency from a key press to the painted frame on the site, once the slider's frames are loaded.

course site DIR && python -m benchmarks.site_paint DIR [02 03 ...]
"""

import sys
from pathlib import Path

import numpy as np

from tests.support.jupyterlab import launch_browser

PRESS_COUNT = 8

# Resolves after the browser has painted the screen frame that follows the new image.
MEASURE_LATENCY_JS = """figure => {
  window.latency = new Promise(resolve => {
    let pressed;
    addEventListener('keydown', event => pressed = event.timeStamp, {once: true, capture: true});
    new MutationObserver((_, observer) => {
      observer.disconnect();
      requestAnimationFrame(() => {
        const channel = new MessageChannel();
        channel.port1.onmessage = () => resolve(performance.now() - pressed);
        channel.port2.postMessage(0);
      });
    }).observe(figure, {attributeFilter: ['data-showing']});
  });
}"""


def time_presses(page, figure) -> list[float]:
    """Each press shows a frame that has not been decoded before."""
    slider = figure.locator("input").first
    slider.press("Home")
    page.wait_for_timeout(400)  # the frames load
    latencies = []
    for _ in range(PRESS_COUNT):
        figure.evaluate(MEASURE_LATENCY_JS)
        page.keyboard.press("ArrowRight")
        latencies.append(page.evaluate("latency"))
    return latencies


def main(site_directory: Path, prefixes: list[str]) -> None:
    print("| Lecture | Presses | Median, ms | 95th percentile, ms |\n| --- | --: | --: | --: |")
    with launch_browser() as chromium:
        page = chromium.new_page(viewport={"width": 1300, "height": 900})
        for path in sorted(site_directory.resolve().glob("he/[0-9]*.html")):
            if path.name.startswith(tuple(prefixes or [""])) and ".slides" not in path.name:
                page.goto(path.as_uri())
                page.evaluate("formulasReady")
                latencies = [
                    latency
                    for player in page.locator(".player").all()
                    for latency in time_presses(page, player)
                ]
                median, percentile_95 = np.percentile(latencies, [50, 95])
                print(
                    f"| {path.stem} | {len(latencies)} | {median:.1f} | {percentile_95:.1f} |",
                    flush=True,
                )


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])
