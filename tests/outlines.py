"""Small texts of any citation scheme, for tests of references."""

from sutura.languages import find_language
from sutura.text import TextBuilder

BIBLE = ("book", "chapter", "verse")


def text_of(units, levels=BIBLE, language="en", **about):
    """`units` pairs each path with its wording, or with a number of words."""
    builder = TextBuilder()
    for path, wording in units:
        builder.unit(tuple(path), levels[: len(path)])
        for form in wording.split() if isinstance(wording, str) else ["word"] * wording:
            builder.word(form)
    normalise = find_language(language).normalise
    return builder.build(normalise, name="sample", title="Sample", language=language, **about)


def bible(chapters, **about):
    """`chapters` gives each book's chapter lengths. Every verse has ten words."""
    units = [
        ((book, str(chapter), str(verse)), 10)
        for book, lengths in chapters.items()
        for chapter, last in enumerate(lengths, 1)
        for verse in range(1, last + 1)
    ]
    return text_of(units, **about)
