"""Look up and format localised labels and messages.

A key has the form "namespace.entry": "errors.no_rows" is the table [no_rows] in
messages/errors.toml. The registry locates the namespaces that belong to lesson content.
"""

import html
import tomllib
from functools import cache
from pathlib import Path

from course_utils._utils.templating import render_template
from course_utils.language.bidi import insert_direction_marks, split_ltr_embeddings
from course_utils.language.current import get_current_languages
from course_utils.registry import find_catalogues

MESSAGES_DIRECTORY = Path(__file__).parent / "messages"
TEXT_DIRECTION = {"sr": "ltr", "he": "rtl"}
TEXT_ALIGNMENT = {"sr": "left", "he": "right"}


@cache
def load_catalogue(namespace: str) -> dict[str, dict[str, str]]:
    """Load the messages of one namespace. The result is cached and must not be modified.

    Parameters
    ----------
    namespace : str
        A key of `registry.find_catalogues()`, or the stem of a file in `MESSAGES_DIRECTORY`.

    Returns
    -------
    dict of str to dict of str to str
        Unformatted messages, by entry name and then by language code.

    Raises
    ------
    FileNotFoundError
        If `namespace` has no catalogue.

    Examples
    --------
    >>> load_catalogue("environment")["wrong_answer"]["sr"]
    'Probni ... {found} umesto {expected}.'
    """
    path = find_catalogues().get(namespace, MESSAGES_DIRECTORY / f"{namespace}.toml")
    return tomllib.loads(path.read_text(encoding="utf-8"))


def translate(key: str, language: str, /, **values: object) -> str:
    """Format a message in the given language, regardless of the current one.

    Parameters
    ----------
    key : str
        "namespace.entry".
    language : {"sr", "he"}
        The language code.
    **values
        Values of the message's placeholders.

    Returns
    -------
    str
        Plain text. Hebrew includes bidirectional controls.

    Raises
    ------
    KeyError
        If the entry does not exist, or `values` lacks one of its placeholders.

    Examples
    --------
    >>> translate("preparation.target", "sr", name="y", value=1)
    'Ciljna kolona je y, a pozitivna klasa 1.'
    """
    namespace, entry_name = key.split(".")
    template = load_catalogue(namespace)[entry_name][language]
    return insert_direction_marks(template, language).format(**values)


def format_message(key: str, /, **values: object) -> str:
    r"""Format a message in each current language, on separate lines.

    Parameters
    ----------
    key : str
        "namespace.entry".
    **values
        Values of the message's placeholders.

    Returns
    -------
    str
        Plain text. With both languages, Serbian precedes Hebrew.

    Examples
    --------
    >>> format_message("environment.ready")
    'Sve je spremno.\n\u202b...\u202c'
    """
    return "\n".join(translate(key, language, **values) for language in get_current_languages())


def format_message_inline(key: str, /, **values: object) -> str:
    r"""Format a short label in each current language, on one line.

    Parameters
    ----------
    key : str
        "namespace.entry".
    **values
        Values of the message's placeholders.

    Returns
    -------
    str
        Plain text. With both languages, Serbian precedes Hebrew.

    Examples
    --------
    >>> format_message_inline("environment.data")
    'podaci │ \u202b...\u202c'
    """
    # The separator is a bar, because a slash between two formulas would read as division.
    return " │ ".join(translate(key, language, **values) for language in get_current_languages())


def format_message_html(key: str, /, **values: object) -> str:
    """Format a message as one HTML block per current language.

    Parameters
    ----------
    key : str
        "namespace.entry".
    **values
        Values of the message's placeholders. They are escaped.

    Returns
    -------
    str
        HTML. It is not a `Markup`, which would escape any string concatenated with it.

    Examples
    --------
    >>> print(format_message_html("environment.crashed", error="p < 0"))
    <div lang="sr" dir="ltr" style="text-align:left">Provera ...: p &lt; 0</div><div lang="he" ...
    """
    return str(
        render_template(
            "language/templates/message.html",
            segments_by_language={
                language: split_ltr_embeddings(translate(key, language, **values))
                for language in get_current_languages()
            },
            text_direction=TEXT_DIRECTION,
            text_alignment=TEXT_ALIGNMENT,
            # Stored notebook outputs have &quot; and &#x27;, where Jinja writes &#34; and &#39;.
            escape_html=html.escape,
        )
    )
