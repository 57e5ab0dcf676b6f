"""Passages of known authors set beside each other, and what the yardstick makes of them."""

import sys
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from sutura.analyses.scan.divisions import own_divisions
from sutura.analyses.yardstick.instrument import Side, Yardstick
from sutura.analyses.yardstick.result import Placement
from sutura.arrays import Ints, run_bounds
from sutura.known_authors import KnownAuthors, KnownWork
from sutura.known_authors.gathering import Source
from sutura.known_authors.items import Wording, counts_between, lettered
from sutura.loading.catalogue import read_work
from sutura.statistics.settings import LEVEL
from sutura.statistics.yardstick import search
from sutura.text import Text
from sutura.texts_tei.index import works

sys.path.append(str(Path(__file__).parents[1] / "training" / "known_authors"))
from trials import choosing

LENGTHS, HOST = (150, 500, 1000, 4000), 4000
PER_AUTHOR, SCANS_PER_AUTHOR = 16, 2


class Work(NamedTuple):
    about: KnownWork
    codes: Ints

    def passage(self, length: int, rng: Generator) -> Ints:
        return self.codes[rng.integers(len(self.codes) - length + 1) :][:length]


class Corpus:
    """Whole works over one table of spellings."""

    def __init__(self, known: KnownAuthors, sources: list[Source]):
        self.known, self._spellings = known, dict[str, int]()
        self.works = [Work(source.work, self.codes(source.wording)) for source in sources]

    def codes(self, wording: Wording) -> Ints:
        table = self._spellings
        vars(self).pop("_matrix", None)
        return np.array([table.setdefault(s, len(table)) for s in wording.spellings])[wording.codes]

    @property
    def matrix(self):
        if "_matrix" not in vars(self):
            self._matrix = Wording(np.zeros(0, int), [], list(self._spellings)).matrix(
                self.known.items
            )
        return self._matrix

    def place(self, yardstick: Yardstick, passage: Ints, host: Ints) -> Placement:
        return yardstick.place(Side("passage", passage), Side("host", host), self.matrix)


class Tally:
    def __init__(self) -> None:
        self.cases: dict[tuple, dict[str, list[bool]]] = defaultdict(lambda: defaultdict(list))

    def add(self, key: tuple, author: str, share: float | None) -> None:
        self.cases["answered", *key][author].append(share is not None)
        self.cases[key][author].append(share is not None and share <= LEVEL)

    def rate(self, *key: object, among: Callable[[str], bool] = bool) -> float:
        means = [np.mean(own) for author, own in self.cases[key].items() if among(author)]
        return 100 * float(np.mean(means)) if means else np.nan

    def cell(self, *key: object) -> str:
        return f"{self.rate(*key):.1f} ({self.rate(*key, among=lambda a: not choosing(a)):.1f})"


def drawn(pool: list[Work], rng: Generator, count: int) -> Iterator[Work]:
    """So many works of each author."""
    for author in sorted({work.about.author for work in pool}):
        own = [work for work in pool if work.about.author == author]
        yield from (own[n] for n in rng.integers(len(own), size=count))


def another(pool: list[Work], host: Work, length: int, same: bool, rng: Generator) -> Ints | None:
    """A passage of the host's genre: by its author, or by someone else."""
    fit = [
        work
        for work in pool
        if work is not host
        and len(work.codes) >= length
        and work.about.genre == host.about.genre
        and (work.about.author == host.about.author) == same
    ]
    choices = list(drawn(fit, rng, 1))
    return choices[rng.integers(len(choices))].passage(length, rng) if choices else None


def splice(
    corpus: Corpus,
    yardstick: Yardstick,
    pool: list[Work],
    tally: Tally,
    tag: str,
    rng: Generator,
    lengths: tuple[int, ...] = LENGTHS,
) -> None:
    for length in lengths:
        for work in drawn([w for w in pool if len(w.codes) >= length + HOST], rng, PER_AUTHOR):
            # The passage stands just before or just after its host.
            both = work.passage(length + HOST, rng)[:: rng.choice([1, -1])]
            placed = corpus.place(yardstick, both[:length], both[length:])
            tally.add((tag, "own", length), work.about.author, placed.one_work)
        for work in drawn([w for w in pool if len(w.codes) >= HOST], rng, PER_AUTHOR // 2):
            host, author = work.passage(HOST, rng), work.about.author
            if (passage := another(pool, work, length, True, rng)) is not None:
                placed = corpus.place(yardstick, passage, host)
                tally.add((tag, "other work", length), author, placed.one_author)
            if (passage := another(pool, work, length, False, rng)) is not None:
                placed = corpus.place(yardstick, passage, host)
                tally.add((tag, "stranger 1", length), author, placed.one_work)
                tally.add((tag, "stranger 2", length), author, placed.one_author)


def scanned(
    corpus: Corpus, yardstick: Yardstick, codes: Ints, text: Text | None = None
) -> tuple[float, int, int]:
    """The least p of a scan, and the ends of its place."""
    seams, divisions = np.array([0, len(codes)]), []
    if text:
        words = np.flatnonzero(lettered(text))
        seams = run_bounds(np.searchsorted(text.citation.bounds, words, side="right"))
        divisions = own_divisions(text, words)
    plan = search.plan(len(codes), seams, divisions)
    edges = search.edges_for(len(codes), plan)
    counts = counts_between(codes, edges, corpus.matrix).toarray()
    found = search.search(yardstick.rungs, yardstick.rungs.space.running(counts, edges), plan)
    return min(
        (own.expected[n], own.ps[n], own.places.starts[n], own.places.stops[n])
        for own in found
        for n in [own.expected.argmin()]
    )[1:]


def scans(
    corpus: Corpus, yardstick: Yardstick, pool: list[Work], tally: Tally, tag: str, rng: Generator
) -> None:
    listed = {(work.author.name, work.title): work for work in works().values()}
    long = [work for work in pool if len(work.codes) >= 2000]
    for work in {id(work): work for work in drawn(long, rng, SCANS_PER_AUTHOR)}.values():
        p, start, _ = scanned(
            corpus, yardstick, work.codes, (own := listed.get(work.about[:2])) and read_work(own)
        )
        tally.add((tag, "scan"), work.about.author, p)
        if p <= LEVEL:
            print(f"Flagged, with {tag} left out: {work.about.title}, from word {start:,}")
    for length in (500, 1000, 4000) if tag == "authors" else ():
        for work in drawn([w for w in pool if len(w.codes) >= 12_000], rng, 1):
            if (passage := another(pool, work, length, False, rng)) is not None:
                at = rng.integers(12_000)
                spliced = np.insert(work.passage(12_000, rng), at, passage)
                p, start, stop = scanned(corpus, yardstick, spliced)
                shared = min(stop, at + length) - max(start, at)
                there = 2 * shared >= max(length, stop - start)
                tally.add((tag, "planted", length), work.about.author, p if there else 1)


def quarters(corpus: Corpus, rng: Generator) -> Iterator[tuple[Yardstick, list[Work]]]:
    for names in np.array_split(rng.permutation(corpus.known.authors), 4):
        out = frozenset(names.tolist())
        yield Yardstick(corpus.known, out), [w for w in corpus.works if w.about.author in out]
