"""Catalogue texts: built into TEI on first use, and read back from it."""

from pathlib import Path

from attrs import evolve

from sutura.annotators import ANNOTATORS
from sutura.cache import cache_folder
from sutura.files import writing
from sutura.formats.store import checksum
from sutura.languages import find_language
from sutura.loading.analysis import annotated
from sutura.loading.texts_cache import READING, fingerprint, folder, remembered
from sutura.text import Text
from sutura.texts_tei import Entry


def load_entry(entry: Entry, annotator: str | None) -> Text:
    if not entry.analysed:
        annotator = annotator or find_language(entry.language).annotator
    stem = f"{folder(READING)}/{entry.name}"
    if annotator:
        stem += f"-{fingerprint(ANNOTATORS[annotator].version(entry.language))[:12]}"
    tei = cache_folder() / f"{stem}.xml"
    return remembered(f"{stem}.npz", lambda: _through_tei(entry, annotator, tei))


def _through_tei(entry: Entry, annotator: str | None, tei: Path) -> Text:
    from sutura.formats.tei import read_tei, write_tei
    from sutura.texts_tei.sources import fetch

    text = evolve(entry.build(fetch), **entry.about())
    with writing(tei, overwrite=True) as draft:
        write_tei(annotated(text, annotator) if annotator else text, draft)
    del text
    return evolve(read_tei(tei), digest=checksum(tei))
