"""Follow the answer variables while a notebook runs, and decide which values count."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from course_utils.homework.evaluator.flags import Flag, FlagKind
from course_utils.homework.evaluator.protocol import Snapshot
from course_utils.homework.exercises.base import is_blank_answer


@dataclass(frozen=True, eq=False)
class Definition:
    """A value that was assigned to an answer variable.

    Parameters
    ----------
    cell_number : int
        The cell that assigned it.
    value : object
        Never blank.
    """

    cell_number: int
    value: Any


@dataclass(frozen=True)
class CheckedAnswer:
    """An answer as it was at its last check.

    Parameters
    ----------
    definition : Definition
    snapshot : Snapshot
    variables : dict
        A shallow copy of the notebook's variables at that moment.
    cell_number : int
        The cell that checked it.
    """

    definition: Definition
    snapshot: Snapshot
    variables: dict[str, Any]
    cell_number: int


class AnswerTracker:
    """An answer is its variable's value at its last check or, if it has none, at the end.

    A blank value never replaces an answer, so a leftover copy of an empty cell does no harm.

    Parameters
    ----------
    variables : dict
        The notebook's namespace.
    names : iterable of str
        The answer variables.
    take_snapshot : callable
        Takes an answer's name and value, and returns a `Snapshot`.
    add_flag : callable
        Takes a `Flag`.
    """

    def __init__(
        self,
        variables: dict[str, Any],
        names: Iterable[str],
        take_snapshot: Callable[[str, Any], Snapshot],
        add_flag: Callable[[Flag], None],
    ) -> None:
        self.cell_number = 0
        self.checked: dict[str, CheckedAnswer] = {}
        self._variables, self._names = variables, list(names)
        self._take_snapshot, self._add_flag = take_snapshot, add_flag
        self._definitions: dict[str, Definition] = {}
        self._checked_while_blank: set[str] = set()
        self._frozen_values: dict[str, Any] = {}

    @property
    def is_complete(self) -> bool:
        """Whether every answer has a value, and no function lacked a name at its last check."""
        snapshots = [answer.snapshot for answer in self.checked.values()]
        return len(self._definitions) == len(self._names) and not any(
            map(_find_name_error, snapshots)
        )

    def record_definitions(self) -> None:
        """Attribute each new value of an answer variable to the current cell."""
        for name in self._names:
            value, known = self._variables.get(name), self._definitions.get(name)
            is_new = known is None or known.value is not value
            if is_new and name not in self._frozen_values and not is_blank_answer(value):
                self._definitions[name] = Definition(self.cell_number, value)

    def freeze(self) -> None:
        """Protect the existing answers from code that Jupyter would not have run."""
        self.record_definitions()
        self._frozen_values = {
            name: self._variables.get(name) for name in self._definitions
        } | self._frozen_values

    def unfreeze(self) -> None:
        """Restore the protected variables."""
        self._variables.update(self._frozen_values)
        self._frozen_values = {}

    def check(self, name: str) -> None:
        """Take the snapshot of an answer that counts unless it is checked again.

        Parameters
        ----------
        name : str
            The answer variable.
        """
        self.record_definitions()
        previous, definition = self.checked.get(name), self._definitions.get(name)
        if definition is None:
            self._checked_while_blank.add(name)
            return
        if previous and name in self._frozen_values:
            return
        if is_blank_answer(self._variables.get(name)):
            self._flag(FlagKind.BLANK_COPY, name, definition)
            if callable(definition.value):  # other answers may call it
                self._variables[name] = definition.value
        if previous and previous.definition.cell_number != definition.cell_number:
            earlier_cell = previous.definition.cell_number
            self._flag(FlagKind.REPEATED_ANSWER, name, definition, earlier_cell=earlier_cell)
        self._store(name, definition, self._take_snapshot(name, definition.value))

    def finalize_answers(self) -> None:
        """Take the answers that were never checked, and retry functions that lacked a name."""
        for name, answer in list(self.checked.items()):
            if _find_name_error(answer.snapshot):
                snapshot = self._take_snapshot(name, answer.definition.value)
                if not _find_name_error(snapshot):
                    self._store(name, answer.definition, snapshot)
                    self._flag(FlagKind.REORDERED, name, answer.definition)
        for name, definition in list(self._definitions.items()):
            if name not in self.checked:
                self.check(name)
                if name in self._checked_while_blank:
                    self._flag(FlagKind.UNCHECKED_ANSWER, name, definition)
            snapshot, definition = self.checked[name].snapshot, self.checked[name].definition
            if error := _find_name_error(snapshot):
                self._flag(FlagKind.UNDEFINED_NAME, name, definition, error=error)
            if snapshot.stop_reason:
                self._add_flag(Flag(snapshot.stop_reason))

    def list_later_values(self, cell_numbers: list[int]) -> dict[str, Definition]:
        """List the final values of the answers that code after their last check could have changed.

        Parameters
        ----------
        cell_numbers : list of int
            The cells that can change an answer, or a helper that it calls.

        Returns
        -------
        dict of str to Definition
            Each with the first cell in which it can have changed.
        """
        later_values = {}
        for name, definition in self._definitions.items():
            answer = self.checked[name]
            later_numbers = [number for number in cell_numbers if number > answer.cell_number]
            if definition is not answer.definition:
                later_values[name] = definition
            elif later_numbers and not answer.snapshot.stop_reason:
                later_values[name] = Definition(min(later_numbers), definition.value)
        return later_values

    def _store(self, name: str, definition: Definition, snapshot: Snapshot) -> None:
        self.checked[name] = CheckedAnswer(
            definition, snapshot, dict(self._variables), self.cell_number
        )

    def _flag(self, kind: FlagKind, name: str, definition: Definition, **values: str | int) -> None:
        self._add_flag(Flag(kind, {"name": name, "cell": definition.cell_number, **values}))


def _find_name_error(snapshot: Snapshot) -> str:
    errors = (outcome.error or "" for outcome in snapshot.outcomes or [])
    return next((error for error in errors if error.startswith("NameError")), "")
