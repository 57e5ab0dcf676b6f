"""Builds the rivals of an attribution, in framework/known_authors/data.

Usage: SUTURA_MIRROR=folder python training/known_authors/rivals.py [LANGUAGE...]
"""

import sys
from collections import defaultdict
from typing import NamedTuple, Self

import numpy as np
from build import NAMES
from corpora import read

from sutura.arrays import Ints
from sutura.known_authors import KnownWork
from sutura.known_authors.gathering import Source
from sutura.known_authors.profiles import Words
from sutura.known_authors.rivals import Rivals, rivals_file
from sutura.statistics.attribution.pieces import PIECE

# The Federalist is the best-known check of a method, so none of it is a rival.
_LEFT_OUT = {"Hamilton", "Madison", "Jay"}


class Shelf(NamedTuple):
    """The accepted works of a language, one after another."""

    words: Words
    works: list[KnownWork]
    bounds: Ints

    @classmethod
    def of(cls, language: str, marked: list[tuple[Source, bool]]) -> Self:
        sources = [s for s, sure in marked if sure and s.work.author not in _LEFT_OUT]
        sources = [source for source in sources if len(source.wording.codes)]
        norms: dict[str, int] = {}
        codes = [
            np.array(
                [
                    -1 if spelling in names else norms.setdefault(norm, len(norms))
                    for norm, spelling in zip(wording.norms, wording.spellings, strict=True)
                ],
                dtype=np.int32,
            )[wording.codes]
            for _, wording, names in sources
        ]
        words = Words(np.concatenate(codes), list(norms), language)
        return cls(words, [s.work for s in sources], np.cumsum([0, *map(len, codes)]))

    def words_of(self, work: int) -> Ints:
        return np.arange(*self.bounds[work : work + 2], dtype=np.int32)

    def authors(self) -> dict[str, list[int]]:
        """The works of everybody who has left two pieces."""
        works, lengths = defaultdict(list), np.diff(self.bounds)
        for n, work in enumerate(self.works):
            works[work.author].append(n)
        return {name: own for name, own in works.items() if lengths[own].sum() >= 2 * PIECE}

    def rivals(self) -> Rivals:
        works = {name: list(map(self.words_of, own)) for name, own in self.authors().items()}
        return Rivals.gather(NAMES[self.words.language], self.words, works, self.genre_of)

    def genre_of(self, words: Ints) -> str:
        return self.works[np.searchsorted(self.bounds, words[0], side="right") - 1].genre


def shelf(language: str) -> Shelf:
    return Shelf.of(language, list(read(language)))


if __name__ == "__main__":
    for language in sys.argv[1:] or NAMES:
        rivals = shelf(language).rivals()
        rivals.save(path := rivals_file(language))
        print(
            f"{language}: {len(rivals.names)} authors, {len(rivals.authors):,} pieces, "
            f"{path.stat().st_size:,} bytes"
        )
