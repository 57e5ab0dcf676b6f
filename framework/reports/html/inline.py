"""Running text as HTML. Whatever a user wrote is escaped here."""

import re
from collections.abc import Iterator

from attrs import frozen
from markupsafe import Markup, escape

from sutura.arrays import Mask
from sutura.languages import find_language
from sutura.references.outline import division_at
from sutura.reports.figures.palette import Palette
from sutura.reports.html.parts import Aside, Inline, Label, Passage, Quotation, Strong
from sutura.reports.html.reading import spelt
from sutura.text import Span, Text

_LEFTWARD = "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc][\u034f\u200c\u200d]*"
_RIGHT_TO_LEFT = re.compile(f"(?:{_LEFTWARD})+(?: (?:{_LEFTWARD})+)*")
_CONTEXT = 3


def isolated(words: str) -> Markup:
    """Hebrew is set apart, or it would carry the figures and brackets beside it along."""
    return Markup(_RIGHT_TO_LEFT.sub(r'<bdi dir="rtl">\g<0></bdi>', str(escape(words))))


def passages_in(content: Inline) -> Iterator[Span]:
    if isinstance(content, Passage | Quotation):
        yield content.span
    elif isinstance(content, list | tuple):
        for part in content:
            yield from passages_in(part)


def direction(text: Text) -> str:
    if text.language == "und":
        return "auto"
    return "rtl" if find_language(text.language).right_to_left else "ltr"


@frozen(eq=False)
class Typesetter:
    palette: Palette
    text: Text | None
    shown: Mask | None
    """The words that the page holds, and so can lead to."""

    def __call__(self, content: Inline) -> Markup:
        match content:
            case str():
                return isolated(content)
            case Label(name):
                tag = Markup('<span class="label" style="--colour:{}">{}</span>')
                return tag.format(self.palette.colour(name), isolated(name))
            case Passage(reference, span):
                if not self.holds(span.start):
                    return Markup('<span class="ref">{}</span>').format(isolated(reference))
                link = Markup('<a class="ref" href="#w{}" data-stop="{}">{}</a>')
                return link.format(*span, isolated(reference))
            case Quotation(span):
                return self._quotation(span)
            case Aside(words):
                return Markup("<small>{}</small>").format(isolated(words)) if words else Markup()
            case Strong(words):
                return Markup("<strong>{}</strong>").format(isolated(words))
        return Markup().join(map(self, content))

    def holds(self, word: int) -> bool:
        return self.shown is not None and bool(self.shown[word])

    def reference(self, word: int) -> str:
        assert self.text is not None
        return str(division_at(self.text.citation, word))

    def _quotation(self, span: Span) -> Markup:
        text = self.text
        assert text is not None
        unit = text.citation.span(text.citation.unit_of(span.start))
        before = Span(max(span.start - _CONTEXT, unit.start), span.start)
        after = Span(span.stop, max(min(span.stop + _CONTEXT, unit.stop), span.stop))
        last = span.stop - 1
        return Markup(
            '<span class="quotation">{}<span lang="{}" dir="{}">{}<mark>{}</mark>{}</span></span>'
        ).format(
            self(Passage(self.reference(span.start), span)),
            text.language,
            direction(text),
            spelt(text, before),
            spelt(text, Span(span.start, last)) + (text.layers["form"][last] or ""),
            (text.layers["after"][last] or "") + spelt(text, after),
        )
