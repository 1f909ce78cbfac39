"""The Markdown dialect of the course: CommonMark with tables and $formulas$."""

from collections.abc import Callable

from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin


def create_markdown_parser(render_formula: Callable[[str, bool], str] | None = None) -> MarkdownIt:
    """Create a parser and HTML renderer for the course's Markdown.

    Parameters
    ----------
    render_formula : callable, optional
        Takes a formula's LaTeX and whether it is a display formula, and returns its HTML.

    Returns
    -------
    markdown_it.MarkdownIt

    Examples
    --------
    >>> parser = create_markdown_parser(lambda latex, is_display: f"[{latex}]")
    >>> parser.renderInline("**loss** $J$")
    '<strong>loss</strong> [J]'
    """
    parser = MarkdownIt("commonmark").enable("table").use(dollarmath_plugin)
    if render_formula:
        for token_type in ("math_inline", "math_block"):
            parser.add_render_rule(
                token_type,
                lambda _, tokens, index, *__: render_formula(
                    tokens[index].content, tokens[index].type == "math_block"
                ),
            )
    return parser
