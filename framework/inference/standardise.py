"""What a learner sees of a fold. Vocabulary and scale come from the training side alone."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from sutura.arrays import Floats, Ints
from sutura.features.vectors import Vectors
from sutura.inference.folds import Fold


class Scaled(NamedTuple):
    columns: Ints
    """The commonest items of the training side."""
    means: Floats
    """Strata by those items."""
    spread: Floats
    train: Floats
    """The z-scores of the training segments."""
    rates: Floats
    """The plain rates of all segments."""

    def z_scores(self, rows: Ints, strata: Ints) -> Floats:
        z: Floats = (self.rates[rows] - self.means[strata[rows]]) / self.spread
        return z


def standardised(
    vectors: Vectors, folds: Sequence[Fold], vocabulary: int, strata: Ints
) -> Iterator[Scaled]:
    """Fold by fold. Each segment is measured from the mean of its own stratum, so that what
    distinguishes the strata of another division is not there to be learned."""
    chosen = [vectors.commonest(fold.train, vocabulary) for fold in folds]
    in_any = np.unique(np.concatenate(chosen))
    dense = vectors.rates[:, in_any].toarray()
    members = np.eye(int(strata.max()) + 1)[strata]
    for fold, columns in zip(folds, chosen, strict=True):
        rates = dense.take(np.searchsorted(in_any, columns), axis=1)
        train, inside = rates[fold.train], members[fold.train]
        # A stratum that is wholly held out is measured from the mean of all.
        inside[:, ~inside.any(axis=0)] = 1
        means = inside.T @ train / np.maximum(inside.sum(axis=0), 1)[:, None]
        train -= means[strata[fold.train]] if len(means) > 1 else means
        spread = np.sqrt(np.einsum("ij,ij->j", train, train) / max(len(train), 1))
        spread[spread < 1e-9] = np.inf
        train /= spread
        yield Scaled(columns, means, spread, train, rates)


def sides(
    vectors: Vectors, folds: Sequence[Fold], vocabulary: int, strata: Ints
) -> Iterator[tuple[Floats, Floats]]:
    """Per fold, the z-scores of its training and of its held-out segments."""
    for fold, scaled in zip(folds, standardised(vectors, folds, vocabulary, strata), strict=True):
        yield scaled.train, scaled.z_scores(fold.test, strata)
