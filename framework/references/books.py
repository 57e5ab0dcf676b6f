"""The names under which scholars cite the books of the catalogue."""

import re
from functools import cache
from importlib.resources import files
from typing import NamedTuple

_ORDINALS = {
    word: str(number)
    for number, words in enumerate(
        ["i first 1st", "ii second 2nd", "iii third 3rd", "iv fourth"], 1
    )
    for word in words.split()
}
ONE_CHAPTER = {"Obad", "Phlm", "2John", "3John", "Jude", "Enos", "Jarom", "Omni", "WofM", "4Ne"}
_LATIN_FILLERS = {"ad", "liber", "secundum", "epistola", "epistula", "evangelium"}


class Book(NamedTuple):
    id: str
    code: str | None
    """Its name in the versification maps."""
    names: tuple[str, ...]


@cache
def books() -> dict[str, Book]:
    found = {}
    for line in (files(__package__) / "books.txt").read_text(encoding="utf-8").splitlines():
        if line and not line.startswith("#"):
            name, code, others = (cell.strip() for cell in line.split("|"))
            names = (name, *filter(None, others.split(", ")))
            found[name] = Book(name, None if code == "-" else code, names)
    return found


def books_called(name: str) -> list[str]:
    """The books that go by this name: `Gal` is Galatians, and also the Gallic War."""
    return _by_name().get(_key(name), [])


@cache
def _by_name() -> dict[str, list[str]]:
    index: dict[str, list[str]] = {}
    for book in books().values():
        for key in {_key(name) for name in book.names}:
            index.setdefault(key, []).append(book.id)
    return index


def _key(name: str) -> str:
    words = re.findall(r"\w+", name.casefold().replace("æ", "ae").replace("ë", "e"))
    words = [word for word in words if word not in _LATIN_FILLERS]
    if len(words) > 1:
        # Latin puts the number last: Regum III, ad Corinthios I.
        if words[-1] in {"i", "ii", "iii", "iv"}:
            words.insert(0, words.pop())
        words[0] = _ORDINALS.get(words[0], words[0])
    return "".join(words)
