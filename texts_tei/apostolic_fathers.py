"""The Apostolic Fathers, as far as they survive in Greek."""

import re

from sutura.formats.running import RunningText
from sutura.text import Text
from sutura.texts_tei import CATALOGUE, Source

_FILES = {
    "1Clem": "001-i_clement",
    "2Clem": "002-ii_clement",
    "IgnEph": "003-ignatius-ephesians",
    "IgnMagn": "004-ignatius-magnesians",
    "IgnTrall": "005-ignatius-trallians",
    "IgnRom": "006-ignatius-romans",
    "IgnPhld": "007-ignatius-philadelphians",
    "IgnSmyrn": "008-ignatius-smyrnaeans",
    "IgnPol": "009-ignatius-polycarp",
    "PolPhil": "010-polycarp-philippians",
    "Did": "011-didache",
    "Barn": "012-barnabas",
    "Herm": "013-shepherd",
    "MartPol": "014-martyrdom",
    "Diogn": "015-diognetus",
}
# The copyists of the Martyrdom name themselves in 22.2-3, and again in the Moscow epilogue.
_SUBSCRIPTION = re.compile(r"\w+ (SB|EP)\.\d+|MartPol 22\.[23]")
_HEADING = re.compile(r"Herm \d+\.0\.0|Did 0\.1")
_LATIN = re.compile(r"[A-Za-z][^\u0370-\u03ff\u1f00-\u1fff]*")
_LEVELS = {3: ("book", "chapter", "verse"), 4: ("book", "part", "chapter", "verse")}


def build(source: Source) -> Text:
    running = RunningText()
    for book, name in _FILES.items():
        file = source(f"jtauber/apostolic-fathers/texts/{name}.txt")
        for line in file.read_text(encoding="utf-8").splitlines():
            place, _, words = line.partition(" ")
            if _SUBSCRIPTION.fullmatch(f"{book} {place}"):
                running.leave_out("scribal subscription", words)
            elif _HEADING.fullmatch(f"{book} {place}"):
                running.leave_out("heading", words)
            else:
                running.leave_out("Latin", " ".join(_LATIN.findall(words)))
                path = book, *place.split(".")
                running.passage(path, _LEVELS[len(path)], _LATIN.sub(" ", words))
    return running.build(**CATALOGUE["apostolic-fathers"].about())
