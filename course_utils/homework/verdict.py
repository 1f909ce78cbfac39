"""The result of checking an answer."""

from dataclasses import dataclass, field, replace
from enum import Enum


class Status(Enum):
    """The category of a verdict. Each value is the catalogue key of its headline.

    Examples
    --------
    >>> Status.MISTAKE.value
    'homework.mistake'
    """

    NOT_ATTEMPTED = "homework.not_attempted"
    RIGHT = "homework.right"
    MISTAKE = "homework.mistake"  # incorrect, with an identified cause
    WRONG = "homework.wrong"  # incorrect, with no identified cause
    EXCEPTION = "homework.exception"
    WRITTEN = "homework.written"  # free text, graded manually


@dataclass(frozen=True)
class Verdict:
    """The status of an answer, with its explanation.

    Parameters
    ----------
    status : Status
    message : str, optional
        Catalogue key of the explanation.
    message_values : dict of str to object, optional
        Values for the placeholders of `message` and `additional_messages`.
    code_snippets : dict of str to str, optional
        Code to display, by the catalogue key of its caption.
    additional_messages : list of str, optional
        Catalogue keys of further mistakes in the same answer, or of `homework.*` remarks, which
        name no cause.
    fails_only_edge_cases : bool, default False
        Whether the answer is a function that fails an edge case and has no other defect.

    Examples
    --------
    >>> Verdict(Status.WRONG, "homework.not_an_option", {"last": 4}).message_values
    {'last': 4}
    """

    status: Status
    message: str | None = None
    message_values: dict[str, object] = field(default_factory=dict)
    code_snippets: dict[str, str] = field(default_factory=dict)
    additional_messages: list[str] = field(default_factory=list)
    fails_only_edge_cases: bool = False

    @property
    def mistakes(self) -> list[str]:
        """One catalogue key for each cause that the verdict names."""
        is_cause = self.message and self.status in (Status.MISTAKE, Status.EXCEPTION)
        keys = [*([str(self.message)] if is_cause else []), *self.additional_messages]
        return [key for key in keys if not key.startswith("homework.")]


def create_mistake_verdict(causes: list[str]) -> Verdict:
    """Create the verdict that names some causes.

    Parameters
    ----------
    causes : list of str
        At least one catalogue key.

    Returns
    -------
    Verdict

    Examples
    --------
    >>> create_mistake_verdict(["mistakes.base_2", "mistakes.rounded"]).additional_messages
    ['mistakes.rounded']
    """
    return Verdict(Status.MISTAKE, causes[0], additional_messages=causes[1:])


def add_remark(verdict: Verdict, remark: Verdict | None) -> Verdict:
    """Append the message of one verdict to another.

    Parameters
    ----------
    verdict : Verdict
        Its status is kept.
    remark : Verdict or None
        Its `message` and `message_values` are added.

    Returns
    -------
    Verdict

    Examples
    --------
    >>> remark = Verdict(Status.WRONG, "homework.above_the_range", {"limit": "1"})
    >>> add_remark(Verdict(Status.MISTAKE, "mistakes.base_2"), remark).additional_messages
    ['homework.above_the_range']
    """
    if remark is None or remark.message is None:
        return verdict
    return replace(
        verdict,
        message_values=remark.message_values | verdict.message_values,
        additional_messages=[*verdict.additional_messages, remark.message],
    )
