"""Allowing for having made many tests."""

from collections.abc import Sequence

import numpy as np


def holm(ps: Sequence[float]) -> list[float]:
    """Holm's step-down correction: the chance of any false finding stays at the level."""
    order = np.argsort(ps, kind="stable")
    stepped = np.asarray(ps, dtype=float)[order] * np.arange(len(ps), 0, -1)
    corrected = np.empty(len(ps))
    corrected[order] = np.minimum(np.maximum.accumulate(stepped), 1)
    return [round(float(p), 12) for p in corrected]
