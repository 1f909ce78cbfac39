"""Parallel grading of a batch. Each result is cached immediately, so a run can be resumed."""

import hashlib
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path

from course_utils._utils.files import write_atomically
from course_utils._utils.paths import PACKAGE_DIRECTORY
from course_utils._utils.processes import create_process_pool
from course_utils.exceptions import GradingError, UnreadableSubmissionError
from course_utils.grading.cache import deserialize_evaluation, serialize_evaluation
from course_utils.grading.config import STATE_DIRECTORY_NAME, GradingConfig
from course_utils.grading.submissions.discovery import Submission
from course_utils.homework.evaluator.evaluation import evaluate_notebook
from course_utils.homework.evaluator.flags import Flag, FlagKind
from course_utils.homework.evaluator.judging import Evaluation


def grade_batch(
    submissions: list[Submission], config: GradingConfig, output_directory: Path
) -> Iterator[Evaluation]:
    """Grade submissions in one process per core.

    Parameters
    ----------
    submissions : list of Submission
        The files to grade.
    config : GradingConfig
        The run's settings.
    output_directory : Path
        Contains the cache.

    Yields
    ------
    Evaluation
        In the order of `submissions`.

    Raises
    ------
    GradingError
        If a process of the pool is killed.
    """
    grade_submission = partial(
        grade_with_cache, config, output_directory, _compute_grader_digest(config)
    )
    try:
        with create_process_pool() as pool:
            yield from pool.map(grade_submission, submissions)
    except BrokenExecutor:
        raise GradingError(
            "A grading process was killed. Finished results and your marks are kept: "
            "run the same command again to continue."
        ) from None


def grade_with_cache(
    config: GradingConfig, output_directory: Path, grader_digest: bytes, submission: Submission
) -> Evaluation:
    """Return a submission's cached result, grading it first if there is none.

    Parameters
    ----------
    config : GradingConfig
        The run's settings.
    output_directory : Path
        Contains the cache.
    grader_digest : bytes
        Forms the cache key together with the submission's name and content.
    submission : Submission
        The file to grade.

    Returns
    -------
    Evaluation
    """
    try:
        content = submission.read_bytes()
    except UnreadableSubmissionError as error:
        return Evaluation(flags=[Flag(FlagKind(str(error)))])
    key = hashlib.sha256(grader_digest + ascii(submission.name).encode() + content).hexdigest()
    cache_path = output_directory / STATE_DIRECTORY_NAME / f"{key[:32]}.json"
    with suppress(FileNotFoundError, ValueError):  # a crash can leave an empty file
        return deserialize_evaluation(cache_path.read_bytes())
    evaluation = evaluate_notebook(content, config.set_name, config.evaluator)
    if evaluation.is_graded:
        write_atomically(cache_path, serialize_evaluation(evaluation))
    return evaluation


def _compute_grader_digest(config: GradingConfig) -> bytes:
    """Hash the settings and the code, so that a change to either invalidates the cache."""
    settings = f"{config.evaluator.seed} {config.evaluator.timeout_seconds} {config.is_sandboxed}"
    digest = hashlib.sha256(settings.encode())
    for pattern in ("*.py", "messages.toml"):
        for path in sorted(PACKAGE_DIRECTORY.rglob(pattern)):
            digest.update(path.read_bytes())
    return digest.digest()
