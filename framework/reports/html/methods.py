"""Sentences and tables that every methods section shares."""

from collections.abc import Sequence

from sutura.hypothesis import Hypothesis
from sutura.inference.provenance import Provenance
from sutura.reports.figures.lettering import label_lettered
from sutura.reports.figures.palette import Palette
from sutura.reports.html.parts import Aside, Inline, Label, Table
from sutura.text import Text


def text_sentence(text: Text) -> str:
    source = f" ({text.source})" if text.source else ""
    analysis = f", with its words analysed by {text.annotator}" if text.annotator else ""
    return f"The text was {text.title or text.name}{source}{analysis}."


def software_sentence(provenance: Provenance) -> str:
    version = provenance.versions["sutura"]
    return f"The analysis was made with Sutura {version}, with random seed {provenance.seed}."


def provenance_rows(provenance: Provenance, text: Text | None) -> list[tuple[str, str]]:
    settings = (
        f"{name} {', '.join(map(str, value)) if isinstance(value, list | tuple) else value}"
        for name, value in provenance.settings.items()
        if value is not None
    )
    rows = [
        ("Text", provenance.text),
        ("Source", provenance.text_source),
        ("Licence of the text", text.licence if text else ""),
        ("Annotator", provenance.annotator or "none"),
        ("SHA-256 of the text", provenance.text_sha256),
        *((f"SHA-256 of {name}", sha) for name, sha in provenance.hypothesis_sha256.items()),
        ("Settings", "; ".join(settings)),
        ("Seed", str(provenance.seed)),
        ("Versions", ", ".join(f"{name} {v}" for name, v in provenance.versions.items())),
    ]
    return [row for row in rows if row[1]]


def credits(hypothesis: Hypothesis) -> list[str]:
    """Whose division it is, and what its file says to beware of."""
    facts = {
        "Division": hypothesis.cite,
        "Encoding": hypothesis.encoder,
        "Licence": hypothesis.licence,
        "Caveats": hypothesis.caveats,
    }
    return [f"{key}: {value.strip().removesuffix('.')}. " for key, value in facts.items() if value]


def keyed(label: str, palette: Palette) -> Inline:
    """A label, with what the figures call it where that is something else."""
    called = label_lettered(label, palette)
    return [Label(label), Aside(f"in figures: {called}")] if called != label else Label(label)


def label_table(hypothesis: Hypothesis, palette: Palette, tested: Sequence[str]) -> Table:
    rows: list[list[Inline]] = [
        [
            keyed(label, palette),
            [
                hypothesis.label_names.get(label, ""),
                Aside("not tested") if tested and label not in tested else "",
            ],
            f"{words:,}",
        ]
        for label, words in hypothesis.words_per_label().items()
    ]
    return Table("The labels.", ["Label", "", ">Words"], rows)
