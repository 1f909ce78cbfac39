"""Estimate the height of slide content, in lines of text.

The estimates determine the slide breaks. Fonts differ between machines, so `slides.js` then
reduces the font size of any slide that overflows.
"""

import re
from html import unescape
from math import ceil

SLIDE_HEIGHT = 12.5
_TEXT_LINE_LENGTH = 72
_CODE_LINE_LENGTH = 80
_MARGIN = 0.5


def count_characters(html: str) -> int:
    """Count the visible characters. A LaTeX command counts as one.

    Parameters
    ----------
    html : str
        An HTML fragment.

    Returns
    -------
    int

    Examples
    --------
    >>> count_characters("<b>p</b>&lt;1")
    3
    """
    text = re.sub(r"\\[a-zA-Z]+", "x", unescape(re.sub(r"<[^>]*>", "", html)))
    return len(re.sub(r"\\[(),;]|[{}^_]", "", text))


def estimate_text_height(html: str) -> float:
    """Estimate the height of wrapped text, with its margin.

    Parameters
    ----------
    html : str
        A paragraph or a list item.

    Returns
    -------
    float

    Examples
    --------
    >>> estimate_text_height("x" * 100)
    2.5
    """
    return ceil(count_characters(html) / _TEXT_LINE_LENGTH) + _MARGIN


def estimate_formula_height(html: str) -> float:
    """Estimate the height of a display formula, with its margin.

    Parameters
    ----------
    html : str
        The formula's element, which contains LaTeX.

    Returns
    -------
    float
    """
    row_count = max(html.count("\\\\") + 1, ceil(count_characters(html) / _TEXT_LINE_LENGTH))
    row_height = 2.3 if re.search(r"\\(d?frac|sum|prod|underbrace)", html) else 1.4
    return row_count * row_height + _MARGIN


def estimate_code_height(text: str) -> float:
    """Estimate the height of preformatted text, with its padding.

    Parameters
    ----------
    text : str
        Code or its output, as plain text.

    Returns
    -------
    float
    """
    line_count = sum(ceil(len(line) / _CODE_LINE_LENGTH) or 1 for line in text.strip().splitlines())
    return 0.75 * line_count + 2 * _MARGIN


def estimate_table_height(html: str) -> float:
    """Estimate the total height of table rows.

    Parameters
    ----------
    html : str
        An HTML fragment. Only its `tr` elements count.

    Returns
    -------
    float
        0 if there are no rows.
    """
    return sum(
        0.85 * ceil(count_characters(row) / (_TEXT_LINE_LENGTH - 4)) + 0.35
        for row in re.findall(r"<tr.*?</tr>", html, re.S)
    )
