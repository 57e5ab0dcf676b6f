"""From a label per word to what can be tested: segments, folds, and what shams may rearrange."""

from collections.abc import Sequence
from functools import cached_property
from math import ceil

import numpy as np
from attrs import evolve, frozen

from sutura.arrays import Ints, Mask
from sutura.inference.folds import Fold, stretch_folds, stretches, work_folds
from sutura.inference.shape import groups_works, words_by_work, works_per_label
from sutura.prose import listed
from sutura.segments import Segments

FEWEST_SEGMENTS = 3
_USUAL_FOLDS, _MOST_FOLDS = 10, 30


class Untestable(Exception):
    """The division cannot be tested, for the reason given: a verdict, not a fault."""


@frozen(eq=False, kw_only=True)
class Division:
    """Labels on words, which is all that the statistics know of a hypothesis."""

    names: Sequence[str]
    word_labels: Ints
    """Per word, an index into `names`; negative to leave the word out."""
    works: Ints
    """Per word, the number of its work."""
    given: "Division | None" = None
    """Another division, whose labels are the strata within which this one is tested."""


@frozen(eq=False, kw_only=True)
class Design:
    names: tuple[str, ...]
    """The labels that are tested."""
    segments: Segments
    labels: Ints
    """Per segment, an index into `names`."""
    word_strata: Ints
    word_works: Ints
    size: int
    whole_works: bool
    notes: tuple[str, ...]
    dropped_strata: tuple[str, ...]

    @cached_property
    def word_labels(self) -> Ints:
        """Per word of the text, an index into `names`; negative if the word is not tested."""
        labels = np.full(len(self.word_works), -1, dtype=np.int32)
        labels[self.segments.words] = self.labels[self.segments.owners]
        return labels

    @cached_property
    def strata(self) -> Ints:
        return self.word_strata[self.segments.middles]

    @cached_property
    def works(self) -> Ints:
        return self.word_works[self.segments.middles]

    @cached_property
    def units(self) -> Ints:
        """Per segment, the unit that a sham relabels as one: itself, or its label in its work."""
        if not self.whole_works:
            return np.arange(len(self.segments))
        return np.unique(self.works * len(self.names) + self.labels, return_inverse=True)[1]

    @cached_property
    def folds(self) -> list[Fold]:
        return self.folds_for(self.segments)

    def folds_for(self, judged: Segments) -> list[Fold]:
        """Folds that train on this design's segments and judge others, none of them trained on.

        A rare label needs more folds, or one fold could hold all of it. Only its size is looked
        at, not its place, so that the folds suit the shams as well as they suit the hypothesis.
        """
        unit_labels = self.labels[np.unique(self.units, return_index=True)[1]]
        wanted = ceil(3 * len(unit_labels) / np.bincount(unit_labels).min())
        count = min(max(wanted, _USUAL_FOLDS), _MOST_FOLDS)
        if not self.whole_works:
            return stretch_folds(self.segments, judged, stretches(self.segments, count), self.size)
        few = len(np.unique(self.works)) <= _MOST_FOLDS
        return work_folds(
            self.works, self.word_works[judged.middles], _MOST_FOLDS if few else count
        )

    def of_pair(self, first: str, second: str) -> tuple["Design", Ints]:
        """The design for two of the labels alone, and which of the segments it keeps."""
        firsts, seconds = (self.labels == self.names.index(name) for name in (first, second))
        shared = np.intersect1d(self.strata[firsts], self.strata[seconds])
        rows = np.flatnonzero((firsts | seconds) & np.isin(self.strata, shared))
        if not len(rows):
            raise Untestable("no label of the given division holds both")
        labels, works = seconds[rows].astype(np.int32), self.works[rows]
        if np.bincount(labels).min() < FEWEST_SEGMENTS:
            raise Untestable("too little of their text shares a label of the given division")
        # Two labels may be groups of works though a third cuts through the works.
        whole_works = self.whole_works or (
            groups_works(labels, works) and works_per_label(labels, works).min() > 1
        )
        pair = evolve(
            self,
            names=(first, second),
            segments=self.segments.take(rows),
            labels=labels,
            whole_works=bool(whole_works),
        )
        return pair, rows


def lay_out(division: Division, size: int) -> Design:
    """Segments of about `size` words. Whatever cannot be tested is set aside, with a note."""
    labels, notes = division.word_labels.copy(), list[str]()
    if np.count_nonzero(np.bincount(labels[labels >= 0])) < 2:
        raise Untestable("fewer than two of its labels have any words")
    grouped = groups_works(labels, division.works)
    whole_works = grouped and _set_aside_single_works(division, labels, notes)
    strata = np.zeros(len(labels), dtype=np.int32)
    if division.given:
        strata = np.maximum(division.given.word_labels, 0)
        _leave_out(
            labels, division.given.word_labels < 0, "have no label in the given division", notes
        )
    pools = strata * len(division.names) + labels
    if whole_works:
        pools = pools + division.works.astype(np.intp) * (int(pools.max()) + 1)
    _set_aside_short_labels(division, labels, size, notes)
    scraps = np.bincount(pools[labels >= 0], minlength=int(pools.max()) + 1) < size / 2
    _leave_out(labels, scraps[pools], "lie in pieces shorter than half a segment", notes)
    dropped = _drop_uniform_strata(division.given, labels, notes) if division.given else ()
    _set_aside_short_labels(division, labels, size, notes)
    kept = np.flatnonzero(np.bincount(labels[labels >= 0]))
    segments = Segments.pooled(np.where(labels >= 0, pools, -1), size)
    return Design(
        names=tuple(division.names[label] for label in kept.tolist()),
        segments=segments,
        labels=np.searchsorted(kept, labels[segments.middles]),
        word_strata=strata,
        word_works=division.works,
        size=size,
        whole_works=whole_works,
        notes=tuple(notes),
        dropped_strata=dropped,
    )


def _leave_out(labels: Ints, words: Mask, because: str, notes: list[str]) -> None:
    if count := np.count_nonzero(words & (labels >= 0)):
        notes.append(f"{count:,} words are left out because they {because}.")
        labels[words] = -1


def _set_aside(
    division: Division, labels: Ints, aside: Ints, because: str, notes: list[str]
) -> None:
    if not len(aside):
        return
    labels[np.isin(labels, aside)] = -1
    names = listed(division.names[label] for label in aside.tolist())
    reason = f"{names} {'has' if len(aside) == 1 else 'have'} {because}"
    if np.count_nonzero(np.bincount(labels[labels >= 0])) < 2:
        raise Untestable(reason)
    notes.append(f"Set aside: {reason}.")


def _set_aside_single_works(division: Division, labels: Ints, notes: list[str]) -> bool:
    """Whether works can still be held out whole."""
    owned = works_per_label(labels, division.works)
    if owned.max() == 1:
        notes.append(
            "Each label is a single work, so the works are tested as consecutive parts. Work and "
            "label coincide: whatever sets one work apart from another is learned as well."
        )
        return False
    because = (
        "no second work, and a label's only work cannot be held out whole "
        "(`sutura attribute` can judge a single work)"
    )
    present = np.bincount(labels[labels >= 0]) > 0
    _set_aside(division, labels, np.flatnonzero(present & (owned < 2)), because, notes)
    return True


def _set_aside_short_labels(division: Division, labels: Ints, size: int, notes: list[str]) -> None:
    words = np.bincount(labels[labels >= 0])
    if np.count_nonzero(words) < 2:
        raise Untestable(f"too little text is left to cut into segments of {size} words")
    short = np.flatnonzero((words > 0) & (np.rint(words / size) < FEWEST_SEGMENTS))
    because = f"too little text: fewer than {FEWEST_SEGMENTS} segments of {size} words"
    _set_aside(division, labels, short, because, notes)


def _drop_uniform_strata(given: Division, labels: Ints, notes: list[str]) -> tuple[str, ...]:
    kinds = (words_by_work(labels, np.maximum(given.word_labels, 0)) > 0).sum(axis=1)
    if kinds.max(initial=0) < 2:
        raise Untestable(
            "the two divisions coincide: no label of the given one holds more than one of these"
        )
    uniform = np.flatnonzero(kinds == 1)
    names = tuple(given.names[stratum] for stratum in uniform.tolist())
    if names:
        labels[np.isin(given.word_labels, uniform)] = -1
        notes.append(f"Dropped, as holding a single label and so no contrast: {listed(names)}.")
    return names
