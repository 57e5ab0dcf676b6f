"""How the verdicts fare on works whose label is known, and on pieces of them."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

import attrs
import numpy as np
from attrs import frozen

from sutura.analyses.attribute.contest import Contest
from sutura.analyses.attribute.holdings import Holdings, Known
from sutura.analyses.attribute.judging import (
    NONE,
    UNDECIDED,
    Judgement,
    Question,
    Test,
    judge,
)
from sutura.analyses.attribute.result import (
    HeldOutWork,
    LengthRates,
    Measure,
    Rates,
    Tally,
    Validation,
)
from sutura.analyses.attribute.sitting import Withheld
from sutura.arrays import Ints
from sutura.references import cite
from sutura.statistics.attribution.pieces import LENGTHS, PIECE, length_reached, spread
from sutura.text import Span, Text

_MOST_WORKS, _PIECES = 200, 400
"""How much is judged: beyond this a larger sample would tell little more."""
_FEWEST_PIECES, _MOST_PIECES = 2, 16
_SCRAPS = (10, 25, 50, 100, 150)
"""The lengths at which passages too short for a verdict are measured."""


@frozen(eq=False, slots=False)
class Exercises:
    """What the validation asks. Only the `lengths` depend on what is questioned."""

    holdings: Holdings
    asked: Sequence[int]
    """The words of each questioned passage."""

    @cached_property
    def works(self) -> list[Known]:
        """Where they are too many, those of the most prolific candidates are thinned."""
        known = self.holdings.known
        counts = np.bincount([work.label for work in known])
        most = max(n for n in range(1, _MOST_WORKS + 1) if counts.clip(0, n).sum() <= _MOST_WORKS)
        return [
            known[first + (2 * n + 1) * count // (2 * min(count, most))]
            for first, count in zip(counts.cumsum() - counts, counts, strict=True)
            for n in range(min(count, most))
        ]

    @cached_property
    def wholes(self) -> list[Ints]:
        """Each work, or if it is long some pieces from all over it."""
        return [
            work.words if len(work.words) <= self._most * PIECE else np.concatenate(pieces)
            for work, pieces in zip(self.works, self._pieces, strict=True)
        ]

    def length_for(self, words: int) -> int:
        """The length of the known passages that stand for one of so many words."""
        longest = max(sum(map(len, pieces)) for pieces in self._pieces)
        scrap = max((n for n in _SCRAPS if n <= words), default=_SCRAPS[0])
        return length_reached(min(words, longest)) or scrap

    @cached_property
    def cut(self) -> Mapping[int, list[tuple[int, Ints]]]:
        """By length, passages with the numbers of their works."""
        return {n: list(self._cut(n)) for n in sorted(set(map(self.length_for, self.asked)))}

    @property
    def passages(self) -> list[Ints]:
        return [*self.wholes, *(words for own in self.cut.values() for _, words in own)]

    @cached_property
    def _most(self) -> int:
        return int(np.clip(_PIECES // len(self.works), _FEWEST_PIECES, _MOST_PIECES))

    @cached_property
    def _pieces(self) -> list[list[Ints]]:
        return [
            spread(work.words, PIECE, np.clip(len(work.words) // PIECE, 1, self._most))
            for work in self.works
        ]

    def _cut(self, length: int) -> Iterator[tuple[int, Ints]]:
        count = max(length // PIECE, 1)
        for work, pieces in enumerate(self._pieces):
            for first in range(0, len(pieces) - count + 1, count):
                words = np.concatenate(pieces[first : first + count])[:length]
                if length < LENGTHS[0] or length_reached(len(words)) == length:
                    yield work, words


class Case(NamedTuple):
    label: int
    held_out: Judgement
    removed: Judgement | None


@frozen
class Rule:
    """How a judgement is put into words."""

    labels: tuple[str, ...]
    closed_set: bool

    def verdict(self, judgement: Judgement) -> str:
        if judgement.order and (self.closed_set or judgement.reason == "fits"):
            return self.labels[judgement.order[0]]
        return NONE if judgement.reason == "no fit" else UNDECIDED


def cases(
    contest: Contest, exercises: Exercises, by_learner: Sequence[int] | None
) -> tuple[list[Case], dict[int, list[Case]]]:
    """For the works, and by length. A learner is refitted only for the works."""
    holdings, works = contest.holdings, exercises.works
    own = [
        Withheld(holdings.hidden(words), holdings.hosts(words), contest.namesakes[label])
        for label, words, _ in works
    ]
    # With its label gone, nothing is left of a work that no other label shares.
    removed = [
        (each if stretch else each._replace(spans=()))._replace(labels=frozenset([label]))
        for each, (label, _, stretch) in zip(own, works, strict=True)
    ]
    cut = exercises.cut if by_learner is None else {}
    asked = [*enumerate(exercises.wholes), *(passage for each in cut.values() for passage in each)]
    closest = dict(enumerate(by_learner or ()))
    held_out = judge(contest, [Question(words, own[n], closest.get(n)) for n, words in asked])
    gone = judge(contest, [Question(words, removed[n]) for n, words in asked])
    found = (
        Case(works[n].label, first, second if second.order else None)
        for (n, _), first, second in zip(asked, held_out, gone, strict=True)
    )
    whole = [next(found) for _ in works]
    return whole, {n: [next(found) for _ in each] for n, each in cut.items()}


def validate(
    text: Text,
    works: Sequence[Known],
    whole: Sequence[Case],
    cut: Mapping[int, Sequence[Case]],
    rule: Rule,
) -> Validation:
    labels = rule.labels
    return Validation(
        **attrs.asdict(_rates(whole, rule), recurse=False),
        works=tuple(
            HeldOutWork(
                name=_name(text, work),
                label=labels[label],
                words=len(work.words),
                optimistic=work.stretch,
                closest=labels[own.order[0]],
                verdict=rule.verdict(own),
                verdict_if_removed=rule.verdict(removed) if removed else None,
                likeness=likeness_to(own, label),
                lead=lead_of(own, label),
            )
            for work, (label, own, removed) in zip(works, whole, strict=True)
            if own.length and label in own.order
        ),
        labels={
            name: _rates([case for case in whole if case.label == label], rule)
            for label, name in enumerate(labels)
        },
        lengths=tuple(at_length(length, _rates(own, rule)) for length, own in cut.items()),
        optimistic=tuple(dict.fromkeys(labels[work.label] for work in works if work.stretch)),
    )


def at_length(words: int | None, rates: Rates) -> LengthRates:
    own = {name: getattr(rates, name) for name in attrs.fields_dict(Rates)}
    return LengthRates(words=words, **own)


def likeness_to(judgement: Judgement, label: int) -> Measure:
    return _measure(judgement.fit(label))


def lead_of(judgement: Judgement, label: int) -> Measure | None:
    race = judgement.hardest_race(label)
    return _measure(judgement.lead(race)) if race else None


def _measure(test: Test) -> Measure:
    return Measure(value=round(test.value, 2), needed=round(test.needed, 2))


def _rates(found: Iterable[Case], rule: Rule) -> Rates:
    """A work counts only if enough is left of its candidate to judge it by."""
    own = [case for case in found if case.label in case.held_out.order]

    def tally(judged: Iterable[tuple[int, Judgement | None]]) -> Tally:
        verdicts = Counter((rule.labels[n], rule.verdict(j)) for n, j in judged if j)
        right = sum(count for (label, verdict), count in verdicts.items() if verdict == label)
        undecided, none = (
            sum(count for (_, verdict), count in verdicts.items() if verdict == kind)
            for kind in (UNDECIDED, NONE)
        )
        wrong = verdicts.total() - right - undecided - none
        return Tally(right=right, wrong=wrong, undecided=undecided, none=none)

    return Rates(
        closest=sum(j.order[0] == label for label, j, _ in own),
        fit=sum(j.fitted(label) for label, j, _ in own),
        held_out=tally((label, j) for label, j, _ in own),
        removed=tally((label, j) for label, _, j in own),
    )


def extent(text: Text, words: Ints) -> str:
    """The verses or paragraphs that the words lie in, from the first to the last."""
    first, last = (text.citation.span(text.citation.unit_of(word)) for word in words[[0, -1]])
    return cite(text, Span(first.start, last.stop))


def _name(text: Text, work: Known) -> str:
    if work.stretch:
        return extent(text, work.words)
    starts = [each.start for each in text.works]
    own = np.flatnonzero(np.bincount(np.searchsorted(starts, work.words, side="right") - 1))
    return " + ".join(text.works[n].name for n in own.tolist())
