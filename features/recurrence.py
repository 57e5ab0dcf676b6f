"""Word recurrence intervals: how unevenly each keyword comes back."""

import numpy as np
from scipy.sparse import csr_array

from sutura.features.feature import Feature, Table
from sutura.segments import Segments
from sutura.text import Text

_KEYWORDS = 50


def _measure(text: Text, segments: Segments) -> Table:
    """The standard deviation of the gaps between a word's uses, over their mean.

    It is about 1 for a word strewn at random and more for one that comes in bursts. A word with
    fewer than two gaps in a segment has 0 there.
    """
    words = text.layers["norm"]
    width = len(words.values)
    codes = words.codes[segments.words]
    places = np.flatnonzero(codes >= 0)
    cells = segments.owners[places].astype(np.int64) * width + codes[places]
    order = np.argsort(cells, kind="stable")
    cells, places = cells[order], places[order]
    again = cells[1:] == cells[:-1]
    gaps = np.diff(places)[again].astype(np.float64)
    cells, cell_of_gap, number = np.unique(
        cells[1:][again], return_inverse=True, return_counts=True
    )
    mean = np.bincount(cell_of_gap, gaps) / number
    spread = np.sqrt(np.bincount(cell_of_gap, (gaps - mean[cell_of_gap]) ** 2) / number)
    values = csr_array((spread / mean, np.divmod(cells, width)), shape=(len(segments), width))
    values.eliminate_zeros()
    return Table(values, words.values, counted=False)


RECURRENCE = Feature(title="word recurrence intervals", measure=_measure, most_items=_KEYWORDS)
