"""The Federalist, without anything that names or hints at a paper's author."""

import re

from sutura.formats.plain import paragraphs, unwrapped
from sutura.formats.running import RunningText
from sutura.text import Text
from sutura.texts_tei import CATALOGUE, Source

_LEVELS = ("collection", "paper", "paragraph")
_NUMBER = re.compile(r"^FEDERALIST No\. (\d+)", re.MULTILINE)
_PAPER = re.compile(
    r"(?P<heading>.*?To the People of the State of New York[:.])(?P<body>.*?)(?P<end>\nPUBLIUS.*)?",
    re.DOTALL,
)
# Where editions differ, the file prints both versions in brackets, each marked (E1).
_SECOND_VERSION = re.compile(r"(?<=\)\(E1\))\s*\((.*?)\)\(E1\)", re.DOTALL)
_FOOTNOTE_MARK = re.compile(r"\(E?\d+\)")


def build(source: Source) -> Text:
    running = RunningText()
    file = source("GITenberg/The-Federalist-Papers_1404/1404.txt")
    front, *papers = _NUMBER.split(unwrapped(file.read_text(encoding="utf-8"), running))
    running.leave_out("heading", front)
    for number, content in zip(papers[::2], papers[1::2], strict=True):
        paper = _PAPER.fullmatch(content)
        assert paper, "the file is pinned, and every paper in it has the salutation"
        running.leave_out("heading", f"FEDERALIST No. {number} {paper['heading']}")
        running.leave_out("signature and footnotes", paper["end"] or "")
        running.leave_out("second version", " ".join(_SECOND_VERSION.findall(paper["body"])))
        body = _FOOTNOTE_MARK.sub("", _SECOND_VERSION.sub("", paper["body"]))
        for count, paragraph in enumerate(paragraphs(body), 1):
            running.passage(("Fed", number, str(count)), _LEVELS, paragraph)
            running.end_sentence()
    return running.build(work_level="paper", **CATALOGUE["federalist"].about())
