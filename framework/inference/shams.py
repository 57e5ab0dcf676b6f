"""Shams: arbitrary divisions of the same shape as the hypothesis."""

from collections.abc import Iterator
from itertools import combinations, product
from math import factorial, prod

import numpy as np
from numpy.random import Generator

from sutura.arrays import Ints, run_bounds
from sutura.inference.design import Design

_SLIDE = 0.2
"""The furthest that a sham slides, as a share of the text."""
_SMALLEST_SHARE = 1 / 3
"""Of its true size, what each label keeps in a sham. A tiny label's score is mostly noise."""
_BATCH_CELLS = 1_000_000
_MOST_DRAWS_PER_SHAM = 1000


def labelings(design: Design, count: int, rng: Generator) -> tuple[Ints, bool]:
    """A label per unit: the hypothesis's in the first row, then about `count` shams'.

    Also whether these are all the arrangements that there are.
    """
    firsts = np.unique(design.units, return_index=True)[1]
    real = design.labels[firsts].astype(np.int16)
    if design.whole_works:
        return _deal(real, _hands(design), count, rng)
    rows = np.tile(real, (count + 1, 1))
    for stratum in np.unique(design.strata):
        inside = design.strata == stratum
        rows[1:, inside] = _stretch_and_slide(real[inside], count, rng)
    return rows, False


def _stretch_and_slide(real: Ints, count: int, rng: Generator) -> Ints:
    """Stretch each run of a label by its own random factor, then slide them all along the text.

    Order, rough length and any trend survive, so drift in the text helps the shams as much as
    the hypothesis; only the places of the seams are lost. Few runs must stretch a long way for
    that, many only a little. What slides in at an end is the mirror image of that end.
    """
    bounds = run_bounds(real)
    lengths, runs = np.diff(bounds), real[bounds[:-1]]
    mirrored = np.concatenate([runs[::-1], runs, runs[::-1]])
    members = np.eye(int(real.max()) + 1)[mirrored]
    fewest = np.ceil(np.bincount(real) * _SMALLEST_SHARE)
    batch = min(count, max(_BATCH_CELLS // len(mirrored), 1))
    shams = np.tile(real, (count, 1))
    found = 0
    for _ in range(_MOST_DRAWS_PER_SHAM * count // batch):
        shares = lengths * rng.gamma(max(1, len(runs) / 4), size=(batch, len(runs)))
        shares /= shares.sum(axis=1, keepdims=True)
        ends = np.hstack([shares[:, ::-1], shares, shares[:, ::-1]]).cumsum(axis=1) - 1
        ends += rng.uniform(-_SLIDE, _SLIDE, size=(batch, 1))
        drawn = np.diff(np.rint(ends.clip(0, 1) * len(real)), prepend=0, axis=1)
        drawn = drawn[(drawn @ members >= fewest).all(axis=1)][: count - found].astype(np.intp)
        rows = np.repeat(np.tile(mirrored, len(drawn)), drawn.ravel()).reshape(-1, len(real))
        shams[found : found + len(rows)] = rows
        found += len(rows)
        if found == count:
            break
    # Any still missing stay copies of the hypothesis, which can only raise p.
    return shams


def _hands(design: Design) -> list[Ints]:
    """The sets of units among which labels are dealt: the works of each stratum.

    A work belongs to the stratum that holds most of it. An exception inside a work is in no set,
    and so keeps its label.
    """
    units = design.units
    by_stratum = np.zeros((units.max() + 1, design.strata.max() + 1))
    np.add.at(by_stratum, (units, design.strata), design.segments.lengths)
    works = design.works[np.unique(units, return_index=True)[1]]
    largest_first = np.argsort(-by_stratum.sum(axis=1), kind="stable")
    main = np.sort(largest_first[np.unique(works[largest_first], return_index=True)[1]])
    strata = by_stratum.argmax(axis=1)[main]
    return [main[strata == stratum] for stratum in np.unique(strata)]


def _deal(real: Ints, hands: list[Ints], count: int, rng: Generator) -> tuple[Ints, bool]:
    ways = prod(
        factorial(len(hand)) // prod(map(factorial, np.bincount(real[hand]).tolist()))
        for hand in hands
    )
    if ways > 2 * count:
        rows = np.tile(real, (count + 1, 1))
        for hand in hands:
            rows[1:, hand] = rng.permuted(rows[1:, hand], axis=1)
        return rows, False
    rows = np.tile(real, (ways, 1))
    rows[:, np.concatenate(hands)] = [
        np.concatenate(deal) for deal in product(*(_arrangements(real[hand]) for hand in hands))
    ]
    return np.vstack([real, rows[(rows != real).any(axis=1)]]), True


def _arrangements(labels: Ints) -> Iterator[Ints]:
    """Every distinct order of these labels."""
    others = labels[labels != labels[0]]
    if not len(others):
        yield labels
        return
    for rest in _arrangements(others):
        for places in combinations(range(len(labels)), len(others)):
            order = np.full_like(labels, labels[0])
            order[list(places)] = rest
            yield order


def share_like_the_first(rows: Ints) -> float:
    """The share of rows that divide the units as the first does, under whatever names.

    They all score alike, so p can be no smaller than this.
    """
    alike = np.ones(len(rows), dtype=bool)
    for label in np.unique(rows[0]):
        alike &= np.ptp(rows[:, rows[0] == label], axis=1) == 0
    return float(alike.mean())
