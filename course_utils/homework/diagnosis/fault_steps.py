"""Building blocks for the fault models of several homework sets."""

from collections.abc import Mapping

from course_utils.homework.diagnosis.faults import Fault, Faults

# The rows that a loop processes: with no fault, with `return` inside it, with `=` instead of an
# accumulation, and with either bound of its range off by one.
ALL_ROWS, FIRST_ROW, LAST_ROW = slice(None), slice(1), slice(-1, None)
WITHOUT_FIRST_ROW, WITHOUT_LAST_ROW = slice(1, None), slice(-1)


def select_variant[T](faults: Faults, default: T, variants: Mapping[Fault, T]) -> T:
    """Select one of the mutually exclusive variants of a solution step.

    Parameters
    ----------
    faults : frozenset of Fault
        The active faults.
    default : object
        The correct variant.
    variants : mapping of Fault to object
        The incorrect variants, in order of precedence.

    Returns
    -------
    object
        The variant of the first active fault, or `default` if none is active.

    Examples
    --------
    >>> class BaseFault(Fault):
    ...     BASE_2 = "mistakes.base_2"
    >>> select_variant(frozenset(BaseFault), np.log, {BaseFault.BASE_2: np.log2}).__name__
    'log2'
    """
    return next((variant for fault, variant in variants.items() if fault in faults), default)
