"""How often each run of three coarse tags occurs in the classical texts of the LASLA corpus.

Collatinus ships the counts. A tag is a word class with case and number, or a verb with its mood.
"""

import numpy as np

from sutura.annotators.collatinus.data import read_lines
from sutura.annotators.collatinus.slots import CASES, NUMBERS, Inflection
from sutura.arrays import Floats

BOUNDARY = "snt"

_CLASS_OF_POS = {
    "NOUN": "n", "PROPN": "n", "ADJ": "a", "PRON": "p", "DET": "p", "NUM": "m", "VERB": "v",
    "AUX": "v", "ADV": "d", "ADP": "r", "CCONJ": "c", "SCONJ": "c", "INTJ": "i", "X": "x",
}  # fmt: skip
_MOODS = {"Ind": "1", "Sub": "2", "Imp": "3", "": "4"}
# How many occurrences of a context it takes to trust it as much as the next shorter one.
_TRUST = 100


def tag_of(pos: str, inflection: Inflection) -> str:
    word_class = _CLASS_OF_POS[pos]
    if inflection.Case:
        case = CASES.index(inflection.Case) + 1
        number = NUMBERS.index(inflection.Number or "Sing") + 1
        return f"{'w' if word_class == 'v' else word_class}{case}{number}"
    if inflection.VerbForm:
        return f"v{_MOODS[inflection.Mood]}{'1' if inflection.Tense == 'Pres' else ''}"
    if word_class == "v":
        return "v11"
    return f"{word_class}8" if word_class in "napm" else word_class


class TagCounts:
    def __init__(self) -> None:
        rows = [line.split(",")[:2] for line in read_lines("tags.la")]
        counts = [(tags.split(), int(count)) for tags, count in rows]
        self.count = {tags[0]: count for tags, count in counts if len(tags) == 1}
        self.index = {tag: index for index, tag in enumerate(self.count)}
        self._trigrams = np.zeros((len(self.index),) * 3)
        for tags, count in counts:
            if len(tags) == 3:
                self._trigrams[tuple(self.index[tag] for tag in tags)] = count

    def transitions(self) -> Floats:
        """The log probability of a tag after two others, smoothed towards shorter contexts."""
        single = np.array(list(self.count.values())) / sum(self.count.values())
        pairs = _smoothed(self._trigrams.sum(axis=0), single)
        triples = _smoothed(self._trigrams, pairs)
        # What ended one sentence says nothing of how the next begins.
        boundary = self.index[BOUNDARY]
        triples[:, boundary] = pairs[boundary]
        logs: Floats = np.log(triples).astype(np.float32)
        return logs


def _smoothed(counts: Floats, shorter: Floats) -> Floats:
    smoothed: Floats = (counts + _TRUST * shorter) / (counts.sum(axis=-1, keepdims=True) + _TRUST)
    return smoothed
