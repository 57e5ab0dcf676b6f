"""A file's own analysis, as far as it is in the terms of Universal Dependencies."""

import re

from attrs import evolve

from sutura.formats import OWN_ANALYSIS
from sutura.text import ANALYSIS, Text
from sutura.text.column import UNKNOWN

_UPOS = "ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X"
_FEATURE = r"[A-Z][A-Za-z0-9]*(\[[a-z0-9]+\])?=[A-Z0-9][A-Za-z0-9,]*"
_VALID = {
    "pos": re.compile(_UPOS.replace(" ", "|")),
    "inflection": re.compile(rf"{_FEATURE}(\|{_FEATURE})*"),
}
# Other tagsets share a few names with UPOS (ADV, NUM) and mean other things by them.
_LEAST_SHARE_VALID = 0.95


def with_own_analysis(text: Text) -> Text:
    layers = dict(text.layers)
    for name, pattern in _VALID.items():
        if given := layers.pop(name, None):
            valid = set(filter(pattern.fullmatch, given.values))
            if given.among(valid).sum() >= _LEAST_SHARE_VALID * (given.codes != UNKNOWN).sum():
                layers[name] = given.map({tag: tag for tag in valid}.get)
    analysed = any(name in layers for name in ANALYSIS)
    return evolve(text, layers=layers, annotator=OWN_ANALYSIS if analysed else None)
