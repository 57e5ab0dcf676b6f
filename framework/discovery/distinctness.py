"""Whether a layer is better than what the same search finds in a text that nobody mixed."""

import numpy as np

from sutura.arrays import Ints
from sutura.discovery.resemblance import Resemblance

USUAL_AT_MOST = 0.93
"""Few unmixed texts exceed it: benchmarks/discovery.py measures how many."""

_PER_SEAM = 0.06
# Beyond this, seams are no more evidence: speech and narrative alternate all through a novel.
_MOST_SEAMS = 30


def distinctness(resemblance: Resemblance, strands: Ints) -> float:
    """For the weakest strand, the share of its labelling that distant passages predict (r²),
    plus an allowance for its seams: any text drifts, but drift does not come and go."""
    members = np.eye(strands.max() + 1)[strands]
    centred = members - members.mean(axis=0)
    predicted = resemblance.weights @ centred
    predicted -= predicted.mean(axis=0)
    norms = np.linalg.norm(predicted, axis=0) * np.linalg.norm(centred, axis=0)
    correlations = np.maximum((predicted * centred).sum(axis=0) / (norms + 1e-12), 0)
    seams = np.clip(np.count_nonzero(np.diff(members, axis=0), axis=0), 1, _MOST_SEAMS)
    return float(np.min(correlations**2 + _PER_SEAM * np.log(seams)))
