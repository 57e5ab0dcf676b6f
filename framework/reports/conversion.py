"""What `convert` wrote."""

from pathlib import Path

from rich.console import Group

from sutura.languages import find_language
from sutura.reports.layout import lead, page, table
from sutura.text import Text


def conversion_json(text: Text, file: Path) -> dict[str, object]:
    return {
        "file": str(file),
        "words": len(text),
        "language": text.language,
        "annotator": text.annotator,
        "works": [work.name for work in text.works],
        "levels": list(text.citation.deepest_levels),
        "left_out": dict(text.left_out),
    }


def render(text: Text, file: Path) -> Group:
    if text.annotator:
        analysis = f"Analysis: {text.annotator}."
    elif text.language == "und":
        analysis = "The words are not analysed, as the language is not known: add --language."
    else:
        analysis = (
            f"The words are not analysed: no annotator knows {find_language(text.language).name}."
        )
    levels = ", ".join(text.citation.deepest_levels)
    left_out = [(kind, f"{words:,}") for kind, words in text.left_out.items()]
    return page(
        lead(f"Wrote {len(text):,} words to {file}."),
        f"Cited by {levels}. {analysis}",
        table("Left out", ["kind", ">words"], left_out) if left_out else None,
    )
