"""Assembling a text word by word."""

from array import array
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import count
from typing import Any

import numpy as np

from sutura.errors import SuturaError
from sutura.text.citation import Citation
from sutura.text.column import UNKNOWN, Column
from sutura.text.model import Text


class GrowingColumn:
    """A column under construction. A word that is passed over stays unknown."""

    def __init__(self) -> None:
        self._codes = array("i")
        self._index: dict[str | None, int] = defaultdict(count().__next__, {None: UNKNOWN})

    def put(self, word: int, value: str) -> None:
        if len(self._codes) < word:
            self._pad(word)
        self._codes.append(self._index[value])

    def extend(self, word: int, values: Iterable[str | None]) -> None:
        if len(self._codes) < word:
            self._pad(word)
        self._codes.extend(map(self._index.__getitem__, values))

    def finish(self, words: int) -> Column:
        self._pad(words)
        values = tuple(value for value in self._index if value is not None)
        return Column(np.array(self._codes, dtype=np.int32), values)

    def _pad(self, words: int) -> None:
        self._codes.extend([UNKNOWN] * (words - len(self._codes)))


class TextBuilder:
    """Call `unit` at each verse or section, `word` for each word in it, and then `build`."""

    def __init__(self) -> None:
        self._columns = defaultdict(GrowingColumn, form=GrowingColumn(), after=GrowingColumn())
        self._units: list[tuple[int, tuple[str, ...], tuple[str, ...]]] = []
        self._sentences = [0]
        self._words = 0

    def __len__(self) -> int:
        return self._words

    def unit(self, path: tuple[str, ...], levels: tuple[str, ...]) -> None:
        """Cite the words that follow as `path`. A unit that gets no word is forgotten."""
        self._drop_empty_unit()
        if not self._units or self._units[-1][1] != path:
            self._units.append((self._words, path, levels))

    def word(self, form: str, after: str = " ", **analysis: str | None) -> None:
        self._columns["form"].put(self._words, form)
        self._columns["after"].put(self._words, after)
        for layer, value in analysis.items():
            if value:
                self._columns[layer].put(self._words, value)
        self._words += 1

    def words(
        self, forms: Sequence[str], afters: Sequence[str], **analysis: Sequence[str | None]
    ) -> None:
        """Many words at once, which is much faster. None stands for an unknown value."""
        for layer, values in {"form": forms, "after": afters, **analysis}.items():
            self._columns[layer].extend(self._words, values)
        self._words += len(forms)

    def end_sentence(self) -> None:
        if self._sentences[-1] != self._words:
            self._sentences.append(self._words)

    def build(
        self, normalise: Callable[[str], str], *, work_level: str | None = None, **about: Any
    ) -> Text:
        """The text. `about` holds its name, title, language and any other field of `Text`."""
        if not self._words:
            raise SuturaError("This text has no words.", about["name"])
        self._drop_empty_unit()
        self.end_sentence()
        layers = {name: column.finish(self._words) for name, column in self._columns.items()}
        layers["norm"] = layers["form"].map(normalise)
        starts, paths, levels = zip(*self._units, strict=True)
        citation = Citation(
            paths=paths,
            levels=levels,
            bounds=np.array([*starts, self._words]),
            work_level=work_level,
        )
        return Text(layers=layers, citation=citation, sentences=np.array(self._sentences), **about)

    def _drop_empty_unit(self) -> None:
        if self._units and self._units[-1][0] == self._words:
            self._units.pop()
