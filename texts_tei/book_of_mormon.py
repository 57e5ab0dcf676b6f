"""The Book of Mormon: its numbered verses."""

import re

from sutura.formats.plain import paragraphs, unwrapped
from sutura.formats.running import RunningText
from sutura.text import Text
from sutura.texts_tei import BIBLE_LEVELS, CATALOGUE, Source

_FILE = "brysonwestover/book-of-mormon-textual-analysis/data/text/book-of-mormon-1830-gutenberg.txt"
_BOOKS = "1Ne 2Ne Jacob Enos Jarom Omni WofM Mosiah Alma Hel 3Ne 4Ne Morm Ether Moro"
# Some verse numbers stand in the middle of a paragraph, and some after their book's name.
_VERSE = re.compile(
    r"(?:(?:[1-4]\sNephi|Jacob|Mosiah|Alma|Helaman|Mormon|Ether|Moroni)\s)?\b(\d+):(\d+)\s"
)


def build(source: Source) -> Text:
    running = RunningText()
    books = iter(_BOOKS.split())
    book = ""
    for paragraph in paragraphs(unwrapped(source(_FILE).read_text(encoding="utf-8-sig"), running)):
        unnumbered, *verses = _VERSE.split(paragraph)
        running.leave_out("front matter and headings", unnumbered)
        for chapter, verse, words in zip(verses[::3], verses[1::3], verses[2::3], strict=True):
            if chapter == verse == "1":
                book = next(books)
            running.passage((book, chapter, verse), BIBLE_LEVELS, words)
    return running.build(**CATALOGUE["book-of-mormon"].about())
