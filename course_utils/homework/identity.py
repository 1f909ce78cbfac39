"""Normalisation of student ids, which seed each student's variant of an exercise."""

import unicodedata

from course_utils.language import format_message


def normalize_student_id(student: str | int | None) -> str:
    """Case-fold an id, and remove whitespace and control characters.

    The control characters include the direction marks in pasted Hebrew text.

    Parameters
    ----------
    student : str, int or None
        The id as typed.

    Returns
    -------
    str
        The empty string, for None or a blank id, selects the practice variant.

    Raises
    ------
    ValueError
        If `student` has another type, such as the float that an unquoted 2023/123 evaluates to.

    Examples
    --------
    >>> normalize_student_id(" RA 2023 / 0123")
    'ra2023/0123'
    """
    if isinstance(student, bool) or not isinstance(student, str | int | None):
        raise ValueError(format_message("homework.id_is_not_text", value=student))
    text = unicodedata.normalize("NFKC", "" if student is None else str(student)).casefold()
    return "".join(char for char in text if unicodedata.category(char)[0] not in "ZC")
