"""Held-out ridge scores for any number of labelings, from one factorisation per fold."""

from collections.abc import Iterable, Sequence

import numpy as np
from scipy.linalg import cholesky, solve_triangular
from scipy.sparse import csr_array

from sutura.arrays import Floats, Ints, Mask
from sutura.inference.folds import Fold
from sutura.learners import RIDGE_PENALTY


class ClosedFormRidge:
    """The scores of `MidpointRidge`, refitted fold by fold, without refitting it.

    With X'X + aI = LL', the weights for a 0/1 target y are w = L'⁻¹c, where c = L⁻¹X'y is linear
    in y. The training means of a label and of the rest score |c|²/n₁ and -|c|²/n₀, which gives
    the midpoint and the scale. Segments that always share their label (a work's) form one unit.
    """

    def __init__(self, folds: Sequence[Fold], sides: Iterable[tuple[Floats, Floats]], units: Ints):
        self._segments = len(units)
        self._folds = []
        for fold, (train, test) in zip(folds, sides, strict=True):
            items = train.shape[1]
            if not items:
                continue
            gram = train.T @ train
            gram.flat[:: items + 1] += RIDGE_PENALTY * items
            factor = cholesky(gram, lower=True, overwrite_a=True, check_finite=False)
            used, unit, sizes = np.unique(
                units[fold.train], return_inverse=True, return_counts=True
            )
            sums = csr_array((np.ones(len(unit)), (unit, np.arange(len(unit))))) @ train
            whitened = solve_triangular(
                factor, np.vstack([sums, test]).T, lower=True, overwrite_b=True, check_finite=False
            )
            self._folds.append(
                (fold.test, used, sizes, whitened[:, : len(used)], whitened[:, len(used) :])
            )

    def scores(self, members: Mask) -> Floats:
        """Labelings by segments, given for each labeling which units have the label."""
        scores = np.zeros((self._segments, len(members)))
        targets = members.T.astype(np.float64, order="C")
        for held_out, used, sizes, train, test in self._folds:
            target = targets[used]
            c = train @ target
            inside = sizes @ target
            outside = sizes.sum() - inside
            gap = np.einsum("ij,ij->j", c, c)
            # A fold that trains on one label alone, or on identical segments, has no opinion.
            learned = (inside > 0) & (outside > 0) & (gap > 1e-18)
            scale = np.divide(2 * inside * outside, gap, out=np.zeros_like(gap), where=learned)
            midpoint = np.where(learned, outside - inside, 0)
            scores[held_out] = (test.T @ c * scale - midpoint) / sizes.sum()
        return np.ascontiguousarray(scores.T)
