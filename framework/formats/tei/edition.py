"""Reading other people's TEI, P5 or P4."""

import re
from copy import deepcopy
from pathlib import Path

from attrs import evolve

from sutura.errors import SuturaError
from sutura.formats import FILE_LEVEL
from sutura.formats.running import RunningText
from sutura.formats.tei.parsing import XML_ID, XML_LANG, Element, parse, text_of
from sutura.formats.tei.places import MILESTONES, STEPHANUS, Place, find_places, milestone_order
from sutura.formats.tei.reading import DIVISIONS, choose_reading
from sutura.languages import find_language
from sutura.text import Text

_DOCUMENTS = ("TEI", "TEI.2")
_CORPORA = ("teiCorpus", "teiCorpus.2")
_SENTENCES = {*DIVISIONS, "p", "s", "sp", "u", "text"}
_BLOCKS = """
    ab addrLine body cell cit cl closer dateline item l lg list opener phr q quote row said salute
    signed space table
"""
_APART = _SENTENCES | set(_BLOCKS.split())
_SPACE = re.compile(r"\s+")
_NAMED_BOOK = re.compile(r"(?![IVXLC]+$|[ivxlc]+$).*[^\W\d_]{2}")


def read_edition(path: Path, language: str | None, encoding: str | None) -> Text:
    root = parse(path, encoding)
    if root.tag not in _DOCUMENTS + _CORPORA:
        raise SuturaError(f"This is XML but not TEI: it starts with <{root.tag}>, not <TEI>.", path)
    about = {
        "title": _stated(root, "titleStmt/title") or path.stem,
        "source": _stated(root, "sourceDesc"),
        "licence": _stated(root, "publicationStmt/availability"),
    }
    running = RunningText()
    documents = _documents(root, running) if root.tag in _CORPORA else {path.stem: root}
    stated = {add_edition(document, name, running) for name, document in documents.items()}
    if not language and len(stated) > 1:
        raise SuturaError(
            f"The texts of this corpus are in different languages: {', '.join(sorted(stated))}. "
            "Keep those of one language, or give the language.",
            path,
        )
    text = running.build(name=path.stem, language=language or min(stated, default="und"), **about)
    return _with_books_as_works(_spaced(text) if root.find(".//w") is not None else text)


def add_edition(document: Element, work: str, running: RunningText) -> str:
    """Add the running text of a <TEI> element as `work`. Returns the language that it states."""
    header = document.find("teiHeader")
    declarations = None
    if header is not None:
        # Choosing the reading empties the header, of which these parts are still needed.
        declarations = document.makeelement("declarations", None, None)
        declarations.extend([deepcopy(part) for part in header.iter("refsDecl", "langUsage")])
    edition = choose_reading(document, running)
    _Walk(work, find_places(edition, declarations), running).through(edition)
    return _language(edition, declarations)


def _stated(root: Element, path: str) -> str:
    element = root.find(f"teiHeader/fileDesc/{path}")
    return "" if element is None else " ".join(" ".join(map(str, element.itertext())).split())


def _documents(corpus: Element, running: RunningText) -> dict[str, Element]:
    for inner in corpus.iter(*_CORPORA):
        running.leave_out("teiHeader", " ".join(map(text_of, inner.iterfind("teiHeader/*/*/*"))))
    documents = list(corpus.iter(*_DOCUMENTS))
    for naming in (
        lambda document: document.get(XML_ID) or document.get("id") or document.get("n") or "",
        lambda document: _stated(document, "titleStmt/title"),
    ):
        names = [re.sub(r"[^\w-]+", "_", naming(document)).strip("_") for document in documents]
        if all(names) and len(set(names)) == len(names):
            return dict(zip(names, documents, strict=True))
    return {f"text{number}": document for number, document in enumerate(documents, 1)}


def _language(edition: Element, declarations: Element | None) -> str:
    """The nearest that the text states; the header's own language says nothing of the text's."""
    inner = edition
    while len(children := [c for c in inner if c.tag in ("body", *DIVISIONS)]) == 1:
        inner = children[0]
    for element in (inner, *inner.iterancestors()):
        if code := element.get(XML_LANG) or element.get("lang"):
            return find_language(code).code
    listed = [] if declarations is None else list(declarations.iter("language"))
    listed.sort(key=lambda e: -int(u) if (u := e.get("usage", "")).isdecimal() else 0)
    return find_language(listed and (listed[0].get("ident") or listed[0].get("id")) or "und").code


def _spaced(text: Text) -> Text:
    """Where every word is an element, the spaces between them are only indentation."""

    def printed(after: str) -> str:
        after = re.sub(" (?=[,.;:!?·])", "", after)
        return after + " " if after[-1] in ",.;:!?·" else after

    return evolve(text, layers={**text.layers, "after": text.layers["after"].map(printed)})


def _with_books_as_works(text: Text) -> Text:
    """In a Bible, whose books have names, chapters and verses, each book stands alone."""
    citation = text.citation
    units = list(zip(citation.paths, citation.levels, strict=True))
    depths = [levels.index("book") if "book" in levels else 0 for _, levels in units]
    books = {path[: depth + 1] for (path, _), depth in zip(units, depths, strict=True) if depth}
    names = {book[-1] for book in books}
    versed = any(
        len(path) - depth > 2 for (path, _), depth in zip(units, depths, strict=True) if depth
    )
    if not versed or len(names) < len(books) or not all(map(_NAMED_BOOK.match, names)):
        return text
    return evolve(
        text,
        citation=evolve(
            citation,
            paths=tuple(path[depth:] for (path, _), depth in zip(units, depths, strict=True)),
            levels=tuple(levels[depth:] for (_, levels), depth in zip(units, depths, strict=True)),
        ),
    )


class _Walk:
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
        for level, name in (*divisions, *passed, *lines):
            parts = name.split(".") if path else [name]
            # A line numbered 1.2.3 in scene 2 of act 1 is line 3.
            if parts[:-1] == path[len(path) - len(parts) + 1 :]:
                parts = parts[-1:]
            path += [part or "0" for part in parts]
            levels += ["part"] * (len(parts) - 1) + [level]
        self.running.cite(tuple(path), tuple(levels))
