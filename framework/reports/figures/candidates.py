"""Questioned passages among a candidate's own works, and along the text."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from attrs import frozen

from sutura.analyses.attribute.result import Attribution, Finding, Measure, Stretch
from sutura.hypothesis.model import words_in
from sutura.reports.figures.along import Line, along_text
from sutura.reports.figures.lettering import label_lettered, lettered
from sutura.reports.figures.palette import GREY, INK, PALE, Palette
from sutura.reports.figures.plate import Figure, Plate
from sutura.reports.titles import work_title
from sutura.text import Span

_MOST_CANDIDATES, _MOST_WORKS, _MOST_PASSAGES = 4, 12, 24
_ROW, _LANE = 0.16, 0.22


class _Row(NamedTuple):
    name: str
    tests: tuple[Measure, Measure | None]
    named: bool
    questioned: bool


def among_works(result: Attribution, palette: Palette) -> list[Plate]:
    """For the candidates who are most often closest; for a single passage, the next ones too."""
    findings = [finding for finding in result.questioned if finding.closest in finding.likeness]
    closest = Counter(str(finding.closest) for finding in findings).most_common()
    labels = list(findings[0].likeness) if len(findings) == 1 else [label for label, _ in closest]
    return [_among_works(result, findings, label, palette) for label in labels[:_MOST_CANDIDATES]]


def _among_works(
    result: Attribution, findings: Sequence[Finding], label: str, palette: Palette
) -> Plate:
    text = result.hypothesis.text
    titles = {work.name: work_title(text, work) for work in text.works}
    works = [
        _Row(titles.get(w.name, w.name), (w.likeness, w.lead), w.verdict == label, False)
        for w in result.validation.works
        if w.label == label
    ]
    passages = [
        _Row(f.name, (f.likeness[label], f.lead if own else None), f.verdict == label, True)
        for f in findings
        if (own := f.closest == label) or len(findings) == 1
    ]
    rows = _by_fit([*_thinned(works, _MOST_WORKS), *_thinned(passages, _MOST_PASSAGES)])
    raced = any(row.tests[1] for row in rows)

    def draw(figure: Figure) -> None:
        name, colour = label_lettered(label, palette), palette.colour(label)
        panels = figure.subplots(1, 1 + raced, sharey=True, squeeze=False)[0]
        for n, axes in enumerate(panels):
            axes.axvline(0, color=GREY, linestyle=":")
            for y, row in enumerate(rows):
                axes.axhline(y, color=PALE, lw=0.4, zorder=0)
                if test := row.tests[n]:
                    marker, ink = ("D", INK) if row.questioned else ("o", colour)
                    fill = ink if row.named else "white"
                    axes.plot(test.value - test.needed, y, marker, ms=5, mec=ink, mfc=fill)
            axes.set_title((f"Does it fit {name}?", "Has he beaten his peers?")[n])
            axes.set_xlabel(("beyond what a fit needs", "beyond what a name needs")[n])
            axes.tick_params(axis="y", length=0)
        names = [lettered(row.name, f"row {n}") for n, row in enumerate(rows, 1)]
        panels[0].set_yticks(range(len(rows)), names, fontsize=8)
        panels[0].set_ylim(-0.7, len(rows) - 0.3)
        for tick, row in zip(panels[0].get_yticklabels(), rows, strict=True):
            tick.set_fontweight("bold" if row.questioned else "normal")

    thinned = len(rows) < len(works) + len(passages)
    caption = (
        f"Questioned passages (diamonds) among the works of {label}, each held out (circles). "
        "Right of a dotted line is a pass. A filled mark was given this name, which takes a pass "
        "in each test, and parts that agree. Without a peer there is no second test."
        f"{' A selection from the best fit to the worst is shown.' * thinned}"
    )
    name = f"attribute-candidate-{palette.number(label)}"
    return Plate(name=name, caption=caption, height=0.9 + _ROW * len(rows), draw=draw)


def _by_fit(rows: Sequence[_Row]) -> list[_Row]:
    return sorted(rows, key=lambda row: row.tests[0].value - row.tests[0].needed)


def _thinned(rows: Sequence[_Row], most: int) -> list[_Row]:
    ordered = _by_fit(rows)
    return [ordered[round(n)] for n in np.linspace(0, len(rows) - 1, min(most, len(rows)))]


@frozen(eq=False)
class _Rolling:
    """A lane for each candidate, with a bar wherever he is closest."""

    stretches: Sequence[Stretch]
    labels: Sequence[str]
    palette: Palette

    @property
    def height(self) -> float:
        return _LANE * len(self.labels)

    def draw(self, line: Line, top: float) -> list[tuple[float, str]]:
        bases = {label: top + _LANE * n for n, label in enumerate(self.labels, 1)}
        for base in bases.values():
            line.axes.axhline(base, color=GREY, lw=0.3)
        for own in self.stretches:
            start, stop = np.searchsorted(line.words, [own.start, own.stop]).tolist()
            rise = 0.85 if own.verdict == own.closest else 0.45 if own.fits_closest else 0.12
            lane = (bases[own.closest] - rise * _LANE, rise * _LANE)
            colour = self.palette.colour(own.closest)
            line.axes.broken_barh([(start, stop - start)], lane, color=colour, lw=0)
        return [(y - _LANE / 2, label_lettered(name, self.palette)) for name, y in bases.items()]


def rolling(result: Attribution, palette: Palette) -> Plate | None:
    stretches = [stretch for finding in result.questioned for stretch in finding.stretches]
    if not stretches:
        return None
    text, closest = result.hypothesis.text, {stretch.closest for stretch in stretches}
    track = _Rolling(stretches, [name for name in result.candidates if name in closest], palette)
    shown = words_in((Span(own.start, own.stop) for own in stretches), text)
    caption = (
        "The long passages, about a thousand words at a time. A bar stands in the lane of the "
        "closest candidate: tall if the stretch earns his name, half as tall if it only fits him, "
        "and low if it does not. A single stray stretch is usual in any author's work."
    )
    return along_text("attribute-along-the-text", caption, text, shown, [track])
