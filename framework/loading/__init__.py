"""From a catalogue name, a file or a folder to an analysed text."""

from pathlib import Path

from sutura.loading.catalogue import load_entry
from sutura.text import Text
from sutura.texts_tei import CATALOGUE


def load_text(
    name_or_path: str | Path,
    *,
    language: str | None = None,
    encoding: str | None = None,
    annotator: str | None = None,
) -> Text:
    return load_entry(CATALOGUE[str(name_or_path)], annotator)
