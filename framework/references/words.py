"""Places inside a verse: a word by its number or spelling, and the two halves."""

from sutura.errors import SuturaError
from sutura.languages import find_language
from sutura.references.outline import Division
from sutura.text import Span, Text

_MOST_WORDS_SHOWN = 80


def numbered_word(text: Text, division: Division, number: int) -> Span:
    words = _words(division)
    if not 1 <= number <= len(words):
        raise SuturaError(f"{division} has no word {number}. {_listing(text, division)}")
    return Span(words[number - 1], words[number - 1] + 1)


def named_word(text: Text, division: Division, spelling: str, occurrence: int) -> Span:
    norm = find_language(text.language).normalise(spelling)
    found = [word for word in _words(division) if text.layers["norm"][word] == norm]
    if not 1 <= occurrence <= len(found):
        which = f"occurrence {occurrence} of" if found else "word"
        raise SuturaError(f"{division} has no {which} '{spelling}'. {_listing(text, division)}")
    return Span(found[occurrence - 1], found[occurrence - 1] + 1)


def middle(text: Text, division: Division) -> int | None:
    """Where the second half of a verse starts, if the text marks that."""
    mark = find_language(text.language).half_verse_mark
    if mark and not division.parts and len(division.spans) == 1:
        start, stop = division.spans[0]
        for word, form in enumerate(text.layers["form"].strings(start, stop - 1), start):
            if form and mark in form:
                return word + 1
    return None


def half(text: Text, division: Division, letter: str) -> Span:
    _words(division)
    cut = middle(text, division)
    if cut is None or letter not in {"a", "b"}:
        raise SuturaError(
            f"The text marks no part '{letter}' of {division}. Cite it to the word, as in "
            f"{division}!1-2. {_listing(text, division)}"
        )
    start, stop = division.spans[0]
    return Span(start, cut) if letter == "a" else Span(cut, stop)


def _words(division: Division) -> list[int]:
    if not division.own_spans:
        raise SuturaError(
            f"{division} is a whole {division.level}. Name its {division.part_level} before a "
            "word or a half-verse."
        )
    return division.own_words


def _listing(text: Text, division: Division) -> str:
    words = division.own_words
    shown = [f"{n} {text.layers['form'][w]}" for n, w in enumerate(words[:_MOST_WORDS_SHOWN], 1)]
    more = "  … (`sutura show` lists them all)" if len(words) > len(shown) else ""
    return f"Its {len(words)} words are:\n{'  '.join(shown)}{more}"
