"""One trial: the held-out score of a division, among the scores of its shams."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

import numpy as np
from attrs import evolve, frozen

from sutura.arrays import Floats, Ints, Mask
from sutura.features.vectors import Vectors
from sutura.inference.closed_form import ClosedFormRidge
from sutura.inference.design import Design
from sutura.inference.scoring import auc, separation
from sutura.inference.settings import LEVEL, Settings
from sutura.inference.shams import labelings, share_like_the_first
from sutura.inference.standardise import sides
from sutura.parallel import ONE_CORE, Workers

_BATCH_CELLS = 500_000
_REFITS_PER_TASK = 10


@frozen(eq=False, kw_only=True)
class Trial:
    score: float
    """Held-out ROC AUC, averaged over labels."""
    ps: Floats
    """For the hypothesis, then each sham: the share of them all that score at least as well."""
    sham_scores: Floats
    exhaustive: bool = False
    """Whether the shams are every other arrangement that there is."""
    least_p: float
    """The smallest p that these shams allow."""
    held_out: Floats
    """Segments by labels."""

    @property
    def p(self) -> float:
        return float(self.ps[0])

    @property
    def testable(self) -> bool:
        return self.least_p <= LEVEL


class _Rated(NamedTuple):
    auc: Floats
    separation: Floats
    first: Floats
    """Labels by segments: the held-out scores of the first labeling."""


def run_trial(
    vectors: Vectors, design: Design, settings: Settings, workers: Workers = ONE_CORE
) -> Trial:
    rows, exhaustive = labelings(design, settings.sham_count, np.random.default_rng(settings.seed))
    return evolve(rank_first(vectors, design, settings, rows, workers), exhaustive=exhaustive)


def rank_first(
    vectors: Vectors, design: Design, settings: Settings, rows: Ints, workers: Workers = ONE_CORE
) -> Trial:
    """Score each row's labeling of the units, and set the first against the rest."""
    if settings.closed_form:
        folds = design.folds
        ridge = ClosedFormRidge(
            folds, sides(vectors, folds, settings.vocabulary, design.strata), design.units
        )
        step = max(_BATCH_CELLS // len(design.segments), 32)
        rated = [_rate_ridge(ridge, design, batch) for batch in _batches(rows, step)]
    else:
        # Inside a larger job, which has a progress bar of its own, the work is all one task.
        inside = workers is ONE_CORE
        tasks = _batches(rows, len(rows) if inside else _REFITS_PER_TASK)
        description = None if inside else f"Refitting for {len(rows) - 1} shams"
        rated = workers.map(_rate_refitted, (vectors, design, settings), tasks, description)
    scores = np.concatenate([batch.auc for batch in rated])
    separations = np.concatenate([batch.separation for batch in rated])
    # Many shams of a strong division score a perfect 1 too; the wider margin breaks the tie.
    merits = np.rint(scores * 1e9).astype(np.int64) * 2**25 + np.rint(separations * 1e7).astype(int)
    return Trial(
        score=float(scores[0]),
        ps=(len(merits) - np.searchsorted(np.sort(merits), merits)) / len(merits),
        sham_scores=scores[1:],
        least_p=share_like_the_first(rows),
        held_out=rated[0].first.T,
    )


def _batches(rows: Ints, step: int) -> list[Ints]:
    return [rows[start : start + step] for start in range(0, len(rows), step)]


def _rate_ridge(ridge: ClosedFormRidge, design: Design, rows: Ints) -> _Rated:
    return _rate(design, rows, lambda label: ridge.scores(rows == label))


def _rate_refitted(shared: tuple[Vectors, Design, Settings], rows: Ints) -> _Rated:
    from sutura.inference.refit import refitted_scores

    vectors, design, settings = shared
    scores = refitted_scores(vectors, design, settings, rows[:, design.units])
    return _rate(design, rows, scores.__getitem__)


def _rate(design: Design, rows: Ints, scores_for: Callable[[int], Floats]) -> _Rated:
    two = len(design.names) == 2
    labels: Iterable[int] = [1] if two else range(len(design.names))
    strata = design.strata if np.ptp(design.strata) else None
    aucs, separations, first = [], [], []
    for label in labels:
        scores = scores_for(label)
        members: Mask = (rows == label).take(design.units, axis=1)
        aucs.append(auc(scores, members, strata))
        separations.append(separation(scores, members))
        first.append(scores[0].copy())
    held_out = np.array([-first[0], first[0]] if two else first)
    return _Rated(np.mean(aucs, axis=0), np.mean(separations, axis=0), held_out)
