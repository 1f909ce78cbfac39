"""Reference solutions with independent fault switches, which combine."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum
from typing import Any, Self


class Fault(Enum):
    """Base class of an exercise's fault switches. A member is defined by its message key.

    Several members may share a key, as variants of one cause.

    Parameters
    ----------
    message_key : str
        The catalogue key that names the cause.

    Examples
    --------
    >>> class LossFault(Fault):
    ...     FIRST_ONLY = "demo.one_example"
    ...     LAST_ONLY = "demo.one_example"
    >>> [fault.message_key for fault in LossFault]
    ['demo.one_example', 'demo.one_example']
    """

    message_key: str

    def __new__(cls, message_key: str) -> Self:
        member = object.__new__(cls)
        member._value_, member.message_key = len(cls.__members__), message_key
        return member


Faults = frozenset[Fault]


@dataclass(frozen=True)
class FaultModel:
    """A solution in which each fault can be switched on independently of the others.

    Parameters
    ----------
    fault_type : type
        A subclass of `Fault`.
    compute : callable
        Takes the set of active faults, then the function's arguments or the student's `Given`.
        With no active fault it gives the right result. It may ignore a fault that another one
        excludes.

    Examples
    --------
    >>> class MeanFault(Fault):
    ...     SUM = "mistakes.sum_for_mean"
    >>> model = FaultModel(MeanFault, lambda faults, x: sum(x) / (1 if faults else len(x)))
    >>> model.compute(frozenset({MeanFault.SUM}), [1, 2])
    3.0
    """

    fault_type: type[Fault]
    compute: Callable[..., Any]
