"""`course site` and `course slides`: select notebooks, render frames and pages, write files."""

from collections.abc import Sequence
from enum import StrEnum
from pathlib import Path

from course_utils._utils.paths import NOTEBOOKS_DIRECTORY
from course_utils.exceptions import WebError
from course_utils.language import LANGUAGES
from course_utils.publish.editions import list_notebook_files
from course_utils.web.assets import load_assets
from course_utils.web.output_directory import OutputDirectory
lazy from course_utils.web.frame_cache import update_frame_cache
lazy from course_utils.web.pages import create_page
lazy from course_utils.web.site import render_site_files
lazy from course_utils.web.slides import render_slide_files


class _OutputKind(StrEnum):
    """Each value is also the name of a file group in the manifest."""

    SITE = "site"
    SLIDES = "slides"


def build_web_output(
    kind: str, output_path: Path, prefixes: Sequence[str] = (), stills: bool = False
) -> Path:
    """Write the site or the slides, in both languages.

    Parameters
    ----------
    kind : {"site", "slides"}
        What to write. Both can share one directory, and then share their frames.
    output_path : Path
        The output directory. Notebooks that an earlier run of this `kind` wrote there are kept.
    prefixes : sequence of str, default=()
        Select the notebooks whose file name starts with one of these. If empty, select all.
    stills : bool, default=False
        If true, render no slider frames and show static images.

    Returns
    -------
    Path
        The entry page.

    Raises
    ------
    WebError
        If the `web` extra or a built notebook is missing, a prefix matches nothing, a notebook's
        code fails, or a user's file would be overwritten.
    """
    is_site = _OutputKind(kind) is _OutputKind.SITE
    assets = load_assets()  # before the lazy imports, so that a missing extra raises WebError
    output_directory = OutputDirectory(output_path)
    previous_names = output_directory.get_metadata(kind) or []
    relative_paths = _select_notebooks(prefixes, previous_names, include_homework=is_site)
    notebook_paths = {
        f"{language}/{relative_path.stem}": NOTEBOOKS_DIRECTORY / language / relative_path
        for relative_path in relative_paths
        for language in LANGUAGES
    }
    for notebook_path in notebook_paths.values():
        if not notebook_path.exists():
            raise WebError(f"{notebook_path} is missing: run `course build`.")

    output_directory.write_group("assets", assets)
    players = {} if stills else update_frame_cache(output_directory, notebook_paths)
    page_names = [relative_path.stem for relative_path in relative_paths]
    link_targets = page_names if is_site else []
    pages = []
    for page_key, notebook_path in notebook_paths.items():
        language = page_key.split("/")[0]
        page = create_page(notebook_path, language, players.get(page_key, []), link_targets)
        output_directory.write_group(f"pictures/{page_key}", page.images)
        pages.append(page)
    files = render_site_files(pages) if is_site else render_slide_files(pages)
    encoded_files = {path: text.encode() for path, text in files.items()}
    output_directory.write_group(kind, encoded_files, metadata=page_names)
    return output_path / next(iter(files))


def _select_notebooks(
    prefixes: Sequence[str], previous_names: Sequence[str], include_homework: bool
) -> list[Path]:
    """Return the paths, within an edition, that match `prefixes` or are in `previous_names`."""
    edition_directory = NOTEBOOKS_DIRECTORY / LANGUAGES[0]
    relative_paths = [
        path.relative_to(edition_directory)
        for path in list_notebook_files(edition_directory, "ipynb")
        if include_homework or path.parent == edition_directory
    ]
    if not relative_paths:
        raise WebError(f"There are no notebooks in {edition_directory}: run `course build`.")
    for prefix in prefixes:
        if not any(path.name.startswith(prefix) for path in relative_paths):
            raise WebError(
                f"No {'notebook' if include_homework else 'lecture'} starts with {prefix!r}."
            )
    return [
        path
        for path in relative_paths
        if not prefixes or path.name.startswith(tuple(prefixes)) or path.stem in previous_names
    ]
