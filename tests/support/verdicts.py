"""A compact text form of verdicts, for parametrised tests."""

from course_utils.homework.verdict import Status


def summarize_verdict(verdict):
    """Return "right", or the verdict's message keys without their namespaces."""
    if verdict.status is Status.RIGHT:
        return "right"
    return " ".join(key.split(".")[1] for key in [verdict.message, *verdict.additional_messages])
