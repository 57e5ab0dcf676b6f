"""Cutting an edition's markup down to one reading of the author's running text."""

from collections.abc import Iterator

from lxml import etree

from sutura.errors import SuturaError
from sutura.formats.running import RunningText
from sutura.formats.tei.parsing import Element, line_of

DIVISIONS = ("div", *(f"div{depth}" for depth in range(8)))

_NOT_THE_AUTHORS = """
    teiHeader front back facsimile sourceDoc standOff note noteGrp head speaker stage bibl
    biblStruct listBibl figure castList listApp listWit wit witDetail argument epigraph trailer
    byline docAuthor docDate label index desc gap certainty interp interpGrp spanGrp fs
"""
# These may stand inside a word, which then closes up over them.
_STRUCK_OUT = ("del", "surplus", "fw", "am", "metamark", "rdg")
_EDITORS_DIVISIONS = ("apparatus", "bibliography", "commentary")
_PREFERRED = ("corr", "reg", "expan", "ex")
_P4_PREFERRED = {"sic": "corr", "orig": "reg", "abbr": "expan"}
_WITHIN_WORDS = {"abbr", "add", "am", "c", "del", "ex", "expan", "hi", "supplied", "unclear"}


def choose_reading(document: Element, running: RunningText) -> Element:
    """Empty all that is not the text, counting its words. Returns the element that holds it."""
    for include in document.xpath("text//include[@href]"):  # type: ignore[union-attr]
        raise SuturaError(
            "Part of the text is in another file (XInclude), and Sutura opens no other file. "
            "Merge them first, as with `xmllint --xinclude`.",
            line=line_of(include),  # type: ignore[arg-type]
        )
    for element in _outermost(document, _NOT_THE_AUTHORS.split()):
        _empty(element, element.tag, running, " ")
    text = document.find("text")
    if text is None:
        raise SuturaError("This TEI file has no <text>.")
    edition = _one_edition(text, running)
    has_lemmas = edition.find(".//lem") is not None
    for element in reversed(list(edition.iter("app", "choice", "subst"))):
        _choose(element, running, has_lemmas)
    for element in _outermost(edition, list(_STRUCK_OUT)):
        _empty(element, element.tag, running, "")
    for element in list(edition.iter(*_P4_PREFERRED)):
        if preferred := element.get(_P4_PREFERRED[element.tag]):
            _empty(element, element.tag, running, preferred)
    return edition


def _outermost(within: Element, tags: list[str]) -> list[Element]:
    return [e for e in within.iter(*tags) if next(e.iterancestors(*tags), None) is None]


def _one_edition(text: Element, running: RunningText) -> Element:
    """EpiDoc keeps editions, translations and commentary side by side."""
    divisions = [div for body in text.iterfind("body") for div in body.iterchildren(*DIVISIONS)]
    editions = [div for div in divisions if div.get("type") == "edition"]
    editions.sort(key=lambda div: div.get("subtype") != "primary")
    versions = editions + [div for div in divisions if div.get("type") == "translation"]
    chosen = next((version for version in versions if any(map(str.strip, _strings(version)))), None)
    unwanted = [div for div in versions if div is not chosen]
    # A commentary that stands alone is the text itself.
    if any(div.get("type") not in _EDITORS_DIVISIONS for div in divisions):
        unwanted += [div for div in divisions if div.get("type") in _EDITORS_DIVISIONS]
    for div in unwanted:
        kind = div.get("type", "")
        _empty(div, "other edition" if kind == "edition" else kind, running, " ")
    if chosen is None:
        return text
    ancestors = [chosen, *chosen.iterancestors()]
    for inner in ancestors[: ancestors.index(text)]:
        parent = inner.getparent()
        assert parent is not None
        outside = [parent.text or "", *(child.tail or "" for child in parent)]
        outside += ["".join(_strings(child)) for child in parent if child is not inner]
        running.leave_out("outside the edition", " ".join(outside))
    return chosen


def _choose(alternatives: Element, running: RunningText, has_lemmas: bool) -> None:
    etree.strip_tags(alternatives, "rdgGrp")
    options = [child for child in alternatives if child.tag != "omitted"]
    if alternatives.tag == "subst":
        unwanted = []
    else:
        wanted = ("lem", "rdg") if alternatives.tag == "app" else _PREFERRED
        ranked = [option for tag in wanted for option in options if option.tag == tag] + options
        unwanted = [option for option in options if option is not ranked[0]]
        # An entry that points at its place only repeats the words there. And where an editor
        # marks the text as <lem>, a reading on its own is someone's addition to it.
        if alternatives.get("from") or (has_lemmas and [o.tag for o in options] == ["rdg"]):
            unwanted = options
        elif options and ranked[0].tag == "rdg":
            ranked[0].tag = "lem"
    for option in unwanted:
        _empty(option, option.tag, running, "")
    # Indentation between the alternatives is no part of the text.
    alternatives.text = (alternatives.text or "").strip()
    for child in alternatives:
        child.tail = (child.tail or "").strip()
        if child.tag == "omitted":
            child.text = None


def _empty(element: Element, kind: str, running: RunningText, replacement: str) -> None:
    running.leave_out(kind, "".join(_strings(element)))
    tail = element.tail
    element.clear()
    element.tag, element.text, element.tail = "omitted", replacement, tail


def _strings(element: Element) -> Iterator[str]:
    edge = "" if element.tag in _WITHIN_WORDS else " "
    yield edge + (element.text or "")
    for child in element:
        yield from _strings(child)
        yield child.tail or ""
    yield edge
