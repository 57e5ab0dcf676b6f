"""Products of pieces with each other, and what is left of them once a reference has had its say.

Ridge regression is here a Gaussian process, so that the reference authors can be learned once,
and any candidate added to them, or any of them taken out, by a small update.
"""

from functools import cached_property
from typing import NamedTuple, Self

import numpy as np
from attrs import field, frozen
from scipy.linalg.lapack import dpotrf, dpotri
from scipy.sparse import csr_array

from sutura.arrays import Floats, Ints

_PENALTY, _USUAL_PIECES = 60.0, 20
"""For an author with so many pieces. It is a fifth of the variance of Greek or Latin pieces."""
_INTERCEPT, _FREE_INTERCEPT = 300.0, 10_000.0
_DENSE = 0.06
"""Items found in more of the pieces are multiplied faster as a dense table."""


def penalties(authors: Ints) -> Floats:
    """Per piece. An author's many pieces each count for less."""
    found: Floats = _PENALTY * np.sqrt(np.bincount(authors)[authors] / _USUAL_PIECES)
    return found


def products(profiles: csr_array, rows: Ints) -> Floats:
    """Of every piece with these, over all items."""
    uses = np.bincount(profiles[rows].indices, minlength=profiles.shape[1])
    common = uses > _DENSE * len(rows)
    dense = profiles[:, np.flatnonzero(common)].toarray()
    rare = profiles[:, np.flatnonzero(~common & (uses > 0))]
    found: Floats = dense @ dense[rows].T + (rare @ rare[rows].T).toarray()
    return found


@frozen(eq=False, slots=False)
class Reference:
    """Pieces by authors who are rivals to every candidate."""

    profiles: Floats
    authors: Ints
    blocks: Ints
    genres: Ints
    _absences: dict[frozenset[int], tuple[Ints, Floats, Floats]] = field(factory=dict, init=False)

    @cached_property
    def middle(self) -> Floats:
        middle: Floats = self.profiles.mean(axis=0)
        return middle

    @cached_property
    def centred(self) -> Floats:
        return self.profiles - self.middle

    @cached_property
    def products(self) -> Floats:
        return self.centred @ self.centred.T

    @cached_property
    def inverse(self) -> Floats:
        kernel = np.diag(penalties(self.authors)) + self.products + _INTERCEPT
        half = dpotri(dpotrf(kernel.T, overwrite_a=True)[0], overwrite_c=True)[0]
        inverse: Floats = (half + np.triu(half, 1).T).astype(np.float32)
        return inverse

    @cached_property
    def members(self) -> Floats:
        return np.eye(self.authors.max() + 1, dtype=np.float32)[self.authors]

    def absence(self, authors: frozenset[int]) -> tuple[Ints, Floats, Floats]:
        """Their pieces; what whitens the weights on those; and their whitened duals."""
        if authors not in self._absences:
            rows = np.flatnonzero(np.isin(self.authors, list(authors)))
            # SciPy's routines have threads of their own, which would wait on NumPy's at every call.
            own = self.inverse[np.ix_(rows, rows)].astype(float)
            whitener = np.linalg.inv(np.linalg.cholesky(own))
            self._absences[authors] = rows, whitener, whitener @ (self.inverse[rows] @ self.members)
        return self._absences[authors]


class Conditional(NamedTuple):
    """For the training pieces and then the judged ones."""

    kernel: Floats
    """Their covariances with the training pieces."""
    variances: Floats
    expected: Floats
    """The score of each reference author."""


@frozen(eq=False)
class Kernels:
    """All the pieces of an attribution. The first are the candidates' training pieces."""

    products: Floats
    """Pieces by training pieces."""
    given: Conditional
    reference: Reference | None = None
    with_reference: Floats | None = None
    """Training pieces by reference pieces: their products."""
    weights: Floats | None = None
    """Reference pieces by pieces: how much each of those says of each of these."""

    @classmethod
    def alone(cls, profiles: csr_array, trained: int) -> Self:
        own = products(profiles, np.arange(trained)).astype(float)
        squares = profiles.power(2).sum(axis=1) + _FREE_INTERCEPT
        return cls(own, Conditional(own + _FREE_INTERCEPT, squares, np.zeros((len(own), 0))))

    @classmethod
    def beside(cls, reference: Reference, profiles: Floats, trained: int) -> Self:
        """`profiles` have the items of the reference."""
        centred = profiles - reference.middle
        own, theirs = centred @ centred[:trained].T, reference.centred @ centred.T
        covariances = theirs + np.float32(_INTERCEPT)
        weights = reference.inverse @ covariances
        explained = np.einsum("ij,ij->j", weights, covariances)
        given = Conditional(
            own + _INTERCEPT - weights.T @ covariances[:, :trained],
            np.einsum("ij,ij->i", centred, centred) + _INTERCEPT - explained,
            weights.T @ reference.members,
        )
        return cls(own, given, reference, theirs[:, :trained].T, weights)

    def conditional(self, trained: Ints, judged: Ints, absent: frozenset[int]) -> Conditional:
        """As if the `absent` authors had never been in the reference."""
        both = np.concatenate([trained, judged])
        kernel = self.given.kernel[both[:, None], trained].astype(float)
        variances, expected = self.given.variances[both], self.given.expected[both]
        if not absent or self.reference is None or self.weights is None:
            return Conditional(kernel, variances, expected)
        rows, whitener, duals = self.reference.absence(absent)
        restored = whitener @ self.weights[rows[:, None], both]
        return Conditional(
            kernel + restored.T @ restored[:, : len(trained)],
            variances + (restored**2).sum(axis=0),
            expected - restored.T @ duals,
        )

    def with_absent(self, trained: Ints, author: int, absent: frozenset[int]) -> Floats:
        """The covariances of that author's pieces with these, if he is among the `absent`."""
        assert self.reference is not None and self.weights is not None
        rows, whitener, _ = self.reference.absence(absent)
        his = whitener[:, self.reference.authors[rows] == author]
        covariances: Floats = his.T @ whitener @ self.weights[rows[:, None], trained]
        return covariances
