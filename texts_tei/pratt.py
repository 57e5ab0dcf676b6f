"""The seventeen chapters of Pratt's Key to the Science of Theology."""

import re

from sutura.formats.plain import paragraphs, unwrapped
from sutura.formats.running import RunningText
from sutura.text import Text
from sutura.texts_tei import CATALOGUE, Source

_LEVELS = ("work", "chapter", "paragraph")
_CHAPTER = re.compile(r"^CHAPTER [IVX]+\.$", re.MULTILINE)
_FOOTNOTE_MARK = re.compile(r"\[[A-Z]\]")


def build(source: Source) -> Text:
    running = RunningText()
    file = source("GITenberg/Key-to-the-Science-of-Theology_35470/35470.txt")
    content = unwrapped(file.read_text(encoding="utf-8"), running)
    # The table of contents has the same headings.
    start, stop = content.rindex("\nCHAPTER I.\n"), content.rindex("\nERRATA.")
    running.leave_out("front and back matter", content[:start] + content[stop:])
    running.leave_out("heading", " ".join(_CHAPTER.findall(content, start, stop)))
    for chapter, body in enumerate(_CHAPTER.split(content[start:stop])[1:], 1):
        heading, epigraph, *rest = paragraphs(body)
        running.leave_out("heading", heading)
        running.leave_out("epigraph", epigraph)
        running.leave_out("footnote", " ".join(p for p in rest if p.startswith("[Footnote")))
        for number, paragraph in enumerate((p for p in rest if not p.startswith("[Footnote")), 1):
            path = "Pratt", str(chapter), str(number)
            running.passage(path, _LEVELS, _FOOTNOTE_MARK.sub("", paragraph).replace("_", ""))
            running.end_sentence()
    return running.build(**CATALOGUE["pratt"].about())
