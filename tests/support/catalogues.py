"""Enumerate the message catalogues, and find the message keys that a source file uses."""

import ast
import re
from functools import cache

from course_utils.language.catalogue import MESSAGES_DIRECTORY
from course_utils.registry import find_catalogues

ENGINE_NAMESPACES = sorted(path.stem for path in MESSAGES_DIRECTORY.glob("*.toml"))
NAMESPACES = [*ENGINE_NAMESPACES, *sorted(find_catalogues())]

# A file name such as "glossary.csv" or "site.js" has the syntax of a key.
_FILE_EXTENSIONS = "css|csv|html|ipynb|jpg|js|json|md|pdf|png|py|svg|toml|txt|xlsx|xml|zip"
_KEY_LITERAL = re.compile(
    rf"""["']((?:{"|".join(NAMESPACES)})\.(?!(?:{_FILE_EXTENSIONS})["'])\w+)["']"""
)
_TEMPLATE_COMMENT = re.compile(r"(?s)\{#.*?#\}")


@cache
def find_message_keys(path):
    """Return the keys that a module or a template quotes outside its comments and docstrings."""
    text = path.read_text(encoding="utf-8")
    if path.suffix != ".py":
        return frozenset(_KEY_LITERAL.findall(_TEMPLATE_COMMENT.sub("", text)))
    if not _KEY_LITERAL.search(text):
        return frozenset()  # skip parsing, which is much slower than the search
    # A docstring is one constant, so the keys in its examples are not constants themselves.
    return frozenset(
        node.value
        for node in ast.walk(ast.parse(text))
        if isinstance(node, ast.Constant) and _KEY_LITERAL.fullmatch(repr(node.value))
    )
