"""An attribution, in the terminal."""

from rich.console import Group

from sutura.attribution.result import Attribution, Finding, Rates, Validation
from sutura.attribution.thresholds import NONE, Reason
from sutura.attribution.wording import REASONS, some
from sutura.prose import listed
from sutura.reports.layout import lead, notes, page, table

FINDING_COLUMNS = ("passage", ">words", "verdict", "closest", ">support", ">distance", ">imposters")
RATE_COLUMNS = ("", ">of", ">closest", ">right", ">wrong", ">undecided", ">none")
REMOVED_COLUMNS = ("", ">of", ">none", ">undecided", ">wrong name")
STRAY_COLUMNS = ("work", ">words", "label", "closest", "verdict")
KEY = (
    "Support: how much likelier the closest candidate makes the passage than an unknown author "
    "does (a natural logarithm), then what a name needs. Distance: from that candidate, then what "
    "a name allows. Imposters: the share of rounds that the candidate wins by that second method."
)
_MOST_LISTED = 8


def render(result: Attribution) -> Group:
    heading = " · ".join(filter(None, [result.title, result.name]))
    validation = result.validation
    removed = removed_rows(validation)
    return page(
        lead(result.summary),
        f"{heading}\n{setting(result)}",
        table("Questioned passages", FINDING_COLUMNS, map(finding_row, result.questioned)),
        KEY,
        notes(reasons(result)),
        table("Validation: known works, held out whole", RATE_COLUMNS, rate_rows(validation)),
        table("With their own label off the list", REMOVED_COLUMNS, removed) if removed else None,
        _strays(validation),
        notes(result.notes),
    )


def setting(result: Attribution) -> str:
    sizes = ", ".join(f"{name} {size.words:,}" for name, size in result.candidates.items())
    return (
        f"Known words of {result.provenance.text}: {sizes}.\n"
        f"Features: {listed(result.families)}. Learner: {result.provenance.settings['learner']}."
    )


def finding_row(finding: Finding) -> list[str]:
    fit, needed = finding.candidates[finding.closest], finding.support_needed
    judged = needed is not None
    return [
        finding.name,
        f"{finding.words:,}",
        finding.verdict,
        finding.closest,
        f"{fit.support:.1f}/{needed:.1f}" if judged and len(finding.candidates) > 1 else "–",
        f"{fit.distance:.2f}/{finding.distance_allowed:.2f}" if judged else "–",
        "–" if finding.imposters is None else f"{finding.imposters:.0%}",
    ]


def reasons(result: Attribution) -> list[str]:
    """Why passages got no name. Where there is only one, the summary has said it."""
    alike: dict[Reason, list[Finding]] = {}
    for finding in result.questioned:
        if finding.verdict != finding.closest and len(result.questioned) > 1:
            alike.setdefault(finding.reason, []).append(finding)
    return [
        f"{own[0].verdict.capitalize()} for {some([f.name for f in own])}: "
        f"{'in each case ' * (len(own) > 1)}{REASONS[reason]}."
        for reason, own in alike.items()
    ]


def _groups(validation: Validation) -> list[tuple[str, Rates]]:
    return [
        *(
            (name + " (stretches)" * (name in validation.optimistic), rates)
            for name, rates in validation.labels.items()
        ),
        ("all", validation),
        *((f"cut to {rates.words:,} words", rates) for rates in validation.lengths),
    ]


def rate_rows(validation: Validation) -> list[list[str]]:
    return [
        [name, *map(str, [t.total, rates.closest, t.right, t.wrong, t.undecided, t.none])]
        for name, rates in _groups(validation)
        if (t := rates.held_out).total
    ]


def removed_rows(validation: Validation) -> list[list[str]]:
    return [
        [name, *map(str, [t.total, t.none, t.undecided, t.wrong])]
        for name, rates in _groups(validation)
        if (t := rates.removed).total
    ]


def stray_rows(validation: Validation) -> list[list[str]]:
    """The known works that were closest to another candidate, or turned away; wrong names first."""
    strays = [w for w in validation.works if w.closest != w.label or w.verdict == NONE]
    strays.sort(key=lambda work: work.verdict != work.closest)
    return [[w.name, f"{w.words:,}", w.label, w.closest, w.verdict] for w in strays]


def _strays(validation: Validation) -> Group | None:
    rows = stray_rows(validation)
    some = f" ({_MOST_LISTED} of {len(rows)})" if len(rows) > _MOST_LISTED else ""
    title = f"Known works that went astray{some}"
    return table(title, STRAY_COLUMNS, rows[:_MOST_LISTED]) if rows else None
