"""Static checks of the bilingual Markdown in the notebook sources.

Parsing is cached across tests, so callers must not modify the returned cells and nodes.
"""

import ast
import csv
import re
from collections import Counter
from functools import cache
from typing import NamedTuple

from course_utils._utils.paths import NOTEBOOKS_DIRECTORY
from course_utils.language.glossary import GLOSSARY_PATH
from course_utils.publish.markup import ANSWER_MARKER, parse_markdown
from course_utils.publish.source import get_cell_language, is_claims_cell, read_cells

SOURCE_PATHS = sorted((NOTEBOOKS_DIRECTORY / "source").rglob("*.md"))
HEBREW_LETTER_PATTERN = re.compile("[א-ת]")
SERBIAN_LETTER_PATTERN = re.compile("[čćžšđČĆŽŠĐа-яА-Я]")
DIRECTION_MARK_PATTERN = re.compile("[\u200e\u200f\u202a-\u202e\u2066-\u2069]")
# Negative numbers, intervals and operators, which right-to-left text reorders or mirrors.
_UNMARKED_FORMULA_PATTERN = re.compile(r"(?<![\w)])[-−]\d|[\[(]\d[\d.]*, ?\d|[=<>≤≥×]")
# Serbian for "looks", which matches the pattern of the Croatian word for odds.
_TERMINOLOGY_FALSE_POSITIVES = {"izgleda", "Izgleda", "izgled"}
_FORMULA_NODE_TYPES = ("math_inline", "math_block")
_BLOCK_NODE_TYPES = {"heading", "paragraph", "bullet_list", "ordered_list", "list_item"}
_BLOCK_NODE_TYPES |= {"blockquote", "table", "tr", "th", "td", "fence", "math_block"}

with GLOSSARY_PATH.open(encoding="utf-8") as file:
    GLOSSARY_ROWS = list(csv.DictReader(file))

read_source_cells = cache(read_cells)


class _Node(NamedTuple):
    """The attributes of a syntax tree node that the checks use."""

    type: str
    tag: str
    content: str
    href: str | None
    is_leaf: bool
    is_top_level: bool


class _TranslationInvariants(NamedTuple):
    """The multisets that must be equal in a Serbian cell and its Hebrew translation."""

    structure: Counter
    formulas: Counter
    numbers: Counter
    code: Counter
    links: Counter
    answers: Counter


class _DiscouragedTerm(NamedTuple):
    """A term in the glossary's `avoid_sr` or `avoid_he` column."""

    first_stem: str  # lower case; a substring test for it is much faster than `pattern`
    pattern: re.Pattern
    replacement: str


@cache
def parse_nodes(markdown):
    """Return the nodes of the syntax tree in depth-first order, without the root."""
    return [
        _Node(
            type=node.type,
            tag=node.tag,
            content=node.content,
            href=node.attrs["href"] if node.type == "link" else None,
            is_leaf=not node.children,
            is_top_level=node.parent.is_root,
        )
        for node in parse_markdown(markdown).walk(include_self=False)
    ]


def _extract_contents(markdown, *node_types):
    return [node.content for node in parse_nodes(markdown) if node.type in node_types]


def extract_text(markdown):
    """Return the plain text, without formulas and code."""
    return " ".join(_extract_contents(markdown, "text"))


def extract_links(markdown):
    """Return the target of each link."""
    return [node.href for node in parse_nodes(markdown) if node.type == "link"]


@cache
def _extract_numbers(markdown):
    r"""Return the unsigned numbers in text and formulas. 7.3 \times 10^{-7} becomes 7.3e-7."""
    text = " ".join(_extract_contents(markdown, "text", *_FORMULA_NODE_TYPES)).replace(r"\%", "%")
    text = re.sub(r"\s*\\(?:times|cdot)\s*10\^\{?(-?\d+)\}?", r"e\1", text)
    text = re.sub(r"\b10\^\{?(-?\d+)\}?", r"1e\1", text)
    text = re.sub(r"\\[a-zA-Z]+", " ", text)
    return re.findall(r"(?<![A-Za-z\d.])\d+(?:\.\d+)?(?:e-?\d+)?%?", text)


def _extract_invariants(markdown):
    blocks = [node for node in parse_nodes(markdown) if node.type in _BLOCK_NODE_TYPES]
    formulas = _extract_contents(markdown, *_FORMULA_NODE_TYPES)
    return _TranslationInvariants(
        structure=Counter(enumerate(block.tag or block.type for block in blocks)),
        formulas=Counter("".join(formula.split()) for formula in formulas),
        numbers=Counter(_extract_numbers(markdown)),
        code=Counter(_extract_contents(markdown, "code_inline", "fence")),
        links=Counter(extract_links(markdown)),
        answers=Counter({"collapsed": markdown.count(ANSWER_MARKER)}),
    )


def _compile_discouraged_term(term, language, replacement):
    """Build a pattern that matches every inflection of `term`."""
    words = term.split()
    if language == "sr":
        stems = [re.sub("[aeiou]$", "", word) for word in words]
        suffix = "(?:[aeiou]|om|ama|ima|og|oj|ih|im)?"
        pattern = r"\s+".join(re.escape(stem) + suffix for stem in stems)
    else:
        stems = [re.sub("[הת]$", "", word) for word in words]
        pattern = "[ובלהמשכ]{0,3}" + r"\s+ה?".join(
            re.escape(stem) + ("(?:ה|ת|ות)" if stem != word else "(?:ים|ות)?")
            for stem, word in zip(stems, words, strict=True)
        )
    return _DiscouragedTerm(
        stems[0].lower(), re.compile(rf"\b{pattern}\b", re.IGNORECASE), replacement
    )


@cache
def _load_discouraged_terms(language):
    return [
        _compile_discouraged_term(term, language, replacement=row[language])
        for row in GLOSSARY_ROWS
        for term in row[f"avoid_{language}"].split(";")
        if term.strip()
    ]


def find_terminology_errors(text, language):
    """Yield a message for each term in `text` that the glossary discourages, in any inflection."""
    lowercase_text = text.lower()
    for term in _load_discouraged_terms(language):
        if term.first_stem in lowercase_text:
            for match in set(term.pattern.findall(text)) - _TERMINOLOGY_FALSE_POSITIVES:
                yield f"write {term.replacement!r}, not {match!r}"


def _mask_non_text_nodes(markdown):
    """Return the plain text, with each formula or code span replaced by the letter x."""
    return "".join(
        {"text": node.content, "softbreak": " "}.get(node.type, "x")
        for node in parse_nodes(markdown)
        if node.is_leaf
    )


def _find_cell_errors(markdown, language):
    """Yield the terminology, script and text-direction errors of one prose cell."""
    text = extract_text(markdown)
    yield from find_terminology_errors(text, language)
    has_html = _extract_contents(markdown, "html_inline", "html_block")
    if has_html or DIRECTION_MARK_PATTERN.search(markdown):
        yield "contains HTML or a direction mark, which only the build may insert"
    if language == "sr" and re.search("[א-תа-я]", text):
        yield "a cell tagged sr must use the Latin script"
    if language == "he" and (
        SERBIAN_LETTER_PATTERN.search(text) or not HEBREW_LETTER_PATTERN.search(text)
    ):
        yield "a cell tagged he must contain Hebrew letters and no Serbian ones"
    if any(map(HEBREW_LETTER_PATTERN.search, _extract_contents(markdown, *_FORMULA_NODE_TYPES))):
        yield "Hebrew inside a formula is rendered in reverse order"
    if match := _UNMARKED_FORMULA_PATTERN.search(_mask_non_text_nodes(markdown)):
        yield f"write {match[0]!r} as a formula, or right-to-left text will reverse it"


def _compare_translations(serbian_markdown, hebrew_markdown):
    for name, serbian, hebrew in zip(
        _TranslationInvariants._fields,
        _extract_invariants(serbian_markdown),
        _extract_invariants(hebrew_markdown),
        strict=True,
    ):
        if serbian != hebrew:
            yield f"{name} differ: sr has {[*serbian - hebrew]}, he has {[*hebrew - serbian]}"


def find_parity_errors(cells):
    """Yield a message for each invalid cell, and each mismatch between Serbian and Hebrew."""
    languages = [None, *map(get_cell_language, cells), None]
    for index, cell in enumerate(cells):
        previous_language, language, next_language = languages[index : index + 3]
        errors = list(_find_cell_errors(cell.source, language)) if language else []
        if (language == "sr" and next_language != "he") or (
            language == "he" and previous_language != "sr"
        ):
            errors.append("missing translation: each sr cell must be followed by a he cell")
        elif language == "sr":
            errors += _compare_translations(cell.source, cells[index + 1].source)
        elif language is None:
            if cell.cell_type == "markdown" and extract_text(cell.source).strip():
                errors.append("a Markdown cell without a language tag may contain only formulas")
            elif HEBREW_LETTER_PATTERN.search(cell.source) or SERBIAN_LETTER_PATTERN.search(
                cell.source
            ):
                errors.append("code and formulas must be in English")
        yield from (f"{cell.source[:50]!r}: {error}" for error in errors)


def find_claim_errors(cells):
    """Yield a message for each number that occurs only in the prose or only in the claims cells."""
    prose_numbers = {
        number
        for cell in cells
        if cell.cell_type == "markdown"
        for number in _extract_numbers(cell.source)
    }
    claimed_numbers = set()
    for cell in filter(is_claims_cell, cells):
        for node in ast.walk(ast.parse(cell.source)):
            match node:
                case ast.Call(func=ast.Name(id="quoted" | "given" as function_name)):
                    literals = node.args[:1] if function_name == "quoted" else node.args
                    claimed_numbers |= {
                        ast.literal_eval(literal).lstrip("-") for literal in literals
                    }
    exempt_numbers = {
        number
        for number in prose_numbers
        if number == "0.5" or (number.isdigit() and int(number) <= 16)
    }
    for number in sorted(prose_numbers - claimed_numbers - exempt_numbers):
        yield f"{number} is neither quoted nor given"
    for number in sorted(claimed_numbers - prose_numbers):
        yield f"{number} is claimed but not in the prose"
