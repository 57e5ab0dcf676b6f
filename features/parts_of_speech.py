"""Parts of speech, by basic class."""

from sutura.features.counting import count
from sutura.features.feature import Feature, Table, needs
from sutura.segments import Segments
from sutura.text import Text

_NAMES = {
    "ADJ": "adjective",
    "ADP": "preposition",
    "ADV": "adverb",
    "AUX": "auxiliary",
    "CCONJ": "coordinating conjunction",
    "DET": "determiner",
    "INTJ": "interjection",
    "NOUN": "noun",
    "NUM": "numeral",
    "PART": "particle",
    "PRON": "pronoun",
    "PROPN": "proper name",
    "SCONJ": "subordinating conjunction",
    "VERB": "verb",
    "X": "unclassed word",
}


def class_name(tag: str) -> str:
    return _NAMES.get(tag, tag)


def _measure(text: Text, segments: Segments) -> Table:
    return count(text.layers["pos"].map(class_name), segments)


PARTS_OF_SPEECH = Feature(title="parts of speech", measure=_measure, lacks=needs("pos"))
