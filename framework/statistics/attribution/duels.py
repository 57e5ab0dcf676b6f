"""A candidate against one peer, head to head."""

from typing import NamedTuple

import numpy as np
from scipy.special import stdtrit

from sutura.arrays import Floats, Mask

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


def duel(products: Floats, judged: Floats, his: Mask) -> Duel:
    """From the products of both men's pieces with each other, and of the judged ones with those.

    Nobody leads unless the two are told apart on their own pieces, which few pieces seldom allow.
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
    left_out = signs - duals / inverse.diagonal()
    own, other = sides @ left_out
    freedom = len(his) - 2
    spread = np.sqrt(((left_out - np.where(his, own, other)) ** 2).sum() / max(freedom, 1))
    error = spread * np.sqrt((sides**2).sum())
    if min(his.sum(), (~his).sum()) < 2 or own - other <= stdtrit(freedom, _SURE) * error + _LEAST:
        return Duel(np.zeros(len(judged)), 0)
    scores = (asked / variance + _INTERCEPT) @ duals
    return Duel((scores - (own + other) / 2) / spread, float((own - other) / 2 / spread))
