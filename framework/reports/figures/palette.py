"""The colour of each label. Wherever one is used, a name or a position says the same."""

from collections.abc import Iterable

from attrs import field, frozen

INK, GREY, PALE = "#1c1b19", "#77736c", "#d6d2ca"

# The first six are Okabe and Ito's, which the colour-blind can tell apart. No longer list can be.
COLOURS = (
    *("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#332288", "#999933"),
    *("#882255", "#44aa99", "#661100", "#ddcc77", "#aa4499", "#117733", "#667788"),
)


def _distinct(labels: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(labels))


@frozen
class Palette:
    labels: tuple[str, ...] = field(default=(), converter=_distinct)

    def number(self, label: str) -> int:
        return self.labels.index(label) + 1

    def colour(self, label: str) -> str:
        return COLOURS[self.labels.index(label) % len(COLOURS)]

    def tint(self, label: str) -> str:
        """The colour, so pale that text can be read on it."""
        channels = bytes.fromhex(self.colour(label)[1:])
        return "#" + bytes(round(255 - (255 - channel) * 0.13) for channel in channels).hex()
