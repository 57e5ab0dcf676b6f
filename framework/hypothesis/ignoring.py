"""The words that a hypothesis keeps from every feature."""

from collections.abc import Sequence

import numpy as np

from sutura.arrays import Mask
from sutura.languages import find_language
from sutura.text import Text


def find_ignored(text: Text, ignore: Sequence[str]) -> tuple[Mask | None, list[str]]:
    """The words with one of these forms or lemmas, and those of `ignore` that the text lacks."""
    if not ignore:
        return None, []
    normalise = find_language(text.language).normalise
    columns = [text.layers["norm"]]
    if "lemma" in text.layers:
        columns.append(text.layers["lemma"].map(normalise))
    wanted = {normalise(word) for word in ignore}
    present = {value for column in columns for value in wanted.intersection(column.values)}
    ignored: Mask = np.any([column.among(wanted) for column in columns], axis=0)
    return ignored, [word for word in ignore if normalise(word) not in present]
