"""Small texts for the annotators' tests."""

import re

from sutura.languages import find_language
from sutura.text import TextBuilder


def text_of(wording, language):
    """One work, whose sentences end at full stops."""
    builder = TextBuilder()
    builder.unit(("sample", "1"), ("work", "section"))
    for form, after in re.findall(r"(\w[\w’'-]*)(\W*)", wording):
        builder.word(form, after)
        if "." in after:
            builder.end_sentence()
    normalise = find_language(language).normalise
    return builder.build(normalise, name="sample", title="Sample", language=language)


def assert_trees(text):
    """Every sentence has one root, which each of its words reaches without leaving it."""
    for start, stop in zip(text.sentences[:-1], text.sentences[1:], strict=True):
        assert list(text.heads[start:stop]).count(0) == 1
        for word in range(start, stop):
            for _ in range(stop - start):
                word += text.heads[word]
                assert start <= word < stop
            assert text.heads[word] == 0
    assert text.sentences[-1] == len(text)
