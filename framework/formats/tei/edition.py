"""Reading other people's TEI, P5 or P4."""

import re
from copy import deepcopy
from pathlib import Path
from typing import Any

from attrs import evolve

from sutura.errors import SuturaError
from sutura.formats.running import RunningText
from sutura.formats.tei.parsing import XML_ID, XML_LANG, Element, parse, text_of
from sutura.formats.tei.places import find_places
from sutura.formats.tei.reading import DIVISIONS, choose_reading
from sutura.formats.tei.walk import Walk
from sutura.languages import find_language
from sutura.text import Text

_DOCUMENTS = ("TEI", "TEI.2")
_CORPORA = ("teiCorpus", "teiCorpus.2")
_NAMED_BOOK = re.compile(r"(?![IVXLC]+$|[ivxlc]+$).*[^\W\d_]{2}")


def read_edition(path: Path, language: str | None, encoding: str | None) -> Text:
    root = parse(path, encoding)
    if root.tag not in _DOCUMENTS + _CORPORA:
        raise SuturaError(f"This is XML but not TEI: it starts with <{root.tag}>, not <TEI>.", path)
    about: dict[str, Any] = {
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
    Walk(work, find_places(edition, declarations), running).through(edition)
    return _language(edition, declarations)


def _stated(root: Element, path: str) -> str:
    element = root.find(f"teiHeader/fileDesc/{path}")
    return "" if element is None else " ".join(" ".join(map(str, element.itertext())).split())


def _documents(corpus: Element, running: RunningText) -> dict[str, Element]:
    for inner in corpus.iter(*_CORPORA):
        running.leave_out("teiHeader", " ".join(map(text_of, inner.iterfind("teiHeader/*/*/*"))))
    documents = list(corpus.iter(*_DOCUMENTS))
    for given in (
        [d.get(XML_ID) or d.get("id") or d.get("n") or "" for d in documents],
        [_stated(document, "titleStmt/title") for document in documents],
    ):
        names = [re.sub(r"[^\w-]+", "_", name).strip("_") for name in given]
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
    codes = [element.get("ident") or element.get("id") for element in listed]
    return find_language(next(filter(None, codes), "und")).code


def _spaced(text: Text) -> Text:
    """Where every word is an element, the spaces between them are only indentation."""

    def printed(after: str) -> str:
        after = re.sub(" (?=[,.;:!?·])", "", after)
        return after + " " if after[-1] in ",.;:!?·" else after

    return evolve(text, layers={**text.layers, "after": text.layers["after"].map(printed)})


def _with_books_as_works(text: Text) -> Text:
    """In a Bible, whose books have names, chapters and verses, each book stands alone."""
    citation = text.citation
    paths, levels, books = [], [], set()
    for path, kinds in zip(citation.paths, citation.levels, strict=True):
        depth = kinds.index("book") if "book" in kinds else 0
        paths.append(path[depth:])
        levels.append(kinds[depth:])
        if depth:
            books.add(path[: depth + 1])
    names = {book[-1] for book in books}
    versed = any(kinds[0] == "book" and len(kinds) > 2 for kinds in levels)
    if not versed or len(names) < len(books) or not all(map(_NAMED_BOOK.match, names)):
        return text
    return evolve(text, citation=evolve(citation, paths=tuple(paths), levels=tuple(levels)))
