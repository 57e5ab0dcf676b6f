"""The page for an attribution."""

from itertools import groupby

import numpy as np

from sutura.analyses.attribute.judging import NONE, Reason
from sutura.analyses.attribute.result import Attribution, Check, Finding, Rates, Validation
from sutura.analyses.attribute.validation import extent
from sutura.prose import listed
from sutura.reports.figures.candidates import among_works, rolling
from sutura.reports.figures.palette import Palette
from sutura.reports.methods import (
    caveat_sentences,
    caveats,
    division_sentences,
    learner_named,
    only,
    segment_size,
    text_sentences,
)
from sutura.reports.page import (
    Aside,
    Block,
    Cell,
    Heading,
    Inline,
    Label,
    Methods,
    Page,
    Paragraph,
    Section,
    Shading,
    Strong,
    Tabular,
    Why,
)
from sutura.reports.tables import WORDS, keyed
from sutura.reports.titles import text_title, theory_title, work_title
from sutura.reports.wording.attribute import ahead, answer, copied, reliability, some
from sutura.statistics.attribution.pieces import SHORTEST

_MOST_TOLD, _MOST_EXPLAINED, _MOST_SHADED, _WORDS_IN_BRIEF = 6, 40, 2000, 300
_REASONS: dict[Reason, str] = {
    "no peer": "no peer to compare",
    "little known": "too little known text",
    "close rival": "not clear of a rival",
    "parts disagree": "parts disagree",
    "too short": "too short",
    "copy": "a copy",
    "retelling": "may be a retelling",
    "too few works": "nothing to judge by",
}
_METHODS = {
    "style": "Ridge on style",
    "letters": "Ridge on letter trigrams",
    "cosine-delta": "Cosine Delta",
    "delta": "Burrows’s Delta",
    "open-set-centroids": "Open-set centroids",
    "imposters": "Imposters",
}


def compose(result: Attribution) -> Page:
    hypothesis, validation = result.hypothesis, result.validation
    palette = Palette(list(result.candidates))
    candidates = Tabular(
        "What is known of each candidate",
        ["Label", "Name", Heading("Works", ","), WORDS],
        [
            [keyed(name, palette), hypothesis.label_names.get(name, ""), known.works, known.words]
            for name, known in result.candidates.items()
        ],
    )
    first, *plates = [*among_works(result, palette), None]
    single = result.questioned[0] if len(result.questioned) == 1 else None
    return Page(
        kind="Attribution, closed set" if result.closed_set else "Attribution",
        title=theory_title(hypothesis),
        byline=text_title(hypothesis.text),
        summary=result.summary,
        opening=[*_in_words(result), caveats(hypothesis), first],
        notes=result.notes,
        sections=[
            Section("Verdicts", [findings_table(result), *plates]),
            Section("Along the text", [rolling(result, palette), _stretches(result)]),
            Section("The reasons", _grounds(result, single.name, _MOST_SHADED) if single else ()),
            Section("Other methods", [robustness_table(result)]),
            Section("The candidates", [candidates]),
            Section("Validation", [*validation_tables(validation), _strays(result)]),
        ],
        methods=_methods(result),
        text=hypothesis.text,
        palette=palette,
    )


def _in_words(result: Attribution) -> list[Paragraph]:
    """Of many passages, one stands for all that have the same kind of answer."""

    def told(finding: Finding) -> str:
        return " ".join(filter(None, [ahead(finding), reliability(finding), copied(finding)]))

    findings = result.questioned
    if len(findings) == 1:
        return [Paragraph(told(findings[0]))]
    if len(findings) <= _MOST_TOLD:
        return [Paragraph([Strong(f.name), f" {answer(f)} {told(f)}"]) for f in findings]
    alike: dict[Reason, list[Finding]] = {}
    for finding in findings:
        alike.setdefault(finding.reason, []).append(finding)
    return [
        Paragraph(
            [
                Strong(first.name),
                f" {answer(first)} {told(first)}",
                only(rest, f" The same kind of answer goes for {rest and some(rest)}."),
            ]
        )
        for first, *others in alike.values()
        for rest in [[_beside(other, first) for other in others]]
    ]


def _beside(finding: Finding, first: Finding) -> str:
    """Its name, with its own candidate if the answer that stands for it is about another."""
    if not finding.closest or finding.closest == first.closest or finding.verdict == NONE:
        return finding.name
    return f"{finding.name} (with {finding.closest})"


def findings_table(result: Attribution) -> Tabular:
    def wrong(finding: Finding) -> str | None:
        if not (rates := finding.reliability) or not (own := rates.held_out).total:
            return None
        if finding.verdict in result.candidates:
            return f"{own.wrong} of {own.right + own.wrong}"
        return (
            f"{own.none if finding.verdict == NONE else own.total - rates.closest} of {own.total}"
        )

    def row(n: int, finding: Finding) -> list[Cell]:
        name, verdict = finding.name, finding.verdict
        why = Why(name, lambda: _grounds(result, name, _WORDS_IN_BRIEF))
        return [
            [name, only(name in result.explainers and n < _MOST_EXPLAINED, why)],
            finding.words,
            Label(verdict) if verdict in result.candidates else verdict,
            _REASONS.get(finding.reason, ""),
            some(finding.fits, 2) if finding.fits else "nobody" if finding.likeness else None,
            finding.closest,
            finding.runner_up,
            finding.margin,
            wrong(finding),
        ]

    margin = "is between the closest and the next; the closest candidate’s own works usually have 1"
    errors = (
        "counts known passages of this length: for a name, the wrong ones among those named; for "
        "“none”, those turned away; otherwise, those closest to the wrong candidate"
    )
    columns: list[str | Heading] = ["Passage", WORDS, "Verdict"]
    columns += [Heading("Why", detail=True), "Fits", "Closest"]
    columns += [Heading("Next", detail=True), Heading("Margin", ".1f", margin)]
    columns += [Heading("Wrong", meaning=errors)]
    rows = [row(n, finding) for n, finding in enumerate(result.questioned)]
    return Tabular("Questioned passages", columns, rows)


def _stretches(result: Attribution) -> Tabular:
    rows: list[list[Cell]] = []
    for finding in result.questioned:
        for _, run in groupby(finding.stretches, lambda s: (s.verdict, s.closest)):
            first = (alike := list(run))[0]
            span = extent(result.hypothesis.text, np.array([first.start, alike[-1].stop - 1]))
            rows.append([finding.name, span, first.verdict, Label(first.closest)])
    title = "The long passages, about a thousand words at a time"
    return Tabular(title, ["Passage", "Stretches", "Verdict", "Closest"], rows, shown=12)


def _grounds(result: Attribution, name: str, most: int) -> list[Block]:
    if name not in result.explainers:
        return []
    grounds = result.explain(name)
    two = grounds.label, grounds.rival
    rates = [Heading(f"In {label}", ".1f") for label in two]
    tables = [
        Tabular(
            f"What pulls {name} towards {label}, with rates per thousand words",
            ["Item", Heading("Uses", ","), Heading("Here", ".1f"), *rates, Heading("Pull", ".2f")],
            [
                [
                    [pull.item, Aside("letters" * (pull.kind != "form"))],
                    *(pull.count, 1000 * pull.count / len(grounds.offsets)),
                    *(*pull.rates.values(), abs(pull.weight)),
                ]
                for pull in grounds.items
                if pull.weight * side > 0
            ],
            shown=5,
            footnote="“Pull” is a share of the margin; _ is the edge of a word." * (side < 0),
        )
        for label, side in zip(two, (1, -1), strict=True)
    ]
    most = min(most, len(grounds.offsets))
    sums = np.append(0, grounds.weights.cumsum())
    kept = slice(start := int((sums[most:] - sums[:-most]).argmax()), start + most)
    part = f"These are the {most:,} words in a row that pull hardest towards {grounds.label}."
    return [
        *filter(None, tables),
        *[Paragraph(part, detail=True)] * (most < len(grounds.offsets)),
        Shading(grounds.offsets[kept], grounds.weights[kept], *two),
    ]


def robustness_table(result: Attribution) -> Tabular:
    def row(check: Check) -> list[Cell]:
        others = [
            f"{finding.name} ({check.answers[finding.name]})"
            for finding in result.questioned
            if check.answers.get(finding.name, finding.closest) != finding.closest
        ]
        return [
            _METHODS[check.method],
            f"{check.right} of {check.total}" if check.total else None,
            f"{len(check.answers) - len(others)} of {len(check.answers)}",
            some(others, _MOST_EXPLAINED) if others else "",
        ]

    return Tabular(
        "Do other methods find the same closest candidate?",
        ["Method", "Known works right", "Agrees on", "Answers otherwise for"],
        [row(check) for check in result.robustness if check.answers],
        footnote="Open-set centroids and imposters can answer “none”. No verdict rests on these.",
    )


def validation_tables(validation: Validation) -> tuple[Tabular, Tabular]:
    groups: list[tuple[str, Rates]] = [
        *(
            (name + " (stretches)" * (name in validation.optimistic), rates)
            for name, rates in validation.labels.items()
        ),
        ("all", validation),
        *((f"cut to {rates.words:,} words", rates) for rates in validation.lengths),
    ]
    counts = ("Of", "Closest", "Fit", "Right", "Wrong", "Undecided", "None")
    held_out = Tabular(
        "Known works, each held out whole and judged as if it were questioned",
        ["", *(Heading(heading, "d") for heading in counts)],
        [
            [name, t.total, rates.closest, rates.fit, t.right, t.wrong, t.undecided, t.none]
            for name, rates in groups
            if (t := rates.held_out).total
        ],
        footnote="“Closest” and “Fit” count those that were closest to their label, and fitted it.",
    )
    removed = Tabular(
        "The same with their own label off the list, where any name is wrong",
        ["", *(Heading(heading, "d") for heading in ("Of", "None", "Undecided", "Wrong name"))],
        [
            [name, t.total, t.none, t.undecided, t.wrong]
            for name, rates in groups
            if (t := rates.removed).total
        ],
    )
    return held_out, removed


def _strays(result: Attribution) -> Tabular:
    text, validation = result.hypothesis.text, result.validation
    titles = {work.name: work_title(text, work) for work in text.works}
    strays = [w for w in validation.works if w.closest != w.label or w.verdict == NONE]
    strays.sort(key=lambda work: work.verdict != work.closest)
    return Tabular(
        "Known works that were closest to another candidate, or were turned away",
        ["Work", WORDS, "Label", "Closest", "Verdict"],
        [
            [titles.get(w.name, w.name), w.words, Label(w.label), w.closest, w.verdict]
            for w in strays
        ],
        shown=8,
    )


def _methods(result: Attribution) -> Methods:
    hypothesis, validation = result.hypothesis, result.validation
    held, removed = validation.held_out, validation.removed
    units = "works and stretches of works" if validation.optimistic else "works"
    rivals = f"authors from {result.reference} and " if result.reference else ""
    sentences: list[Inline] = [
        division_sentences(hypothesis, "The ascriptions were those of"),
        text_sentences(hypothesis.text, hypothesis.word_labels >= 0),
        f"The candidates were {listed(result.candidates)}, whose known works were cut into "
        f"segments of about {segment_size(result.provenance):,} words and measured by "
        f"{listed(result.families)}. The closest candidate was found by",
        [learner_named(result.provenance.settings["learner"]), "."],
        "The set was closed: the closest candidate was named whether or not it fitted."
        if result.closed_set
        else "A passage fitted a candidate if it lay within the range of his held-out works, by "
        "word forms and letter trigrams without proper names. It was given his name if he also "
        f"had peers among {rivals}the other candidates, and outscored them as held-out strangers "
        f"do once in twenty times. A verdict took {SHORTEST} words.",
        f"Of {held.total} known {units}, held out in turn, {held.right} were named rightly, "
        f"{held.wrong} wrongly, {held.undecided} were undecided and {held.none} were turned away.",
        only(removed.total, f"With their own label removed, {removed.wrong} were given a name."),
        result.summary,
        caveat_sentences(hypothesis),
    ]
    return Methods(sentences, result.provenance)
