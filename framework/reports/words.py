"""A text's words, numbered and analysed."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

from rich.console import Group, RenderableType

from sutura.hypothesis import UNLABELLED, Hypothesis
from sutura.languages import find_language
from sutura.references import locate
from sutura.references.outline import division_at
from sutura.reports.layout import lead, page, table
from sutura.text import Span, Text
from sutura.text.terms import inflection_name

MOST_WORDS_TABULATED = 2_000
_LAYERS = ("form", "norm", "lemma", "gloss", "pos", "inflection", "clitics")


def words_json(
    text: Text, spans: Sequence[Span], hypothesis: Hypothesis | None
) -> dict[str, object]:
    return {
        "text": text.name,
        "title": text.title,
        "language": text.language,
        "annotator": text.annotator,
        "works": [{"name": work.name, "words": work.stop - work.start} for work in text.works],
        "left_out": dict(text.left_out),
        "words": [word for unit in _units(text, spans) for word in _words(text, unit, hypothesis)],
    }


def words_page(text: Text, spans: Sequence[Span], hypothesis: Hypothesis | None) -> Group:
    """A table per verse; for a long passage, a paragraph of numbered words per verse."""
    total = sum(stop - start for start, stop in spans)
    # After right-to-left words, this mark keeps a terminal from swapping the columns.
    mark = "\u200e" * find_language(text.language).right_to_left
    parts: list[RenderableType] = []
    shown = [layer for layer in _LAYERS if layer != "norm" and layer in text.layers]
    shown += ["label"] if hypothesis else []
    for unit in _units(text, spans):
        words = list(_words(text, unit, hypothesis))
        title = str(division_at(text.citation, unit.start))
        if total <= MOST_WORDS_TABULATED:
            rows = [[str(w["n"]), *(_cell(key, w[key], mark) for key in shown)] for w in words]
            parts.append(table(title, [">n", *shown], rows))
            continue
        runs = [
            f"[{label or 'no label'}] " * bool(hypothesis)
            + "  ".join(f"{word['n']} {word['form']}" for word in run)
            for label, run in groupby(words, lambda word: word["label"])
        ]
        parts.append(Group(lead(title), page("\n".join(runs))))
    if total > MOST_WORDS_TABULATED:
        parts.append(
            f"For the analysis, ask for {MOST_WORDS_TABULATED:,} words or fewer, or --json."
        )
    return page(*parts)


def _cell(layer: str, value: str | None, mark: str) -> str:
    if value and layer == "inflection":
        return inflection_name(value)
    return f"{value}{'' if value.isascii() else mark}" if value else ""


def _units(text: Text, spans: Sequence[Span]) -> Iterator[Span]:
    citation = text.citation
    for start, stop in spans:
        for unit in range(citation.unit_of(start), citation.unit_of(stop - 1) + 1):
            whole = citation.span(unit)
            yield Span(max(start, whole.start), min(stop, whole.stop))


def _words(text: Text, unit: Span, hypothesis: Hypothesis | None) -> Iterator[dict[str, Any]]:
    reference, first = locate(text, unit.start)
    unknown: list[str | None] = [None] * (unit.stop - unit.start)
    columns = [text.layers[k].strings(*unit) if k in text.layers else unknown for k in _LAYERS]
    labels = unknown
    if hypothesis:
        codes = hypothesis.word_labels[slice(*unit)].tolist()
        labels = [None if code == UNLABELLED else hypothesis.labels[code] for code in codes]
    for number, (label, *values) in enumerate(zip(labels, *columns, strict=True), first):
        yield {
            "ref": reference,
            "n": number,
            **dict(zip(_LAYERS, values, strict=True)),
            "label": label,
        }
