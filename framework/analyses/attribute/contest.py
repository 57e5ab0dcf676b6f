"""The engine: every piece is measured once, and then judged with whatever must be held out."""

from collections.abc import Collection, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from sutura.analyses.attribute.holdings import Holdings
from sutura.arrays import Floats, Ints, Mask
from sutura.known_authors.profiles import FORM_WEIGHT, Profiles, Words
from sutura.known_authors.rivals import Rivals
from sutura.segments import Segments
from sutura.statistics.attribution.cues import Scores, reach, scores
from sutura.statistics.attribution.duels import Duel, duel
from sutura.statistics.attribution.kernels import Kernels, products
from sutura.statistics.attribution.peers import Neighbours
from sutura.statistics.attribution.pieces import (
    MOST_PIECES,
    PIECE,
    blocks,
    covering,
    length_reached,
    sampled,
)
from sutura.statistics.attribution.ranking import Ranking
from sutura.statistics.attribution.standards import Standards, shipped_standards
from sutura.statistics.attribution.steadiness import Habits, burstiness, steadiest
from sutura.text import Span

_RANKED_PIECES = 400
"""A short list can afford more pieces of each candidate, up to this many in all."""
_MOST_RANKED = 6400
"""Of all candidates, however small `size` makes them. Memory grows with the square of this."""
_COMMONEST = 300
"""Without a reference, a candidate's steadiest forms are sought among so many of his own."""


class Training(NamedTuple):
    """Pieces of the candidates' works, in the order of the labels."""

    segments: Segments
    labels: Ints
    blocks: Ints

    def touching(self, spans: Sequence[Span]) -> Mask:
        """The pieces that have a word in any of these."""
        starts, stops, owners = self.segments.pieces
        firsts, lasts = np.sort(np.array(spans, dtype=int).reshape(-1, 2), axis=0).T
        inside = np.searchsorted(firsts, stops) > np.searchsorted(lasts, starts, side="right")
        return np.bincount(owners[inside], minlength=len(self.labels)) > 0

    def pieces(self) -> list[Ints]:
        return [self.segments[n] for n in range(len(self.labels))]


def training(holdings: Holdings, most: int = MOST_PIECES, size: int | None = None) -> Training:
    """Each candidate's pieces depend on his own works alone."""
    count = holdings.words.shape[1]
    own = [sampled(holdings.works_of(label), most, size) for label in range(count)]
    numbers = list(map(blocks, own))
    firsts = np.cumsum([0, *(each[-1] + 1 for each in numbers)])
    return Training(
        Segments.of([piece for works in own for work in works for piece in work]),
        np.repeat(np.arange(count), list(map(len, numbers))),
        np.concatenate([first + each for first, each in zip(firsts, numbers, strict=False)]),
    )


class Portrait(NamedTuple):
    """How some pieces look beside one candidate."""

    scores: Scores
    habits: Habits
    roots: Floats
    """Pieces by the forms of his habits."""

    def cues(self, size: int) -> Floats:
        """Pieces by CUES, if the pieces have so many words."""
        own, usual, novelty, _ = self.scores
        distances = self.habits.distances(self.roots, size)
        return np.column_stack([own, np.full(len(own), usual), novelty, distances])


class Contest:
    """`passages` are all that will be judged, each in `covering` pieces or as one of those.

    `namesakes` gives, for each candidate, the reference authors that he is under another name.
    `size` and `vocabulary` bear only on who is closest.
    """

    def __init__(
        self,
        words: Words,
        holdings: Holdings,
        passages: Sequence[Ints],
        rivals: Rivals | None,
        namesakes: Sequence[frozenset[str]],
        *,
        size: int = PIECE,
        vocabulary: int | None = None,
        standards: Standards | None = None,
    ):
        self.words, self.holdings, self.rivals, self.namesakes = words, holdings, rivals, namesakes
        self.standards = standards or shipped_standards(words.language, rivals is not None)
        most = max(MOST_PIECES, _RANKED_PIECES // len(namesakes)) * max(PIECE // size, 1)
        most = min(most, _RANKED_PIECES, _MOST_RANKED // len(namesakes))
        self.trained, self.ranked = training(holdings), training(holdings, most, size)
        self._numbers: dict[bytes, int] = {}
        self._pieces: list[Ints] = []
        self._trials: dict[tuple[int, int], list[tuple[Ints, bool, Floats]]] = {}
        self._habits: dict[bytes, tuple[Habits, Ints]] = {}
        self._reaches: dict[tuple[int, str, frozenset[str]], float] = {}

        own = self.trained.pieces()
        self._numbered(own)
        sizes = {min(length_reached(len(passage)) or PIECE, PIECE) for passage in passages}
        self._cut_to = {n: self._numbered([piece[:n] for piece in own]) for n in sorted(sizes)}
        self._cut_to[PIECE] = np.arange(len(own))
        for passage in passages:
            self.pieces_of(passage)
        self._judged = len(self._pieces)
        self.ranked_rows = self._numbered(self.ranked.pieces())
        self.profiles = Profiles.measure(words, self._pieces)
        self.columns = np.arange(self.profiles.values.shape[1])
        if vocabulary:
            trained = np.bincount(self.ranked_rows, minlength=len(self._pieces)).astype(float)
            self.columns = self.profiles.commonest(trained, vocabulary, vocabulary)
        self._habitual = self._habitual_forms()
        if rivals:
            self.profiles = self.profiles.weighted(rivals.items, rivals.weights)

    def pieces_of(self, passage: Ints) -> Ints:
        return self._numbered(covering(passage))

    def absent(self, names: Collection[str]) -> frozenset[int]:
        known = self.rivals.names if self.rivals else ()
        return frozenset(n for n, name in enumerate(known) if name in names)

    @cached_property
    def ranked_products(self) -> Floats:
        values = self.profiles.values
        chosen = values if len(self.columns) == values.shape[1] else values[:, self.columns]
        return products(chosen, self.ranked_rows)

    @cached_property
    def ranking(self) -> Ranking:
        return Ranking.fit(self.ranked_products[self.ranked_rows], self.ranked.labels)

    @cached_property
    def alone(self) -> Kernels:
        """Without the reference, and with every item."""
        return Kernels.alone(self.profiles.values[: self._judged], len(self.trained.labels))

    @cached_property
    def kernels(self) -> Kernels:
        if self.rivals is None:
            return self.alone
        profiles = self.profiles.of_items(self.rivals.items, np.arange(self._judged))
        return Kernels.beside(self.rivals.reference, profiles, len(self.trained.labels))

    @cached_property
    def neighbours(self) -> Neighbours:
        namesakes = list(map(self.absent, self.namesakes))
        return Neighbours.of(self.kernels, self.trained.blocks, self.trained.labels, namesakes)

    def portrait(self, label: int, hidden: Mask, judged: Ints, absent: frozenset[str]) -> Portrait:
        """From his works and the reference. No other candidate has a part."""
        own, roots = np.flatnonzero((self.trained.labels == label) & ~hidden), self._habitual[label]
        if (key := own.tobytes()) not in self._habits:
            his, every = roots[own], np.arange(roots.shape[1])
            chosen = every if self.rivals else steadiest(his.mean(0), burstiness(his, 0 * own))
            self._habits[key] = Habits.of(his[:, chosen]), chosen
        habits, forms = self._habits[key]
        found = scores(self.kernels, own, judged, self.absent(absent))
        return Portrait(found, habits, roots[judged][:, forms])

    def reach(self, label: int, peer: str, absent: frozenset[str]) -> float:
        if (key := (label, peer, absent)) not in self._reaches:
            own, (number,) = np.flatnonzero(self.trained.labels == label), self.absent({peer})
            self._reaches[key] = reach(self.kernels, own, number, self.absent(absent))
        return self._reaches[key]

    def duel(self, label: int, peer: int, hidden: Mask, judged: Ints) -> Duel:
        labels = self.trained.labels
        both = np.flatnonzero(((labels == label) | (labels == peer)) & ~hidden)
        known, asked = (self.alone.products[rows[:, None], both] for rows in (both, judged))
        return duel(known, asked, labels[both] == label, self.trained.blocks[both])

    def least_likeness(self, label: int, length: int, hidden: Mask, at_home: bool) -> float:
        """What fits him. Stretches of a work set the range only for passages `at_home` in it."""
        count = max(length // PIECE, 1)
        works = [
            np.convolve(values, np.ones(n := min(count, len(values))) / n, "valid")
            for rows, stretch, values in self._held_out(label, min(length, PIECE))
            if (at_home or not stretch) and not hidden[rows].any()
        ]
        return self.standards.least_likeness(length, works)

    def _held_out(self, label: int, size: int) -> list[tuple[Ints, bool, Floats]]:
        """For each of his works: its pieces, whether it is a stretch, and their likeness to him."""
        if (label, size) not in self._trials:
            found = self._trials[label, size] = []
            for rows, stretch, hidden in self._works.get(label, ()):
                if (~hidden & (self.trained.labels == label)).any():
                    judged = self._cut_to[size][rows]
                    cues = self.portrait(label, hidden, judged, self.namesakes[label]).cues(size)
                    found.append((rows, stretch, self.standards.fit.weigh(cues)))
        return self._trials[label, size]

    @cached_property
    def _works(self) -> Mapping[int, list[tuple[Ints, bool, Mask]]]:
        """By label, the training pieces of each known work, and those to hide along with them."""
        works: dict[int, list[tuple[Ints, bool, Mask]]] = {}
        segments = self.trained.segments
        for label, words, stretch in self.holdings.known:
            inside = (words[0] <= segments.middles) & (segments.middles <= words[-1])
            if len(rows := np.flatnonzero(inside & (self.trained.labels == label))):
                hidden = self.trained.touching(
                    self.holdings.hidden(np.sort(segments.take(rows).words))
                )
                works.setdefault(label, []).append((rows, stretch, hidden))
        return works

    def _habitual_forms(self) -> list[Floats]:
        """Per candidate, the pieces by the reference's steadiest forms, or by his commonest."""
        if self.rivals:
            roots = self.profiles.of_items(self.rivals.steadiest, np.arange(self._judged))
            return [roots / FORM_WEIGHT] * len(self.namesakes)
        forms, labels = self.profiles.values[:, : len(self.profiles.forms)], self.trained.labels
        uses = (labels == np.unique(labels)[:, None]).astype(np.float32) @ forms[: len(labels)]
        own = np.argsort(-uses, axis=1, kind="stable")[:, :_COMMONEST]
        columns = np.unique(own)
        dense = forms[: self._judged, columns].toarray() / FORM_WEIGHT
        return [dense[:, np.searchsorted(columns, each)] for each in own]

    def _numbered(self, pieces: Sequence[Ints]) -> Ints:
        """A piece that is met again keeps its number, and is measured once."""
        numbers = []
        for piece in pieces:
            key = piece.astype(np.int32, copy=False).tobytes()
            numbers.append(self._numbers.setdefault(key, len(self._pieces)))
            if numbers[-1] == len(self._pieces):
                self._pieces.append(piece)
        return np.array(numbers)
