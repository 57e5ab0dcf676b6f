"""The closest candidate: ridge regression of each against the others."""

from typing import Self

import numpy as np
from attrs import frozen

from sutura.arrays import Floats, Ints, Mask

_PENALTY = 0.1
"""As a share of the pieces' variance."""
SIZE_POWER, EXTRA_PIECES = 0.75, 3
"""A score is divided by this power of the candidate's number of pieces. A half would even out what
chance gives each, and 1 what their own works get. The extra pieces keep chance from favouring a
candidate with very few. `training/known_authors/powers.py` tries other values."""


@frozen(eq=False)
class Ranking:
    """One inverse, from which any of the training pieces are taken out in closed form."""

    members: Floats
    """Training pieces by candidates."""
    kernel: Floats
    inverse: Floats
    duals: Floats
    middle: Floats
    """Per training piece, its mean product with them all."""
    scale: float

    @classmethod
    def fit(cls, products: Floats, labels: Ints) -> Self:
        middle = products.mean(axis=0, dtype=np.float64)
        scale = max(float(products.diagonal().mean() - middle.mean()), 1e-9)
        kernel = _kernel(products, middle, scale) + _PENALTY * np.eye(len(labels))
        members, inverse = np.eye(labels.max() + 1)[labels], np.linalg.inv(kernel)
        return cls(members, kernel, inverse, inverse @ members, middle, scale)

    def scores(self, products: Floats, hidden: Mask) -> Floats:
        """Pieces by candidates. Whoever has no training piece left gets minus infinity."""
        duals, precisions, sizes = self._without(hidden)
        if not sizes.any():
            return np.full((len(products), len(sizes)), -np.inf)
        # Ridge gives a candidate with few pieces low scores, even for his own works. So nought is
        # what he gets on average when every candidate, with each piece left out, weighs the same.
        shares = (self.members @ (1 / np.maximum(sizes, 1))) * ~hidden / np.count_nonzero(sizes)
        usual = shares @ (self.members - duals / precisions[:, None])
        found = _kernel(products, self.middle, self.scale) @ duals - usual
        return np.where(sizes > 0, found / _divisors(sizes), -np.inf)

    def contrast(self, hidden: Mask, label: int, rival: int) -> Floats:
        """The weights of the training pieces whose sum leads from `rival` to `label`."""
        duals, _, sizes = self._without(hidden)
        weights = (duals / _divisors(sizes))[:, [label, rival]] @ [1, -1]
        centred: Floats = (weights - weights.mean()) / self.scale
        return centred

    def _without(self, hidden: Mask) -> tuple[Floats, Floats, Floats]:
        """The duals, the diagonal of the inverse, and each candidate's number of pieces."""
        gone, kept = np.flatnonzero(hidden), np.flatnonzero(~hidden)
        duals, precisions = np.zeros_like(self.duals), np.ones(len(hidden))
        if len(gone) > len(kept):
            inverse = np.linalg.inv(self.kernel[kept[:, None], kept])
            duals[kept], precisions[kept] = inverse @ self.members[kept], inverse.diagonal()
        else:
            theirs = self.inverse[gone]
            shares = np.linalg.inv(theirs[:, gone]) @ theirs
            duals = self.duals - shares.T @ self.duals[gone]
            lost = np.einsum("ij,ij->j", shares, theirs)
            precisions[kept] = (self.inverse.diagonal() - lost)[kept]
        return duals, precisions, ~hidden @ self.members


def _divisors(sizes: Floats) -> Floats:
    divisors: Floats = (np.maximum(sizes, 1) + EXTRA_PIECES) ** SIZE_POWER
    return divisors


def _kernel(products: Floats, middle: Floats, scale: float) -> Floats:
    """Centred on the training pieces, and with 1 added for the intercept."""
    centred = products - products.mean(axis=1, keepdims=True, dtype=np.float64) - middle
    kernel: Floats = (centred + middle.mean()) / scale + 1
    return kernel
