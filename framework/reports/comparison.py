"""A comparison of rival theories, in the terminal."""

from rich.console import Group

from sutura.comparison.result import Comparison, Rivalry
from sutura.prose import listed, p_text, score_text
from sutura.reports.layout import lead, notes, page, table


def render(comparison: Comparison) -> Group:
    several = len(comparison.pairs) > 1
    return page(
        lead(comparison.summary),
        f"Text: {comparison.provenance.text}. Features: {listed(comparison.families)}.",
        *(_rivalry(pair, several) for pair in comparison.pairs),
        notes(comparison.notes),
    )


def _rivalry(pair: Rivalry, with_summary: bool) -> Group:
    return page(
        lead(pair.summary) if with_summary else None,
        f"A is {pair.a}; B is {pair.b}.\nThey agree on {pair.agreement:.1%} of {pair.words:,} "
        f"words (kappa {score_text(pair.kappa)}).",
        _subdivisions(pair),
        _passages(pair),
        notes(pair.notes),
    )


def _subdivisions(pair: Rivalry) -> Group | None:
    rows = [
        [
            f"{row.by.upper()}: {row.parent} into {listed(row.parts)}",
            *map(score_text, (row.score, row.null.median, row.null.q95)),
            p_text(row.p),
            row.verdict,
        ]
        for row in pair.subdivisions
    ]
    columns = ["subdivision", ">score", ">shams: median", ">95%", ">p", ""]
    return table("Subdivisions, tested inside their parent", columns, rows) if rows else None


def _passages(pair: Rivalry) -> Group | None:
    rows = [
        [
            dispute.span,
            f"{dispute.words:,}",
            dispute.a,
            dispute.b,
            dispute.side.upper() if dispute.side else "–",
            "–" if dispute.strength is None else f"{dispute.strength:.1f}",
        ]
        for dispute in pair.passages
    ]
    title = "Disputed passages, strongest first (a strength under 1 is a slight leaning)"
    columns = ["passage", ">words", "A", "B", "style sides with", ">strength"]
    return table(title, columns, rows) if rows else None
