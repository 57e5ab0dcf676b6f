"""Carrying a hypothesis to another text of the same books."""

from collections.abc import Iterable
from itertools import chain

import numpy as np
from attrs import evolve

from sutura.arrays import Ints
from sutura.errors import SuturaError
from sutura.hypothesis.ignoring import find_ignored
from sutura.hypothesis.model import UNLABELLED, Hypothesis, spans_in, words_in
from sutura.references.alignment import UNMATCHED, Alignment, align, shared_books
from sutura.references.printing import name_passages
from sutura.text import Span, Text

IGNORE_LOST = "The words that the hypothesis ignores"
_MIXED = -2


def carry(hypothesis: Hypothesis, text: Text) -> Hypothesis:
    """The same division of `text`: to the word in books of the same edition, else by verse.

    What cannot be carried is left out, and its `notes` say so.
    """
    source = hypothesis.text
    if text is source:
        return hypothesis
    named = chain(hypothesis.scope, hypothesis.excluded, *hypothesis.questioned.values())
    wanted = words_in(named, source) | (hypothesis.word_labels != UNLABELLED)
    alignment = align(source, text, wanted)
    carried = _carry_values(alignment, hypothesis.word_labels)
    counts = np.bincount(carried[carried >= 0], minlength=len(hypothesis.labels))
    if not counts.any():
        raise SuturaError(
            f"{hypothesis.name or 'The hypothesis'} cannot be carried from {source.name} to "
            f"{text.name}: none of its passages is there under the same book and numbers."
        )
    labels = tuple(label for label, n in zip(hypothesis.labels, counts, strict=True) if n)
    codes = np.append(np.cumsum(counts > 0) - 1, [UNLABELLED, UNLABELLED]).astype(np.int32)

    def moved(spans: Iterable[Span], *, partly: bool) -> tuple[Span, ...]:
        values = _carry_values(alignment, words_in(spans, source).astype(np.int32))
        return tuple(spans_in((values == 1) | (partly & (values == _MIXED))))

    questioned = {name: moved(spans, partly=False) for name, spans in hypothesis.questioned.items()}
    ignored, absent = find_ignored(text, hypothesis.ignore)
    notes = _losses(hypothesis, text, alignment, carried)
    if lost := [
        *(label for label in hypothesis.labels if label not in labels),
        *(name for name, spans in questioned.items() if not spans),
    ]:
        notes.append(f"Nothing of {', '.join(lost)} could be carried to {text.name}.")
    if absent:
        notes.append(
            f"{IGNORE_LOST} ({', '.join(absent)}) are not in {text.name}, so their counterparts "
            "there are counted, and the test may be circular. Name those "
            f'in `ignore`, in a file that extends this one with texts = ["{text.name}"].'
        )
    return evolve(
        hypothesis,
        text=text,
        texts=(),
        reading={},
        labels=labels,
        word_labels=codes[carried],
        label_names={k: name for k, name in hypothesis.label_names.items() if k in labels},
        scope=moved(hypothesis.scope, partly=True),
        excluded=moved(hypothesis.excluded, partly=True),
        questioned={name: spans for name, spans in questioned.items() if spans},
        ignore=tuple(word for word in hypothesis.ignore if word not in absent),
        ignored=ignored,
        notes=(*hypothesis.notes, *notes),
    )


def _carry_values(alignment: Alignment, values: Ints) -> Ints:
    """Per target word, the one value of its counterparts; _MIXED or UNLABELLED without one."""
    matched = alignment.source != UNMATCHED
    groups, values = alignment.source[matched], values[matched]
    carried = np.full(alignment.source.max() + 2, UNLABELLED)
    carried[groups] = values
    carried[groups[carried[groups] != values]] = _MIXED
    return carried[alignment.target]


def _losses(hypothesis: Hypothesis, text: Text, alignment: Alignment, carried: Ints) -> list[str]:
    source, labelled = hypothesis.text, hypothesis.word_labels != UNLABELLED
    pairs = shared_books(source, text)
    in_shared = words_in((span for book, _ in pairs for span in book.spans), source)
    # Books that are labelled only in part say nothing of verses that the source lacks.
    scope = words_in(hypothesis.scope, source) | labelled
    whole = [twin for book, twin in pairs if all(scope[slice(*s)].all() for s in book.spans)]
    in_whole = words_in((span for twin in whole for span in twin.spans), text)
    notes = []
    if (split := carried == _MIXED).any():
        notes.append(
            f"Left out of {text.name}, since the label changes inside them and a cut cannot be "
            f"carried to other wording: {name_passages(text, split)}."
        )
    if (absent := labelled & ~in_shared).any():
        notes.append(
            f"Left out, since {text.name} lacks the book: {name_passages(source, absent)}."
        )
    if (unplaced := labelled & in_shared & (alignment.source == UNMATCHED)).any():
        notes.append(
            f"Left out, since their place in {text.name} is not known: "
            f"{name_passages(source, unplaced)} of {source.name}."
        )
    if (extra := in_whole & (alignment.target == UNMATCHED)).any():
        notes.append(
            f"Left without a label, since nothing in {source.name} is known to match them: "
            f"{name_passages(text, extra)} of {text.name}."
        )
    return notes
