"""Render the templates and macros in `web/templates/` with the shared Jinja environment."""

from course_utils._utils.templating import get_template_environment, render_template
from course_utils.language import LANGUAGES, translate
from course_utils.language.catalogue import TEXT_DIRECTION

_LANGUAGE_TAGS = {"sr": "sr-Latn", "he": "he"}  # BCP 47


def render_localised_template(file_name: str, language: str, /, **values: object) -> str:
    """Render a template with the variables that describe its language.

    Parameters
    ----------
    file_name : str
        A file in `web/templates/`.
    language : {"sr", "he"}
        The page's language.
    **values
        Further variables for the template. An undefined name raises `jinja2.UndefinedError`.

    Returns
    -------
    str

    Examples
    --------
    >>> print(render_localised_template("languages.html", "sr", decks=None))
    <!doctype html>
    <html lang="sr-Latn">...
    """
    html = render_template(
        f"web/templates/{file_name}",
        language=language,
        other_language=next(code for code in LANGUAGES if code != language),
        languages=LANGUAGES,
        language_tags=_LANGUAGE_TAGS,
        text_directions=TEXT_DIRECTION,
        translate=translate,
        **values,
    )
    return str(html)


def render_macro(macro_name: str, /, *arguments: object) -> str:
    """Call a macro of `web/templates/macros.html`.

    Parameters
    ----------
    macro_name : str
        The macro's name.
    *arguments
        Its arguments. One that the macro calls `html` is not escaped.

    Returns
    -------
    str
        Not `Markup`, which would escape any string that is concatenated with it.

    Examples
    --------
    >>> render_macro("code_line", "p < 1")
    '<code dir="ltr">p &lt; 1</code>'
    """
    macros = get_template_environment().get_template("web/templates/macros.html").module
    return str(getattr(macros, macro_name)(*arguments))
