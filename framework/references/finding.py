"""Finding the book, chapter and verse that stand at a place in a typed reference.

The text's own outline leads the way, since editions and files may be called anything.
"""

import re
from typing import TypeAlias

from sutura.errors import SuturaError, suggest
from sutura.references.books import books, books_called
from sutura.references.outline import Division

Found: TypeAlias = tuple[Division, int]
"""A division, and the place in the typed reference where its name ends."""

_BOOK_NAME = re.compile(r"(?:[1-4](?:st|nd|rd|\.)? *)?[^\W\d_]+(?:[. ]+[^\W\d_]+){0,4}")
_URN = re.compile(r"urn:cts:[^:\s]+:([^:\s;,]+):?", re.IGNORECASE)
_STEP = re.compile(r" *[.:] *(?=\w)|[.:](?=[^\s,;#])")
_NAME = re.compile(r"\d+|\w+")
_ROMAN = re.compile(r"(?=[IVX])(X{0,3})(IX|IV|V?I{0,3})\b")
_ROMAN_UNITS = ["", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX"]


class NoSuchNumber(SuturaError):
    """A chapter or verse that the text lacks, though another numbering may have it."""


def find_book(root: Division, typed: str, at: int) -> Found | None:
    if urn := _URN.match(typed, at):
        return _book_of_urn(root, urn[1]), urn.end()
    literal = root.part_at(typed, at)
    for name in _possible_names(typed, at):
        if literal and at + len(name) <= literal[1]:
            break
        for book in books_called(name):
            if book in root.parts:
                return root.parts[book], at + len(name)
    return literal


def unknown_book(root: Division, typed: str, at: int) -> SuturaError | None:
    """The error for a name that is no book of this text; None where no name stands."""
    names = _possible_names(typed, at)
    if not names:
        return None
    for name in names:
        if books_called(name):
            return SuturaError(f"This text does not hold {name}. {suggest('', root.parts)}")
    known = [n for book in root.parts if book in books() for n in books()[book].names]
    advice = suggest(names[0], [*root.parts, *known])
    if not advice.startswith("Did you"):
        advice = suggest("", root.parts)
    return SuturaError(f"This text has no book or file '{names[0]}'. {advice}")


def descend(base: Division, typed: str, at: int) -> Found:
    """Follow the numbers at `at` down from `base`, through one level at least."""
    found = base.part_at(typed, at) or _roman(base, typed, at)
    if not found:
        raise _missing(base, typed, at)
    division, at = found
    if step := _STEP.match(typed, at):
        return descend(division, typed, step.end())
    if typed[at : at + 1].isalpha() and division.part_at(typed, at):
        return descend(division, typed, at)
    return found


def _possible_names(typed: str, at: int) -> list[str]:
    """The runs of words at `at` that might name a book, longest first."""
    match = _BOOK_NAME.match(typed, at)
    ends = [word.end() for word in re.finditer(r"[^\W\d_]+", match[0])] if match else []
    return [typed[at : at + end] for end in reversed(ends)]


def _book_of_urn(root: Division, edition: str) -> Division:
    work = ".".join(edition.split(".")[:2])
    for name, book in root.parts.items():
        if f"{name}.".startswith(f"{edition}.") or name in books_called(work):
            return book
    first = next(iter(root.parts.values()))
    # A file that is not named after a URN may still be that edition.
    if first.is_lone_file and not re.match(r"[a-z]+\d+\.[a-z]+\d+", first.name):
        return first
    raise SuturaError(f"This text does not hold the edition {edition}. {suggest('', root.parts)}")


def _roman(base: Division, typed: str, at: int) -> Found | None:
    """Classicists number books in capitals: VIII.1."""
    numeral = _ROMAN.match(typed, at)
    if not numeral or base.part_level != "book":
        return None
    book = base.parts.get(str(10 * len(numeral[1]) + _ROMAN_UNITS.index(numeral[2])))
    return (book, numeral.end()) if book else None


def _missing(base: Division, typed: str, at: int) -> SuturaError:
    name = _NAME.match(typed, at)
    if not base.parts:
        return SuturaError(f"{base} is not divided further. Cite a word of it as {base}!3.")
    names = [part.name for part in base.parts.values()]
    if not name:
        return SuturaError(f"A {base.part_level} of {base} should stand here, such as {names[0]}.")
    extent = f"Its numbers run from {names[0]} to {names[-1]}."
    if name[0].isdecimal() and len(name[0]) < 9:
        numbers = sorted(int(n) for n in names if n.isdecimal())
        if numbers and numbers[0] < int(name[0]) < numbers[-1] and name[0][0] != "0":
            before = max(n for n in numbers if n < int(name[0]))
            after = min(n for n in numbers if n > int(name[0]))
            extent = f"This edition passes from {before} to {after}."
    kind = NoSuchNumber if name[0].isdecimal() else SuturaError
    return kind(f"{base} has no {base.part_level} {name[0]}. {extent}")
