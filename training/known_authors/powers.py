"""Tries the constants that find the closest candidate, on the choosing authors and the novelists.

Usage: SUTURA_MIRROR=folder python training/known_authors/powers.py

It prints how often the closest is right at 1,000 words: with all that is known of the candidates,
and with every other one cut down to between one and four pieces.
"""

from collections.abc import Iterator
from itertools import groupby, product

import numpy as np
from attrs import evolve
from rivals import Shelf, shelf
from standards import weights_of
from trials import CLASSICAL, Field, choosing

from sutura.known_authors.rivals import shipped_rivals
from sutura.statistics.attribution import ranking, steadiness
from sutura.statistics.attribution.pieces import PIECE

_BURST_POWERS = (0, 1.5, 2.5)
_DIVISORS = tuple(product((0.5, 0.75, 1), (0, 3, 10)))


def accuracy(field: Field, scarce: bool) -> float:
    contest, trials, right = field.contest, field.of_whole_works, []
    labels = contest.ranked.labels
    for _, own in groupby(trials, lambda trial: trial.work):
        passages = [trial.words for trial in own]
        hidden = contest.ranked.touching(field.holdings.hidden(passages[0]))
        before = np.cumsum(~hidden) - ~hidden
        nth = before - before[np.searchsorted(labels, labels)]
        hidden |= scarce & (labels % 2 == 0) & (nth > labels // 2 % 4)
        pieces = np.concatenate(list(map(contest.pieces_of, passages)))
        right += contest.ranking.scores(contest.ranked_products[pieces], hidden).argmax(1).tolist()
    truth = np.array([trial.label for trial in trials])
    return weights_of(truth.tolist()) @ (truth == right)


def accuracies(works: Shelf) -> Iterator[list[float]]:
    language, authors = works.words.language, works.authors()
    names = [name for name in authors if language not in CLASSICAL or choosing(name)]
    names = [name for name in names if len(authors[name]) > 1]
    for steadiness.BURST_POWER in _BURST_POWERS:
        # A copy has not worked out its weights yet.
        field = Field(works, names, evolve(shipped_rivals(language)), [PIECE])
        for ranking.SIZE_POWER, ranking.EXTRA_PIECES in _DIVISORS:
            yield [accuracy(field, scarce) for scarce in (False, True)]


if __name__ == "__main__":
    means = np.mean([list(accuracies(shelf(language))) for language in (*CLASSICAL, "en")], axis=0)
    print("BURST_POWER", "SIZE_POWER", "EXTRA_PIECES", "all", "scarce", sep="\t")
    for (burst, divisor), rates in zip(product(_BURST_POWERS, _DIVISORS), means, strict=True):
        print(burst, *divisor, *(f"{rate:.1%}" for rate in rates), sep="\t")
