"""Render the paper and the answer key as self-contained HTML without JavaScript."""

from functools import partial
from typing import Literal

from markupsafe import Markup, escape

from course_utils._utils.mathml import render_mathml
from course_utils._utils.templating import render_template
from course_utils.exams.checksum import compute_exam_code
from course_utils.exams.exact import LOG_TABLE
from course_utils.exams.exam import POINTS_PER_QUESTION, Exam
from course_utils.exams.latex import Term, format_log, format_term
from course_utils.exams.problem import POINTS_PER_PART
from course_utils.language import translate
from course_utils.language.catalogue import TEXT_DIRECTION, load_catalogue

type DocumentType = Literal["paper", "key"]


def render_document(exam: Exam, document_type: DocumentType, language: str) -> bytes:
    """Render all variants of an exam as one HTML document.

    Parameters
    ----------
    exam : Exam
        The result of `compose_exam`.
    document_type : {"paper", "key"}
        The students' paper, or the answer key.
    language : {"sr", "he"}
        The language of the text.

    Returns
    -------
    bytes
        UTF-8 HTML.
    """
    return render_template(
        f"exams/templates/{document_type}.html",
        exam=exam,
        exam_code=compute_exam_code(exam),
        language=language,
        direction=TEXT_DIRECTION[language],
        log_formulas=[rf"{format_log(prime)} \approx {log}" for prime, log in LOG_TABLE.items()],
        points_per_part=POINTS_PER_PART,
        points_per_question=POINTS_PER_QUESTION,
        translate=lambda key, **values: translate(key, language, **values),
        render_message_lines=partial(render_message_lines, language),
        render_term=lambda term: render_mathml(format_term(term)),
    ).encode()


def render_message_lines(language: str, key: str, placeholders: dict[str, Term]) -> list[Markup]:
    """Render a problem's question or answer, converting each $formula$ to MathML.

    Parameters
    ----------
    language : {"sr", "he"}
        The language of the text.
    key : str
        The message's catalogue key.
    placeholders : dict of str to Term
        Values of its {placeholders}.

    Returns
    -------
    list of markupsafe.Markup
        One item per line of the message.
    """
    namespace, entry = key.split(".")
    values = {name: "{" + format_term(term) + "}" for name, term in placeholders.items()}
    message = load_catalogue(namespace)[entry][language].format(**values)
    return [_render_line(line) for line in message.splitlines()]


def _render_line(line: str) -> Markup:
    return Markup("").join(
        render_mathml(segment) if index % 2 else escape(segment)
        for index, segment in enumerate(line.split("$"))
    )
