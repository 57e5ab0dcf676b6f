"""What a learner sees of a fold. Vocabulary and scale come from the training side alone."""

from collections.abc import Iterator, Sequence

import numpy as np

from sutura.arrays import Floats, Ints
from sutura.features.vectors import Vectors
from sutura.inference.folds import Fold

VOCABULARY = 300


def standardised(
    vectors: Vectors, folds: Sequence[Fold], vocabulary: int, strata: Ints | None = None
) -> Iterator[tuple[Floats, Floats]]:
    """Per fold, z-scores of the commonest items for its training and its held-out segments.

    With `strata`, each segment is measured from the mean of its own stratum, so that what
    distinguishes the strata is not there to be learned.
    """
    chosen = [vectors.commonest(fold.train, vocabulary) for fold in folds]
    in_any = np.unique(np.concatenate(chosen))
    rates = vectors.rates[:, in_any].toarray()
    for fold, columns in zip(folds, chosen, strict=True):
        own = rates.take(np.searchsorted(in_any, columns), axis=1)
        train, test = own[fold.train], own[fold.test]
        if len(train):
            _centre(train, test)
        if strata is not None:
            for stratum in np.unique(strata[fold.train]):
                inside = strata[fold.train] == stratum
                mean = train[inside].mean(axis=0)
                train[inside] -= mean
                test[strata[fold.test] == stratum] -= mean
        spread = np.sqrt(np.einsum("ij,ij->j", train, train) / max(len(train), 1))
        spread[spread < 1e-9] = np.inf
        train /= spread
        test /= spread
        yield train, test


def _centre(train: Floats, test: Floats) -> None:
    mean = train.mean(axis=0)
    train -= mean
    test -= mean
