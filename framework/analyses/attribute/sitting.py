"""The contest with something withheld. Whatever is worked out serves every passage judged so."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from sutura.analyses.attribute.contest import Contest, Portrait
from sutura.arrays import Floats, Ints, Mask
from sutura.statistics.attribution.duels import Duel
from sutura.text import Span


class Withheld(NamedTuple):
    """What a passage is judged without."""

    spans: tuple[Span, ...] = ()
    hosts: frozenset[int] = frozenset()
    """The works that it lies in, and of which other stretches are trained on all the same."""
    authors: frozenset[str] = frozenset()
    """Of the reference: those under whose name it goes."""
    labels: frozenset[int] = frozenset()


class Peers(NamedTuple):
    """With their distances. Whoever is in both the list and the reference counts in the latter."""

    listed: dict[int, float]
    """Those nearest to the passage first."""
    reference: dict[str, float]


class Sitting:
    def __init__(self, contest: Contest, withheld: Withheld, pieces: Ints):
        self.contest, self.withheld, self.pieces = contest, withheld, pieces
        self.hidden, self.unranked = (
            own.touching(withheld.spans) | np.isin(own.labels, list(withheld.labels))
            for own in (contest.trained, contest.ranked)
        )
        self._portraits: dict[int, Portrait] = {}
        self._cues: dict[tuple[int, int], Floats] = {}
        self._limits: dict[tuple[int, int], float] = {}
        self._duels: dict[tuple[int, int], Duel] = {}

    @cached_property
    def ranking(self) -> Floats:
        scores = self.contest.ranking.scores(
            self.contest.ranked_products[self.pieces], self.unranked
        )
        return np.where(self.left > 0, scores, -np.inf)

    @cached_property
    def left(self) -> Floats:
        """How many pieces of each candidate are not hidden."""
        return np.bincount(self.contest.trained.labels, ~self.hidden).astype(float)

    @cached_property
    def at_home(self) -> frozenset[int]:
        """The candidates who are trained on other stretches of the passage's own work."""
        words = self.contest.holdings.words[list(self.withheld.hosts)]
        return frozenset(np.flatnonzero(words.any(axis=0)).tolist())

    def absent(self, label: int) -> frozenset[str]:
        return self.withheld.authors | self.contest.namesakes[label]

    def portrait(self, label: int) -> Portrait:
        if label not in self._portraits:
            found = self.contest.portrait(label, self.hidden, self.pieces, self.absent(label))
            self._portraits[label] = found
        return self._portraits[label]

    def cues(self, label: int, size: int) -> Floats:
        if (label, size) not in self._cues:
            self._cues[label, size] = self.portrait(label).cues(size)
        return self._cues[label, size]

    def least_likeness(self, label: int, length: int) -> float:
        if (label, length) not in self._limits:
            found = self.contest.least_likeness(label, length, self.hidden, label in self.at_home)
            self._limits[label, length] = found
        return self._limits[label, length]

    def duel(self, label: int, peer: int) -> Duel:
        if (label, peer) not in self._duels:
            self._duels[label, peer] = self.contest.duel(label, peer, self.hidden, self.pieces)
        return self._duels[label, peer]

    def peers(self, label: int, pieces: Ints) -> Peers:
        """Of the candidate, as the author of these pieces."""
        contest, known = self.contest, self.contest.neighbours.genre_known
        company = contest.neighbours.around(label, pieces, self._whole_blocks)
        limits = np.take(contest.standards.peer, known & known[label])
        near = company.order[(company.listed <= limits)[company.order]].tolist()
        if label in self.at_home:
            # He shares the passage's subject, so beating a writer who does not shows nothing.
            return Peers({n: company.listed[n] for n in near if n in self.at_home}, {})
        names, absent = contest.rivals.names if contest.rivals else (), self.absent(label)
        reference = {
            names[n]: company.reference[n]
            for n in np.flatnonzero(company.reference <= limits[label]).tolist()
            if names[n] not in absent
        }
        raced = frozenset(names if reference else ()) - absent
        listed = {n: company.listed[n] for n in near if not contest.namesakes[n] & raced}
        return Peers(listed, reference)

    @cached_property
    def _whole_blocks(self) -> Mask:
        return self.contest.neighbours.whole(self.hidden)
