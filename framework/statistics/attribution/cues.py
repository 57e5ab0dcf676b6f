"""What speaks for and against a candidate, from his own works and the reference alone."""

from typing import NamedTuple

import numpy as np

from sutura.arrays import Floats, Ints
from sutura.statistics.attribution.kernels import Kernels, penalties

CUES = ("score", "usual", "novelty", "distance")

_LEAST = 1e-3
"""Far less than chance gives any real piece. It keeps logarithms finite."""


class Scores(NamedTuple):
    """Ridge scores: about 1 for an author's training pieces, and 0 for everybody else's."""

    own: Floats
    usual: float
    """The score of the candidate's own pieces, each left out."""
    novelty: Floats
    """The logarithm of the predictive variance, over what the candidate's own pieces have.

    A stranger who exaggerates an author's manner outscores the author. But he is also new in ways
    that no training piece explains.
    """
    rivals: Floats
    """Pieces by the authors of the reference."""


def scores(kernels: Kernels, trained: Ints, judged: Ints, absent: frozenset[int]) -> Scores:
    """The `trained` pieces are all the candidate's."""
    count, penalty = len(trained), penalties(0 * trained)
    kernel, variances, expected = kernels.conditional(trained, judged, absent)
    inverse = np.linalg.inv(kernel[:count] + np.diag(penalty))
    weights, precisions = kernel[count:] @ inverse, inverse.diagonal()
    novelty = variances[count:] - np.einsum("ij,ij->i", weights, kernel[count:])
    usual_novelty = np.sort(1 / precisions - penalty)[(count - 1) // 2]
    if count == 1 and kernels.reference is None:
        # Nothing shows how new a second piece of his would be.
        novelty[:] = usual_novelty
    return Scores(
        own=weights.sum(axis=1),
        usual=1 - float((inverse.sum(axis=1) / precisions).mean()),
        novelty=np.log(np.maximum(novelty, _LEAST) / max(usual_novelty, _LEAST)),
        rivals=expected[count:] - weights @ expected[:count],
    )


def reach(kernels: Kernels, trained: Ints, peer: int, absent: frozenset[int]) -> float:
    """The mean score of a reference author's pieces, when he too is out of the reference.

    It shows how much of the candidate's score belongs to his kind of writing. With few peers that
    is most of it: in Greek, any tragedy is more like Sophocles than like the rest.
    """
    absent |= {peer}
    kernel = kernels.conditional(trained, trained[:0], absent).kernel
    duals = np.linalg.solve(kernel + np.diag(penalties(0 * trained)), np.ones(len(trained)))
    return float((kernels.with_absent(trained, peer, absent) @ duals).mean())
