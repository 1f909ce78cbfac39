import numpy as np
import pytest
from sklearn.feature_extraction.text import CountVectorizer

from course_utils import load
from course_utils.maths.words import (
    WORD_PATTERN,
    common_words,
    count_words,
    tokenize_text,
    word_pairs,
)

TEXTS = load("reviews").text


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Don't STOP, it’s 'great'!", ["don't", "stop", "it's", "great"]),
        ("Odlična KAFA. Баш!", ["odlična", "kafa", "баш"]),
        ("קפה מצוין!", ["קפה", "מצוין"]),
        (" ... $ ' ", []),
    ],
)
def test_tokenize_text_handles_any_script(text, words):
    assert tokenize_text(text) == words


@pytest.fixture(scope="module", params=[1, 5])
def vectorizer(request):
    return CountVectorizer(token_pattern=WORD_PATTERN, min_df=request.param).fit(TEXTS[:300])


def test_common_words_matches_scikit_learn(vectorizer):
    assert common_words(TEXTS[:300], vectorizer.min_df) == list(vectorizer.get_feature_names_out())


def test_count_words_matches_scikit_learn(vectorizer):
    counts = count_words(TEXTS, list(vectorizer.get_feature_names_out()))
    assert (counts == vectorizer.transform(TEXTS).toarray()).all()


def test_word_pairs_matches_scikit_learn():
    texts = TEXTS[:50]
    vocabulary = common_words(texts, least=1)
    vectorizer = CountVectorizer(token_pattern=WORD_PATTERN, ngram_range=(2, 2))
    bigram_counts = vectorizer.fit_transform(texts).toarray().sum(axis=0)
    pairs = zip(*word_pairs(texts, vocabulary), strict=True)
    bigrams = [f"{vocabulary[first]} {vocabulary[second]}" for first, second in pairs]
    assert sorted(bigrams) == list(np.repeat(vectorizer.get_feature_names_out(), bigram_counts))


def test_word_pairs_do_not_cross_text_boundaries():
    first_indices, second_indices = word_pairs(["a b", "", "b", "b a"], ["a", "b"])
    assert (first_indices.tolist(), second_indices.tolist()) == ([0, 1], [1, 0])


def test_unknown_words_share_one_index():
    first_indices, second_indices = word_pairs(["b x", "y a"], ["a", "b"])
    assert (first_indices.tolist(), second_indices.tolist()) == ([1, 2], [2, 0])


def test_text_without_known_words_has_zero_counts():
    assert count_words(["", "kafa"], ["tea"]).tolist() == [[0], [0]]


@pytest.mark.parametrize(
    ("call", "pattern"),
    [
        (lambda: count_words("good tea", ["tea"]), r"\[text\]"),
        (lambda: common_words(load("reviews")), r"\[text\]"),
        (lambda: common_words(None), r"\[text\]"),
        (lambda: common_words(["tea", np.nan]), "nan"),
        (lambda: word_pairs([], ["tea"]), "texts"),
        (lambda: common_words(["tea"], least=0), "least"),
        (lambda: common_words(["tea"], least=2), "least = 2"),
        (lambda: count_words(["tea"], ["tea", "tea"]), "vocabulary"),
        (lambda: count_words(["tea"], "tea"), "vocabulary"),
    ],
)
def test_invalid_argument_raises_with_cause(call, pattern):
    with pytest.raises(ValueError, match=pattern):
        call()
