"""Tries the two exponents of `sutura attribute`, on the choosing authors and the novelists.

Usage: SUTURA_MIRROR=folder python training/known_authors/powers.py

It prints how often the closest candidate is right, at 250 and at 1,000 words.
"""

from collections.abc import Iterator
from itertools import product

import numpy as np
from attrs import evolve
from rivals import Shelf, shelf
from standards import weights_of
from trials import CLASSICAL, Field, choosing

from sutura.known_authors.rivals import shipped_rivals
from sutura.statistics.attribution import ranking, steadiness

_LENGTHS = (250, 1000)
_BURST_POWERS, _SIZE_POWERS = (0, 1, 1.5, 2.5), (0.5, 0.75, 1)


def accuracies(works: Shelf) -> Iterator[list[float]]:
    language = works.words.language
    names = [name for name in works.authors() if language not in CLASSICAL or choosing(name)]
    for steadiness.BURST_POWER in _BURST_POWERS:
        # A copy has not worked out its weights yet.
        field = Field(works, names, evolve(shipped_rivals(language)), _LENGTHS)
        by_length = [[t for t in field.of_whole_works if len(t.words) == n] for n in _LENGTHS]
        for ranking.SIZE_POWER in _SIZE_POWERS:
            yield [
                weights_of([names[trial.label] for trial in trials])
                @ [j.order[0] == t.label for t, j in zip(trials, found, strict=True)]
                for trials in by_length
                for found in [field.judge(trials, range(len(names)))]
            ]


if __name__ == "__main__":
    means = np.mean([list(accuracies(shelf(language))) for language in (*CLASSICAL, "en")], axis=0)
    for (burst, size), rates in zip(product(_BURST_POWERS, _SIZE_POWERS), means, strict=True):
        print(f"BURST_POWER {burst:<4} SIZE_POWER {size:<5}", *(f"{rate:.1%}" for rate in rates))
