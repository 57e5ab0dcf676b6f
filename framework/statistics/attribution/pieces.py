"""Cutting works and passages into pieces of one length, so that like is compared with like."""

from collections.abc import Iterable, Sequence

import numpy as np

from sutura.arrays import Ints

PIECE = 1000
"""The words of a piece that is trained on. A longer passage is the mean of such pieces."""
WINDOW = 250
"""Roots are taken of the counts in windows of this many words, and then averaged. Roots of a
whole passage's counts would grow with its length wherever an item is rare."""
MOST_PIECES = 64
"""Of one candidate, so that nobody is likely for having written much."""
LENGTHS = (250, 500, 1000, 2000, 4000)
"""Those at which limits are set. A passage gets the limits of the greatest that it reaches."""

_NEARLY = 0.9
SHORTEST = round(_NEARLY * LENGTHS[0])
_FEWEST_WORKS = 10
_BLOCK = 4


def length_reached(words: int) -> int | None:
    return max((length for length in LENGTHS if words >= _NEARLY * length), default=None)


def spread(words: Ints, size: int, count: int) -> list[Ints]:
    """So many pieces, evenly placed. If they hold enough, they overlap and cover every word."""
    room = max(len(words) - size, 0)
    if count * size >= len(words):
        starts = np.arange(count) * room // max(count - 1, 1)
    else:
        starts = (2 * np.arange(count) + 1) * len(words) // (2 * count) - size // 2
    return [words[start : start + size] for start in starts.tolist()]


def covering(words: Ints) -> list[Ints]:
    """The pieces by which a passage is judged."""
    size = min(length_reached(len(words)) or PIECE, PIECE)
    return spread(words, size, max(-(-len(words) // size), 1))


def bundles(lengths: Iterable[int], least: float) -> Ints:
    """A number for each of these, which neighbours share until they hold `least` together."""
    numbers, number, held = [], 0, 0
    for length in lengths:
        numbers.append(number)
        held += length
        if held >= least:
            number, held = number + 1, 0
    whole: Ints = np.minimum(np.array(numbers, dtype=int), max(number - 1, 0))
    return whole


def joined(works: Sequence[Ints], least: float) -> list[Ints]:
    numbers = bundles(map(len, works), least)
    ends = np.cumsum([len(work) for work in works])[np.flatnonzero(np.diff(numbers))]
    return np.split(np.concatenate(works), ends)


def sampled(
    works: Sequence[Ints], most: int = MOST_PIECES, size: int | None = None
) -> list[list[Ints]]:
    """At most so many pieces of one author, by work, with every work weighing alike.

    They are exactly PIECE words and hardly overlap, unless a `size` is given: then they are about
    that long, and no word of a short work is lost.
    """
    step = size or PIECE
    # By length, so that the order of the files has no say.
    works = joined(sorted(works, key=len), (0.5 if size else _NEARLY) * step)
    room = np.array([max(int(len(work) / step + (0.5 if size else 0.25)), 1) for work in works])
    count = min(max(_FEWEST_WORKS, int(np.ceil(most / np.median(room)))), len(works), most)
    chosen = (2 * np.arange(count) + 1) * len(works) // (2 * count)
    turns = np.concatenate([np.arange(room[work]) for work in chosen])
    taken = np.repeat(chosen, room[chosen])[np.argsort(turns, kind="stable")[:most]]
    return [
        np.array_split(works[n], count)
        if size and count == room[n]
        else spread(works[n], step, count)
        for n, count in zip(*np.unique(taken, return_counts=True), strict=True)
    ]


def blocks(works: Sequence[Sequence[Ints]]) -> Ints:
    """A number for each of an author's pieces, which a few neighbours in one work share.

    No piece is left alone if that can be helped, since it takes two to tell manner from chance.
    """
    sizes = [
        len(block)
        for pieces in works
        for block in np.array_split(np.arange(len(pieces)), -(-len(pieces) // _BLOCK))
    ]
    return np.repeat(bundles(sizes, 2), sizes)
