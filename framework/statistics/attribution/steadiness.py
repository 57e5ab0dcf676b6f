"""Steady items, which follow the hand, and items that come in bursts, which follow the subject.

A piece is measured here by roots of counts, each the mean over its windows.
"""

from typing import NamedTuple, Self

import numpy as np
from scipy.special import gammaln

from sutura.arrays import Floats, Ints
from sutura.statistics.attribution.pieces import PIECE, WINDOW

BURST_POWER = 1.5
"""An item is divided by this power of its burstiness; see `training/known_authors/powers.py`."""

_STEADIEST = 100
_PRIOR_PIECES, _RAREST = 10, 0.04
_RATES, _COUNTS = np.geomspace(1e-4, WINDOW, 200)[:, None], np.arange(2 * WINDOW)
_MEANS = np.exp(_COUNTS * np.log(_RATES) - _RATES - gammaln(_COUNTS + 1)) @ np.sqrt(_COUNTS)
_VARIANCES = (_RATES[:, 0] - _MEANS**2) * WINDOW / PIECE


def by_chance(means: Floats) -> Floats:
    """The variance that Poisson counts give a piece, for items with these means."""
    variances: Floats = np.interp(means, _MEANS, _VARIANCES)
    return variances


def burstiness(roots: Floats, authors: Ints) -> Floats:
    """Per item, its variance within authors over what chance would give; near 1 if it is rare."""
    sizes = np.bincount(authors)
    means = (authors == np.arange(len(sizes))[:, None]).astype(roots.dtype) @ roots / sizes[:, None]
    found = np.einsum("ij,ij->j", roots, roots) - sizes @ means**2
    ratios: Floats = (found + 1) / ((sizes - 1) @ by_chance(means) + 1)
    return ratios


def steadiest(means: Floats, bursts: Floats) -> Ints:
    """Which of these forms are both common and evenly spread, whatever the subject."""
    return np.argsort(-means / bursts**2, kind="stable")[:_STEADIEST]


class Habits(NamedTuple):
    """How often a candidate uses the steadiest forms, and how much that varies in his pieces."""

    means: Floats
    variances: Floats
    pieces: int

    @classmethod
    def of(cls, roots: Floats) -> Self:
        count, means = len(roots), roots.mean(axis=0)
        squares, chance = ((roots - means) ** 2).sum(axis=0), by_chance(np.maximum(means, _RAREST))
        prior = chance * (1 + squares.sum() / chance.sum()) / count
        return cls(means, (squares + _PRIOR_PIECES * prior) / (count - 1 + _PRIOR_PIECES), count)

    def distances(self, roots: Floats, words: int) -> Floats:
        """The logarithm of the mean squared z-score: about 0 for so many words of his own."""
        squares = ((roots - self.means) ** 2 / self.variances).mean(axis=-1)
        found: Floats = np.log(np.maximum(squares / (PIECE / words + 1 / self.pieces), _RAREST))
        return found
