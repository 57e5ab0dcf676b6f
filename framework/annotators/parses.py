"""Carrying a parser's analysis from its own tokens to our words, whose numbers never change.

A parser splits "don't" and "virumque", has tokens for punctuation, and may respell what it splits.
Tokens are therefore matched to words by their letters, and each word takes the analysis of the
token in it that stands highest in the tree.
"""

import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from difflib import SequenceMatcher
from itertools import accumulate
from typing import NamedTuple

import numpy as np
from attrs import evolve

from sutura.annotators.analysis import with_analysis
from sutura.languages import Language, find_language
from sutura.progress import track
from sutura.text import Column, Span, Text

_PASSAGE_WORDS = 300
_LAYERS = ("lemma", "pos", "inflection", "relation", "clitics")


class Token(NamedTuple):
    form: str
    lemma: str | None
    pos: str | None
    inflection: str | None
    relation: str | None
    head: int | None
    """The index of its head among the sentence's tokens; None for a root."""


Parse = Sequence[Sequence[Token]]
"""The sentences of one passage."""


class _Word(NamedTuple):
    head: int
    """The offset from the word to its head: 0 for a root."""
    relation: str
    lemma: str | None = None
    pos: str | None = None
    inflection: str | None = None
    clitics: str | None = None


def annotate_by_parsing(
    text: Text, annotator: str, parse: Callable[[Iterable[str]], Iterable[Parse]]
) -> Text:
    """The text with the analysis, trees and sentences that `parse` finds in its passages."""
    language = find_language(text.language)
    passages = list(_passages(text))
    parses = parse(" ".join(text.wording(*passage).split()) for passage in passages)
    columns: dict[str, list[Column]] = {layer: [] for layer in _LAYERS}
    heads: list[int] = []
    lengths: list[int] = []
    steps = zip(passages, parses, strict=True)
    for passage, parsed in track(steps, f"Parsing {text.name}", len(passages)):
        forms = [form or "" for form in text.layers["form"].strings(*passage)]
        sentences = list(_sentences(forms, parsed, language))
        words = [word for sentence in sentences for word in sentence]
        lengths += map(len, sentences)
        heads += (word.head for word in words)
        for layer, parts in columns.items():
            parts.append(Column.of(getattr(word, layer) or None for word in words))
    layers = {layer: Column.join(parts) for layer, parts in columns.items()}
    found = {layer: column for layer, column in layers.items() if column.values}
    return evolve(
        with_analysis(text, annotator, found),
        heads=np.array(heads, dtype=np.int32),
        sentences=np.array([0, *accumulate(lengths)]),
    )


def _passages(text: Text) -> Iterator[Span]:
    """Stretches short enough to parse, inside one work, and cut between sentences if possible."""
    for work in text.works:
        start = work.start
        while start < work.stop:
            least = min(start + _PASSAGE_WORDS, work.stop)
            sentence_end = int(text.sentences[np.searchsorted(text.sentences, least)])
            stop = min(sentence_end, least + _PASSAGE_WORDS, work.stop)
            yield Span(start, stop)
            start = stop


def _sentences(forms: list[str], parse: Parse, language: Language) -> Iterator[list[_Word]]:
    owners = iter(_owners(forms, [token.form for sentence in parse for token in sentence]))
    # A word that the parser shares between two sentences stays with the first.
    kept: list[tuple[int, Sequence[Token], list[int | None]]] = []
    taken = -1
    for tokens in parse:
        mine = [next(owners) for _ in tokens]
        mine = [None if word is None or word <= taken else word for word in mine]
        if words := [word for word in mine if word is not None]:
            kept.append((min(words) if kept else 0, tokens, mine))
            taken = max(words)
    kept = kept or [(0, [], [])]
    stops = [start for start, _, _ in kept[1:]] + [len(forms)]
    for (start, tokens, mine), stop in zip(kept, stops, strict=True):
        yield _tree(range(start, stop), tokens, mine, language)


def _owners(words: list[str], tokens: list[str]) -> list[int | None]:
    """For each token, the word that holds its first letter; None for punctuation."""
    word_letters, token_letters = list(map(_letters, words)), list(map(_letters, tokens))
    word_at = [word for word, letters in enumerate(word_letters) for _ in letters]
    token_at = [token for token, letters in enumerate(token_letters) for _ in letters]
    ours, theirs = "".join(word_letters), "".join(token_letters)
    blocks: Iterable[tuple[int, int, int]] = [(0, 0, len(ours))]
    if ours != theirs:
        blocks = SequenceMatcher(None, ours, theirs, autojunk=False).get_matching_blocks()
    owners: dict[int, int] = {}
    for our_start, their_start, size in blocks:
        for step in range(size):
            owners.setdefault(token_at[their_start + step], word_at[our_start + step])
    return [owners.get(token) for token in range(len(tokens))]


def _letters(form: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", form).casefold()))


def _tree(
    words: range, tokens: Sequence[Token], owners: list[int | None], language: Language
) -> list[_Word]:
    """One root and no cycle, since a word's head is always higher in the parser's tree."""
    ancestors = [list(_ancestors(token, tokens)) for token in range(len(tokens))]
    inside: dict[int, list[int]] = {}
    for token in sorted(range(len(tokens)), key=lambda token: len(ancestors[token])):
        if (owner := owners[token]) is not None:
            inside.setdefault(owner, []).append(token)
    root = next(iter(inside), words.start)

    def analyse(word: int) -> _Word:
        if word not in inside:
            return _Word(root - word, "root" if word == root else "dep")
        highest, *others = inside[word]
        token = tokens[highest]
        above = (owners[ancestor] for ancestor in ancestors[highest])
        head = next((owner for owner in above if owner is not None), root)
        relation = token.relation if token.head is not None else None
        parts = (f"-{language.normalise(tokens[other].form).lstrip('-')}" for other in others)
        return _Word(
            head=head - word,
            relation="root" if word == root else relation or "dep",
            lemma=token.lemma,
            pos=token.pos,
            inflection=token.inflection,
            clitics=" ".join(part for part in parts if part in language.function_words),
        )

    return [analyse(word) for word in words]


def _ancestors(token: int, tokens: Sequence[Token]) -> Iterator[int]:
    head = tokens[token].head
    while head is not None:
        yield head
        head = tokens[head].head
