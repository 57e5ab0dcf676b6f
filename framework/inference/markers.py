"""The items that mark each label. They describe the division; they do not test it."""

from collections.abc import Mapping, Sequence

import numpy as np
from attrs import field, frozen

from sutura.arrays import Ints
from sutura.features.vectors import Vectors
from sutura.inference.folds import Fold
from sutura.inference.standardise import standardised

_CANDIDATES = 300
_PER_FAMILY = 5
_WEAKEST = 0.1


@frozen(kw_only=True)
class Marker:
    label: str
    item: str
    family: str
    topical: bool
    rates: Mapping[str, float] = field(hash=False)
    """Per thousand words, in each label."""
    rate_elsewhere: float
    """Per thousand words, in all the other labels together."""
    strength: float
    """The correlation, over segments, between the item's rate and having the label."""


def find_markers(
    vectors: Vectors, labels: Ints, names: Sequence[str], strata: Ints | None = None
) -> tuple[Marker, ...]:
    """For each label, the few strongest items of each counted family; strongest first."""
    rows = np.arange(len(labels))
    members = np.eye(len(names))[labels]
    words = members.T @ vectors.lengths
    strata = np.zeros_like(labels) if strata is None else strata
    markers = []
    for family, feature in vectors.features.items():
        if not vectors.tables[family].counted:
            continue
        own = vectors.of_families([family])
        (scaled,) = standardised(own, [Fold(rows, rows)], _CANDIDATES, strata)
        strengths = members.T @ scaled.train / len(rows) / members.std(axis=0)[:, None]
        uses = members.T @ own.counts[:, scaled.columns]
        for label, name in enumerate(names):
            for item in np.argsort(-strengths[label], kind="stable")[:_PER_FAMILY]:
                if strengths[label, item] < _WEAKEST:
                    break
                elsewhere = np.delete(uses[:, item], label).sum() / np.delete(words, label).sum()
                markers.append(
                    Marker(
                        label=name,
                        item=own.item(scaled.columns[item])[1],
                        family=family,
                        topical=feature.topical,
                        rates=dict(
                            zip(names, (1000 * uses[:, item] / words).tolist(), strict=True)
                        ),
                        rate_elsewhere=float(1000 * elsewhere),
                        strength=float(strengths[label, item]),
                    )
                )
    return tuple(sorted(markers, key=lambda m: (names.index(m.label), -m.strength)))
