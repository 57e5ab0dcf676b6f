"""The reference authors as rivals to the candidates of an attribution."""

import json
from collections.abc import Callable, Mapping, Sequence
from functools import cache, cached_property
from pathlib import Path
from typing import Self

import numpy as np
from attrs import frozen
from numpy.typing import NDArray

from sutura.arrays import Floats, Ints, Mask
from sutura.known_authors.items import Item
from sutura.known_authors.profiles import FORM_WEIGHT, Profiles, Words
from sutura.statistics.attribution import steadiness
from sutura.statistics.attribution.kernels import Reference
from sutura.statistics.attribution.peers import NO_GENRE
from sutura.statistics.attribution.pieces import blocks, sampled

_DATA = Path(__file__).with_name("data")
_FORMS, _TRIGRAMS = 1000, 2000
_MOST_PIECES = 32
_STEPS = 8
"""Profiles are stored in eighths, which is far finer than chance makes them vary."""


@frozen(eq=False, slots=False, kw_only=True)
class Rivals:
    title: str
    names: tuple[str, ...]
    items: tuple[Item, ...]
    steps: NDArray[np.uint8]
    """Pieces by items."""
    authors: Ints
    """Per piece, an index into `names`."""
    blocks: Ints
    genres: Ints
    """Per piece, a number that the pieces of one genre share."""

    @classmethod
    def gather(
        cls,
        title: str,
        words: Words,
        works: Mapping[str, Sequence[Ints]],
        genre_of: Callable[[Ints], str],
    ) -> Self:
        """From the words of each author's works."""
        own = [sampled(each, _MOST_PIECES) for each in works.values()]
        authors = np.repeat(np.arange(len(own)), [sum(map(len, each)) for each in own])
        pieces = [piece for each in own for work in each for piece in work]
        profiles = Profiles.measure(words, pieces)
        columns = profiles.commonest(1 / np.bincount(authors)[authors], _FORMS, _TRIGRAMS)
        genres = np.array(list(map(genre_of, pieces)))
        steps = np.rint(profiles.values[:, columns].toarray() * _STEPS)
        return cls(
            title=title,
            names=tuple(works),
            items=tuple(map(profiles.item, columns.tolist())),
            steps=steps.clip(0, 255).astype(np.uint8),
            authors=authors,
            blocks=np.concatenate(list(map(blocks, own))),
            genres=np.where(genres == "", NO_GENRE, np.unique(genres, return_inverse=True)[1]),
        )

    @cached_property
    def weights(self) -> Floats:
        """Per item, less for those that come in bursts. A piece's variance stays what it was."""
        weights = self._burstiness**-steadiness.BURST_POWER
        variances = self.steps.var(axis=0, dtype=np.float32)
        scaled: Floats = weights * np.sqrt(variances.sum() / (variances @ weights**2))
        return scaled.astype(np.float32)

    @cached_property
    def steadiest(self) -> list[Item]:
        means = self._forms * self.steps.mean(axis=0)
        return [self.items[n] for n in steadiness.steadiest(means, self._burstiness)]

    @cached_property
    def reference(self) -> Reference:
        changes = (np.diff(self.authors, prepend=0) != 0) | (np.diff(self.blocks, prepend=0) != 0)
        profiles = self.steps * (self.weights / _STEPS)
        return Reference(profiles, self.authors, changes.cumsum(), self.genres)

    @cached_property
    def _forms(self) -> Mask:
        return np.array([item.kind == "form" for item in self.items])

    @cached_property
    def _burstiness(self) -> Floats:
        units = np.where(self._forms, _STEPS * FORM_WEIGHT, _STEPS).astype(np.float32)
        return steadiness.burstiness(self.steps / units, self.authors)

    def save(self, path: Path) -> None:
        about = json.dumps([self.title, self.names, self.items]).encode()
        np.savez_compressed(
            path,
            about=np.frombuffer(about, dtype=np.uint8),
            steps=np.ascontiguousarray(self.steps.T),
            authors=self.authors,
            blocks=self.blocks,
            genres=self.genres,
        )

    @classmethod
    def load(cls, path: Path) -> Self:
        with np.load(path) as arrays:
            title, names, items = json.loads(arrays["about"].tobytes())
            return cls(
                title=title,
                names=tuple(names),
                items=tuple(Item(*item) for item in items),
                steps=arrays["steps"].T,
                authors=arrays["authors"],
                blocks=arrays["blocks"],
                genres=arrays["genres"],
            )


def rivals_file(language: str) -> Path:
    return _DATA / f"{language}.rivals.npz"


@cache
def shipped_rivals(language: str) -> Rivals | None:
    path = rivals_file(language)
    return Rivals.load(path) if path in set(_DATA.iterdir()) else None
