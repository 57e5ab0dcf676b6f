"""Passages of known authorship, put to the engine of `sutura attribute` with any list."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from copy import copy
from typing import NamedTuple, Self
from zlib import crc32

import numpy as np
from numpy.random import Generator
from rivals import Shelf

from sutura.analyses.attribute.contest import Contest
from sutura.analyses.attribute.holdings import Holdings
from sutura.analyses.attribute.judging import Judgement, Question, judge
from sutura.analyses.attribute.sitting import Withheld
from sutura.arrays import Ints
from sutura.known_authors.rivals import Rivals
from sutura.statistics.attribution.peers import Neighbours
from sutura.statistics.attribution.pieces import LENGTHS, PIECE, spread
from sutura.statistics.attribution.standards import Standards
from sutura.texts_tei.index import authors

CLASSICAL = ("grc", "la")
"""The languages with authors enough to keep some of them out of every choice."""

_MOST_WORKS, _STRETCHES = 8, 6
"""Of each author: the works that passages come from, and the stretches of 4,000 words in all."""


def choosing(author: str) -> bool:
    """Two authors in three. The method was chosen on these, and the rest had no say."""
    ids = [own.ids[0] for own in authors().values() if own.name == author]
    return bool(ids) and crc32(ids[0][-4:].encode()) % 3 > 0


class Trial(NamedTuple):
    label: int
    work: int
    genre: str
    words: Ints


class Field:
    """These authors are all candidates, and a shorter list is had by withholding the rest.

    Passages come from those who are `tried`.
    """

    def __init__(
        self,
        shelf: Shelf,
        names: Sequence[str],
        rivals: Rivals | None,
        lengths: Collection[int] = LENGTHS,
        standards: Standards | None = None,
        tried: Callable[[str], bool] = bool,
    ):
        self.shelf, self.names, works = shelf, names, shelf.authors()
        labels = [names.index(w.author) if w.author in names else -1 for w in shelf.works]
        self.holdings = Holdings.of(np.repeat(labels, np.diff(shelf.bounds)), shelf.bounds)
        self.genres = [{shelf.works[work].genre for work in works[name]} for name in names]
        self.trials = [
            trial
            for n, name in enumerate(names)
            if tried(name)
            for trial in self._cut(n, works[name], lengths)
        ]
        passages, namesakes = [t.words for t in self.trials], [frozenset([n]) for n in names]
        self.contest = Contest(
            shelf.words, self.holdings, passages, rivals, namesakes, standards=standards
        )

    @property
    def of_whole_works(self) -> list[Trial]:
        """Those whose author is known by other works too."""
        return [trial for trial in self.trials if not self.holdings.in_stretches[trial.work]]

    def judge(
        self, trials: Sequence[Trial], listed: Collection[int], absent: Iterable[str] = ()
    ) -> list[Judgement]:
        """Each without its work, and with its author and the `absent` out of the reference."""
        unlisted = frozenset(range(len(self.names))).difference(listed)
        absent = frozenset(absent)

        def withheld(trial: Trial) -> Withheld:
            spans = self.holdings.hidden(trial.words) if trial.label in listed else ()
            return Withheld(spans, authors=absent | {self.names[trial.label]}, labels=unlisted)

        return judge(self.contest, [Question(trial.words, withheld(trial)) for trial in trials])

    def unrecognised(self) -> Self:
        """The same with candidates whose genres the reference cannot tell, as a user's own are."""
        field, contest = copy(self), copy(self.contest)
        trained, nobody = contest.trained, [()] * len(self.names)
        contest.neighbours = Neighbours.of(contest.kernels, trained.blocks, trained.labels, nobody)
        field.contest = contest
        return field

    def of_genre(self, genre: str) -> list[int]:
        return [label for label, genres in enumerate(self.genres) if genre in genres]

    def writers_of(self, genre: str) -> set[str]:
        """Whether or not they are candidates."""
        return {work.author for work in self.shelf.works if work.genre == genre}

    def by_author_and_genre(self) -> Iterator[tuple[int, str, list[Trial]]]:
        for label, genre in sorted({(trial.label, trial.genre) for trial in self.trials}):
            yield label, genre, [t for t in self.trials if (t.label, t.genre) == (label, genre)]

    def _cut(self, label: int, works: list[int], lengths: Collection[int]) -> Iterator[Trial]:
        works = [work for work in works if len(self.shelf.words_of(work)) >= PIECE]
        works = works[:: len(works) // _MOST_WORKS + 1]
        for work in works:
            words, genre = self.shelf.words_of(work), self.shelf.works[work].genre
            count = np.clip(len(words) // LENGTHS[-1], 1, max(_STRETCHES // len(works), 1))
            for stretch in spread(words, LENGTHS[-1], count):
                for length in lengths:
                    for start in range(0, len(stretch) - length + 1, max(length, PIECE)):
                        yield Trial(label, work, genre, stretch[start : start + length])


def drawn(labels: Iterable[int], count: int, rng: Generator) -> list[int]:
    return rng.permutation(sorted(labels))[:count].astype(int).tolist()
