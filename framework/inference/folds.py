"""Folds: which segments a learner trains on, and which it then judges."""

from typing import NamedTuple

import numpy as np

from sutura.arrays import Ints
from sutura.segments import Segments

FOLDS = 10
MOST_WORK_FOLDS = 20


class Fold(NamedTuple):
    train: Ints
    test: Ints


def stretch_folds(segments: Segments, gap: int, *, training: int | None = None) -> list[Fold]:
    """Hold out contiguous stretches, and train on nothing within `gap` words of them.

    Neighbours share their topic, so without the gap a learner would recognise the neighbourhood.
    Only the first `training` segments, which are in the order of the text, are trained on; any
    that follow are judged with the stretch that they lie in.
    """
    training = len(segments) if training is None else training
    middles = segments.middles
    count = min(FOLDS, training)
    firsts = np.arange(1, count) * training // count
    stretches = np.searchsorted((middles[firsts - 1] + middles[firsts]) / 2, middles)
    # A pooled segment is several pieces of text, any of which may lie near a held-out one.
    opens = np.flatnonzero(~segments.follows)
    starts = segments.words[opens]
    stops = starts + np.diff(opens, append=len(segments.words))
    owners = segments.owners[opens]
    folds = []
    for stretch in range(count):
        held = stretches[owners] == stretch
        begun = np.searchsorted(np.sort(starts[held]) - gap, stops)
        ended = np.searchsorted(np.sort(stops[held]) + gap, starts, side="right")
        near = np.bincount(owners[begun > ended], minlength=len(segments))[:training]
        folds.append(Fold(np.flatnonzero(near == 0), np.flatnonzero(stretches == stretch)))
    return folds


def work_folds(works: Ints, *, training: int | None = None) -> list[Fold]:
    """Hold out whole works: one at a time, or several where they are many.

    `works` gives each segment's work, and only the first `training` segments are trained on.
    """
    numbers = np.unique(works, return_inverse=True)[1]
    turns = numbers % (FOLDS if numbers.max() >= MOST_WORK_FOLDS else MOST_WORK_FOLDS)
    return [
        Fold(np.flatnonzero(turns[:training] != turn), np.flatnonzero(turns == turn))
        for turn in np.unique(turns)
    ]
