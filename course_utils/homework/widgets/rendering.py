"""The variables and functions that all homework templates share."""

import html

lazy from markupsafe import Markup

from course_utils._utils.templating import render_template
from course_utils.language import (
    format_message_html,
    format_message_inline,
    get_current_languages,
    translate,
)
from course_utils.language.catalogue import TEXT_ALIGNMENT, TEXT_DIRECTION


def is_layout_rtl() -> bool:
    """Test whether widgets are laid out right to left, as they are when only Hebrew is shown.

    Returns
    -------
    bool

    Examples
    --------
    >>> is_layout_rtl()
    False
    """
    return TEXT_DIRECTION[get_current_languages()[0]] == "rtl"


def render_fragment(file_name: str, /, **values: object) -> Markup:
    """Render a homework template in the current languages.

    Parameters
    ----------
    file_name : str
        A file in `homework/widgets/templates`.
    **values
        The template's variables.

    Returns
    -------
    markupsafe.Markup

    Examples
    --------
    >>> print(render_fragment("code_block.html", code='p < "1"'))
    <pre dir="ltr" style="...">p &lt; &quot;1&quot;</pre>
    """
    return render_template(
        f"homework/widgets/templates/{file_name}",
        languages=get_current_languages(),
        text_direction=TEXT_DIRECTION,
        text_alignment=TEXT_ALIGNMENT,
        translate=translate,
        format_inline=format_message_inline,
        render_message=render_message,
        escape_html=_escape_html,
        **values,
    )


def render_message(key: str, /, **values: object) -> Markup:
    """Render a message for a template, in the current languages.

    Parameters
    ----------
    key : str
        The message's catalogue key.
    **values
        Values for its placeholders. They are escaped.

    Returns
    -------
    markupsafe.Markup

    Examples
    --------
    >>> "&lt;b&gt;" in render_message("homework.own_numbers", student="<b>")
    True
    """
    return Markup(format_message_html(key, **values))


def _escape_html(value: object) -> Markup:
    """Escape quotes as saved notebook outputs do: `&quot;`, where Jinja writes `&#34;`."""
    return Markup(html.escape(str(value)))
