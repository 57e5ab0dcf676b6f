"""What, held out, looks like another label than its own."""

import numpy as np
from attrs import frozen

from sutura.arrays import Ints, run_bounds
from sutura.inference.design import Design
from sutura.inference.evidence import Evidence
from sutura.references import cite
from sutura.text import Span, Text

SHORTEST_MISFIT = 50


@frozen(kw_only=True)
class Misfit:
    span: str
    start: int
    stop: int
    label: str
    resembles: str
    strength: float
    """How far it lies on the other label's side, in standard deviations of a segment's score.

    For a passage shorter than a segment, in the wider deviations of its own length.
    """


def confusion(segments: Evidence) -> Ints:
    """Segments by their label (rows) and by the label that they resemble most (columns)."""
    count = segments.scores.shape[1]
    cells = segments.labels * count + segments.leanings().argmax(axis=1)
    return np.bincount(cells, minlength=count * count).reshape(count, count)


def balanced_accuracy(table: Ints) -> float:
    return float(np.mean(table.diagonal() / table.sum(axis=1)))


def find_misfits(text: Text, design: Design, evidence: Evidence) -> tuple[Misfit, ...]:
    """Whole works in a grouping of works, otherwise unbroken passages; strongest first."""
    changes = (np.diff(evidence.labels) != 0) | (np.diff(design.word_works[evidence.starts]) != 0)
    if not design.whole_works:
        changes |= evidence.starts[1:] != evidence.stops[:-1]
    groups = np.append(0, changes.cumsum())
    stops = evidence.stops[run_bounds(groups)[1:] - 1]
    passages = evidence.pooled(groups)
    stretches = evidence.pooled(groups * len(text) + evidence.lengths.cumsum() // design.size)
    misfits = []
    for n, other in enumerate(passages.leanings().argmax(axis=1).tolist()):
        own, words = int(passages.labels[n]), int(passages.lengths[n])
        if other == own or words < SHORTEST_MISFIT:
            continue
        lean = passages.contrast(other, own)[n] * np.sqrt(min(words / design.size, 1))
        if lean > 0 and (spread := _spread(stretches, own, other, design.size)):
            span = Span(int(passages.starts[n]), int(stops[n]))
            misfits.append(
                Misfit(
                    span=cite(text, span),
                    start=span.start,
                    stop=span.stop,
                    label=design.names[own],
                    resembles=design.names[other],
                    strength=float(lean / spread),
                )
            )
    return tuple(sorted(misfits, key=lambda misfit: -misfit.strength))


def _spread(stretches: Evidence, label: int, other: int, size: int) -> float:
    """The standard deviation of the two labels' contrast within each, for `size` words."""
    contrast, squares = stretches.contrast(label, other), []
    for inside in (stretches.labels == label, stretches.labels == other):
        lengths = stretches.lengths[inside]
        deviations = contrast[inside] - np.average(contrast[inside], weights=lengths)
        squares.append(deviations**2 * lengths / size)
    return float(np.sqrt(np.concatenate(squares).mean()))
