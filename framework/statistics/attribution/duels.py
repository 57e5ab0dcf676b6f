"""A candidate against one peer, head to head."""

from typing import NamedTuple

import numpy as np
from scipy.special import stdtrit

from sutura.arrays import Floats, Ints, Mask

DUEL_CUES = ("lead", "gap", "distance")

_PENALTY, _INTERCEPT = 0.1, 3
"""Both as shares of the pieces' variance."""
_SURE, _LEAST = 0.975, 1e-9


class Duel(NamedTuple):
    """Ridge scores, from halfway between the two, in standard deviations of their own pieces."""

    leads: Floats
    """Of the judged pieces. A third writer lies about halfway."""
    gap: float
    """Of the candidate's pieces, each left out. The wider it is, the farther a third may stray."""


def duel(products: Floats, judged: Floats, his: Mask, blocks: Ints) -> Duel:
    """From the products of both men's pieces with each other, and of the judged ones with those.

    Nobody leads unless the two are told apart on their own `blocks`, each held out. Single pieces
    would not show that, since any two short works differ by their subjects.
    """
    sides = np.array([his / his.sum(), ~his / (~his).sum()])
    halfway = sides.mean(axis=0)
    middle = products @ halfway
    known, asked = (
        rows - (rows @ halfway)[:, None] - middle + middle @ halfway for rows in (products, judged)
    )
    variance = max(known.diagonal().mean(), _LEAST)
    inverse = np.linalg.inv(known / variance + _INTERCEPT + _PENALTY * np.eye(len(his)))
    signs = np.where(his, 1.0, -1.0)
    duals = inverse @ signs
    held_out = signs - np.linalg.solve(inverse * (blocks == blocks[:, None]), duals)
    if min(his.sum(), (~his).sum()) < 2 or not _told_apart(held_out, his):
        return Duel(np.zeros(len(judged)), 0)
    own, other, spread = _means_and_spread(signs - duals / inverse.diagonal(), his)
    scores = (asked / variance + _INTERCEPT) @ duals
    return Duel((scores - (own + other) / 2) / spread, max(own - other, 0) / 2 / spread)


def _means_and_spread(scores: Floats, his: Mask) -> tuple[float, float, float]:
    own, other = float(scores[his].mean()), float(scores[~his].mean())
    squares = ((scores - np.where(his, own, other)) ** 2).sum()
    return own, other, max(float(np.sqrt(squares / (len(his) - 2))), _LEAST)


def _told_apart(scores: Floats, his: Mask) -> bool:
    own, other, spread = _means_and_spread(scores, his)
    error = spread * np.sqrt(1 / his.sum() + 1 / (~his).sum())
    return bool(own - other > stdtrit(len(his) - 2, _SURE) * error)
