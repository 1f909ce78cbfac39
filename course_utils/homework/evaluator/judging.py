"""Turn a worker's snapshots into verdicts, outside the process that ran the student's code."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache, partial
from typing import Any

from course_utils.homework.diagnosis.outcome import Outcome
from course_utils.homework.diagnosis.repair.records import RepairFinder, RepairRequest
from course_utils.homework.evaluator.flags import Flag, FlagKind
from course_utils.homework.evaluator.protocol import Variant, decode_snapshot
from course_utils.homework.exercises.base import Exercise, load_exercises, resolve_set_name
from course_utils.homework.exercises.function import CaseStages, FunctionExercise
from course_utils.homework.identity import normalize_student_id
from course_utils.homework.verdict import Status, Verdict
from course_utils.language import translate

MAX_FLAG_COUNT = 30
MAX_FLAG_TEXT_LENGTH = 200


@dataclass
class Evaluation:
    """What a saved notebook earns, and why.

    Parameters
    ----------
    student : str, default ""
        The id that `hw` was given.
    language : {"sr", "he", "both"}, default "both"
        The notebook's edition.
    verdicts : dict of str to Verdict
        One for every exercise, or none if the file could not be evaluated.
    answer_texts : dict of str to str
        Each answer that is not a function, as text.
    flags : list of Flag
        What was forgiven or lost.

    Examples
    --------
    >>> Evaluation(flags=[Flag(FlagKind.NOT_GRADED)]).is_graded
    False
    """

    student: str = ""
    language: str = "both"
    verdicts: dict[str, Verdict] = field(default_factory=dict)
    answer_texts: dict[str, str] = field(default_factory=dict)
    flags: list[Flag] = field(default_factory=list)

    @property
    def written_answers(self) -> dict[str, str]:
        """The answers in words, which the lecturer marks."""
        return {
            name: self.answer_texts[name]
            for name, verdict in self.verdicts.items()
            if verdict.status is Status.WRITTEN
        }

    @property
    def is_graded(self) -> bool:
        """False if the machine failed. Such a result is neither scored nor cached."""
        return Flag(FlagKind.NOT_GRADED) not in self.flags


def create_variant(name: str, student: str, seed: str) -> Variant:
    """Generate what a worker needs to provide `hw`.

    Parameters
    ----------
    name : str
        The set, as the notebook names it.
    student : str
        A normalised id.
    seed : str
        Seeds the functions' unseen cases.

    Returns
    -------
    Variant
    """
    exercises = load_exercises(set_name := resolve_set_name(name))
    given = {name: exercise.given(student) for name, exercise in exercises.items()}
    return Variant(set_name, given, _generate_stages(set_name, seed))


def judge_snapshot(
    exercise: Exercise, data: Any, student: str, seed: str, find_repair: RepairFinder
) -> Verdict:
    """Judge an answer with the checks that `hw.check` uses.

    Parameters
    ----------
    exercise : Exercise
    data : object
        An encoded `Snapshot`; untrusted.
    student : str
        A normalised id.
    seed : str
        The seed that `create_variant` was given.
    find_repair : callable
        Has the worker search for a repair of this answer.

    Returns
    -------
    Verdict
    """
    try:
        snapshot = decode_snapshot(data)
        if not isinstance(exercise, FunctionExercise) or snapshot.outcomes is None:
            return exercise.check(snapshot.value, student)
        stages = _generate_stages(exercise.set_name, seed)[exercise.name]
        outcomes = dict(zip(map(id, stages.all_cases), snapshot.outcomes, strict=False))
        if not snapshot.stop_reason:
            return exercise.evaluate_stages(stages, lambda case: outcomes[id(case)], find_repair)
        # A case that was stopped counts as failed, which decides the partial credit.
        stopped = Outcome(error=snapshot.stop_reason.name)
        verdict = exercise.evaluate_stages(stages, lambda case: outcomes.get(id(case), stopped))
        is_edge_failure = verdict.fails_only_edge_cases
        return Verdict(Status.WRONG, snapshot.stop_reason, fails_only_edge_cases=is_edge_failure)
    except ArithmeticError, AttributeError, LookupError, RecursionError, TypeError, ValueError:
        return Verdict(Status.WRONG, FlagKind.UNREADABLE_ANSWER)


def judge_result(
    items: list[Any],
    set_name: str,
    seed: str,
    request_repair: Callable[[str, RepairRequest], object],
) -> Evaluation:
    """Judge every answer of a worker's result message. A malformed one can raise any exception.

    Parameters
    ----------
    items : list
        The items of the message; untrusted.
    set_name : str
        The set's full name.
    seed : str
        The seed that `create_variant` was given.
    request_repair : callable
        Takes an exercise's name and a request, and returns the worker's reply.

    Returns
    -------
    Evaluation
    """
    student, answers, later_answers, flags = items
    evaluation = Evaluation(normalize_student_id(student), flags=[*map(_parse_flag, flags)])
    del evaluation.flags[MAX_FLAG_COUNT:]
    for name, exercise in load_exercises(set_name).items():
        if name not in answers:
            evaluation.verdicts[name] = Verdict(Status.NOT_ATTEMPTED)
            continue
        find_repair = partial(request_repair, name)
        verdict = judge_snapshot(exercise, answers[name], evaluation.student, seed, find_repair)
        evaluation.verdicts[name] = verdict
        if verdict.message == FlagKind.UNREADABLE_ANSWER:
            evaluation.flags.append(Flag(FlagKind.UNREADABLE_ANSWER))
        elif not isinstance(exercise, FunctionExercise):
            evaluation.answer_texts[name] = _format_answer(decode_snapshot(answers[name]).value)
        cell_number, data = later_answers.get(name, (None, answers[name]))
        if data != answers[name] and verdict.status is not Status.RIGHT:
            later = judge_snapshot(exercise, data, evaluation.student, seed, lambda _: None)
            if later.status in (Status.RIGHT, Status.WRITTEN):
                values = {"name": name, "cell": cell_number}
                evaluation.flags.append(_parse_flag([FlagKind.CHANGED_AFTER_CHECK, values]))
    if not evaluation.student:
        evaluation.flags.insert(0, Flag(FlagKind.NO_ID))
    return evaluation


@cache
def _generate_stages(set_name: str, seed: str) -> dict[str, CaseStages]:
    return {
        name: exercise.generate_stages(seed)
        for name, exercise in load_exercises(set_name).items()
        if isinstance(exercise, FunctionExercise)
    }


def _format_answer(value: Any) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{key} = {item}" for key, item in value.items())
    return str(value).strip()


def _parse_flag(data: Any) -> Flag:
    kind, values = data
    flag = Flag(
        FlagKind(kind),
        {
            key: value if isinstance(value, int) else str(value)[:MAX_FLAG_TEXT_LENGTH]
            for key, value in values.items()
        },
    )
    translate(flag.kind, "sr", **flag.values)  # raises if a placeholder has no value
    return flag
