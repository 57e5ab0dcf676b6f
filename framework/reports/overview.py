"""What a text holds, and how to cite it."""

from shlex import quote

from rich.console import Group

from sutura.languages import find_language
from sutura.references.outline import division_at
from sutura.reports.layout import lead, page, table
from sutura.text import Span, Text

_MOST_WORKS_LISTED = 100


def render(text: Text, name: str) -> Group:
    works = text.works
    rows = [
        [
            work.name,
            " – ".join(_ends(text, Span(work.start, work.stop))),
            f"{work.stop - work.start:,}",
        ]
        for work in works[:_MOST_WORKS_LISTED]
    ]
    more = len(works) - len(rows)
    unit = division_at(text.citation, works[0].stop // 2)
    word = f"{unit}!{min(3, len(unit.own_words))}"
    levels = [step.level for step in unit.lineage if not step.is_lone_file] or ["word"]
    left_out = ", ".join(f"{kind} {words:,}" for kind, words in text.left_out.items())
    language = "" if text.language == "und" else f" of {find_language(text.language).name}"
    facts = {
        "Analysis": text.annotator or "none; only the forms of the words are known",
        "Words left out, as not the author's running text": left_out,
        "Source": text.source,
        "Licence": text.licence,
    }
    return page(
        lead(f"{text.title or text.name}: {len(text):,} words{language}."),
        f"Cite it by {', '.join(levels)}: {unit}, or {word} for a single word.\n"
        f"To see the words: sutura show {quote(name)} {quote(str(unit))}",
        table("Works", ["name", "from and to", ">words"], rows),
        f"… and {more:,} more." if more else None,
        "\n".join(f"{key}: {value}" for key, value in facts.items() if value),
    )


def _ends(text: Text, span: Span) -> list[str]:
    units = (division_at(text.citation, word) for word in (span.start, span.stop - 1))
    return list(dict.fromkeys(unit.numbers() for unit in units))
