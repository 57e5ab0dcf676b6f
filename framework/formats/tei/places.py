"""Which elements of an edition it is cited by, and under what names."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from lxml import etree

from sutura.formats.tei.parsing import XML_ID, Element, text_of
from sutura.formats.tei.reading import DIVISIONS

MILESTONES = ("milestone", "lb", "pb", "cb")
STEPHANUS = "stephanus"

_UNITS = "book part act scene letter poem chapter section subsection paragraph stanza verse line"
_LEVEL_OF_TAG = {
    "ab": "paragraph",
    "l": "line",
    "lb": "line",
    "lg": "stanza",
    "p": "paragraph",
    "pb": "page",
    "s": "sentence",
    "seg": "section",
    "text": "text",
}
# A file's XPath is run only if it is a plain path: anything cleverer can take for ever.
_PREDICATE = r"""\[(?:[^\[\]/'"]|'[^']*'|"[^"]*")*\]"""
_PLAIN_PATH = re.compile(rf"(?:/{{0,2}}(?:\.|\*|@?[\w:]++(?!\())(?:{_PREDICATE})*+)++")
_VARIABLE = re.compile(r"""@([\w:]+)\s*=\s*\\?['"]?\$\d\\?['"]?[^\]]*\]""")


class Place(NamedTuple):
    level: str
    name: str


Places = dict[Element, Place]


def find_places(edition: Element, header: Element | None) -> Places:
    """The scheme that the header declares or else the divisions, and then any finer numbering."""
    declared: Places = {}
    units: list[str] = []
    if header is not None:
        declared = _by_cite_structure(edition, header) or _by_pattern(edition, header)
        units = [state.get("unit", "").lower() for state in header.iter("refState", "state")]
    places = declared or _divisions(edition)
    finer = {element.tag for element in places} - {*DIVISIONS, "text"}
    if finer - {"milestone"}:
        return places
    if sections := _stephanus_sections(edition):
        # Perseus also has a division per page, moved to the nearest full stop: not the true page.
        pages = {place.name[:-1] for place in sections.values()}
        true = {place.level for place in places.values() if place.name not in pages}
        true |= {"book"}
        return {div: place for div, place in places.items() if place.level in true} | sections
    if finer:
        return places | _milestones(edition, places, units)
    numbered = bool(declared) or any(element.get("n") for element in places)
    return places | (
        _milestones(edition, places, units)
        or _lines(edition, places)
        or _paragraphs(edition, numbered)
    )


def milestone_order(places: Places) -> list[str]:
    """The levels that milestones mark, from the largest (the rarest) to the smallest."""
    counts = Counter(place.level for element, place in places.items() if element.tag in MILESTONES)
    usual = _UNITS.split()
    if all(level in usual for level in counts):
        return sorted(counts, key=usual.index)
    return sorted(counts, key=counts.__getitem__)


def _place(element: Element, name: str, level: str | None = None) -> Place:
    kind = element.get("subtype") if element.get("type") == "textpart" else element.get("type")
    level = level or element.get("unit") or _LEVEL_OF_TAG.get(element.tag) or kind or "part"
    return Place(re.sub(r"\W+", "-", level.lower()), "_".join(name.split()).strip("."))


def _select(context: Element, path: str, edition: Element) -> list[Element]:
    """The edition's elements on a path that the header gives."""
    path = re.sub(r"\btei:", "", path.strip())
    if not _PLAIN_PATH.fullmatch(path) or path.count("//") > 2 or "::" in path:
        return []
    try:
        found = context.xpath(path)
    except etree.XPathError:
        return []
    assert isinstance(found, list)
    return [e for e in found if isinstance(e, Element) and _related(e, edition)]


def _related(element: Element, edition: Element) -> bool:
    return edition in (element, *element.iterancestors()) or element in edition.iterancestors()


def _by_cite_structure(edition: Element, header: Element) -> Places:
    places: Places = {}
    around = (edition, *edition.iterancestors())

    def follow(structure: Element, context: Element) -> None:
        match, use = structure.get("match", ""), structure.get("use", "").strip()
        if context.tag in MILESTONES or (match.startswith("/") and context not in around):
            return
        for position, element in enumerate(_select(context, match, edition), 1):
            if element in places:
                continue
            if element not in around and (name := _used(element, use, position)):
                places[element] = _place(element, name, structure.get("unit"))
            for inner in structure.iterchildren("citeStructure"):
                follow(inner, element)

    for declaration in header.iter("refsDecl"):
        for structure in declaration.iterchildren("citeStructure"):
            follow(structure, around[-1])
        if places:
            break
    return places


def _used(element: Element, use: str, position: int) -> str | None:
    if use == "position()":
        return str(position)
    if use == "@xml:id":
        return element.get(XML_ID)
    if re.fullmatch(r"@[A-Za-z]\w*", use):
        return element.get(use[1:])
    return element.get("n") or str(position)


def _by_pattern(edition: Element, header: Element) -> Places:
    patterns = {}
    for pattern in header.iter("cRefPattern"):
        if xpath := re.fullmatch(r"#xpath\((.*)\)", pattern.get("replacementPattern", "").strip()):
            patterns[len(_VARIABLE.findall(xpath[1]))] = xpath[1], pattern.get("n")
    if not patterns:
        return {}
    places: Places = {}
    deepest = patterns[max(patterns)][0]
    for depth, variable in enumerate(_VARIABLE.finditer(deepest), 1):
        path = _VARIABLE.sub(r"@\1]", deepest[: variable.end()])
        level = patterns[depth][1] if depth in patterns else None
        found = [element for element in _select(edition, path, edition) if element is not edition]
        # A declaration that the text does not bear out is no guide to it.
        if not found:
            return {}
        for element in found:
            places[element] = _place(element, _used(element, f"@{variable[1]}", 0) or "", level)
    return places


def _divisions(edition: Element) -> Places:
    tags = (*DIVISIONS, "text")
    places: Places = {}
    for parent, divisions in _grouped(edition.iterdescendants(*tags), edition, tags).items():
        numbered = any(div.get("n") for div in divisions)
        for position, div in enumerate(divisions, 1):
            name = div.get("n") or _book_id(div)
            if name and name.startswith("urn:"):
                name = None
            if not name and len(divisions) == 1 and parent not in places:
                continue
            if not name and numbered:
                name = div.get("type") or "part"
                if sum(not d.get("n") and d.get("type") == div.get("type") for d in divisions) > 1:
                    name += f"-{position}"
            places[div] = _place(div, name or str(position))
    return places


def _book_id(div: Element) -> str | None:
    named = div.get(XML_ID) or div.get("id") or ""
    return named if div.get("type") == "book" and re.fullmatch(r"\d?[A-Za-z]+", named) else None


def _grouped(
    elements: Iterable[Element], edition: Element, under: Iterable[str]
) -> dict[Element, list[Element]]:
    """The elements, by their nearest ancestor with one of the tags `under`."""
    groups: dict[Element, list[Element]] = {}
    for element in elements:
        groups.setdefault(next(element.iterancestors(*under), edition), []).append(element)
    return groups


def _milestones_by_unit(edition: Element) -> dict[str, Places]:
    by_unit: dict[str, Places] = {}
    for milestone in edition.iter("milestone"):
        if name := milestone.get("n"):
            place = _place(milestone, name)
            by_unit.setdefault(place.level, {})[milestone] = place
    return by_unit


def _stephanus_sections(edition: Element) -> Places:
    for places in _milestones_by_unit(edition).values():
        if all(re.fullmatch(r"\d+[a-f]", place.name) for place in places.values()):
            return {milestone: Place(STEPHANUS, place.name) for milestone, place in places.items()}
    return {}


def _milestones(edition: Element, divisions: Places, declared: list[str]) -> Places:
    by_unit = _milestones_by_unit(edition)
    taken = {place.level for place in divisions.values()}
    wanted = [
        unit for unit in by_unit if unit in (*declared, *_UNITS.split()) and unit not in taken
    ]
    if not wanted and not divisions and by_unit and edition.find(".//l") is None:
        wanted = [max(by_unit, key=lambda unit: len(by_unit[unit]))]
    found = {milestone: place for unit in wanted for milestone, place in by_unit[unit].items()}
    lines = {} if "line" in wanted or not found or not _is_verse(edition) else _verses(edition)
    return found | lines


def _is_verse(edition: Element) -> bool:
    lines = [line for line in edition.iter("l") if _outermost_line(line)]
    return bool(lines) and 2 * sum(map(_letters, lines)) > _letters(edition)


def _outermost_line(line: Element) -> bool:
    return next(line.iterancestors("l", "quote", "cit"), None) is None


def _letters(element: Element) -> int:
    return len(text_of(element))


def _lines(edition: Element, divisions: Places) -> Places:
    breaks = [lb for lb in edition.iter("lb") if lb.get("n")]
    lineated = _is_verse(edition) or edition.find(".//sp//l[@n]") is not None
    in_prose = {lb: _place(lb, lb.get("n", "")) for lb in edition.iterfind(".//sp/p//lb[@n]")}
    if lineated and len(breaks) - len(in_prose) <= len(edition.findall(".//l[@n]")):
        return _verses(edition) | in_prose
    # In prose with divisions of its own, or where they start again, they count a page's lines.
    if divisions and any(next(lb.iterancestors("p"), None) is not None for lb in breaks):
        return {}
    for group in _grouped(breaks, edition, DIVISIONS).values():
        if sum(lb.get("n") == "1" for lb in group) > 1:
            return _verses(edition) if lineated else {}
    return {lb: _place(lb, lb.get("n", "")) for lb in breaks}


def _verses(edition: Element) -> Places:
    """Editions often number only every fifth line, and give a broken line in parts."""
    places: Places = {}
    lines = filter(_outermost_line, edition.iter("l"))
    for group in _grouped(lines, edition, DIVISIONS).values():
        names = list(_counted_on(group))
        places |= {line: _place(line, name) for line, name in zip(group, names, strict=True)}
    return places


def _counted_on(elements: list[Element]) -> Iterator[str]:
    def continues(element: Element) -> bool:
        return element.get("part") in ("M", "F")

    def number(element: Element) -> int | None:
        digits = re.search(r"([0-9]{1,9})[a-z]?$", element.get("n", ""))
        return int(digits[1]) if digits else None

    count, before = 0, 0
    for element in elements:
        before += not continues(element)
        if (first := number(element)) is not None:
            count = max(0, first - before)
            break
    for element in elements:
        own = number(element)
        count = count + (not continues(element)) if own is None else own
        yield element.get("n") or str(count)


def _paragraphs(edition: Element, numbered: bool) -> Places:
    tags = ("p", "ab")
    blocks = [b for b in edition.iter(*tags) if next(b.iterancestors(*tags), None) is None]
    places: Places = {}
    if any(block.get("n") for block in blocks):
        places = {b: _place(b, b.get("n", ""), b.get("type")) for b in blocks if b.get("n")}
    elif not numbered:
        for group in _grouped(blocks, edition, (*DIVISIONS, "text")).values():
            places |= {block: _place(block, str(n)) for n, block in enumerate(group, 1)}
    sections = [seg for block in blocks for seg in block.iterchildren("seg") if seg.get("n")]
    return places | {seg: _place(seg, seg.get("n", ""), seg.get("type")) for seg in sections}
