"""LaTeX to MathML, for pages that show formulas without JavaScript."""

from functools import cache

from latex2mathml.converter import convert
from markupsafe import Markup

LATEX_REPLACEMENTS = {
    "'": r"\text{′}",  # as a superscript, a prime is too small to read
    "{aligned}": "{split}",  # latex2mathml supports neither aligned nor \arg
    r"\arg": r"\mathrm{arg}\,",
}
# Browsers add no spacing around a function name in <mi>.
SPACED_LOG = '<mo lspace="0.15em" rspace="0.15em">log</mo>'


@cache
def render_mathml(latex: str, is_display: bool = False) -> Markup:
    """Convert a formula to a MathML element.

    Parameters
    ----------
    latex : str
        The formula, without dollar signs.
    is_display : bool, default=False
        Whether it is a block of its own.

    Returns
    -------
    markupsafe.Markup

    Examples
    --------
    >>> print(render_mathml("p"))
    <math display="inline"><mrow><mi>p</mi></mrow></math>
    """
    for old, new in LATEX_REPLACEMENTS.items():
        latex = latex.replace(old, new)
    markup = convert(latex, display="block" if is_display else "inline")
    markup = markup.replace("<mi>log</mi>", SPACED_LOG)
    return Markup(markup.replace(' xmlns="http://www.w3.org/1998/Math/MathML"', ""))
