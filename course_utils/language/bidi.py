"""Unicode bidirectional controls that order Hebrew and formulas correctly in plain text."""

import re

# The parts of a message that are left-to-right: `text in backticks` and each {placeholder}.
_LTR_MARKUP = re.compile(r"`([^`]*)`|(\{[^{}]*\})")
# An innermost left-to-right embedding, from U+202A to the U+202C that terminates it.
_LTR_EMBEDDING = re.compile("(\u202a[^\u202a-\u202c]*\u202c)")


def embed_rtl(text: str) -> str:
    r"""Embed Hebrew in a left-to-right context, such as a plot label or the output of `print`.

    Parameters
    ----------
    text : str
        One or more lines.

    Returns
    -------
    str
        Each line between U+202B and U+202C. A line break terminates an embedding.

    Examples
    --------
    >>> embed_rtl("a\nb")
    '\u202ba\u202c\n\u202bb\u202c'
    """
    return "\n".join(f"\u202b{line}\u202c" for line in text.split("\n"))


def _embed_ltr(text: str) -> str:
    """Embed a number or a formula in Hebrew, where -3 would otherwise be displayed as 3-."""
    # The right-to-left mark U+200F prevents two adjacent formulas from merging into one run.
    return f"\u202a{text}\u202c\u200f"


def insert_direction_marks(template: str, language: str) -> str:
    r"""Convert a catalogue message's backticks to bidirectional controls.

    Parameters
    ----------
    template : str
        The message, before its placeholders are substituted.
    language : {"sr", "he"}
        The language of `template`. Serbian needs no controls, so its backticks are removed.

    Returns
    -------
    str
        A format string with the same placeholders.

    Examples
    --------
    >>> insert_direction_marks("`w` {value}", "sr")
    'w {value}'
    >>> insert_direction_marks("`w` {value}", "he")
    '\u202b\u202aw\u202c\u200f \u202a{value}\u202c\u200f\u202c'
    """
    if language != "he":
        return template.replace("`", "")
    return embed_rtl(_LTR_MARKUP.sub(lambda match: _embed_ltr(match[1] or match[2]), template))


def split_ltr_embeddings(text: str) -> list[str]:
    r"""Split a message at the boundaries of its left-to-right embeddings.

    Parameters
    ----------
    text : str
        A message with bidirectional controls.

    Returns
    -------
    list of str
        Segments that concatenate to `text`. Those at odd indices are the embeddings.

    Examples
    --------
    >>> split_ltr_embeddings("a \u202a-3\u202c b")
    ['a ', '\u202a-3\u202c', ' b']
    """
    return _LTR_EMBEDDING.split(text)
