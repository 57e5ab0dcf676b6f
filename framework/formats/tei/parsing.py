"""Parsing XML without opening anything but the file itself, and without losing a letter."""

import re
from html.entities import html5
from pathlib import Path
from typing import Any, TypeAlias

from lxml import etree

from sutura.errors import SuturaError
from sutura.files import read_text
from sutura.formats import ENCODING_WAY_OUT

Element: TypeAlias = etree._Element

XML_ID = "{http://www.w3.org/XML/1998/namespace}id"
XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
SAFE: dict[str, Any] = {
    "resolve_entities": "internal",
    "no_network": True,
    "load_dtd": False,
    "remove_comments": True,
    "remove_pis": True,
}

_ENTITY = re.compile(rb"&([A-Za-z][A-Za-z0-9]*);")
_DECLARED = re.compile(rb"<!ENTITY\s+([A-Za-z][A-Za-z0-9]*)\s")
_ROOT = re.compile(rb"<(?:\w+:)?(?:TEI|teiCorpus)\b")
_PARAMETER_ENTITY = re.compile(rb"%[\w.-]+;")


class _Nothing(etree.Resolver):
    """Whatever the parser asks for is empty. `load_dtd=False` alone does not stop it asking."""

    def resolve(self, url: str, public_id: str, context: Any) -> Any:  # type: ignore[override]
        return self.resolve_string("", context)  # type: ignore[call-arg]


def parse(path: Path, encoding: str | None = None) -> Element:
    """The file's root element, with the namespaces taken off all tags: P4 has none."""
    if encoding:
        content = read_text(path, encoding, way_out=ENCODING_WAY_OUT).encode()
    else:
        content = path.read_bytes()
    if not content.strip():
        raise SuturaError("This file is empty.", path)
    parser = etree.XMLParser(encoding="utf-8" if encoding else None, collect_ids=False, **SAFE)
    parser.resolvers.add(_Nothing())
    try:
        root = etree.fromstring(_self_contained(content.lstrip()), parser)
    except etree.XMLSyntaxError as error:
        raise malformed(error, path) from None
    # With a DTD that it has not read, the parser only warns of an unknown entity, and drops it.
    for warning in parser.error_log:
        if warning.type_name.endswith("UNDECLARED_ENTITY"):
            raise SuturaError(_explained(warning.message), path, warning.line)
    for element in root.iter("{*}*"):
        element.tag = element.tag.rpartition("}")[2]
    return root


def _self_contained(content: bytes) -> bytes:
    """Do without the external DTD, whose character entities are the ISO ones that HTML kept."""
    root = _ROOT.search(content)
    if root is None:
        return content
    prologue, body = content[: root.start()], content[root.start() :]
    declared = set(_DECLARED.findall(prologue))

    def spelt_out(entity: re.Match[bytes]) -> bytes:
        characters = html5.get(f"{entity[1].decode()};")
        if characters is None or entity[1] in declared:
            return entity[0]
        return b"".join(b"&#%d;" % ord(character) for character in characters)

    return _PARAMETER_ENTITY.sub(b"", prologue) + _ENTITY.sub(spelt_out, body)


def malformed(error: etree.XMLSyntaxError, path: Path) -> SuturaError:
    return SuturaError(_explained(error.msg), path, error.lineno)


def _explained(message: str) -> str:
    message = re.sub(r", line \d+, column \d+$", "", message).strip()
    if entity := re.match("Entity '(.*)' not defined", message):
        return (
            f"The file does not itself say what &{entity[1]}; stands for, and Sutura opens no "
            "other file to find out. Put the text that it stands for in its place."
        )
    if re.search("encoding|UTF-8", message, re.IGNORECASE):
        return (
            "This file is not in the encoding that it declares (UTF-8, if it declares none). "
            f"Save it as UTF-8, or {ENCODING_WAY_OUT}."
        )
    if "depth in document" in message:
        return "Elements nest more than 256 deep here, as no edition's do. Is an end tag missing?"
    if re.search("amplification|entity nesting|loop", message):
        return "This file's entities expand to far more text than it holds. Spell them out."
    if re.search("XML_PARSE_HUGE|too long|limit exceeded", message):
        return "One run of text here is longer than 10 MB. Divide it into paragraphs."
    return f"This is not well-formed XML: {message}."


def text_of(element: Element) -> str:
    return " ".join("".join(map(str, element.itertext())).split())


def line_of(element: Element) -> int | None:
    return element.sourceline  # type: ignore[return-value]
