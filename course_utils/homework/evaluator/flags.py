"""What the evaluator reports about a notebook, besides its verdicts."""

from dataclasses import dataclass, field
from enum import StrEnum


class FlagKind(StrEnum):
    """Each value is the catalogue key of the flag's sentence. grades.csv shows its second part.

    Examples
    --------
    >>> FlagKind.NO_ID.value
    'grading.no_id'
    """

    TOO_LARGE = "grading.too_large"
    NOT_A_NOTEBOOK = "grading.not_a_notebook"
    WRONG_SET = "grading.wrong_set"
    NOT_GRADED = "grading.not_graded"
    NO_METADATA = "grading.no_metadata"

    NO_ID = "grading.no_id"
    REPEATED_ID = "grading.repeated_id"
    UNQUOTED_ID = "grading.unquoted_id"
    CHANGED_ID = "grading.changed_id"
    BLANK_ID = "grading.blank_id"

    WAS_NOT_CODE = "grading.was_not_code"
    REORDERED = "grading.reordered"
    MISSING_SETUP = "grading.missing_setup"
    MISSING_IMPORT = "grading.missing_import"
    UNDEFINED_NAME = "grading.undefined_name"
    BLANK_COPY = "grading.blank_copy"
    REPEATED_ANSWER = "grading.repeated_answer"
    UNCHECKED_ANSWER = "grading.unchecked_answer"
    CHANGED_AFTER_CHECK = "grading.changed_after_check"

    SYNTAX_ERROR = "grading.syntax_error"
    RAISED = "grading.raised"
    SKIPPED = "grading.skipped"
    TIMED_OUT = "grading.timed_out"
    OUT_OF_MEMORY = "grading.out_of_memory"
    CRASHED = "grading.crashed"
    UNREADABLE_ANSWER = "grading.unreadable_answer"


@dataclass(frozen=True)
class Flag:
    """Something that was forgiven, or that cost points.

    Parameters
    ----------
    kind : FlagKind
        What happened.
    values : dict, optional
        The placeholders of its sentence. "cell" is a position among all cells, counted from 1.

    Examples
    --------
    >>> Flag(FlagKind.WAS_NOT_CODE, {"cell": 7}).values
    {'cell': 7}
    """

    kind: FlagKind
    values: dict[str, str | int] = field(default_factory=dict)
