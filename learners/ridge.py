"""The default learner. The test computes the same scores in closed form, without refitting."""

from sklearn.linear_model import Ridge

from sutura.arrays import Floats
from sutura.learners import RIDGE_PENALTY
from sutura.learners.base import ScoringClassifier


class CentredRidge(ScoringClassifier):
    """Ridge regression of each label against the rest.

    A score is the prediction less the label's share of the training side. That share falls
    whenever a stretch of the label is held out, so keeping it would count against the truth.
    """

    def __init__(self, penalty: float = RIDGE_PENALTY):
        self.penalty = penalty

    def _learn(self, X: Floats, members: Floats) -> None:
        ridge = Ridge(alpha=self.penalty * X.shape[1]).fit(X, members)
        self.coef_ = ridge.coef_
        self.intercept_ = ridge.intercept_ - members.mean(axis=0)

    def _score(self, X: Floats) -> Floats:
        scores: Floats = X @ self.coef_.T + self.intercept_
        return scores
