"""Convert notebook cells to HTML: for the site, the slides and the grader's lecture pages."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from markupsafe import Markup
lazy from pygments import highlight  # type: ignore[import-untyped]
lazy from pygments.formatters.html import HtmlFormatter  # type: ignore[import-untyped]
lazy from pygments.lexers.python import PythonLexer  # type: ignore[import-untyped]

from course_utils._utils.markdown import create_markdown_parser
from course_utils._utils.templating import render_template
lazy from course_utils._utils.mathml import render_mathml

_NOTEBOOK_LINK_PATTERN = re.compile(r"\[([^][]*)\]\([\w/]+\.ipynb\)")

type _ImageUrlFactory = Callable[[str, int, int], str]


@dataclass(frozen=True)
class _Output:
    """A cell output as a template receives it. A format that the output lacks is empty."""

    output_type: Literal["stream", "display_data", "execute_result", "error"]
    text: str  # for an image, its alt text
    html: Markup
    image_url: str


@dataclass(frozen=True)
class _Cell:
    """A cell as a template receives it."""

    cell_type: Literal["markdown", "code", "raw"]
    source: str
    outputs: list[_Output]


def render_cells(
    cells: Sequence[Mapping[str, Any]],
    *,
    render_formula: Callable[[str, bool], str] | None = None,
    create_image_url: _ImageUrlFactory | None = None,
    keep_notebook_links: bool = False,
    template_name: str = "publish/templates/cells.html",
    **template_values: object,
) -> Markup:
    """Convert cells and their outputs to HTML. By default it needs no script and no other file.

    Parameters
    ----------
    cells : sequence of mapping
        Cells in nbformat 4. A multiline value is a string or a list of lines.
    render_formula : callable, optional
        Takes a formula's LaTeX and whether it is a display formula, and returns its HTML.
        By default formulas become MathML.
    create_image_url : callable, optional
        Takes a PNG in base64, its cell's index and its output's index, and returns the `src` of
        the image. By default images are embedded as data URLs.
    keep_notebook_links : bool, default=False
        If false, a Markdown link to a notebook is replaced by its text.
    template_name : str, default="publish/templates/cells.html"
        The layout. It receives `cells` and the functions `render_markdown` and `highlight_code`.
    **template_values
        Further variables for the template.

    Returns
    -------
    markupsafe.Markup
        An HTML fragment.

    Examples
    --------
    >>> cells = [
    ...     {"cell_type": "markdown", "source": "See $p$ in [lecture 2](02_likelihood.ipynb)."},
    ...     {"cell_type": "code", "source": "p < 1"},
    ... ]
    >>> print(render_cells(cells))
    <p>See <span class="math inline"><math ...<mi>p</mi>...</math></span> in lecture 2.</p>
    <pre>p &lt; 1</pre>
    """
    parser = create_markdown_parser(render_formula or _render_mathml_formula)
    return render_template(
        template_name,
        cells=[
            _parse_cell(cell, index, create_image_url or _create_data_url, keep_notebook_links)
            for index, cell in enumerate(cells)
        ],
        render_markdown=lambda source: Markup(parser.render(source)),
        highlight_code=_highlight_code,
        **template_values,
    )


def _parse_cell(
    cell: Mapping[str, Any],
    cell_index: int,
    create_image_url: _ImageUrlFactory,
    keep_notebook_links: bool,
) -> _Cell:
    source = "".join(cell["source"])
    if not keep_notebook_links:
        source = _NOTEBOOK_LINK_PATTERN.sub(r"\1", source)
    outputs = []
    for output_index, output in enumerate(cell.get("outputs", [])):
        mime_bundle = output.get("data", {})
        png_base64 = "".join(mime_bundle.get("image/png", ""))
        image_url = create_image_url(png_base64, cell_index, output_index) if png_base64 else ""
        text = "".join(mime_bundle.get("text/plain", output.get("text", "")))
        html = Markup("".join(mime_bundle.get("text/html", "")))
        outputs.append(_Output(output["output_type"], text, html, image_url))
    return _Cell(cell["cell_type"], source, outputs)


def _create_data_url(png_base64: str, _cell_index: int, _output_index: int) -> str:
    return f"data:image/png;base64,{png_base64}"


def _render_mathml_formula(latex: str, is_display: bool) -> str:
    mathml = render_mathml(latex.strip(), is_display)
    # markdown-it appends the result to a str; appending Markup would escape that str.
    return str(
        render_template("publish/templates/formula.html", mathml=mathml, is_display=is_display)
    )


def _highlight_code(source: str) -> Markup:
    return Markup(highlight(source, PythonLexer(), HtmlFormatter()))
