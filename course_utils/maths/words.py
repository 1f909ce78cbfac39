"""Text features: tokens, vocabularies, word counts and bigrams."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np

from course_utils._utils.typing import FloatArray, IndexArray
from course_utils.language import format_message
from course_utils.maths.validation import require_count

WORD_PATTERN = r"\w+(?:'\w+)*"  # letters or digits of any script; "don't" is one word


def tokenize_text(text: str) -> list[str]:
    """Split a text into lower-case words, discarding punctuation.

    Parameters
    ----------
    text : str
        Text in any script.

    Returns
    -------
    list of str
        The words, in order.

    Raises
    ------
    ValueError
        If `text` is not a string.

    Examples
    --------
    >>> tokenize_text("Don't buy it. REALLY!")
    ["don't", 'buy', 'it', 'really']
    """
    if not isinstance(text, str):
        raise ValueError(format_message("words.not_text", value=repr(text)[:40]))
    return re.findall(WORD_PATTERN, text.lower().replace("’", "'"))  # phone keyboards insert U+2019


def common_words(texts: Iterable[str], least: int = 5) -> list[str]:
    """Build a vocabulary of the words that occur in at least `least` texts.

    Parameters
    ----------
    texts : iterable of str
        The texts, such as one column of a DataFrame.
    least : int, default 5
        The minimum document frequency. Repetitions within one text count once.

    Returns
    -------
    list of str
        The words, sorted.

    Raises
    ------
    ValueError
        If `texts` is not a non-empty collection of strings, `least` is not a positive integer, or
        no word is frequent enough.

    Examples
    --------
    >>> common_words(["Good tea", "Bad, bad tea", "Good coffee"], least=2)
    ['good', 'tea']
    """
    require_count(least, "least")
    document_frequency = Counter(word for words in _tokenize_texts(texts) for word in set(words))
    vocabulary = sorted(word for word, count in document_frequency.items() if count >= least)
    if not vocabulary:
        raise ValueError(format_message("words.none_is_common", least=least))
    return vocabulary


def count_words(texts: Iterable[str], vocabulary: Sequence[str]) -> FloatArray:
    """Count each vocabulary word in each text (a bag of words). Other words are ignored.

    Parameters
    ----------
    texts : iterable of str
        The texts, such as one column of a DataFrame.
    vocabulary : sequence of str
        Distinct lower-case words.

    Returns
    -------
    ndarray of shape (n_texts, len(vocabulary))

    Raises
    ------
    ValueError
        If `texts` is not a non-empty collection of strings, or `vocabulary` has duplicates.

    Examples
    --------
    >>> count_words(["Good tea", "Bad, bad coffee"], ["bad", "good", "tea"])
    array([[0., 1., 1.],
           [2., 0., 0.]])
    """
    encoded_texts = _encode_texts(texts, vocabulary)
    counts = np.zeros((len(encoded_texts), len(vocabulary) + 1))
    for row, word_indices in zip(counts, encoded_texts, strict=True):
        np.add.at(row, word_indices, 1)
    return counts[:, :-1]


def word_pairs(texts: Iterable[str], vocabulary: Sequence[str]) -> tuple[IndexArray, IndexArray]:
    """List the bigrams: all pairs of consecutive words within a text.

    Parameters
    ----------
    texts : iterable of str
        The texts, such as one column of a DataFrame.
    vocabulary : sequence of str
        Distinct lower-case words.

    Returns
    -------
    first_indices, second_indices : ndarray of shape (n_pairs,)
        The index in `vocabulary` of each pair's first and second word. Every unknown word has
        the index `len(vocabulary)`.

    Raises
    ------
    ValueError
        If `texts` is not a non-empty collection of strings, or `vocabulary` has duplicates.

    Examples
    --------
    >>> word_pairs(["not good tea"], ["good", "not"])
    (array([1, 0]), array([0, 2]))
    """
    encoded_texts = _encode_texts(texts, vocabulary)
    first_indices = np.concatenate([word_indices[:-1] for word_indices in encoded_texts])
    second_indices = np.concatenate([word_indices[1:] for word_indices in encoded_texts])
    return first_indices, second_indices


def _encode_texts(texts: Iterable[str], vocabulary: Sequence[str]) -> list[IndexArray]:
    """Convert each text to word indices, with `len(vocabulary)` for an unknown word."""
    index_by_word = {word: index for index, word in enumerate(vocabulary)}
    if isinstance(vocabulary, str) or len(index_by_word) < len(vocabulary):
        raise ValueError(format_message("words.not_a_vocabulary"))
    return [
        np.array([index_by_word.get(word, len(index_by_word)) for word in words], dtype=np.intp)
        for words in _tokenize_texts(texts)
    ]


def _tokenize_texts(texts: Iterable[str]) -> list[list[str]]:
    # Iterating over a string would yield its characters, and over a DataFrame its column names.
    if isinstance(texts, str) or hasattr(texts, "columns") or not isinstance(texts, Iterable):
        raise ValueError(format_message("words.not_texts"))
    if not (tokenized_texts := [tokenize_text(text) for text in texts]):
        raise ValueError(format_message("errors.no_rows", name="texts"))
    return tokenized_texts
