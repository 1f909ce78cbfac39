"""Save screenshots of each explorable at its sliders' minimum and maximum, in both themes.

python -m tests.browser.slider_ends both OUT_DIR [02 hw1 ...]
"""

import shutil
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

import click
from PIL import Image

from course_utils.language import LANGUAGE_CHOICES
from course_utils.publish.editions import get_edition_directory, list_notebook_files
from tests.support.jupyterlab import (
    launch_browser,
    open_notebook,
    run_all_cells,
    run_course_lab,
    show_every_cell,
)

THEMES = ("JupyterLab Light", "JupyterLab Dark")
KERNEL_IDLE_SCRIPT = "jupyterapp.shell.currentWidget.sessionContext.session.kernel.status == 'idle'"


def set_theme(page, theme):
    page.evaluate("theme => jupyterapp.commands.execute('apputils:change-theme', {theme})", theme)
    page.wait_for_function("theme => document.body.dataset.jpThemeName == theme", arg=theme)
    page.locator("#jupyterlab-splash").wait_for(state="detached")


def capture_after_key_press(page, output_area, key):
    output_area.evaluate("element => element.scrollIntoView({block: 'center'})")
    for handle in output_area.locator(".noUi-handle").all():
        handle.press(key)
    page.wait_for_timeout(500)
    page.wait_for_function(KERNEL_IDLE_SCRIPT)
    return Image.open(BytesIO(output_area.screenshot()))


def create_montage(screenshots):
    width, height = (
        max(sizes) for sizes in zip(*(screenshot.size for screenshot in screenshots), strict=True)
    )
    montage = Image.new("RGB", (2 * width, 2 * height), "grey")
    for index, screenshot in enumerate(screenshots):
        montage.paste(screenshot, (index % 2 * width, index // 2 * height))
    return montage


def capture_explorables(page):
    """Return a montage per explorable: columns are minimum and maximum, rows are themes."""
    output_areas = page.locator(".jp-OutputArea-output:has(.widget-image)").all()
    screenshots = [[] for _ in output_areas]
    for theme in THEMES:
        set_theme(page, theme)
        for output_area, area_screenshots in zip(output_areas, screenshots, strict=True):
            area_screenshots += [
                capture_after_key_press(page, output_area, key) for key in ("Home", "End")
            ]
    return map(create_montage, screenshots)


@click.command()
@click.argument("language", type=click.Choice(LANGUAGE_CHOICES))
@click.argument("output_directory", metavar="OUT_DIR", type=click.Path(path_type=Path))
@click.argument("prefixes", nargs=-1)
@click.option(
    "--solved",
    type=click.Path(path_type=Path),
    help="Use the notebooks written by `course build --solutions DIR`.",
)
def save_screenshots(language, output_directory, prefixes, solved):
    output_directory.mkdir(parents=True, exist_ok=True)
    with (
        TemporaryDirectory() as working_directory,
        run_course_lab(working_directory, "--lang", language) as server,
    ):
        notebooks_directory = Path(working_directory)
        if solved:
            notebooks_directory = shutil.copytree(
                get_edition_directory(solved, language), notebooks_directory / "solved"
            )
        paths = [
            path
            for path in list_notebook_files(notebooks_directory, "ipynb")
            if path.name.startswith(prefixes or "")
        ]
        with launch_browser() as chromium:
            for path in paths:
                page = chromium.new_page(viewport={"width": 1250, "height": 1000})
                open_notebook(page, server, path.relative_to(working_directory).as_posix())
                run_all_cells(page)
                show_every_cell(page)
                page.set_viewport_size({"width": 1250, "height": 1000})
                for number, montage in enumerate(capture_explorables(page), start=1):
                    file_name = f"{path.stem.split('_')[0]}-{language}-{number}.png"
                    montage.save(image_path := output_directory / file_name)
                    click.echo(image_path)
                page.close()


if __name__ == "__main__":
    save_screenshots()
