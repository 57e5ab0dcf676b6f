import numpy as np
import pytest
from attrs import evolve
from plain_texts import text_of
from scipy.sparse import csr_array

from sutura.features.vectors import Vectors
from sutura.learners import LEARNERS
from sutura.segments import Segments
from sutura.statistics.settings import Settings
from sutura.text import Column

ITEMS = 3000
ZIPF = 1 / np.arange(1, ITEMS + 1)

interpolated = pytest.mark.parametrize("name", ["pcfg-i", "pcfg-e"])


def fitted(name, counts, labels):
    """Every family is given the same counts. The function that it returns predicts from such."""
    learner = LEARNERS[name]()
    copies = len(learner.reads)
    families = np.repeat(np.arange(copies), counts.shape[1])
    learner.fit(csr_array(np.tile(counts, copies)), labels, families=families, contexts=0)
    return lambda others: learner.predict(csr_array(np.tile(others, copies)))


def drawn(rng, style, segments, words):
    return rng.multinomial(words, style / style.sum(), segments).astype(float)


@interpolated
def test_among_authors_who_write_alike_none_wins_for_having_more_text(name):
    rng = np.random.default_rng(0)
    labels = np.repeat([0, 1, 2], [15, 30, 90])
    predict = fitted(name, drawn(rng, ZIPF, len(labels), 300), labels)
    assert np.bincount(predict(drawn(rng, ZIPF, 600, 300)), minlength=3).max() < 300


@interpolated
def test_short_pieces_find_the_author_with_little_text_and_the_one_with_much(name):
    rng = np.random.default_rng(0)
    styles, amounts = ZIPF * rng.lognormal(0, 0.4, (2, ITEMS)), [10, 60]
    known = np.vstack([drawn(rng, *own, 500) for own in zip(styles, amounts, strict=True)])
    predict = fitted(name, known, np.repeat([0, 1], amounts))
    for label, style in enumerate(styles):
        assert (predict(drawn(rng, style, 200, 100)) == label).mean() > 0.8


@interpolated
@pytest.mark.parametrize("fewest", [1, 2])
def test_a_label_may_have_too_few_segments_for_five_folds(name, fewest):
    labels = np.repeat([0, 1, 2], [fewest, 6, 6])
    predict = fitted(name, 9 * np.eye(3)[labels] + 1, labels)
    assert predict(9 * np.eye(3) + 1).tolist() == [0, 1, 2]


@pytest.mark.parametrize("other", ["hope is; a thing ", "Hope is, a Thing "])
def test_the_ensemble_tells_authors_apart_by_punctuation_or_capitals_alone(other):
    text = text_of("hope is, a thing " * 30 + other * 30, "en")
    tags = Column.of(["X"] * len(text))
    layers = {**text.layers, "pos": tags, "relation": tags}
    text = evolve(text, layers=layers, heads=np.zeros(len(text), dtype=int))
    starts, labels = np.arange(0, len(text), 20), np.repeat([0, 1], 6)
    settings = Settings(learner="pcfg-e")
    vectors = Vectors.measure(text, Segments.of_spans(starts, starts + 20), settings.families(text))
    learner = settings.estimator()
    learner.fit(
        vectors.counts[::2], labels[::2], families=vectors.families, contexts=vectors.contexts
    )
    assert learner.predict(vectors.counts[1::2]).tolist() == labels[1::2].tolist()
