"""Split a paragraph's HTML into sentences."""

import re
from html import escape
from typing import NamedTuple

from bs4 import Tag

_SENTENCE_END_PATTERN = re.compile(r"[.?!][\"“”)]?$")


class _Token(NamedTuple):
    """A word, a run of whitespace or a child element."""

    html: str
    text: str


def split_sentences(paragraph: Tag) -> list[str]:
    """Split a paragraph at sentence boundaries, but never inside a child element.

    Parameters
    ----------
    paragraph : bs4.Tag
        Its formulas, links and emphasis are child elements.

    Returns
    -------
    list of str
        The HTML of each sentence.

    Examples
    --------
    >>> from bs4 import BeautifulSoup
    >>> split_sentences(BeautifulSoup("Fit it, e.g. twice. <b>Stop. Why?</b>", "html.parser"))
    ['Fit it, e.g. twice.', '<b>Stop. Why?</b>']
    """
    tokens = []
    for child in paragraph.children:
        if isinstance(child, Tag):
            tokens.append(_Token(str(child), child.get_text()))
        else:
            tokens += [_Token(escape(text), text) for text in re.findall(r"\s+|\S+", str(child))]
    sentences, preceding_text = [""], ""
    for token in tokens:
        # A full stop before a lower-case letter ends an abbreviation or a Serbian ordinal number.
        if (
            preceding_text[-1:].isspace()
            and _SENTENCE_END_PATTERN.search(preceding_text.rstrip())
            and not token.text[:1].islower()
        ):
            sentences.append("")
        sentences[-1] += token.html
        preceding_text = preceding_text[-4:] + token.text
    return [sentence.strip() for sentence in sentences if sentence.strip()]
