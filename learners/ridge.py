"""The default learner. The test computes the same scores in closed form, without refitting."""

import numpy as np
from sklearn.linear_model import Ridge

from sutura.arrays import Floats
from sutura.learners import RIDGE_PENALTY
from sutura.learners.base import ScoringClassifier


class MidpointRidge(ScoringClassifier):
    """Ridge regression of each label against the rest.

    Scores are scaled so that on the training side a label averages 1 and the rest -1. Plain
    ridge leans towards the commoner label, and by a different amount in every fold.
    """

    def __init__(self, penalty: float = RIDGE_PENALTY):
        self.penalty = penalty

    def _learn(self, X: Floats, members: Floats) -> None:
        weights = Ridge(alpha=self.penalty * X.shape[1]).fit(X, members).coef_.T
        fitted = X @ weights
        inside = np.average(fitted, axis=0, weights=members)
        outside = np.average(fitted, axis=0, weights=1 - members)
        half_gap = np.where(inside > outside, (inside - outside) / 2, np.inf)
        self.coef_ = weights / half_gap
        self.intercept_ = -(inside + outside) / 2 / half_gap

    def _score(self, X: Floats) -> Floats:
        scores: Floats = X @ self.coef_ + self.intercept_
        return scores
