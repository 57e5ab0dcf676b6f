"""From the elements of an edition to words and their citations."""

import re

from sutura.formats import FILE_LEVEL
from sutura.formats.running import RunningText
from sutura.formats.tei.parsing import Element
from sutura.formats.tei.places import MILESTONES, STEPHANUS, Place, milestone_order
from sutura.formats.tei.reading import DIVISIONS

_SENTENCES = {*DIVISIONS, "p", "s", "sp", "u", "text"}
_BLOCKS = """
    ab addrLine body cell cit cl closer dateline item l lg list opener phr q quote row said salute
    signed space table
"""
_APART = _SENTENCES | set(_BLOCKS.split())
_SPACE = re.compile(r"\s+")


class Walk:
    """One pass over the text, which hands its words and their citations to a RunningText."""

    def __init__(self, work: str, places: dict[Element, Place], running: RunningText):
        self.places = places
        self.running = running
        self.inside = [Place(FILE_LEVEL, work)]
        self.order = milestone_order(places)
        self.passed: dict[str, Place] = {}
        self.broken = False
        self._cite()

    def through(self, element: Element) -> None:
        tag, place = element.tag, self.places.get(element)
        if tag in MILESTONES:
            self._milestone(element, place)
        if tag == "w":
            return self._word(element)
        enclosing = place is not None and tag not in MILESTONES
        if tag in _APART or enclosing:
            self._part(tag)
        if place and enclosing:
            self.inside.append(place)
            self._enter_or_leave(tag)
        self._text(element.text)
        for child in element:
            self.through(child)
            self._text(child.tail)
        if tag in _APART or enclosing:
            self._part(tag)
        if enclosing:
            self.inside.pop()
            self._enter_or_leave(tag)
        return None

    def _text(self, text: str | None) -> None:
        if text and self.broken:
            text = text.lstrip()
        if text:
            self.broken = False
            self.running.add(_SPACE.sub(" ", text))

    def _part(self, tag: str) -> None:
        self.running.add(" ")
        if tag in _SENTENCES:
            self.running.end_sentence()

    def _milestone(self, element: Element, place: Place | None) -> None:
        if element.get("break") == "no":
            self.running.rejoin()
            self.broken = True
        elif not self.broken:
            self.running.add("\n")
        if place:
            larger = self.order[: self.order.index(place.level)]
            self.passed = {k: v for k, v in self.passed.items() if k in larger}
            self.passed[place.level] = place
            self._cite()

    def _word(self, word: Element) -> None:
        self.broken = False
        printed = "".join(map(str, word.itertext()))
        printed = ("" if len(word) else " ").join(printed.split())
        if any(lb.get("break") == "no" for lb in word.iter(*MILESTONES)):
            printed = printed.replace("-", "")
        self.running.word(
            printed,
            lemma=word.get("lemma", "").strip(),
            pos=word.get("pos", "").strip(),
            inflection=word.get("msd", "").strip(),
        )
        for milestone in word.iter(*MILESTONES):
            if milestone in self.places:
                self._milestone(milestone, self.places[milestone])
        self.broken = False
        self.running.end_word()

    def _enter_or_leave(self, tag: str) -> None:
        # Stephanus pages run on through the books and speeches that they cross.
        if tag in (*DIVISIONS, "text"):
            self.passed = {k: v for k, v in self.passed.items() if k == STEPHANUS}
        self._cite()

    def _cite(self) -> None:
        lines = [place for place in self.inside[1:] if place.level == "line"]
        divisions = [place for place in self.inside if place not in lines]
        path: list[str] = []
        levels: list[str] = []
        passed = [place for place in self.passed.values() if not lines or place.level != "line"]
        if section := self.passed.get(STEPHANUS):
            passed = [Place("page", section.name[:-1]), Place("section", section.name)]
        for level, name in (*divisions, *passed, *lines):
            parts = name.split(".") if path else [name]
            # A line numbered 1.2.3 in scene 2 of act 1 is line 3.
            if parts[:-1] == path[len(path) - len(parts) + 1 :]:
                parts = parts[-1:]
            path += [part or "0" for part in parts]
            levels += ["part"] * (len(parts) - 1) + [level]
        self.running.cite(tuple(path), tuple(levels))
