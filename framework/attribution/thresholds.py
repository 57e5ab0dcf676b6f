"""From scores to verdicts, by what held-out pieces of known label scored."""

from typing import Literal, NamedTuple, Self

import numpy as np
from attrs import frozen
from scipy.special import ndtri, stdtrit

from sutura.arrays import Floats, Ints, Mask

NONE, UNDECIDED = "none", "undecided"

# The shares of a candidate's own pieces that may be too distant, and too weakly supported. The
# second is larger because it makes a `none` only of what strangers' pieces reach as well.
_TOO_DISTANT, _TOO_WEAK = 0.025, 0.05
_ADMITTED = 0.025
"""The share of strangers' pieces that may be well enough supported for a name."""
# Where candidates are much alike, all supports are small, and so are the thresholds drawn from
# them. Smaller likelihood ratios than these are never held to tell.
_LEAST_LEAD, _LEAST_SHORTFALL = np.log(10), np.log(1000)
_LEAST_SHARE = 1 / 3
"""Of the candidate's usual support. Less is what an author who merely leans that way gets."""
TOLD_APART = 0.75
"""The balanced accuracy that two candidates must reach: halfway from chance to perfect."""
_FEWEST_WORKS = 3

Reason = Literal[
    "fits",
    "too distant",
    "latent author",
    "weak support",
    "close rival",
    "mixed signs",
    "no rival",
    "too short",
    "too few works",
    "learner disagrees",
    "closed set",
]


class Judgement(NamedTuple):
    closest: int
    verdict: int | str
    """A label, NONE or UNDECIDED."""
    reason: Reason


@frozen(eq=False, kw_only=True)
class Trials:
    """Held-out pieces of one length."""

    works: Ints
    labels: Ints
    support: Floats
    distance: Floats
    as_strangers: Floats
    """Per piece, its best support when its own candidate is removed."""

    def only(self, kept: Mask) -> Self:
        return type(self)(
            works=self.works[kept],
            labels=self.labels[kept],
            support=self.support[kept],
            distance=self.distance[kept],
            as_strangers=self.as_strangers[kept],
        )

    @property
    def weights(self) -> Floats:
        """Every work counts alike, however many pieces it gave."""
        return 1 / np.bincount(self.works)[self.works]

    def accuracies(self) -> Floats:
        """Per pair of labels, how well their pieces are sorted between the two of them."""
        count = self.support.shape[1]
        pieces = np.arange(len(self.labels))
        wins = self.support[pieces, self.labels][:, None] > self.support
        members = (self.labels == np.arange(count)[:, None]) * self.weights
        right = members @ wins / np.maximum(members.sum(axis=1, keepdims=True), 1e-9)
        balanced: Floats = (right + right.T) / 2
        return balanced


@frozen(eq=False, kw_only=True)
class Thresholds:
    farthest: float
    """The distance that a candidate's own text rarely exceeds."""
    near: float
    """The distance that a name allows."""
    weakest: Floats
    """Per label, the support that its own text rarely falls below."""
    usual: Floats
    """Per label, the median support of its own text."""
    needed: Floats
    """Per label, the support that others' text rarely reaches."""
    strong: Floats
    """Per label, the support that a name needs in order to be typical of its own text."""
    told_apart: Mask
    """Labels by labels."""

    @classmethod
    def of(cls, trials: Trials) -> Self | None:
        """None if there are too few works to tell what is rare."""
        if len(np.unique(trials.works)) < _FEWEST_WORKS:
            return None
        weights = trials.weights
        own = trials.labels[:, None] == np.arange(trials.support.shape[1])
        columns = list(zip(trials.support.T, own.T, strict=True))
        usual = np.array([_quantile(s[mine], weights[mine], 0.5) for s, mine in columns])
        others = [_quantile(s[~mine], weights[~mine], 1 - _ADMITTED) for s, mine in columns]
        strangers = _quantile(trials.as_strangers, weights, 1 - _ADMITTED)

        # The variance of a log-likelihood ratio grows with its mean.
        scales = np.sqrt(np.maximum(usual, 1))
        shortfalls = (usual[trials.labels] - trials.support[own]) / scales[trials.labels]
        weakest = usual - scales * _upper_bound(shortfalls, weights, _TOO_WEAK)
        # A candidate whose works are unlike each other must not shelter every stranger.
        floor = min(_quantile(trials.support[own], weights, _TOO_DISTANT), 0)
        leeway = np.maximum(scales * _safe_bound(shortfalls, weights), _LEAST_SHORTFALL)
        logs = np.log(np.maximum(trials.distance[own], 1e-9))
        return cls(
            farthest=float(np.exp(_upper_bound(logs, weights, _TOO_DISTANT))),
            near=float(np.exp(_safe_bound(logs, weights))),
            strong=np.maximum(usual - leeway, usual * _LEAST_SHARE),
            weakest=np.minimum(np.maximum(weakest, floor), usual - _LEAST_SHORTFALL),
            usual=usual,
            needed=np.maximum(others, max(strangers, 0)),
            told_apart=trials.accuracies() >= TOLD_APART,
        )

    def for_a_name(self, label: int) -> float:
        return float(max(self.needed[label], self.weakest[label], self.strong[label]))

    def judge(self, support: Floats, distance: Floats) -> Judgement:
        closest, *rivals = (n for n in np.argsort(-support).tolist() if np.isfinite(support[n]))
        best, needed, weakest = support[closest], self.needed[closest], self.weakest[closest]
        if distance[closest] > self.farthest:
            if rivals and best > max(self.usual[closest], needed):
                return Judgement(closest, UNDECIDED, "mixed signs")
            return Judgement(closest, NONE, "too distant")
        if not rivals:
            return Judgement(closest, UNDECIDED, "no rival")
        if best < min(weakest, needed):
            return Judgement(closest, NONE, "latent author")
        if best <= self.for_a_name(closest):
            return Judgement(closest, UNDECIDED, "weak support")
        if distance[closest] > self.near:
            return Judgement(closest, UNDECIDED, "mixed signs")
        if not self.told_apart[closest, rivals[0]] or best - support[rivals[0]] < _LEAST_LEAD:
            return Judgement(closest, UNDECIDED, "close rival")
        return Judgement(closest, closest, "fits")


def _upper_bound(values: Floats, weights: Floats, share: float) -> float:
    """What one more work exceeds with this chance. Student's t widens it when works are few."""
    works, mean = weights.sum(), np.average(values, weights=weights)
    variance = np.average((values - mean) ** 2, weights=weights) * (works + 1) / (works - 1)
    return float(mean + stdtrit(works - 1, 1 - share) * np.sqrt(variance))


def _safe_bound(values: Floats, weights: Floats) -> float:
    """The top of the usual range, less the standard error of that.

    Few works widen the bound for `none` and narrow this one, for a name: all doubt is `undecided`.
    """
    mean, top = np.average(values, weights=weights), ndtri(1 - _TOO_DISTANT)
    spread = np.sqrt(np.average((values - mean) ** 2, weights=weights))
    return float(mean + (top - np.sqrt((1 + top**2 / 2) / weights.sum())) * spread)


def _quantile(values: Floats, weights: Floats, share: float) -> float:
    if not len(values):
        return -np.inf
    order = np.argsort(values)
    reached = np.cumsum(weights[order])
    return float(values[order][np.searchsorted(reached, share * reached[-1])])
