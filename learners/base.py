"""What Sutura's own classifiers share."""

from typing import Any

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from sutura.arrays import Floats


class ScoringClassifier(ClassifierMixin, BaseEstimator):
    """A classifier that gives each class a score, and predicts the highest."""

    def fit(self, X: Any, y: Any) -> "ScoringClassifier":
        X, y = validate_data(self, X, y, dtype=np.float64)
        check_classification_targets(y)
        self.classes_, codes = np.unique(y, return_inverse=True)
        if len(self.classes_) < 2:
            raise ValueError("There is nothing to learn from one class.")
        self._learn(X, np.eye(len(self.classes_))[codes])
        return self

    def decision_function(self, X: Any) -> Floats:
        check_is_fitted(self)
        scores = self._score(validate_data(self, X, reset=False, dtype=np.float64))
        return (scores[:, 1] - scores[:, 0]) / 2 if len(self.classes_) == 2 else scores

    def predict(self, X: Any) -> Any:
        scores = self.decision_function(X)
        return self.classes_[(scores > 0).astype(int) if scores.ndim == 1 else scores.argmax(1)]

    def _learn(self, X: Floats, members: Floats) -> None:
        """Fit, given a column per class that is 1 for its rows and 0 for the others."""
        raise NotImplementedError

    def _score(self, X: Floats) -> Floats:
        raise NotImplementedError
