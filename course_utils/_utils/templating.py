"""The package's Jinja environment. Values are escaped, and an undefined name is an error."""

from functools import cache

lazy from jinja2 import Environment, FileSystemLoader, StrictUndefined
lazy from markupsafe import Markup

from course_utils._utils.paths import PACKAGE_DIRECTORY


@cache
def get_template_environment() -> Environment:
    """Return the shared environment. A template's name is its path within the package.

    Returns
    -------
    jinja2.Environment

    Examples
    --------
    >>> get_template_environment().from_string("{{ text }}").render(text="p < 1")
    'p &lt; 1'
    >>> get_template_environment().from_string("{{ text }}").render()
    Traceback (most recent call last):
    jinja2.exceptions.UndefinedError: 'text' is undefined
    """
    return Environment(
        loader=FileSystemLoader(PACKAGE_DIRECTORY),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )


def render_template(template_name: str, /, **values: object) -> Markup:
    """Render a template file.

    Parameters
    ----------
    template_name : str
        The file's path within the package, with forward slashes.
    **values
        The template's variables and functions.

    Returns
    -------
    markupsafe.Markup
        HTML, which another template inserts without escaping it again.

    Raises
    ------
    jinja2.UndefinedError
        If the template uses a name that `values` lacks.

    Examples
    --------
    >>> render_template("web/templates/missing.html")
    Traceback (most recent call last):
    jinja2.exceptions.TemplateNotFound: 'web/templates/missing.html' not found in search path: ...
    """
    return Markup(get_template_environment().get_template(template_name).render(values))
