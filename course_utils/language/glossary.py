"""The course's terminology, in English and in the current languages."""

import csv
import html
from dataclasses import dataclass
from pathlib import Path

from course_utils._utils.templating import render_template
from course_utils.language.bidi import embed_rtl
from course_utils.language.catalogue import format_message, format_message_html, translate
from course_utils.language.current import LANGUAGES, get_current_languages

GLOSSARY_PATH = Path(__file__).with_name("glossary.csv")


@dataclass(frozen=True, repr=False)
class Glossary:
    """The result of `glossary`: an HTML table in a notebook, and lines of text elsewhere.

    Parameters
    ----------
    languages : tuple of str
        The language code of each column.
    terms : list of dict of str to str
        One row per term: its text by language code.
    search : str
        The query, which is displayed if `terms` is empty.

    Examples
    --------
    >>> Glossary(("en", "sr"), [{"en": "threshold", "sr": "prag"}], search="thr")
    threshold | prag
    """

    languages: tuple[str, ...]
    terms: list[dict[str, str]]
    search: str

    def __repr__(self) -> str:
        if not self.terms:
            return format_message("glossary.no_such_term", search=repr(self.search))
        return "\n".join(
            " | ".join(
                embed_rtl(term[language]) if language == "he" else term[language]
                for language in self.languages
            )
            for term in self.terms
        )

    def _repr_html_(self) -> str:
        if not self.terms:
            return format_message_html("glossary.no_such_term", search=repr(self.search))
        language_names = {"en": "English"} | {
            language: translate("interface.language_name", language) for language in LANGUAGES
        }
        return str(
            render_template(
                "language/templates/glossary.html",
                languages=self.languages,
                language_names=language_names,
                terms=self.terms,
                escape_html=html.escape,  # the same entities as in `format_message_html`
            )
        )


def glossary(search: str = "") -> Glossary:
    """Look up the course's terms.

    Parameters
    ----------
    search : str, default ""
        A case-insensitive substring of a term, in English or in a current language.
        The default matches every term.

    Returns
    -------
    Glossary
        The matching terms, in English and in the current languages.

    Examples
    --------
    >>> glossary("Classification").terms[0]["sr"]
    'klasifikacija'
    """
    languages = ("en", *get_current_languages())
    with GLOSSARY_PATH.open(encoding="utf-8", newline="") as file:
        terms = [
            {language: row[language] for language in languages} for row in csv.DictReader(file)
        ]
    query = search.strip().casefold()
    matching_terms = [
        term for term in terms if any(query in text.casefold() for text in term.values())
    ]
    return Glossary(languages, matching_terms, search)
