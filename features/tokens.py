"""The text as a parser reads it: words with their capitals, and punctuation marks among them."""

import re
from functools import partial

import numpy as np

from sutura.arrays import ranges
from sutura.features.feature import Feature, Table
from sutura.features.ngrams import count_ngrams
from sutura.segments import Segments
from sutura.text import Column, Text

_DASH = re.compile("-{2,}|[–—]| - ")
_QUOTATION_MARK = re.compile("['‘’“”„«»]")
_MARK = re.compile(r"[^\s_]")


def _marks(after: str) -> list[str]:
    """The shape of a dash or a quotation mark is the printer's, and _ only marks italics."""
    return _MARK.findall(_QUOTATION_MARK.sub('"', _DASH.sub("—", after)))


def _ngrams(n: int, text: Text, segments: Segments) -> Table:
    forms, afters = text.layers["form"], text.layers["after"]
    marks = [_marks(after) for after in afters.values]
    edges = np.cumsum([0, *map(len, marks)])
    spellings = forms.take(segments.words).map(lambda form: form.replace("'", "’"))
    gaps = afters.codes[segments.words]
    punctuation = Column.of(mark for own in marks for mark in own)
    tokens = Column.join([spellings, punctuation.take(ranges(edges[gaps], edges[gaps + 1]))])
    # The word that each token is or follows. The sort is stable, so a word precedes its marks.
    words = np.arange(len(gaps))
    hosts = np.concatenate([words, np.repeat(words, np.diff(edges)[gaps])])
    order = np.argsort(hosts, kind="stable")
    hosts = hosts[order]
    # A token after a seam begins afresh.
    starts = np.searchsorted(hosts, words)
    places = Segments(
        np.arange(len(hosts)),
        np.searchsorted(hosts, segments.bounds),
        runs_on=segments.runs_on,
        breaks=starts[~segments.follows],
    )
    return count_ngrams(tokens.take(order), places, n)


TOKENS = Feature(title="words and punctuation", measure=partial(_ngrams, 1), topical=True)
TOKEN_2GRAMS = Feature(
    title="bigrams of words and punctuation", measure=partial(_ngrams, 2), topical=True
)
