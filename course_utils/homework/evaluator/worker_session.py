"""What `hw` does while the evaluator runs a notebook: it records answers and displays nothing."""

from collections.abc import Callable, Mapping
from copy import deepcopy
from typing import Any, override

from course_utils.homework.diagnosis.outcome import Outcome, observe_call
from course_utils.homework.diagnosis.values import normalize_value
from course_utils.homework.evaluator.answers import AnswerTracker
from course_utils.homework.evaluator.flags import Flag, FlagKind
from course_utils.homework.evaluator.protocol import (
    Job,
    MessageType,
    Snapshot,
    Variant,
    WorkerChannel,
    encode_snapshot,
)
from course_utils.homework.evaluator.steps import StepRunner
from course_utils.homework.exercises.base import Given, is_blank_answer
from course_utils.homework.exercises.cases import Case
from course_utils.homework.exercises.function import CaseStages
from course_utils.homework.session import Session
from course_utils.homework.verdict import Verdict


class SessionHost:
    """The state that all `Homework` objects of one run share.

    Parameters
    ----------
    job : Job
    channel : WorkerChannel
    steps : StepRunner
    variables : dict
        The notebook's namespace.
    add_flag : callable
        Takes a `Flag`.
    """

    def __init__(
        self,
        job: Job,
        channel: WorkerChannel,
        steps: StepRunner,
        variables: dict[str, Any],
        add_flag: Callable[[Flag], None],
    ) -> None:
        self.channel, self.add_flag = channel, add_flag
        self.set_name = job.set_name
        self.student: str | None = None  # until the notebook opens the set
        self.tracker = AnswerTracker(variables, job.answer_names, self.take_snapshot, add_flag)
        self.has_changed_id = False
        self._has_checked = False
        self._steps, self._variables = steps, variables
        self._stages: dict[str, CaseStages] = {}

    def open_session(self, name: str, student: str, partial_credit: bool) -> _WorkerSession:
        """Create the session of a new `Homework` object.

        Parameters
        ----------
        name : str
            The set, as the notebook names it.
        student : str
            A normalised id. An empty one does not replace an earlier id.
        partial_credit : bool
            Ignored: points are computed outside the worker.

        Returns
        -------
        Session

        Raises
        ------
        ValueError
            If there is no such set.
        """
        if self.student and not student:
            student = self.student
            self.add_flag(Flag(FlagKind.BLANK_ID, {"cell": self.tracker.cell_number}))
        self.channel.send_message(MessageType.OPEN, name, student)
        if isinstance(variant := self.channel.receive_message(), str):
            raise ValueError(variant)
        if variant.set_name == self.set_name:
            self.has_changed_id |= bool(self.student) and self.student != student
            self._stages = variant.stages
            if not self._has_checked:
                self.student = student
        return _WorkerSession(self, variant, student)

    def check_answer(self, name: str, student: str) -> None:
        """Record an answer and the id that it was checked for, unless `hw` has another id.

        Parameters
        ----------
        name : str
            The exercise.
        student : str
            The id of the `Homework` object that checks it.
        """
        if self._get_hw_student(student) == student:
            self.student, self._has_checked = student, True
            self.tracker.check(name)

    def finalize_student_id(self) -> None:
        """Settle the id: that of the last check or, if there was none, that of `hw`."""
        if not self._has_checked:
            self.student = self._get_hw_student(self.student or "")
        if self.has_changed_id:
            self.add_flag(Flag(FlagKind.CHANGED_ID, {"student": self.student or '""'}))

    def _get_hw_student(self, default: str) -> str:
        return str(getattr(self._variables.get("hw"), "student", default))

    def take_snapshot(self, name: str, answer: Any) -> Snapshot:
        """Record a value or, for a function exercise, what the function does on every case.

        Parameters
        ----------
        name : str
            The exercise.
        answer : object
            Its variable's value.

        Returns
        -------
        Snapshot
        """
        if is_blank_answer(answer):
            return Snapshot()
        if not (callable(answer) and name in self._stages):
            return Snapshot(normalize_value(answer))
        outcomes: list[Outcome] = []
        stop_reason = None
        for stage_index, cases in enumerate(self._stages[name]):
            final_count = len(outcomes) + len(cases)
            with self._steps.run(f"{name}:{stage_index}") as step:
                for case in [] if step.stop_reason else cases:
                    outcomes.append(_observe_case(answer, case))
            stop_reason = stop_reason or step.stop_reason
            outcomes += [Outcome(error="stopped")] * (final_count - len(outcomes))
            if stop_reason and stage_index == 0:  # no points remain to be earned
                break
        return Snapshot(outcomes=outcomes, stop_reason=stop_reason)


def _observe_case(function: Callable[..., Any], case: Case) -> Outcome:
    outcome = observe_call(function, case, trace=True)
    if (outcome.error or "").partition(":")[0].endswith("MemoryError"):
        raise MemoryError  # for the step to handle
    return outcome


class _WorkerSession(Session):
    """The session of one `Homework` object in the worker."""

    def __init__(self, host: SessionHost, variant: Variant, student: str) -> None:
        self.student, self.exercise_names = student, list(variant.given)
        self._host, self._variant = host, variant

    @override
    def get_given(self, name: str) -> Given:
        return deepcopy(self._variant.given[name])

    @override
    def get_model_answer(self, name: str) -> str:
        return name  # the worker has no access to solutions

    @override
    def get_verdict(self, name: str, answer: Any) -> Verdict:
        snapshot = encode_snapshot(self._host.take_snapshot(name, answer))
        channel = self._host.channel
        channel.send_message(
            MessageType.JUDGE, self._variant.set_name, self.student, name, snapshot
        )
        verdict: Verdict = channel.receive_message()
        return verdict

    @override
    def check(self, name: str, answer: Any) -> None:
        if self._variant.set_name == self._host.set_name:
            self._host.check_answer(name, self.student)

    @override
    def show_progress(self, answers: Mapping[str, Any]) -> None:
        for name, answer in answers.items():
            self.check(name, answer)

    @override
    def try_out(self, name: str, answer: Any) -> None:
        pass

    @override
    def check_saved_file(self, answers: Mapping[str, Any], path: object) -> None:
        pass

    @override
    def handle_changed_id(self) -> None:
        self._host.has_changed_id = True
