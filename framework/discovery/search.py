"""The search for divisions of the passages, from many starts, and their ranking."""

from typing import NamedTuple

import numpy as np
from scipy.linalg import eigh
from scipy.special import logsumexp

from sutura.arrays import Floats, Ints, Mask
from sutura.discovery.matching import in_order_of_appearance
from sutura.discovery.resemblance import Resemblance
from sutura.discovery.strands import best_strands, continuity

_AXES, _BLENDS = 6, 14
_PARENTS, _MOST_MOVES = 3, 96
_SEAM_COST = 3.0
# A low weight lets the links undo a bad start; a higher one then lets short runs through.
_FIT_WEIGHTS = (1.5, 1.5, 2.0, 2.0, 2.5, 2.5)
_RANKING_SEAM_COST, _RANKING_INFORMATION = 2.0, 1.2
_TINY = 1e-9


class Division(NamedTuple):
    strands: Ints
    """A label per passage."""
    merit: float
    """What the strands gain in links by being read apart, less a cost per seam, plus what
    held-out predictions tell of the labels."""


def search(
    resemblance: Resemblance, breaks: Mask, k: int, random: np.random.Generator
) -> list[Division]:
    """Divisions with k labels, best first. Each label more comes from splitting one of the last."""
    parents: list[Ints] = [np.zeros(len(breaks), dtype=np.intp)]
    found: list[Division] = []
    for labels in range(2, k + 1):
        starts = [
            np.where(part, labels - 1, parent)
            for parent in parents
            for part in _parts(resemblance, parent, labels - 1, random)
        ]
        found = _refined(starts, resemblance, breaks, labels)
        parents = [division.strands for division in found[:_PARENTS]]
    # A division can be right but for one subject that sits in the wrong strand.
    moves = [
        np.where(part, (parent + step) % k, parent)
        for parent in parents
        for part in _parts(resemblance, parent, k, random, blends=0)
        for step in range(1, k)
    ]
    found += _refined(moves[:_MOST_MOVES], resemblance, breaks, k)
    return sorted(found, key=lambda division: -division.merit)


def _parts(
    resemblance: Resemblance,
    parent: Ints,
    k: int,
    random: np.random.Generator,
    blends: int = _BLENDS,
) -> list[Mask]:
    """Ways to split off part of one strand: along its main axes, and along blends of them."""
    parts = []
    for label in range(k):
        members = np.flatnonzero(parent == label)
        if len(members) <= _AXES:
            continue
        for matrix in resemblance.distant, resemblance.weights:
            own = matrix[np.ix_(members, members)]
            own = own - own.mean(axis=0)
            own -= own.mean(axis=1, keepdims=True)
            main = [len(members) - _AXES, len(members) - 1]
            axes = eigh(own + own.T, subset_by_index=main)[1][:, ::-1]
            # The sign of an eigenvector differs between machines.
            axes *= np.where((axes**3).sum(axis=0) < 0, -1, 1)
            blended = axes[:, :4] @ random.normal(size=(4, blends // k))
            for axis in np.hstack([axes[:, : max(_AXES // k, 2)], blended]).T:
                part = np.zeros(len(parent), dtype=bool)
                part[members[axis > 0]] = True
                if 0 < part.sum() < len(members):
                    parts.append(part)
    return parts


def _refined(starts: list[Ints], resemblance: Resemblance, breaks: Mask, k: int) -> list[Division]:
    """Predict each passage from the labels of the distant ones, relabel, and repeat."""
    if not starts:
        return []
    trials, seam_costs = np.array(starts), np.where(breaks, 0, _SEAM_COST)
    for weight in _FIT_WEIGHTS:
        distances, _, scale = _distances(resemblance.weights, trials, k)
        dealt = best_strands(-weight * distances / (2 * scale), resemblance.links, seam_costs)
        dealt = np.unique([in_order_of_appearance(strands) for strands in dealt], axis=0)
        whole = dealt.max(axis=1) == k - 1
        if not whole.any():
            break  # A uniform text would end with one strand, and the user asked for k.
        trials = dealt[whole]
    found = [
        Division(
            strands,
            continuity(strands, resemblance.links)
            - _RANKING_SEAM_COST * np.count_nonzero(np.diff(strands)[~breaks[1:]])
            + _RANKING_INFORMATION * _information(resemblance.weights, strands, k),
        )
        for strands in trials
    ]
    return sorted(found, key=lambda division: -division.merit)


def _distances(weights: Floats, trials: Ints, k: int) -> tuple[Floats, Floats, Floats]:
    """Squared distances from each passage's held-out prediction to each label's mean prediction.

    With them come two scales per trial: their variance within labels, and a steadier one for the
    search, which neither vanishes for a sharp division nor silences a faint one.
    """
    members = np.eye(k)[trials]
    centred = members - members.mean(axis=1, keepdims=True)
    predictions = np.tensordot(weights, centred, (1, 1)).transpose(1, 0, 2)
    means = members.transpose(0, 2, 1) @ predictions / (members.sum(axis=1)[..., None] + 1)
    lengths = (predictions**2).sum(axis=2, keepdims=True)
    distances = lengths - 2 * predictions @ means.transpose(0, 2, 1) + (means**2).sum(2)[:, None]
    variance = (distances * members).mean(axis=(1, 2), keepdims=True) * k / (k - 1)
    between = means.var(axis=1, keepdims=True).sum(axis=2, keepdims=True)
    scale = np.sqrt(lengths.mean(axis=1, keepdims=True) * between) / (k - 1)
    return distances, variance + _TINY, scale + _TINY


def _information(weights: Floats, strands: Ints, k: int) -> float:
    """It stops growing once every passage is told rightly, so that a glaring change of genre in a
    few passages does not outrank a steady difference between large strands."""
    distances, variance, _ = _distances(weights, strands[None], k)
    fits = -(distances / (2 * variance))[0]
    shares = np.bincount(strands) / len(strands)
    return float((fits[np.arange(len(strands)), strands] - logsumexp(fits, axis=1, b=shares)).sum())
