"""The fifty-five chapters of Hunt's The Late War."""

import re

from sutura.formats.plain import paragraphs
from sutura.formats.running import RunningText
from sutura.text import Text
from sutura.texts_tei import CATALOGUE, Source

_FILE = "wordtreefoundation/books/pseudo_biblical/The Late War - Gilbert Hunt - 1816.md"
_LEVELS = ("work", "chapter", "paragraph")
_CHAPTER = re.compile(r"^CHAP\. [IVXL]+\.$", re.MULTILINE)
_VERSE_NUMBER = re.compile(r"\d+\.? ")
# Page numbers, footnote marks, and the space that the file sets before punctuation.
_LAYOUT = re.compile(r"\[\d+\]|\*| (?=[,;:?!])")


def build(source: Source) -> Text:
    running = RunningText()
    content = source(_FILE).read_text(encoding="utf-8")
    front, _, content = content.partition("[BEGIN]")
    content, end, back = content.partition("END OF THE HISTORY OF THE LATE WAR.")
    running.leave_out("front matter and appendices", front + end + back)
    running.leave_out("heading", " ".join(_CHAPTER.findall(content)))
    for chapter, body in enumerate(_CHAPTER.split(content)[1:], 1):
        summary, *rest = paragraphs(_LAYOUT.sub("", body))
        running.leave_out("heading", summary)
        verses = rest[:1]
        for paragraph in rest[1:]:
            if numbered := _VERSE_NUMBER.match(paragraph):
                verses.append(paragraph[numbered.end() :])
            else:
                running.leave_out("footnote", paragraph)
        for number, verse in enumerate(verses, 1):
            running.passage(("LateWar", str(chapter), str(number)), _LEVELS, verse)
    return running.build(**CATALOGUE["late-war"].about())
