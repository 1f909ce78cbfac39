"""Implementations with known faults, against which a wrong answer is matched."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import combinations
from typing import Any

from course_utils.homework.diagnosis.faults import FaultModel
from course_utils.homework.diagnosis.outcome import Outcome, observe_call
from course_utils.homework.exercises.cases import Case

Function = Callable[..., Any]


@dataclass(frozen=True, eq=False)
class Candidate:
    """An implementation with known causes of error. It caches its outcomes on the fixed cases.

    Parameters
    ----------
    function : callable
        Takes the exercise's arguments, or the student's `Given`.
    causes : tuple of str, default ()
        Distinct catalogue keys. The reference has none.

    Examples
    --------
    >>> Candidate(abs, ("demo.sign_dropped",)).get_outcome({"z": -2}).value
    2
    """

    function: Function
    causes: tuple[str, ...] = ()

    @cached_property
    def _outcomes(self) -> dict[int, tuple[Case, Outcome]]:
        """By the `id` of a case. An entry holds its case, so that the `id` cannot be reused."""
        return {}

    def get_outcome(self, case: Case) -> Outcome:
        """Call `function`, at most once for each case object.

        Parameters
        ----------
        case : dict of str to object
            The arguments by parameter name.

        Returns
        -------
        Outcome
        """
        if id(case) not in self._outcomes:
            self._outcomes[id(case)] = case, observe_call(self.function, case)
        return self._outcomes[id(case)][1]


def create_candidates(
    mistakes: Mapping[str, Function | list[Function]], fault_models: Sequence[FaultModel]
) -> list[Candidate]:
    """List the known mistakes, each fault, and each pair of faults of one model.

    Parameters
    ----------
    mistakes : mapping of str to callable or list of callable
        Incorrect implementations by message key.
    fault_models : sequence of FaultModel
        Implementations with fault switches.

    Returns
    -------
    list of Candidate
        In the order of declaration, with pairs last. No function is called.

    Examples
    --------
    >>> [candidate.causes for candidate in create_candidates({"demo.extreme": [min, max]}, [])]
    [('demo.extreme',), ('demo.extreme',)]
    """
    candidates = [
        Candidate(function, (key,))
        for key, functions in mistakes.items()
        for function in (functions if isinstance(functions, list) else [functions])
    ]
    for fault_count in (1, 2):
        for model in fault_models:
            candidates += (
                Candidate(
                    partial(model.compute, frozenset(faults)),
                    tuple(dict.fromkeys(fault.message_key for fault in faults)),
                )
                for faults in combinations(model.fault_type, fault_count)
            )
    return candidates


def find_common_causes(explanations: Iterable[Sequence[str]]) -> list[str]:
    """Find the causes that hold whichever of several equally good explanations is true.

    Parameters
    ----------
    explanations : iterable of sequence of str
        The catalogue keys of each explanation.

    Returns
    -------
    list of str
        In the order of the first explanation. Empty if there is none.

    Examples
    --------
    >>> find_common_causes([["sign", "sum"], ["base", "sign"]])
    ['sign']
    """
    first, *others = [*explanations] or [()]
    return [cause for cause in first if all(cause in other for other in others)]
