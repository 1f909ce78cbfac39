"""Spell-check the notebook sources, every catalogue and the glossary with Debian's hunspell."""

import os
import re
import shutil
import subprocess
import tomllib
from functools import cache
from pathlib import Path
from typing import NamedTuple

import pytest

from course_utils.language import LANGUAGES
from course_utils.language.catalogue import load_catalogue
from course_utils.publish.source import get_cell_language
from tests.support import prose
from tests.support.catalogues import NAMESPACES

DICTIONARY_NAMES = {"sr": "sr_Latn_RS", "he": "he_IL"}
WORD_PATTERNS = {"sr": r"\b[A-Za-zčćžšđČĆŽŠĐ]{2,}\b", "he": "[א-ת]+(?:['\"]?[א-ת])+'?"}
INFLECTION_TEMPLATES = {
    "sr": "{}(?:[aeiou]|[aeo]m|ama|ima|o[gj]|i[hm]|r[aei]|ar|st|sti|šću|enj[ea]|cion[aeu]|nsama)?",
    "he": "[ובלהמשכ]{{0,4}}{}(?:[הותםןי]|ים|ות|ית|יו|נה|נת|נות|נים|תו)?",
}
VOWEL_POINT_PATTERN = "[\u05b0-\u05bc\u05c1\u05c2]"
ALLOWLIST = tomllib.loads(Path(__file__).with_name("known_words.toml").read_text(encoding="utf-8"))
ALLOWED_STEMS = {language: " ".join(ALLOWLIST[language].values()).split() for language in LANGUAGES}
TEXTS_WITH_TYPOS = {
    "sr": "verovatnoca i sigmoidom, pa sigmoidda",
    "he": "הסתברוט של הגרדיאנט ושל הגרדיאנת",
}
OUTPUT_DELIMITER = "qqqxxxqqq"

parametrize_languages = pytest.mark.parametrize("language", LANGUAGES)
pytestmark = pytest.mark.skipif(
    not (shutil.which("hunspell") or os.environ.get("CI")),
    reason="needs hunspell, hunspell-sr and hunspell-he",
)


class UnknownWords(NamedTuple):
    corpus: set[str]
    typo_sample: set[str]


@cache
def load_corpus(language):
    """Concatenate all prose in `language`, without code, placeholders and formulas."""
    cell_texts = [
        prose.extract_text(cell.source)
        for path in prose.SOURCE_PATHS
        for cell in prose.read_source_cells(path)
        if get_cell_language(cell) == language
    ]
    entries = [entry for namespace in NAMESPACES for entry in load_catalogue(namespace).values()]
    messages = " ".join(entry[language] for entry in entries + prose.GLOSSARY_ROWS)
    return " ".join([*cell_texts, re.sub(r"`[^`]*`|\{[^}]*\}|\$[^$]*\$", " ", messages)])


def extract_words(text, language):
    words = set(re.findall(WORD_PATTERNS[language], re.sub(VOWEL_POINT_PATTERN, "", text)))
    # A Latin-script word that also occurs in the Hebrew corpus is a name or an English term.
    return words - set(re.findall(WORD_PATTERNS["sr"], load_corpus("he")))


@cache
def find_unknown_words(language):
    """Check the corpus and the typo sample in one process, since loading a dictionary is slow."""
    texts = load_corpus(language), TEXTS_WITH_TYPOS[language]
    # hunspell echoes each unknown word in input order, so an unknown word can delimit its output.
    output = subprocess.check_output(
        ["hunspell", "-l", "-i", "utf-8", "-d", DICTIONARY_NAMES[language]],
        input=f"\n{OUTPUT_DELIMITER}\n".join(
            "\n".join(extract_words(text, language)) for text in texts
        ),
        encoding="utf-8",
    )
    return UnknownWords(*(set(section.split()) for section in output.split(OUTPUT_DELIMITER)))


def find_inflections(stem, words, language):
    pattern = re.compile(INFLECTION_TEMPLATES[language].format(stem), re.IGNORECASE)
    return set(filter(pattern.fullmatch, words))


def remove_allowed_words(words, language):
    stem_pattern = f"(?:{'|'.join(ALLOWED_STEMS[language])})"
    return words - find_inflections(stem_pattern, words, language)


@parametrize_languages
def test_corpus_has_no_misspelled_words(language):
    misspelled_words = remove_allowed_words(find_unknown_words(language).corpus, language)
    assert not misspelled_words, "correct these, or add their stems to known_words.toml"


@parametrize_languages
def test_allowlist_has_no_unused_stems(language):
    words = find_unknown_words(language).corpus
    assert not [
        stem for stem in ALLOWED_STEMS[language] if not find_inflections(stem, words, language)
    ]


@pytest.mark.parametrize(
    ("language", "expected"),
    [("sr", {"verovatnoca", "sigmoidda"}), ("he", {"הסתברוט", "הגרדיאנת"})],
    ids=LANGUAGES,
)
def test_spell_check_detects_injected_typos(language, expected):
    assert remove_allowed_words(find_unknown_words(language).typo_sample, language) == expected
