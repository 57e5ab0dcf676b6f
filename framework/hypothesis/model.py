"""A hypothesis, resolved against its text: a label per word."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np
from attrs import field, frozen

from sutura.arrays import Ints, Mask
from sutura.text import Span, Text

UNLABELLED = -1


@frozen(eq=False, kw_only=True, repr=False)
class Hypothesis:
    name: str
    """Its place in the library, or its path as the user gave it."""
    text: Text
    """Its text; where it names several, they are joined into one."""
    labels: tuple[str, ...]
    word_labels: Ints
    """Per word of the text, an index into `labels`, or UNLABELLED."""
    title: str = ""
    cite: str = ""
    caveats: str = ""
    label_names: Mapping[str, str] = field(factory=dict)
    """Longer names, for the labels that have one: {"P": "Priestly source"}."""
    scope: tuple[Span, ...] = ()
    questioned: Mapping[str, tuple[Span, ...]] = field(factory=dict)
    ignored: Mask | None = None
    """The words that no feature may count."""
    discovered: bool = False
    """Whether the division was found in the text's own statistics, which makes a test circular."""
    notes: tuple[str, ...] = ()
    """Sentences that every result should repeat, such as verses lost between two texts."""
    path: Path | None = None
    digest: str = ""
    """SHA-256 of its file and of those that it extends."""

    def __repr__(self) -> str:
        return f"<Hypothesis {self.name}: {', '.join(self.labels)} on {self.text.name}>"

    def words_per_label(self) -> dict[str, int]:
        counts = np.bincount(self.word_labels + 1, minlength=len(self.labels) + 1)[1:]
        return dict(zip(self.labels, counts.tolist(), strict=True))
