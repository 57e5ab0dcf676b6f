"""The Clementine Vulgate, from the plain text of the Clementine Vulgate Project."""

import re
from collections import Counter
from collections.abc import Callable
from pathlib import Path

from sutura.files import read_text
from sutura.languages.latin import LATIN
from sutura.text import Text, TextBuilder

_FOLDER = "BibleGet-I-O/Clementine-Vulgate/src/iso-encoded"
_LEVELS = ("book", "chapter", "verse")

# In the Clementine order: each file's stem, with the book's OSIS name where that differs.
_BOOKS = """
    Gn=Gen Ex=Exod Lv=Lev Nm=Num Dt=Deut Jos=Josh Jdc=Judg Rt=Ruth 1Rg=1Sam 2Rg=2Sam 3Rg=1Kgs
    4Rg=2Kgs 1Par=1Chr 2Par=2Chr Esr=Ezra Neh Tob Jdt Est=Esth Job Ps Pr=Prov Ecl=Eccl Ct=Song
    Sap=Wis Sir Is=Isa Jr=Jer Lam Bar Ez=Ezek Dn=Dan Os=Hos Joel Am=Amos Abd=Obad Jon=Jonah Mch=Mic
    Nah Hab Soph=Zeph Agg=Hag Zach=Zech Mal 1Mcc=1Macc 2Mcc=2Macc
    Mt=Matt Mc=Mark Lc=Luke Jo=John Act=Acts Rom 1Cor 2Cor Gal Eph Phlp=Phil Col 1Thes=1Thess
    2Thes=2Thess 1Tim 2Tim Tit=Titus Phlm Hbr=Heb Jac=Jas 1Ptr=1Pet 2Ptr=2Pet 1Jo=1John 2Jo=2John
    3Jo=3John Jud=Jude Apc=Rev
"""

# A prologue stands inside 1:1, up to the bracket that opens the poetry.
_NOT_RUNNING_TEXT = {
    "prologue": re.compile(r"<Prologus>([^[]*)"),
    "speaker": re.compile(r"<((?:Spons|Chorus)[^>]*)>"),
    "head": re.compile(r"<([^>]*)>"),
}
_LAYOUT = re.compile(r"[\\/\[\]]")
_WORD_AND_AFTER = re.compile(r"(\w+(?:-\w+)*)(\W*)")
_SENTENCE_END = re.compile("[.?!]")


def build(source: Callable[[str], Path]) -> Text:
    builder = TextBuilder()
    left_out: Counter[str] = Counter()
    for names in _BOOKS.split():
        stem, _, book = names.partition("=")
        for line in read_text(source(f"{_FOLDER}/{stem}.lat"), "cp1252").splitlines():
            number, _, verse = line.partition(" ")
            builder.unit((book or stem, *number.split(":")), _LEVELS)
            for form, after in _WORD_AND_AFTER.findall(_running_text(verse, left_out)):
                builder.word(form, after)
                if _SENTENCE_END.search(after):
                    builder.end_sentence()
        builder.end_sentence()
    return builder.build(
        LATIN.normalise,
        name="vulgate",
        title="The Clementine Vulgate",
        language=LATIN.code,
        versification="vul",
        left_out=dict(left_out),
    )


def _running_text(verse: str, left_out: Counter[str]) -> str:
    for kind, pattern in _NOT_RUNNING_TEXT.items():
        for passage in pattern.findall(verse):
            left_out[kind] += len(_WORD_AND_AFTER.findall(passage))
        verse = pattern.sub(" ", verse)
    return " ".join(_LAYOUT.sub(" ", verse).split()) + " "
