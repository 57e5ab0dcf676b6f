import numpy as np
import pytest
from attrs import evolve
from plain_texts import text_of

from sutura import SuturaError
from sutura.features import choose_features
from sutura.segments import Segments
from sutura.text import Column


def measured(name, text, words=None):
    words = np.arange(len(text)) if words is None else np.array(words)
    table = choose_features(text, [name])[name].measure(
        text, Segments(words, np.array([0, len(words)]))
    )
    return {table.items[n]: value for n, value in enumerate(table.values.toarray()[0]) if value}


def test_recurrence_is_the_spread_of_the_gaps_over_their_mean():
    text = text_of("a a b c b a b d d", "und")
    assert measured("recurrence", text) == pytest.approx({"a": 1.5 / 2.5})


def test_recurrence_counts_no_gap_between_segments():
    text = text_of("a a b b b b a c a", "und")
    segments = Segments.of_spans(np.array([0, 5]), np.array([5, 9]))
    feature = choose_features(text, ["recurrence"])["recurrence"]
    assert feature.measure(text, segments).values.nnz == 0


def test_word_transitions_are_shares_of_their_context():
    shares = measured("word-transitions", text_of("a b c a b d a b c", "und"))
    assert (shares["a b c"], shares["a b d"], shares["b c a"]) == pytest.approx((2 / 3, 1 / 3, 1))


def test_letter_trigrams_run_across_words_but_not_across_seams():
    counts = measured("letter-trigrams", text_of("ab c x ab", "und"), [0, 1, 3])
    assert counts == {"a b _": 2, "b _ c": 1, "_ c _": 1}
    shares = measured("letter-transitions", text_of("abc abd", "und"))
    assert (shares["a b c"], shares["c _ a"]) == (0.5, 1)


@pytest.fixture
def parsed():
    text = text_of("the dog bit a man", "en")
    layers = {
        "pos": Column.of(["DET", "NOUN", "VERB", "DET", "NOUN"]),
        "relation": Column.of(["det", "nsubj", "root", "det", "obj"]),
    }
    return evolve(text, layers={**text.layers, **layers}, heads=np.array([1, 1, 0, 1, -2]))


def test_productions_come_from_the_dependency_tree(parsed):
    assert measured("productions", parsed) == {
        "root → nsubj VERB obj": 1,
        "nsubj → det NOUN": 1,
        "obj → det NOUN": 1,
        "det → DET": 2,
    }
    assert measured("word-productions", parsed, [0, 1]) == {"DET → the": 1, "NOUN → dog": 1}
    assert measured("syntax-2grams", parsed, [0, 1, 2]) == {"det nsubj": 1, "nsubj root": 1}


@pytest.mark.parametrize(("language", "advice"), [("en", "--annotator spacy"), ("la", "CoNLL-U")])
def test_without_trees_the_way_to_them_is_given(language, advice):
    with pytest.raises(SuturaError, match=advice):
        choose_features(text_of("a b c", language), ["productions"])
