"""From references as a commentary prints them to spans of words."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import NamedTuple

from attrs import field, frozen

from sutura.errors import SuturaError
from sutura.references import words
from sutura.references.finding import Found, NoSuchNumber, descend, find_book, unknown_book
from sutura.references.outline import Division, outline, tidy
from sutura.text import Citation, Span, Text

_DASHES = "\\-\u2010-\u2015\u2212\ufe58\ufe63\uff0d\u05be"
_BETWEEN = re.compile(r"(?:[\s,;]|#.*)*")
_END = re.compile(r"\.?[ \t]*(?=[\r\n,;#]|\Z)")
_DASH = re.compile(rf"[ \t]*[{_DASHES}]+[ \t]*")
_AFTER_BOOK = re.compile(r"[.:]?[ \t]*")
_NOTHING_MORE = re.compile(rf"[\r\n,;#!@{_DASHES}]|\Z")
_NUMBERS = re.compile(r"\w+(?: *[.:] *\w+)*")
_WORD_NUMBER = re.compile(r" *! *([0-9]{1,9})(?!\d)")
_BARE_NUMBER = re.compile(r"([0-9]{1,9})(?![\w!@]| *[.:] *\w)")
_WORD = re.compile(rf" *@([^\s,;#\[.{_DASHES}]+)(?:\[([0-9]{{1,9}})\])?")
_LETTERS = re.compile(r"[^\W\d_]{1,2}(?!\w)")
_ITEM = re.compile(r"[^\n,;#]{0,60}")


class Passage(NamedTuple):
    span: Span
    line: int
    """The line of the references on which it stands, from 1."""
    division: Division
    """The one that its reference starts with."""


@frozen(eq=False)
class Numbering:
    """A text's verses under the numbers of another tradition."""

    citation: Citation
    no_start: Mapping[tuple[str, ...], str] = field(factory=dict)
    """The verses whose first word cannot be found in the text, each with the reason."""
    no_stop: Mapping[tuple[str, ...], str] = field(factory=dict)

    @property
    def unplaced(self) -> list[Span]:
        """The words that it cannot name, though a range may run over them."""
        return [span for book in outline(self.citation).parts.values() for span in book.own_spans]


class _Point(NamedTuple):
    """A reference without a dash."""

    division: Division
    spans: list[Span]
    by_word_number: bool = False


def resolve(text: Text, references: str) -> list[Span]:
    """The words of each passage in a list such as "Gen 1:1-2:4a; 5", in the order given."""
    return [passage.span for passage in read_passages(text, references)]


def read_passages(text: Text, references: str, numbering: Numbering | None = None) -> list[Passage]:
    """Like `resolve`, with lines. An error's `line` counts within `references`."""
    reader = _Reader(text, tidy(references), numbering or Numbering(text.citation))
    try:
        passages = list(reader.passages())
    except SuturaError as error:
        message = error.message
        if (
            isinstance(error, NoSuchNumber)
            and not numbering
            and text.versification in {"org", "vul"}
        ):
            message += (
                " The edition may lack it. If English Bibles only number it otherwise, say so "
                'in the hypothesis: versification = "eng".'
            )
        raise SuturaError(message, line=reader.line) from None
    if not passages:
        example = reader.root
        while example.parts:
            example = next(iter(example.parts.values()))
        raise SuturaError(f"No passage is named here. Give one such as {example}.", line=1)
    return passages


class _Reader:
    def __init__(self, text: Text, typed: str, numbering: Numbering):
        self.text = text
        self.typed = typed
        self.numbering = numbering
        self.root = outline(numbering.citation)
        self.at = self.item_start = 0
        self.line = 1

    def passages(self) -> Iterator[Passage]:
        last: _Point | None = None
        while True:
            between = self._take(_BETWEEN)
            gap = re.sub("#.*", "", between[0]) if between else ""
            self.line += gap.count("\n")
            if self.at == len(self.typed):
                return
            self.item_start = self.at
            if last and gap == ",":
                self._refuse_comma_for_colon(last.division)
            first = last = self._point(last, near=gap.lstrip(" \t")[:1] == "," and ";" not in gap)
            spans = first.spans
            if self._take(_DASH):
                last = self._point(first, near=True)
                spans = [self._range(first, last)]
            if not self._take(_END):
                raise self._unreadable()
            self._check_numbering(first, last)
            yield from (Passage(span, self.line, first.division) for span in spans)

    def _point(self, previous: _Point | None, *, near: bool) -> _Point:
        """`near` is true after a comma or dash, where a bare number stays at the same level."""
        beside = previous if near else None
        if book := self._book(beside):
            return self._inside(self._in_book(book))
        if beside:
            if beside.by_word_number and (number := self._take(_BARE_NUMBER)):
                return self._word(beside.division, number)
            if self.typed.startswith(("!", "@"), self.at):
                return self._inside(beside.division)
            if lettered := self._bare_letter(beside):
                return lettered
        if not previous and len(self.root.parts) > 1:
            raise unknown_book(self.root, self.typed, self.at) or SuturaError(
                f"'{self._item()}' names no book. Start with one, such as "
                f"{next(iter(self.root.parts))}."
            )
        book = previous.division.lineage[0] if previous else next(iter(self.root.parts.values()))
        try:
            division, self.at = self._near(beside.division) if beside else self._from_top(book)
        except SuturaError as error:
            named = re.match(r"[1-4]? *[^\W\d_]{3}|[^\W\d_]", self.typed[self.at : self.at + 9])
            raise (named and unknown_book(self.root, self.typed, self.at)) or error from None
        return self._inside(division)

    def _book(self, beside: _Point | None) -> Division | None:
        found = find_book(self.root, self.typed, self.at)
        if not found:
            return None
        book, end = found
        # Among files called 1, 2, 3, the 3 of "1 2-3" is a paragraph.
        bare = self.typed[self.at : end].isdigit() and not re.match(
            r" +\w", self.typed[end : end + 9]
        )
        if bare and (book.is_lone_file or (beside and beside.division.depth > 1)):
            inside = (beside.division.parent if beside else None) or book
            if inside.part_at(self.typed, self.at) or not book.is_lone_file:
                return None
        self.at = end
        return book

    def _in_book(self, book: Division) -> Division:
        gap = self._take(_AFTER_BOOK)
        if _NOTHING_MORE.match(self.typed, self.at):
            return book
        if gap and gap[0] == "." and book.part_at(self.typed, self.at):
            division, self.at = descend(book, self.typed, self.at)  # OSIS: Jude.1 is the chapter.
        else:
            division, self.at = self._from_top(book)
        return division

    def _from_top(self, book: Division) -> Found:
        chapter = book.only_chapter and book.part_at(self.typed, self.at)
        named = chapter and re.match(r" *[.:] *\S", self.typed[chapter[1] : chapter[1] + 9])
        skipped = not named and self._count_numbers() == 1
        return descend((skipped and book.only_chapter) or book, self.typed, self.at)

    def _near(self, previous: Division) -> Found:
        """Numbers that take the place of the last ones of `previous`."""
        lineage = previous.lineage
        count = self._count_numbers() + (previous.is_letter and self.typed[self.at :][:1].isdigit())
        sibling = previous.parent.part_at(self.typed, self.at) if previous.parent else None
        if sibling and not sibling[0].name.isalnum():
            count = 1
        if count >= len(lineage) - 1:
            return self._from_top(lineage[0])
        if count <= 1:
            return descend(lineage[-2], self.typed, self.at)
        readings = []
        for base in (lineage[-count - 1], lineage[0]):
            with suppress(SuturaError):
                readings.append(descend(base, self.typed, self.at))
        if len(readings) == 2:
            raise SuturaError(
                f"In '{self._item()}', the last numbers may mean {readings[0][0]} or "
                f"{readings[1][0]}. Write both ends with the same number of levels."
            )
        return readings[0] if readings else descend(lineage[-count - 1], self.typed, self.at)

    def _bare_letter(self, beside: _Point) -> _Point | None:
        """The end of 17a-c, where the edition numbers 17c as one, or of verse 4a-b."""
        division, letter = beside.division, _LETTERS.match(self.typed, self.at)
        if not letter or not division.parent or division.parent.part_at(self.typed, self.at):
            return None
        page = re.fullmatch(r"(\d+)[a-z]", division.name)
        if page and (section := division.parent.parts.get(page[1] + letter[0])):
            self.at = letter.end()
            return self._inside(section)
        return self._inside(division) if beside.spans != division.spans else None

    def _inside(self, division: Division) -> _Point:
        if number := self._take(_WORD_NUMBER):
            return self._word(division, number)
        if word := self._take(_WORD):
            span = words.named_word(self.text, division, word[1], int(word[2] or 1))
        elif letters := self._take(_LETTERS):
            if letters[0].lower() in {"f", "ff", "sq"}:
                raise SuturaError(f"'{self._item()}' has no end. Write the range out, with a dash.")
            span = words.half(self.text, division, letters[0].lower())
        else:
            return _Point(division, division.spans)
        return _Point(division, [span])

    def _word(self, division: Division, number: re.Match[str]) -> _Point:
        span = words.numbered_word(self.text, division, int(number[1]))
        return _Point(division, [span], by_word_number=True)

    def _range(self, first: _Point, last: _Point) -> Span:
        span = Span(first.spans[0].start, last.spans[-1].stop)
        if span.stop == span.start and not (
            first.spans[0].stop > span.start and last.spans[-1].start < span.stop
        ):
            raise SuturaError(f"This edition lacks the words of '{self._item()}'. Leave them out.")
        if span.stop <= span.start:
            raise SuturaError(
                f"The range '{self._item()}' runs backwards: in this text its end, in "
                f"{last.division}, comes before its start. Swap the ends, or write the end in full."
            )
        return span

    def _check_numbering(self, first: _Point, last: _Point) -> None:
        no_start, no_stop = self.numbering.no_start, self.numbering.no_stop
        reasons = [no_start.get(first.division.path), no_stop.get(last.division.path)]
        for point in (first, last):
            if point.spans != point.division.spans:
                reasons += [no_start.get(point.division.path), no_stop.get(point.division.path)]
        if reason := next(filter(None, reasons), None):
            raise SuturaError(reason)

    def _refuse_comma_for_colon(self, previous: Division) -> None:
        """German commentaries print Gen 1,5 for a verse; it must not pass as two chapters."""
        verse = previous.part_at(self.typed, self.at) if previous.part_level == "verse" else None
        if verse and not find_book(self.root, self.typed, self.at):
            number = verse[0].name
            raise SuturaError(
                f"'{previous},{number}' may be one verse or two chapters. Write {verse[0]} for "
                f"the verse, or '{previous}, {number}' with a space for the chapters."
            )

    def _count_numbers(self) -> int:
        numbers = _NUMBERS.match(self.typed, self.at)
        return len(re.split("[.:]", numbers[0])) if numbers else 0

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        match = pattern.match(self.typed, self.at)
        if match:
            self.at = match.end()
        return match

    def _item(self) -> str:
        item = _ITEM.match(self.typed, self.item_start)
        return item[0].strip() if item else ""

    def _unreadable(self) -> SuturaError:
        rest = self.typed[self.at : self.at + 20].split("\n")[0].strip()
        return SuturaError(
            f"Cannot read '{rest}' in '{self._item()}'. Part passages with ; or , and start a "
            "comment with #."
        )
