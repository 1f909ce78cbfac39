"""Mark up formulas for MathJax, which typesets them in the browser."""

from course_utils.web.templating import render_macro

_DELIMITER_PAIRS = (
    ("{", "}"),
    (r"\left(", r"\right)"),
    (r"\left[", r"\right]"),
    (r"\begin", r"\end"),
)


def render_mathjax_formula(latex: str, is_display: bool) -> str:
    r"""Wrap LaTeX in MathJax delimiters, inside a left-to-right element.

    Parameters
    ----------
    latex : str
        The formula, without dollar signs.
    is_display : bool
        Whether it is a block. A block is split at each `\qquad`, if every part is balanced, so
        that a narrow viewport can wrap the parts.

    Returns
    -------
    str

    Examples
    --------
    >>> print(render_mathjax_formula("p < 1", is_display=False))
    <span class="math" dir="ltr">\(p &lt; 1\)</span>
    """
    if not is_display:
        return render_macro("inline_formula", latex)
    parts = [part for part in latex.split(r"\qquad") if part.strip()]
    return render_macro("display_formula", parts if all(map(_is_balanced, parts)) else [latex])


def _is_balanced(latex: str) -> bool:
    return all(latex.count(left) == latex.count(right) for left, right in _DELIMITER_PAIRS)
