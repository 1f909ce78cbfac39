"""Keep the slider frames in an output directory up to date, using one process per core."""

from collections.abc import Mapping
from concurrent.futures import as_completed
from pathlib import Path
from typing import TypedDict

import click

from course_utils._utils.processes import create_process_pool
from course_utils.exceptions import WebError
from course_utils.web.frames import compute_frames_digest, render_notebook_frames
from course_utils.web.output_directory import OutputDirectory
from course_utils.web.players import PlayerConfig


class _FramesMetadata(TypedDict):
    """Stored in the manifest with one notebook's frames, so the keys are fixed."""

    inputs: str  # from `compute_frames_digest`
    players: list[PlayerConfig]


def update_frame_cache(
    output_directory: OutputDirectory, notebook_paths: Mapping[str, Path]
) -> dict[str, list[PlayerConfig]]:
    """Render the frames of each notebook whose stored frames are outdated or incomplete.

    Parameters
    ----------
    output_directory : OutputDirectory
        Receives the frames, under `frames/`.
    notebook_paths : mapping of str to Path
        Built notebooks by page key, such as "he/02_likelihood".

    Returns
    -------
    dict of str to list of PlayerConfig
        By page key, one item for each of the notebook's scenes.

    Raises
    ------
    WebError
        If a notebook's code raises an exception.
    """
    group_names = {page_key: f"frames/{page_key}" for page_key in notebook_paths}
    digests = {page_key: compute_frames_digest(path) for page_key, path in notebook_paths.items()}
    stale_keys = [
        page_key
        for page_key, group_name in group_names.items()
        if not _is_up_to_date(output_directory, group_name, digests[page_key])
    ]
    if stale_keys:
        click.echo(
            f"Rendering the slider frames of {len(stale_keys)} notebooks. Later runs reuse them."
        )
    with create_process_pool() as pool:
        keys_by_future = {
            pool.submit(render_notebook_frames, notebook_paths[key], group_names[key]): key
            for key in stale_keys
        }
        for completed_count, future in enumerate(as_completed(keys_by_future), start=1):
            page_key = keys_by_future.pop(future)
            if error := future.exception():
                message = f"The code of {notebook_paths[page_key]} failed: {error!r}"
                raise WebError(message) from error
            files, players = future.result()
            metadata = _FramesMetadata(inputs=digests[page_key], players=players)
            output_directory.write_group(group_names[page_key], files, metadata)
            click.echo(f"{completed_count}/{len(stale_keys)} {page_key}: {len(files)} frames")
    return {
        page_key: output_directory.get_metadata(group_name)["players"]
        for page_key, group_name in group_names.items()
    }


def _is_up_to_date(output_directory: OutputDirectory, group_name: str, digest: str) -> bool:
    metadata = output_directory.get_metadata(group_name) or {}
    return metadata.get("inputs") == digest and output_directory.is_complete(group_name)
