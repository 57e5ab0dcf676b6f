"""TEI: other people's editions, and the word-level files that Sutura writes."""

from pathlib import Path

from sutura.formats.tei.word_level import read_word_level
from sutura.formats.tei.writer import write_tei
from sutura.text import Text

__all__ = ["read_tei", "write_tei"]


def read_tei(path: Path, *, language: str | None = None, encoding: str | None = None) -> Text:
    return read_word_level(path, language)
