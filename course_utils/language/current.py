"""The process-wide setting that selects the language of messages and labels."""

LANGUAGES = ("sr", "he")
LANGUAGE_CHOICES = ("both", *LANGUAGES)

_current_languages: tuple[str, ...] = LANGUAGES


def set_language(choice: str) -> None:
    """Select the language of all subsequent messages and labels.

    Parameters
    ----------
    choice : {"both", "sr", "he"}
        Both languages, Serbian or Hebrew.

    Raises
    ------
    ValueError
        If `choice` is not in `LANGUAGE_CHOICES`.

    Examples
    --------
    >>> set_language("he")
    >>> get_current_languages()
    ('he',)
    """
    global _current_languages
    if choice not in LANGUAGE_CHOICES:
        raise ValueError(f"language = {choice!r} ∉ {LANGUAGE_CHOICES}")
    _current_languages = LANGUAGES if choice == "both" else (choice,)


def get_current_languages() -> tuple[str, ...]:
    """Return the codes of the languages that `set_language` selected.

    Returns
    -------
    tuple of str
        In display order. Both languages are selected initially.

    Examples
    --------
    >>> get_current_languages()
    ('sr', 'he')
    """
    return _current_languages
