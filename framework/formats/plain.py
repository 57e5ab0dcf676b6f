"""Plain text, cited by paragraph and word."""

import re
from pathlib import Path

from sutura.files import read_text
from sutura.formats import ENCODING_WAY_OUT, FILE_LEVEL
from sutura.formats.running import RunningText
from sutura.text import Text

_BLANK_LINE = re.compile(r"\n\s*\n|\u2029")
_CLOSED_LINE = re.compile(r"(?:(?<=[.!?׃])|(?<=[.!?][\"'’”»)\]]))[ \t]*\n")
_GUTENBERG_START = re.compile(
    r"^\*{3} ?START OF TH\w+ PROJECT GUTENBERG[^*]*\*{3}"
    r"(\s*(Produced by|E-?text prepared by|Transcribed from).*(\n.*\S.*)*)?",
    re.MULTILINE,
)
_GUTENBERG_END = re.compile(r"\n(\*{3} ?END OF TH\w+|End of( the| this)?) (?i:Project Gutenberg)")


def read_plain(path: Path, *, language: str | None = None, encoding: str | None = None) -> Text:
    running = RunningText()
    content = unwrapped(read_text(path, encoding, way_out=ENCODING_WAY_OUT), running)
    found = paragraphs(content)
    if len(found) == 1:
        # Without blank lines, only punctuation tells a paragraph's end from a wrapped line's.
        found = _with_words(_CLOSED_LINE.split(content))
    levels = FILE_LEVEL, "paragraph"
    for number, paragraph in enumerate(found, 1):
        running.passage((path.stem, str(number)), levels, paragraph)
        running.end_sentence()
    return running.build(name=path.stem, title=path.stem, language=language or "und")


def paragraphs(content: str) -> list[str]:
    """The stretches between blank lines. One without a word, such as a row of stars, is none."""
    return _with_words(_BLANK_LINE.split(content))


def unwrapped(content: str, running: RunningText) -> str:
    """The text without Project Gutenberg's notices before and after it."""
    if "GUTENBERG" not in content and "Project Gutenberg" not in content:
        return content
    start = match.end() if (match := _GUTENBERG_START.search(content)) else 0
    stop = match.start() if (match := _GUTENBERG_END.search(content, start)) else len(content)
    running.leave_out("Project Gutenberg's notices", f"{content[:start]} {content[stop:]}")
    return content[start:stop]


def _with_words(stretches: list[str]) -> list[str]:
    return [stretch for stretch in stretches if any(map(str.isalnum, stretch))]
