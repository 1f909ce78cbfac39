"""The exam code: a checksum, printed on every page, that matches a paper to its answer key."""

from dataclasses import fields
from hashlib import sha256
from typing import Any

from course_utils.exams.exact import LogSum
from course_utils.exams.exam import Exam, Question, Variant
from course_utils.exams.problem import Problem, Step

# Printed exams carry a hash of this text, so it is fixed and independent of the class and field
# names. Each {} takes the next dataclass field.
_RECORD_FORMATS: dict[type, str] = {
    Variant: "Variant(number={}, questions={}, problems={})",
    Question: "Question(text={}, options={})",
    Problem: "Problem(question={}, answer={}, given={}, parts={}, table={})",
    Step: "Step(name={}, working={}, result={})",
    LogSum: "Logs(multiples={})",
}


def compute_exam_code(exam: Exam) -> str:
    """Hash the seed and the first variant, so that the code does not reveal the seed.

    Parameters
    ----------
    exam : Exam
        The number of its variants does not affect the code.

    Returns
    -------
    str
        Six upper-case hexadecimal digits.
    """
    return sha256(_serialize_value((exam.seed, exam.variants[0])).encode()).hexdigest()[:6].upper()


def _serialize_value(value: Any) -> str:
    """Return `repr(value)`, with each nested record formatted by `_RECORD_FORMATS`."""
    if record_format := _RECORD_FORMATS.get(type(value)):
        field_values = (getattr(value, field.name) for field in fields(value))
        return record_format.format(*map(_serialize_value, field_values))
    match value:
        case dict():
            items = (f"{key!r}: {_serialize_value(item)}" for key, item in value.items())
            return "{" + ", ".join(items) + "}"
        case list():
            return f"[{', '.join(map(_serialize_value, value))}]"
        case tuple():
            return f"({', '.join(map(_serialize_value, value))}{',' if len(value) == 1 else ''})"
        case _:
            return repr(value)
