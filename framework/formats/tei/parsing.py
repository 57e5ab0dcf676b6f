"""Parsing XML without opening anything but the file itself."""

from pathlib import Path
from typing import Any, TypeAlias

from lxml import etree

from sutura.errors import SuturaError

Element: TypeAlias = etree._Element

XML_ID = "{http://www.w3.org/XML/1998/namespace}id"
XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
SAFE: dict[str, Any] = {
    "resolve_entities": "internal",
    "no_network": True,
    "load_dtd": False,
    "remove_comments": True,
    "remove_pis": True,
    "collect_ids": False,
}


def malformed(error: etree.XMLSyntaxError, path: Path) -> SuturaError:
    return SuturaError(f"This is not well-formed XML: {error.msg}.", path, error.lineno)


def text_of(element: Element) -> str:
    return " ".join("".join(map(str, element.itertext())).split())
