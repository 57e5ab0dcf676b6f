"""Peers: writers with a work as near to a candidate's as one author's works are to each other.

Nearness alone would let epic stand in for tragedy, which any tragedy would then beat. So where the
reference knows the genres of two works, they must also be the same.
"""

from collections.abc import Collection, Sequence
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np
from attrs import frozen
from scipy.sparse import csr_array

from sutura.arrays import Floats, Ints, Mask
from sutura.statistics.attribution.kernels import Kernels

NO_GENRE = -1

_LEAST_NOISE = 0.01
_NEAREST = 3


@frozen(eq=False, slots=False)
class Blocks:
    """Groups of a few neighbouring pieces. Their distances are free of what chance adds."""

    means: csr_array
    """Blocks by pieces."""
    authors: Ints
    squares: Floats
    """Per block, the squared length of what its pieces have in common."""
    noise: Floats
    """Per block, the usual variance of its author's pieces; not a number if he has only one."""

    @classmethod
    def of(cls, products: Floats, blocks: Ints, authors: Ints) -> Self:
        sizes = np.bincount(blocks)
        shares = (1 / sizes[blocks]).astype(products.dtype)
        means = csr_array((shares, (blocks, np.arange(len(blocks)))))
        squares = (means * (means @ products)).sum(axis=1)
        noise = (means @ products.diagonal() - squares) * sizes / np.maximum(sizes - 1, 1)
        writers, usual = authors[sizes.cumsum() - 1], np.full(len(sizes), np.nan)
        # By its own noise, a block of very unlike pieces would seem near to everything.
        for writer in np.unique(writers[measured := noise > _LEAST_NOISE]):
            usual[writers == writer] = np.median(noise[measured & (writers == writer)])
        return cls(means, writers, squares - usual / sizes, usual)

    @cached_property
    def firsts(self) -> Ints:
        """Each author's first block."""
        return np.unique(self.authors, return_index=True)[1]

    def distances(self, others: Self, products: Floats) -> Floats:
        """In units of the variance of a piece, which makes them comparable between languages."""
        between = (others.means @ (self.means @ products).T).T
        squares = self.squares[:, None] + others.squares - 2 * between
        distances: Floats = np.nan_to_num(squares / self.noise[:, None], nan=np.inf)
        return distances


class Company(NamedTuple):
    listed: Floats
    """How far each candidate is from him."""
    reference: Floats
    """How far each reference author is."""
    order: Ints
    """The candidates, by their nearness to the passage."""


@frozen(eq=False)
class Neighbours:
    """The candidates' blocks among each other's, and among those of the reference."""

    blocks: Blocks
    remoteness: Floats
    """Pieces by blocks: squared distances, less a constant for each piece."""
    distances: Floats
    """Blocks by blocks."""
    from_reference: Floats
    """Blocks by reference authors, to the nearest block of each."""
    genre_known: Mask
    """Per candidate."""

    @classmethod
    def of(
        cls, kernels: Kernels, numbers: Ints, labels: Ints, namesakes: Sequence[Collection[int]]
    ) -> Self:
        """`namesakes` has, for each candidate, the reference authors that he is."""
        own = kernels.products[: len(labels)]
        blocks, from_reference = Blocks.of(own, numbers, labels), np.zeros((numbers[-1] + 1, 0))
        distances, genres = blocks.distances(blocks, own), np.full(len(from_reference), NO_GENRE)
        if (reference := kernels.reference) and kernels.with_reference is not None:
            theirs = Blocks.of(reference.products, reference.blocks, reference.authors)
            apart = blocks.distances(theirs, kernels.with_reference)
            known = reference.genres[np.unique(reference.blocks, return_index=True)[1]]
            his = np.array([np.isin(theirs.authors, list(each)) for each in namesakes])
            nearest = np.where(his[blocks.authors], apart, np.inf).argmin(axis=1)
            genres = np.where(np.any(his[blocks.authors], axis=1), known[nearest], NO_GENRE)
            distances[_differ(genres, genres)] = apart[_differ(genres, known)] = np.inf
            from_reference = np.minimum.reduceat(apart, theirs.firsts, axis=1)
        remoteness = blocks.squares - 2 * (blocks.means @ kernels.products.T).T
        remoteness = np.nan_to_num(remoteness, nan=np.inf)
        return cls(blocks, remoteness, distances, from_reference, genres[blocks.firsts] != NO_GENRE)

    def whole(self, hidden: Mask) -> Mask:
        """The blocks that have none of these pieces."""
        whole: Mask = self.blocks.means @ hidden == 0
        return whole

    def around(self, label: int, pieces: Ints, whole: Mask) -> Company:
        """The other writers, seen from those blocks of `label` that are nearest to the pieces.

        Who Seneca's peers are depends on whether a play or a letter is in question.
        """
        authors, remoteness = self.blocks.authors, self.remoteness[pieces].sum(axis=0)
        firsts = self.blocks.firsts
        others = whole & (authors != label)
        rivals = np.minimum.reduceat(np.where(others, remoteness, np.inf), firsts).argsort()
        own = np.flatnonzero(whole & (authors == label))
        own = own[remoteness[own].argsort(kind="stable")[:_NEAREST]]
        listed = np.minimum.reduceat(np.where(others, self.distances[own], np.inf), firsts, axis=1)
        return Company(_middle(listed), _middle(self.from_reference[own]), rivals)


def _differ(genres: Ints, others: Ints) -> Mask:
    differ: Mask = (genres[:, None] != others) & (np.minimum(genres[:, None], others) != NO_GENRE)
    return differ


def _middle(distances: Floats) -> Floats:
    """Of the rows, since by chance one block in many is near to anybody."""
    if not len(distances):
        return np.full(distances.shape[1], np.inf)
    middle: Floats = np.sort(distances, axis=0)[len(distances) // 2]
    return middle
