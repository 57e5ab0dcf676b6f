"""A hypothesis, resolved against its text: a label per word."""

from collections.abc import Iterable, Mapping
from itertools import chain
from pathlib import Path

import numpy as np
from attrs import field, frozen

from sutura.arrays import Ints, Mask
from sutura.references.outline import outline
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
    encoder: str = ""
    """Who put the division into this form."""
    licence: str = ""
    caveats: str = ""
    label_names: Mapping[str, str] = field(factory=dict)
    """Longer names, for the labels that have one: {"P": "Priestly source"}."""
    scope: tuple[Span, ...] = ()
    questioned: Mapping[str, tuple[Span, ...]] = field(factory=dict)
    ignored: Mask | None = None
    """The words that no feature may count."""
    ignore: tuple[str, ...] = ()
    """The forms and lemmas that `ignored` was found by."""
    excluded: tuple[Span, ...] = ()
    texts: tuple[str, ...] = ()
    """The catalogue names or absolute paths that `text` was read from."""
    reading: Mapping[str, str] = field(factory=dict)
    """The language, encoding and annotator, where it was read with any."""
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

    def spans_of(self, label: str) -> list[Span]:
        return spans_in(self.word_labels == self.labels.index(label))

    def books(self) -> list[Span]:
        """The books or files in which it labels or questions any word."""
        touched = self.word_labels != UNLABELLED
        touched |= words_in(chain(*self.questioned.values()), self.text)
        books = sorted(s for book in outline(self.text.citation).parts.values() for s in book.spans)
        return [book for book in books if touched[slice(*book)].any()]


def spans_in(words: Mask) -> list[Span]:
    edges = np.flatnonzero(np.diff(words, prepend=False, append=False))
    return [Span(start, stop) for start, stop in edges.reshape(-1, 2).tolist()]


def words_in(spans: Iterable[Span], text: Text) -> Mask:
    words = np.zeros(len(text), dtype=bool)
    for start, stop in spans:
        words[start:stop] = True
    return words
