"""Lemmas, without proper names."""

import numpy as np

from sutura.features.counting import count
from sutura.features.feature import Feature, Table, needs, once_per_text
from sutura.segments import Segments
from sutura.text import Column, Text


@once_per_text
def headwords(text: Text) -> Column:
    """Each dictionary word's lemma, with its gloss where there is one to tell homographs apart."""
    lemmas, entries, glosses = (text.layers.get(layer) for layer in ("lemma", "entry", "gloss"))
    if entries is None or lemmas is None:
        return text.layers["lemma"]
    an_example = np.zeros(len(entries.values) + 1, dtype=np.intp)
    an_example[entries.codes] = np.arange(len(text))
    examples = dict(zip(entries.values, an_example.tolist(), strict=False))

    def headword(entry: str) -> str:
        word = examples[entry]
        gloss = glosses[word] if glosses else None
        return f"{lemmas[word] or entry} ‘{gloss}’" if gloss else lemmas[word] or entry

    return entries.map(headword)


@once_per_text
def common_lemmas(text: Text) -> Column:
    """Headwords, unknown for names: a name tells who is spoken of, not who speaks."""
    lemmas = headwords(text).map(lambda lemma: None if lemma[0].isupper() else lemma)
    pos = text.layers.get("pos")
    return lemmas.only(~pos.among({"PROPN"})) if pos else lemmas


def _measure(text: Text, segments: Segments) -> Table:
    return count(common_lemmas(text), segments)


LEMMAS = Feature(title="lemmas", measure=_measure, lacks=needs("lemma"), topical=True)
