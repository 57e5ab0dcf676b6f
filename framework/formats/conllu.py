"""CoNLL-U, cited by sentence and word."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from attrs import evolve

from sutura.errors import SuturaError
from sutura.files import read_text
from sutura.formats import ENCODING_WAY_OUT, FILE_LEVEL
from sutura.formats.running import RunningText
from sutura.formats.tokens import count_words
from sutura.text import Text

_TREEBANK_NAME = re.compile(r"([a-z]{2,3})_\w+-ud-")
_ID = re.compile(r"([0-9]{1,6})(?:([-.])([0-9]{1,6}))?")
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_CONTENT = ("NOUN", "PROPN", "VERB", "ADJ")
_COLUMNS = 10


class _Row(NamedTuple):
    line: int
    first: int
    last: int
    form: str
    lemma: str | None
    pos: str | None
    inflection: str | None
    head: int | None
    relation: str | None
    spaced: bool


def read_conllu(path: Path, *, language: str | None = None, encoding: str | None = None) -> Text:
    running = RunningText()
    heads: list[int] = []
    parsed = True
    for number, rows in enumerate(_sentences(path, encoding), 1):
        running.cite((path.stem, str(number)), (FILE_LEVEL, "sentence"))
        parsed &= all(row.head is not None for row in rows if row.first == row.last)
        heads += _add_sentence(rows, running, path)
        running.end_sentence()
    if not language and (treebank := _TREEBANK_NAME.match(path.name)):
        language = treebank[1]
    text = running.build(
        name=path.stem, title=path.stem, language=language or "und", punctuated=False
    )
    if parsed and "relation" in text.layers:
        return evolve(text, heads=np.array(heads, dtype=np.int32))
    return evolve(text, layers={k: layer for k, layer in text.layers.items() if k != "relation"})


def _sentences(path: Path, encoding: str | None) -> Iterator[list[_Row]]:
    rows: list[_Row] = []
    lines = read_text(path, encoding, way_out=ENCODING_WAY_OUT).split("\n")
    for number, line in enumerate([*lines, ""], 1):
        if not line.strip():
            if rows:
                yield rows
            rows = []
        elif not line.lstrip().startswith("#") and (row := _row(line, number, path)):
            rows.append(row)


def _row(line: str, number: int, path: Path) -> _Row | None:
    """The line's token, or None for an empty node, which stands for no printed word."""
    cells = [cell.strip() for cell in _CONTROL.sub("", line).strip().split("\t")]
    if len(cells) != _COLUMNS or not (id_ := _ID.fullmatch(cells[0])):
        raise SuturaError(
            f"A CoNLL-U line has {_COLUMNS} columns parted by tabs, and starts with the word's "
            f"number. This one has {len(cells)}, and starts with '{cells[0][:20]}'.",
            path,
            number,
        )
    if id_[2] == ".":
        return None
    lemma, pos, _, inflection, head, relation = (None if c == "_" else c for c in cells[2:8])
    if head and not re.fullmatch("[0-9]{1,6}", head):
        raise SuturaError(f"The head, '{head}', should be a word's number or 0.", path, number)
    first, last = int(id_[1]), int(id_[3] or id_[1])
    spaced = "SpaceAfter=No" not in cells[9]
    governor = int(head) if head else None
    return _Row(number, first, last, cells[1], lemma, pos, inflection, governor, relation, spaced)


def _add_sentence(rows: list[_Row], running: RunningText, path: Path) -> list[int]:
    """Add the printed words, and return the offset from each to its head."""
    tokens = [row for row in rows if row.first == row.last]
    for expected, token in enumerate(tokens, 1):
        if token.first != expected:
            raise SuturaError(
                f"Word {expected} should come here, not {token.first}. Is a line missing, or the "
                "blank line between two sentences?",
                path,
                token.line,
            )
    depths = _depths(tokens, path)
    word_of: dict[int, int] = {}
    mains: list[_Row] = []
    covered = 0
    for row in rows:
        if row.first <= covered:
            continue
        covered = row.last
        parts = tokens[row.first - 1 : row.last]
        if not parts or row.last > len(tokens):
            raise SuturaError("This range names words that the sentence lacks.", path, row.line)
        if count_words(row.form):
            # The part nearest the root stands for the word, so that the words still form a tree.
            main = min(parts, key=lambda part: (depths[part.first], part.pos not in _CONTENT))
            word_of |= {part.first: len(mains) for part in parts}
            mains.append(main)
            clitics = [
                f"{part.form}-" if part.first < main.first else f"-{part.form}"
                for part in parts
                if part is not main
            ]
            running.word(
                row.form,
                lemma=main.lemma,
                pos=main.pos,
                inflection=main.inflection,
                clitics=" ".join(clitics).lower(),
                relation=main.relation,
            )
        else:
            running.add(row.form)
        running.add(" " if row.spaced else "")
    offsets = []
    for word, main in enumerate(mains):
        head = main.head
        while head and head not in word_of:
            head = tokens[head - 1].head
        offsets.append(word_of[head] - word if head else 0)
    return offsets


def _depths(tokens: list[_Row], path: Path) -> dict[int, int]:
    """Each token's distance from the root."""
    depths = {0: 0}
    for token in tokens:
        chain: list[int] = []
        at = token.first
        while at not in depths:
            if at > len(tokens) or len(chain) > len(tokens):
                raise SuturaError(
                    "The heads of this word lead out of the sentence, or round in a circle.",
                    path,
                    token.line,
                )
            chain.append(at)
            at = tokens[at - 1].head or 0
        depths |= {link: depth for depth, link in enumerate(reversed(chain), depths[at] + 1)}
    return depths
