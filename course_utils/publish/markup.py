"""Add the language and text-direction markup that JupyterLab needs to a cell's Markdown.

docs/hebrew.md gives the reason for each element.
"""

import re
from textwrap import indent

from markdown_it.tree import SyntaxTreeNode

from course_utils._utils.markdown import create_markdown_parser
from course_utils.language import translate

ANSWER_MARKER = "[!ANSWER]"
_OPENING_TAGS = {
    "sr": '<div lang="sr-Latn">',
    "he": '<div dir="rtl" lang="he" style="text-align:right">',
}
# A run of Latin-script words, or a number with its unit: "log loss", "31 °F", "STS-51-C".
_LATIN_RUN_PATTERN = re.compile(
    r"(?:\d[\d.]*\s(?=°|(?:mg|kg|mm|cm|g)\b)|\d+)?°?[A-Za-z](?:[ ./+'–-]?[A-Za-z0-9²])*"
)
_HEBREW_PREFIX_PATTERN = re.compile("[\\u05d0-\\u05ea]+-$")

# Without text_join, an escape such as \* remains a separate token and keeps its backslash.
_PARSER = create_markdown_parser().disable("text_join")


def parse_markdown(markdown: str) -> SyntaxTreeNode:
    """Parse the course's Markdown dialect, preserving backslash escapes.

    Parameters
    ----------
    markdown : str
        The source of one cell.

    Returns
    -------
    markdown_it.tree.SyntaxTreeNode
        The root of the syntax tree.

    Examples
    --------
    >>> [node.type for node in parse_markdown("$$p$$").children]
    ['math_block']
    """
    return SyntaxTreeNode(_PARSER.parse(markdown))


def convert_for_jupyter(markdown: str, language: str) -> str:
    """Convert a prose cell to Markdown with the inline HTML for its language.

    Parameters
    ----------
    markdown : str
        The source of the cell, without HTML.
    language : {"sr", "he"}
        The language of the cell.

    Returns
    -------
    str

    Raises
    ------
    ValueError
        If `markdown` contains an unsupported element, such as HTML or an image.

    Examples
    --------
    >>> print(convert_for_jupyter("$p = 1$", "sr"))
    <div lang="sr-Latn">
    <BLANKLINE>
    ${p = 1}$
    <BLANKLINE>
    </div>
    """
    body = _MarkdownRenderer(language).render_blocks(parse_markdown(markdown).children)
    return f"{_OPENING_TAGS[language]}\n\n{body}\n\n</div>"


def _is_answer(blockquote: SyntaxTreeNode) -> bool:
    return any(
        node.type == "inline" and ANSWER_MARKER in node.content for node in blockquote.walk()
    )


def _join_fragments(fragments: list[str]) -> str:
    """Concatenate `fragments`, preventing a line break after a hyphenated Hebrew prefix."""
    text = ""
    for fragment in fragments:
        if prefix := _HEBREW_PREFIX_PATTERN.search(text):
            text = text[: prefix.start()]
            fragment = f'<span style="white-space:nowrap">{prefix[0]}{fragment}</span>'
        text += fragment
    return text


class _MarkdownRenderer:
    """Renders a syntax tree as Markdown with the inline HTML for one language."""

    def __init__(self, language: str) -> None:
        self.language = language
        self.is_hebrew = language == "he"

    def render_blocks(self, nodes: list[SyntaxTreeNode], separator: str = "\n\n") -> str:
        return separator.join(self._render_block(node) for node in nodes)

    def _render_block(self, node: SyntaxTreeNode) -> str:
        match node.type:
            case "heading":
                text = self._render_children(node)
                text = f"&#x2067;{text}&#x2069;" if self.is_hebrew else text
                return f"{'#' * int(node.tag[1])} {text}"
            case "paragraph" if self.is_hebrew and not node.hidden:
                text = self._render_children(node)
                return f'<span style="display:block;text-align:right">{text}</span>'
            case "paragraph":
                return self._render_children(node)
            case "bullet_list" | "ordered_list":
                return self._render_list(node)
            case "blockquote":
                return self._render_blockquote(node)
            case "table":
                return self._render_table(node)
            case "math_block":
                return f"$${node.content}$$"
            case "fence":
                code = f"{node.markup}{node.info}\n{node.content}{node.markup}"
                return (
                    f'<div dir="ltr" style="text-align:left;margin-bottom:1em">\n\n{code}\n\n</div>'
                )
        raise ValueError(
            f"node type {node.type!r} is not supported in prose; see docs/authoring.md"
        )

    def _render_list(self, node: SyntaxTreeNode) -> str:
        is_tight = any(child.hidden for item in node.children for child in item.children)
        separator = "\n" if is_tight else "\n\n"
        rendered_items = []
        for number, item in enumerate(node.children, start=int(node.attrs.get("start", 1))):
            marker = f"{number}. " if node.type == "ordered_list" else "- "
            body = indent(self.render_blocks(item.children, separator), " " * len(marker))
            rendered_items.append(marker + body.lstrip())
        return separator.join(rendered_items)

    def _render_blockquote(self, node: SyntaxTreeNode) -> str:
        body = self.render_blocks(node.children)
        if _is_answer(node):
            summary = translate("interface.answer", self.language)
            return f"<details>\n<summary>{summary}</summary>\n\n{body}\n\n</details>\n<br>"
        if self.is_hebrew:  # JupyterLab puts the border on the left in both directions
            style = "border-left:none;border-right:5px solid #e0e0e0"
            return f'<blockquote style="{style}">\n\n{body}\n\n</blockquote>'
        return indent(body, "> ", lambda _: True)

    def _render_table(self, node: SyntaxTreeNode) -> str:
        rows = [row for section in node.children for row in section.children]
        lines = [
            [self._render_children(cell).replace("|", r"\|") for cell in row.children]
            for row in rows
        ]
        lines.insert(1, ["--:" if self.is_hebrew else ":--"] * len(lines[0]))
        return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)

    def _render_children(self, parent: SyntaxTreeNode) -> str:
        return _join_fragments([self._render_inline(node) for node in parent.children])

    def _render_inline(self, node: SyntaxTreeNode) -> str:
        match node.type:
            case "inline":
                return self._render_children(node)
            case "text":
                text = node.content.removeprefix(ANSWER_MARKER).replace(" °", "\N{NO-BREAK SPACE}°")
                return (
                    _LATIN_RUN_PATTERN.sub(r'<bdi dir="ltr">\g<0></bdi>', text)
                    if self.is_hebrew
                    else text
                )
            case "text_special":
                return node.markup
            case "softbreak":
                return " "
            case "strong" | "em" if self.is_hebrew:  # `*` is not parsed between a prefix and a tag
                return f"<{node.tag}>{self._render_children(node)}</{node.tag}>"
            case "strong" | "em":
                return f"{node.markup}{self._render_children(node)}{node.markup}"
            case "link":
                return f"[{self._render_children(node)}]({node.attrs['href']})"
            case "math_inline":  # braces stop MathJax from splitting it into reorderable boxes
                return "${" + node.content.replace("\n", " ") + "}$"
            case "code_inline":
                code = f"{node.markup}{node.content}{node.markup}"
                style = ' style="display:inline-block"' if " " in code else ""
                return f'<span dir="ltr"{style}>{code}</span>' if self.is_hebrew else code
        raise ValueError(
            f"node type {node.type!r} is not supported in prose; see docs/authoring.md"
        )
