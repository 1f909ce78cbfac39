"""The settings of a grading run, and the part of them that the output directory stores."""

import json
import secrets
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import TypedDict

from course_utils._utils.files import write_atomically
from course_utils.exceptions import GradingError
from course_utils.grading.sandbox.bubblewrap import create_sandbox_command
from course_utils.grading.sandbox.launcher import launch_sandboxed_worker
from course_utils.homework.evaluator.evaluation import EvaluatorConfig

STATE_DIRECTORY_NAME = ".graded"  # in the output directory; holds set.json and cached results
FORMAT_VERSION = 2


class _StoredConfig(TypedDict):
    """The content of set.json, in format version 2. Version 1 has only `set` and `secret`."""

    version: int
    set: str
    secret: str
    partial_credit: bool


@dataclass(frozen=True)
class GradingConfig:
    """The settings that apply to every submission of a batch.

    Parameters
    ----------
    set_name : str
        The homework set.
    evaluator : EvaluatorConfig
        How to run students' code.
    is_sandboxed : bool
        Whether that is under bubblewrap.
    partial_credit : bool
        Whether a function that fails only edge cases earns half its points.
    """

    set_name: str
    evaluator: EvaluatorConfig
    is_sandboxed: bool
    partial_credit: bool


def initialize_config(
    set_name: str,
    batch_path: Path,
    output_directory: Path,
    use_sandbox: bool,
    timeout_seconds: float,
    partial_credit: bool | None = None,
) -> GradingConfig:
    """Create a run's settings, storing a new secret or reusing the output directory's.

    A stored secret makes regrading reproducible.

    Parameters
    ----------
    set_name : str
        The homework set.
    batch_path : Path
        The directory or zip file of submissions.
    output_directory : Path
        Created if it does not exist.
    use_sandbox : bool
        Whether to run students' code under bubblewrap.
    timeout_seconds : float
        See `EvaluatorConfig`.
    partial_credit : bool, optional
        Stored for later runs. By default the stored choice, or True for a new directory.

    Returns
    -------
    GradingConfig

    Raises
    ------
    GradingError
        If `output_directory` is inside `batch_path` or belongs to another set, or if the sandbox
        is unavailable.
    """
    if output_directory.is_relative_to(batch_path):
        raise GradingError(
            f"--out {output_directory} is inside the submissions directory: choose another --out."
        )
    config_path = output_directory / STATE_DIRECTORY_NAME / "set.json"
    stored_config = _StoredConfig(
        version=FORMAT_VERSION, set=set_name, secret=secrets.token_hex(16), partial_credit=True
    )
    if config_path.exists():
        stored_config = _read_stored_config(config_path)
    if stored_config["set"] != set_name:
        raise GradingError(
            f"--out {output_directory} contains the grades of {stored_config['set']}, "
            f"not {set_name}: choose another --out."
        )
    output_directory.mkdir(parents=True, exist_ok=True)
    evaluator = EvaluatorConfig(stored_config["secret"], timeout_seconds)
    if use_sandbox:
        command = create_sandbox_command([batch_path, output_directory])
        evaluator = replace(evaluator, launch_worker=partial(launch_sandboxed_worker, command))
    if partial_credit is not None:
        stored_config["partial_credit"] = partial_credit
    write_atomically(config_path, json.dumps(stored_config).encode())
    return GradingConfig(set_name, evaluator, use_sandbox, stored_config["partial_credit"])


def _read_stored_config(path: Path) -> _StoredConfig:
    stored = json.loads(path.read_bytes())
    if (version := stored.get("version", 1)) > FORMAT_VERSION:
        raise GradingError(f"{path} has format version {version}: update the course to read it.")
    # Version 1 had no partial credit, and its marks must not change.
    partial_credit = stored["partial_credit"] if version > 1 else False
    return _StoredConfig(
        version=FORMAT_VERSION,
        set=stored["set"],
        secret=stored["secret"],
        partial_credit=partial_credit,
    )
