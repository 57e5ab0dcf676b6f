"""The best path through every sentence's readings, under a model that looks two words back.

All sentences advance together, one word at a time, so that the work is done on whole arrays.
"""

from collections.abc import Callable

import numpy as np

from sutura.arrays import Floats, Ints, ranges

Score = Callable[[Ints, Ints, Ints], Floats]
"""For three successive readings, what the third adds to a path."""


def best_paths(first: Ints, count: Ints, bounds: Ints, edge: int, score: Score) -> Ints:
    """The reading chosen for each word, whose own are numbered `first` up to `first + count`.

    `bounds` holds the first word of each sentence, and last the number of words. The reading
    `edge` stands twice before each sentence and once after it.
    """
    order = np.argsort(-np.diff(bounds), kind="stable")
    starts, lengths = bounds[:-1][order], np.diff(bounds)[order]

    def options(position: int, sentences: int) -> tuple[Ints, Ints]:
        inside = (position >= 0) & (position < lengths[:sentences])
        words = np.where(inside, starts[:sentences] + position, 0)
        return np.where(inside, first[words], edge), np.where(inside, count[words], 1)

    # A state is a pair of readings, of the present word and of the one before it. A sentence's
    # states lie together, from its offset on, with the earlier word's reading varying fastest.
    totals: Floats = np.zeros(len(starts), dtype=np.float32)
    offsets: Ints = np.arange(len(starts))
    steps = []
    for position in range(int(lengths[0]) + 1):
        sentences = int(np.count_nonzero(lengths >= position))
        (first_a, count_a), (first_b, count_b), (first_c, count_c) = (
            options(position - back, sentences) for back in (2, 1, 0)
        )
        sizes = count_b * count_c
        sentence = np.repeat(np.arange(sentences), sizes)
        c, b = np.divmod(_counting(sizes), count_b[sentence])
        ways = count_a[sentence]
        a = _counting(ways)
        earliest = (offsets[sentence] + b * ways).astype(np.intp)
        earlier = ranges(earliest, earliest + ways)
        reading = first_c[sentence] + c
        paths = totals[earlier] + score(
            np.repeat(first_a[sentence], ways) + a,
            np.repeat(first_b[sentence] + b, ways),
            np.repeat(reading, ways),
        )
        best = _best_of_each(paths, ways)
        totals, offsets = paths[best], np.cumsum(sizes) - sizes
        steps.append((reading, earlier[best], _best_of_each(totals, sizes)))

    chosen = np.empty(bounds[-1], dtype=np.intp)
    states: Ints = np.empty(0, dtype=np.intp)
    for position, (reading, earlier, best) in reversed(list(enumerate(steps))):
        chosen[starts[: len(states)] + position] = reading[states]
        states = earlier[np.concatenate([states, best[len(states) :]])]
    return chosen


def _counting(sizes: Ints) -> Ints:
    return ranges(np.zeros_like(sizes), sizes)


def _best_of_each(values: Floats, sizes: Ints) -> Ints:
    """The index of the first greatest value in each of the runs that have these sizes."""
    starts = np.cumsum(sizes) - sizes
    greatest = np.flatnonzero(values == np.repeat(np.maximum.reduceat(values, starts), sizes))
    best: Ints = greatest[np.searchsorted(greatest, starts)]
    return best
