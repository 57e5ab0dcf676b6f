"""Delta: the distance from a segment's z-scores to the mean z-scores of each label."""

import numpy as np
from scipy.spatial.distance import cdist

from sutura.arrays import Floats
from sutura.learners.base import ScoringClassifier


class _Delta(ScoringClassifier):
    def _learn(self, X: Floats, members: Floats) -> None:
        self.mean_ = X.mean(axis=0)
        self.scale_ = np.where(np.ptp(X, axis=0) > 0, X.std(axis=0), np.inf)
        self.centroids_ = (members / members.sum(axis=0)).T @ ((X - self.mean_) / self.scale_)

    def _score(self, X: Floats) -> Floats:
        distances = self._distances((X - self.mean_) / self.scale_)
        # An odd segment is far from every label: only the differences say which it resembles.
        scores: Floats = distances.mean(axis=1, keepdims=True) - distances
        return scores

    def _distances(self, z: Floats) -> Floats:
        raise NotImplementedError


class BurrowsDelta(_Delta):
    """Burrows's Delta: the mean absolute difference of z-scores."""

    def _distances(self, z: Floats) -> Floats:
        distances: Floats = cdist(z, self.centroids_, "cityblock") / z.shape[1]
        return distances


class CosineDelta(_Delta):
    """Cosine Delta: the angle between vectors of z-scores."""

    def _distances(self, z: Floats) -> Floats:
        distances: Floats = np.nan_to_num(cdist(z, self.centroids_, "cosine"), nan=1.0)
        return distances
