"""Feature families, on texts small enough to count by eye."""

import numpy as np
import pytest

from sutura.features import choose_features
from sutura.features.vectors import Vectors
from sutura.languages import find_language
from sutura.segments import Segments
from sutura.text import TextBuilder

WORDS = [
    ("Marcus", "Marcus", "Marcus", "PROPN", "Case=Nom|Number=Sing", None),
    ("in", "in", "in", "ADP", None, None),
    ("urbem", "urbs", "urbs", "NOUN", "Case=Acc|Number=Sing", None),
    ("agrumque", "ager", "ager", "NOUN", "Case=Acc|Number=Sing", "-que"),
    ("zzz", "zzz", None, "X", None, None),
    ("in", "in", "in", "ADP", None, None),
    ("urbe", "urbs", "urbs", "NOUN", "Case=Abl|Number=Sing", None),
]


def latin():
    builder = TextBuilder()
    builder.unit(("sample", "1"), ("work", "line"))
    for form, *analysis in WORDS:
        layers = ("lemma", "entry", "pos", "inflection", "clitics")
        builder.word(form, **dict(zip(layers, analysis, strict=True)))
    return builder.build(find_language("la").normalise, name="sample", title="", language="la")


def counts(family, words=range(7), ignored=None):
    text, segments = latin(), Segments(np.array(words), np.array([0, len(words)]))
    vectors = Vectors.measure(text, segments, choose_features(text, [family]), ignored)
    row = vectors.counts.toarray()[0]
    return {vectors.item(column)[1]: row[column] for column in np.flatnonzero(row)}


@pytest.mark.parametrize(
    ("family", "expected"),
    [
        ("function-words", {"in": 2, "-que": 1}),
        ("lemmas", {"in": 2, "urbs": 2, "ager": 1}),
        ("pos", {"proper name": 1, "preposition": 2, "noun": 3, "unclassed word": 1}),
        ("lemma-3grams", dict.fromkeys(
            ["Marcus in urbs", "in urbs ager", "urbs ager zzz", "ager zzz in", "zzz in urbs"], 1
        )),
    ],
)  # fmt: skip
def test_counts(family, expected):
    assert counts(family) == expected


def test_inflection_counts_whole_forms_and_single_categories():
    assert counts("inflection", [2, 3, 6]) == {
        "noun: accusative singular": 2,
        "noun: ablative singular": 1,
        "accusative": 2,
        "ablative": 1,
        "singular": 3,
    }


def test_character_ngrams_mark_the_edges_of_words():
    assert counts("char-3grams", [1, 5]) == {"_in": 2, "in_": 2}


def test_ngrams_bridge_neither_a_seam_nor_an_ignored_word():
    assert counts("pos-2grams", [1, 2, 5, 6]) == {"ADP NOUN": 2}
    assert counts("pos-2grams", [1, 2, 3], np.arange(7) == 2) == {}


def test_style_uses_what_the_text_has():
    assert list(choose_features(latin())) == ["function-words", "pos", "inflection"]
