"""A model per label of what follows each context, which Markov chains and grammars share."""

from typing import Any, Self

import numpy as np
from scipy.sparse import csr_array
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.validation import check_is_fitted

from sutura.arrays import Floats, Ints, Mask


class CountClassifier(ClassifierMixin, BaseEstimator):
    """A classifier of raw counts. A score is centred on 0 across the labels."""

    reads: tuple[str, ...] = ()

    def fit(self, X: Any, y: Any, *, families: Ints, contexts: Ints) -> Self:
        self.classes_, codes = np.unique(y, return_inverse=True)
        if len(self.classes_) < 2:
            raise ValueError("There is nothing to learn from one class.")
        self._learn(csr_array(X), codes, families, contexts)
        return self

    def decision_function(self, X: Any) -> Floats:
        check_is_fitted(self)
        scores = self._score(csr_array(X))
        return scores[:, 1] if len(self.classes_) == 2 else scores

    def predict(self, X: Any) -> Any:
        check_is_fitted(self)
        return self.classes_[self._score(csr_array(X)).argmax(axis=1)]

    def _learn(self, X: csr_array, labels: Ints, families: Ints, contexts: Ints) -> None:
        raise NotImplementedError

    def _score(self, X: csr_array) -> Floats:
        raise NotImplementedError


class Multinomials:
    """Per label and context, the probabilities of the items that the training side has seen.

    Each context lends every label `smoothing` imaginary uses for each item seen in it, so one
    with many continuations is trusted less (as in Witten-Bell smoothing). They are shared out
    as in all labels together if `pooled`, and otherwise evenly. An item that training never saw
    says nothing, and so the vocabulary of the held-out side has no effect.
    """

    def __init__(
        self,
        X: csr_array,
        labels: Ints,
        contexts: Ints,
        usable: Mask | bool,
        smoothing: float,
        pooled: bool = True,
    ):
        members = (labels == np.arange(labels.max() + 1)[:, None]).astype(np.float32)
        counts = members @ X
        self.columns = np.flatnonzero(counts.any(axis=0) & usable)
        counts, contexts = counts[:, self.columns], contexts[self.columns]
        totals = np.array([np.bincount(contexts, own)[contexts] for own in counts])
        lent = smoothing * np.bincount(contexts)[contexts]
        shares = counts.sum(axis=0) / totals.sum(axis=0) if pooled else smoothing / lent
        logs = np.log((counts + lent * shares) / (totals + lent))
        self.weights = (logs - logs.mean(axis=0)).T

    def score(self, X: csr_array) -> Floats:
        """The log-probability per item, less its mean over the labels."""
        seen = X[:, self.columns]
        scores: Floats = seen @ self.weights / np.maximum(seen.sum(axis=1), 1)[:, None]
        return scores


class GenerativeClassifier(CountClassifier):
    """The label whose model makes a segment likeliest."""

    smoothing = 10.0
    """With much less, the label with the most text wins for having seen the most."""
    pooled = True

    def _learn(self, X: csr_array, labels: Ints, families: Ints, contexts: Ints) -> None:
        apart = contexts * len(self.reads) + families
        self.model_ = Multinomials(X, labels, apart, True, self.smoothing, self.pooled)

    def _score(self, X: csr_array) -> Floats:
        return self.model_.score(X)
