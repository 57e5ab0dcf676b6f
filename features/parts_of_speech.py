"""Parts of speech, by basic class."""

from sutura.features.counting import count
from sutura.features.feature import Feature, Table, needs
from sutura.segments import Segments
from sutura.text import Text
from sutura.text.terms import class_name


def _measure(text: Text, segments: Segments) -> Table:
    table = count(text.layers["pos"], segments)
    return Table(table.values, [class_name(tag) for tag in table.items])


PARTS_OF_SPEECH = Feature(title="parts of speech", measure=_measure, lacks=needs("pos"))
