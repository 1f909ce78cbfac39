"""Evaluate a saved notebook in a worker process, and again without any step that ends it."""

import time
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from course_utils.exceptions import UnreadableSubmissionError
from course_utils.homework.diagnosis.repair.records import RepairRequest
from course_utils.homework.evaluator.connection import (
    WorkerConnection,
    WorkerLauncher,
    launch_local_worker,
)
from course_utils.homework.evaluator.flags import Flag, FlagKind
from course_utils.homework.evaluator.judging import (
    Evaluation,
    create_variant,
    judge_result,
    judge_snapshot,
)
from course_utils.homework.evaluator.notebook_file import parse_notebook
from course_utils.homework.evaluator.planning import plan_execution
from course_utils.homework.evaluator.protocol import Job, MessageType, Variant
from course_utils.homework.exercises.base import load_exercises

MAX_RUN_COUNT = 20
MAX_MACHINE_FAILURES = 3
# In multiples of the timeout, by the wall clock. The worker interrupts most steps itself.
STEP_DEADLINE_FACTOR, TOTAL_DEADLINE_FACTOR = 3, 60
_EXTERNAL_SIGNALS = {-1, -2, -9, -15}  # SIGHUP, SIGINT, SIGKILL and SIGTERM


@dataclass(frozen=True)
class EvaluatorConfig:
    """How to run students' code.

    Parameters
    ----------
    seed : str
        Seeds the inputs that expose a function which only looks up the visible cases.
    timeout_seconds : float, default 10
        The limit for one statement, and for one stage of a function's cases.
    launch_worker : callable, default `launch_local_worker`
        Starts a fresh worker.

    Examples
    --------
    >>> EvaluatorConfig(seed="secret").timeout_seconds
    10
    """

    seed: str
    timeout_seconds: float = 10
    launch_worker: WorkerLauncher = launch_local_worker


class _Failure(NamedTuple):
    step: str
    reason: FlagKind


def evaluate_notebook(content: bytes, set_name: str, config: EvaluatorConfig) -> Evaluation:
    """Run a saved notebook from top to bottom in a fresh process, and judge its answers.

    A crash or a hang is charged to the student's code only if it happens twice at the same step.
    If the worker is killed from outside repeatedly, or never starts, the result is not graded.

    Parameters
    ----------
    content : bytes
        The notebook file.
    set_name : str
        The set's full name.
    config : EvaluatorConfig

    Returns
    -------
    Evaluation

    Examples
    --------
    >>> evaluate_notebook(b"%PDF", "hw1_likelihood", EvaluatorConfig("secret")).flags[0].kind.name
    'NOT_A_NOTEBOOK'
    """
    names = list(load_exercises(set_name))
    try:
        plan = plan_execution(parse_notebook(content), set_name, names)
    except UnreadableSubmissionError as error:
        return Evaluation(flags=[Flag(FlagKind(str(error)))])
    job = Job(plan, set_name, names, config.timeout_seconds, stopped_steps={})
    deadline = time.monotonic() + TOTAL_DEADLINE_FACTOR * max(config.timeout_seconds, 2)
    failures: list[_Failure | None] = []
    while len(failures) < MAX_RUN_COUNT and failures.count(None) < MAX_MACHINE_FAILURES:
        result = _run_job(job, config, deadline)
        if isinstance(result, Evaluation):
            return replace(result, language=plan.language, flags=plan.flags + result.flags)
        if time.monotonic() > deadline:
            break
        if result and (result in failures or result.reason in job.stopped_steps.values()):
            job.stopped_steps[result.step] = result.reason
        failures.append(result)
    return Evaluation(plan.typed_id, plan.language, flags=[Flag(FlagKind.NOT_GRADED)])


def _run_job(job: Job, config: EvaluatorConfig, deadline: float) -> Evaluation | _Failure | None:
    """Return the result, the step that ended the worker, or None if the machine failed."""
    step, reason = "", FlagKind.CRASHED
    step_seconds = STEP_DEADLINE_FACTOR * config.timeout_seconds + 2
    with config.launch_worker() as worker, WorkerConnection(worker) as connection:
        request_repair = partial(_request_repair, connection, step_seconds)
        connection.send_message(job)
        while (message := connection.receive_message()) and time.monotonic() < deadline:
            connection.set_deadline(step_seconds)
            try:
                match message:
                    case [MessageType.STEP, step_name]:
                        step = str(step_name)
                    case [MessageType.OUT_OF_MEMORY]:
                        reason = FlagKind.OUT_OF_MEMORY
                        break
                    case [MessageType.OPEN, str(name), str(student)]:
                        connection.send_message(_create_open_reply(name, student, config.seed))
                    case [MessageType.JUDGE, str(set_name), str(student), str(name), data]:
                        exercise = load_exercises(set_name)[name]
                        connection.send_message(
                            judge_snapshot(exercise, data, student, config.seed, lambda _: None)
                        )
                    case [MessageType.RESULT, *items]:
                        return judge_result(items, job.set_name, config.seed, request_repair)
            except AttributeError, LookupError, TypeError, ValueError:  # a forged message
                return None
    if connection.has_timed_out:
        reason = FlagKind.TIMED_OUT
    elif reason is FlagKind.CRASHED and connection.exit_code in _EXTERNAL_SIGNALS:
        return None
    return _Failure(step, reason) if step else None


def _create_open_reply(name: str, student: str, seed: str) -> Variant | str:
    try:
        return create_variant(name, student, seed)
    except ValueError as error:
        return str(error)


def _request_repair(
    connection: WorkerConnection, timeout_seconds: float, name: str, request: RepairRequest
) -> object:
    """Return the worker's untrusted reply. A repair only explains, so any failure gives None."""
    connection.set_deadline(timeout_seconds)
    connection.send_message((name, request))
    while message := connection.receive_message():
        match message:
            case [MessageType.REPAIR, repair]:
                return repair
    return None
