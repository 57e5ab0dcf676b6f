"""What dependency trees give: bigrams of syntactic labels, and the productions of a grammar."""

import numpy as np

from sutura.features.counting import tally
from sutura.features.feature import Feature, Table, once_per_text
from sutura.features.ngrams import count_ngrams
from sutura.segments import Segments
from sutura.text import Column, Text

_ARROW = " → "


def _lacks_trees(text: Text) -> str | None:
    if text.heads is not None and {"relation", "pos"} <= text.layers.keys():
        return None
    parse = (
        "add --annotator spacy (after pip install 'sutura[english]'), or "
        if text.language == "en"
        else ""
    )
    return (
        f"{text.name} has no dependency trees. To get them, {parse}parse the text with a tool "
        "such as UDPipe or Stanza and give Sutura the CoNLL-U files"
    )


def _label_bigrams(text: Text, segments: Segments) -> Table:
    return count_ngrams(text.layers["relation"], segments, 2)


@once_per_text
def _phrases(text: Text) -> Column:
    """Each word heads a phrase, named by its relation: "nsubj → det amod NOUN nmod".

    The phrase rewrites as the phrases of the word's dependents, in order, with the word's part of
    speech in its own place among them.
    """
    assert text.heads is not None
    relations = [relation or "dep" for relation in text.layers["relation"].strings()]
    tags = text.layers["pos"].strings()
    parts: list[list[str]] = [[] for _ in relations]
    for word, offset in enumerate(text.heads.tolist()):
        parts[word].append(tags[word] or "X")
        if offset:
            parts[word + offset].append(relations[word])
    return Column.of(
        f"{relation}{_ARROW}{' '.join(own)}" for relation, own in zip(relations, parts, strict=True)
    )


def _rules(rules: Column, segments: Segments) -> Table:
    """From a rule for each word of the segments. The context of a rule is its left side."""
    counts = tally(segments.owners, rules.codes, (len(segments), len(rules.values)))
    left_sides = Column.of(rule.partition(_ARROW)[0] for rule in rules.values)
    return Table(counts, rules.values, contexts=left_sides.codes)


def _productions(text: Text, segments: Segments) -> Table:
    return _rules(_phrases(text).take(segments.words), segments)


def _word_productions(text: Text, segments: Segments) -> Table:
    """The rules that end a derivation: "ADP → upon"."""
    tags, words = text.layers["pos"], text.layers["norm"]
    width = len(words.values)
    pairs = (tags.codes[segments.words].astype(np.int64) + 1) * width + words.codes[segments.words]
    pairs, codes = np.unique(pairs, return_inverse=True)
    classes = ("X", *tags.values)
    names = (f"{classes[p // width]}{_ARROW}{words.values[p % width]}" for p in pairs.tolist())
    return _rules(Column(codes, tuple(names)), segments)


SYNTAX_2GRAMS = Feature(
    title="bigrams of syntactic labels", measure=_label_bigrams, lacks=_lacks_trees
)
PRODUCTIONS = Feature(title="grammar productions", measure=_productions, lacks=_lacks_trees)
WORD_PRODUCTIONS = Feature(
    title="productions of words", measure=_word_productions, lacks=_lacks_trees, topical=True
)
