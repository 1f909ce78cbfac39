"""Save screenshots of an entire lecture in JupyterLab, for visual review.

python -m tests.browser.screenshots 02 he OUT_DIR
"""

import shutil
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

import click
from PIL import Image

from course_utils.language import LANGUAGE_CHOICES
from tests.support.jupyterlab import (
    execute_command,
    launch_browser,
    open_notebook,
    run_all_cells,
    run_course_lab,
    show_every_cell,
)

TILE_HEIGHT = 1400


@click.command()
@click.argument("lecture")
@click.argument("language", type=click.Choice(LANGUAGE_CHOICES))
@click.argument("output_directory", metavar="OUT_DIR", type=click.Path(path_type=Path))
@click.option("--unrun", is_flag=True, help="Show the notebook as it is before any cell runs.")
@click.option("--solved", type=click.Path(path_type=Path), help="Show this notebook file instead.")
def save_screenshots(lecture, language, output_directory, unrun, solved):
    output_directory.mkdir(parents=True, exist_ok=True)
    with (
        TemporaryDirectory() as working_directory,
        run_course_lab(working_directory, "--lang", language) as server,
    ):
        if solved:
            shutil.copy(solved, working_directory)
        path = (
            Path(working_directory, solved.name)
            if solved
            else next(Path(working_directory).rglob(f"{lecture}*.ipynb"))
        )
        name = path.relative_to(working_directory).as_posix()
        with launch_browser() as chromium:
            page = chromium.new_page(viewport={"width": 1050, "height": 900})
            open_notebook(page, server, name)
            execute_command(page, "application:toggle-left-area")
            if not unrun:
                run_all_cells(page)
            show_every_cell(page)
            page.evaluate(
                "document.querySelectorAll('details').forEach(element => element.open = true)"
            )
            page.locator(".jp-Notebook .jp-Cell").first.scroll_into_view_if_needed()
            page.wait_for_timeout(1000)
            last_cell_box = page.locator(".jp-Notebook .jp-Cell").last.bounding_box()
            height = last_cell_box["y"] + last_cell_box["height"]
            clip = {"x": 0, "y": 0, "width": 1050, "height": height}
            screenshot = Image.open(BytesIO(page.screenshot(clip=clip)))
    for number, top in enumerate(range(0, screenshot.height, TILE_HEIGHT), start=1):
        path = output_directory / f"{lecture}-{language}-{number}.png"
        bottom = min(top + TILE_HEIGHT + 60, screenshot.height)
        screenshot.crop((0, top, screenshot.width, bottom)).save(path)
        click.echo(path)


if __name__ == "__main__":
    save_screenshots()
