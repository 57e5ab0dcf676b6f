"""What held-out works and authors reach, as `training/known_authors/standards.py` measures it."""

import tomllib
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from attrs import frozen

from sutura.arrays import Floats
from sutura.statistics.attribution.pieces import PIECE, length_reached

TURNED_AWAY = 0.025
"""The share of an author's own works that may fail to fit him."""
STRANGERS_NAMED = 0.05
"""The share of passages by strangers of the candidate's own genre that may get his name."""
OWN_WORKS_WITHIN = (0.8, 0.95)
"""The share of the pairs of one author's works in one genre that are near enough for peers: where
nearness must stand for the genre too, and where that is known to be the same."""

FILE = Path(__file__).with_name("standards.toml")


@frozen(kw_only=True)
class Standard:
    weights: Sequence[float]
    """Of the cues, by logistic regression of authors' held-out works against strangers'."""
    quantiles: Mapping[int, Sequence[float]]
    """By length. For fit, evenly spaced ones of own works; for a name, one of strangers'."""

    def weigh(self, cues: Floats) -> Floats:
        weighed: Floats = cues @ np.asarray(self.weights)
        return weighed

    def limit(self, words: int) -> float:
        """For a name. A passage under a piece long is judged in pieces of the length it reaches."""
        lengths, limits = list(self.quantiles), [limit for (limit,) in self.quantiles.values()]
        length = words if words >= PIECE else length_reached(words)
        return float(np.interp(np.log(length or 1), np.log(lengths), limits))


UNSET = Standard(weights=(), quantiles={})


@frozen(kw_only=True)
class Standards:
    peer: Sequence[float]
    """The greatest distance at which another writer is a peer, by OWN_WORKS_WITHIN."""
    fit: Standard
    race: Standard
    """For a name against peers in the reference. Each reference has limits of its own."""
    duel: Standard
    """For a name against peers who are only on the list."""

    def least_likeness(self, length: int, works: Sequence[Floats]) -> float:
        """The bottom of the range of a candidate's held-out works, given passages of each.

        His next work may be unlike all of those. Other authors' works stand in for it, weighing
        together as much as one of his, so the limit is wide while little is known of him.
        """
        groups = [np.asarray(self.fit.quantiles[length]), *works]
        values, sizes = np.concatenate(groups), np.array(list(map(len, groups)))
        order = np.argsort(values)
        reached = np.repeat(1 / sizes, sizes)[order].cumsum()
        return float(values[order[np.searchsorted(reached, TURNED_AWAY * len(groups))]])


@cache
def shipped_standards(language: str, with_reference: bool) -> Standards:
    def standard(table: dict[str, Any]) -> Standard:
        quantiles = {int(length): values for length, values in table["quantiles"].items()}
        return Standard(weights=table["weights"], quantiles=quantiles)

    tables = tomllib.loads(FILE.read_text("utf-8"))
    own = tables["with_reference" if with_reference else "alone"]
    return Standards(
        peer=own["peer"],
        fit=standard(own["fit"]),
        race=standard(tables["race"][language]) if with_reference else UNSET,
        duel=standard(own["duel"]),
    )
