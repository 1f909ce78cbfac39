"""The current language, and the localised messages of the package."""

from course_utils.language.catalogue import (
    format_message,
    format_message_html,
    format_message_inline,
    translate,
)
from course_utils.language.current import (
    LANGUAGE_CHOICES,
    LANGUAGES,
    get_current_languages,
    set_language,
)

__all__ = [
    "LANGUAGES",
    "LANGUAGE_CHOICES",
    "format_message",
    "format_message_html",
    "format_message_inline",
    "get_current_languages",
    "set_language",
    "translate",
]
