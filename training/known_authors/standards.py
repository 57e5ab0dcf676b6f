"""Fits the weights and limits of `sutura attribute`.

The Greek and Latin authors are the choosing ones. English has too few to spare any. Hebrew has
none, so its books stand in for them, and set only the limits of their own reference.

Usage: SUTURA_MIRROR=folder python training/known_authors/standards.py
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, combinations, permutations
from typing import NamedTuple

import numpy as np
from attrs import evolve
from rivals import Shelf, shelf
from sklearn.linear_model import LogisticRegression
from trials import CLASSICAL, Field, Trial, choosing

from sutura.analyses.attribute.judging import Judgement
from sutura.arrays import Floats
from sutura.known_authors.rivals import shipped_rivals
from sutura.statistics.attribution.cues import CUES
from sutura.statistics.attribution.duels import DUEL_CUES
from sutura.statistics.attribution.pieces import LENGTHS, PIECE
from sutura.statistics.attribution.standards import (
    FILE,
    OWN_WORKS_WITHIN,
    STRANGERS_NAMED,
    TURNED_AWAY,
    UNSET,
    Standard,
    Standards,
)

_WITH_AUTHORS = (*CLASSICAL, "en")
_QUANTILES = (np.arange(80) + 0.5) / 80
_MOST_PAIRS = 36

Heard = list[tuple[Field, Trial, Judgement]]


class Case(NamedTuple):
    author: str
    length: int
    cues: Floats | None
    """None if it does not fit."""
    ahead: bool = True
    """If not, no limit could name it. It still shows what the cues are worth."""


def weights_of(authors: Sequence[str]) -> Floats:
    """Every author weighs the same."""
    counts = Counter(authors)
    weights = np.array([1 / counts[author] for author in authors])
    return weights / weights.sum()


def quantile(values: Sequence[float], authors: Sequence[str], share):
    found = np.quantile(values, share, weights=weights_of(authors), method="inverted_cdf")
    return found.round(3).tolist()


def telling_apart(own: Sequence[list[Case]], strangers: Sequence[list[Case]]) -> list[float]:
    """The weights of the cues, from pairs of lists that all count the same.

    Each pair has an intercept of its own. With one for all, a cue would be weighed for telling the
    languages apart, since strangers get farther in some than in others.
    """
    rows, intercepts = [], np.eye(len(own))
    for intercept, *sides in zip(intercepts, strangers, own, strict=True):
        for truth, side in enumerate(sides):
            cases = [case for case in side if case.length >= PIECE]
            for case, weight in zip(cases, weights_of([c.author for c in cases]), strict=True):
                if case.cues is not None:
                    rows.append((np.append(case.cues, intercept), truth, weight))
    model = LogisticRegression(C=1000, max_iter=1000).fit(*map(np.array, zip(*rows, strict=True)))
    return model.coef_[0, : -len(own)].round(3).tolist()


def reached(weights: Sequence[float], cases: Sequence[Case], shares) -> dict[int, list[float]]:
    """An author without passages of some length is not lost there: his longest stand in."""
    quantiles, longest = {}, {c.author: c.length for c in sorted(cases, key=lambda c: c.length)}
    for length in LENGTHS:
        own = [case for case in cases if case.length == min(length, longest[case.author])]
        values = [c.cues @ weights if c.ahead and c.cues is not None else -np.inf for c in own]
        quantiles[length] = quantile(values, [case.author for case in own], shares)
    return quantiles


def strictest(
    weights: list[float], own: Sequence[list[Case]], strangers: Sequence[list[Case]]
) -> Standard:
    """The limits for a name that hold for each of these kinds of stranger."""
    limits = [reached(weights, cases, [1 - STRANGERS_NAMED]) for cases in strangers]
    # Where hardly any stranger gets so far, they alone would set no limit at all.
    limits.append(
        reached(weights, [c for c in chain(*own) if c.ahead and c.cues is not None], [TURNED_AWAY])
    )
    return Standard(weights=weights, quantiles={n: max(q[n] for q in limits) for n in LENGTHS})


def own_distances(field: Field) -> Iterator[tuple[float, str]]:
    """Between blocks of two works by one author in one genre."""
    trained, distances = field.contest.trained, field.contest.neighbours.distances
    lasts = np.bincount(trained.blocks).cumsum() - 1
    works = field.holdings.work_of(trained.segments.middles[lasts])
    for a, b in np.argwhere(np.isfinite(distances) & (works[:, None] != works)):
        first, second = field.shelf.works[works[a]], field.shelf.works[works[b]]
        if (first.author, first.genre) == (second.author, second.genre):
            yield distances[a, b], first.author


def heard(
    field: Field, trials: Sequence[Trial], listed: Iterable[int], absent: Iterable[str] = ()
) -> Heard:
    judgements = field.judge(trials, set(listed), absent)
    return [(field, *pair) for pair in zip(trials, judgements, strict=True)]


def among_all(field: Field) -> tuple[Heard, Heard]:
    """With the author on the list, and off it."""
    everybody, strangers = set(range(len(field.names))), []
    for label in everybody:
        trials = [trial for trial in field.trials if trial.label == label]
        strangers += heard(field, trials, everybody - {label})
    return heard(field, field.of_whole_works, everybody), strangers


def beside_one(field: Field) -> Heard:
    """Strangers beside one candidate of their genre, which the reference lacks."""
    return [
        each
        for label, genre, trials in field.by_author_and_genre()
        for other in sorted(set(field.of_genre(genre)) - {label})
        for each in heard(field, trials, [other], field.writers_of(genre))
    ]


def between_two(field: Field, *, both_listed: bool) -> tuple[Heard, Heard]:
    """With just two writers of the passage's genre: its author and another, or two others.

    The second is on the list, or else in the reference.
    """
    own, strangers = [], []
    for label, genre, trials in field.by_author_and_genre():
        others, writers = sorted(set(field.of_genre(genre)) - {label}), field.writers_of(genre)
        whole = [trial for trial in trials if not field.holdings.in_stretches[trial.work]]
        pairs = list((combinations if both_listed else permutations)(others, 2))
        pairs = pairs[:: -(-len(pairs) // _MOST_PAIRS) or 1]
        for found, passages, lists in (
            (own, whole, [(label, other) for other in others]),
            (strangers, trials, pairs),
        ):
            for first, second in lists:
                if both_listed:
                    found += heard(field, passages, [first, second], writers)
                else:
                    found += heard(field, passages, [first], writers - {field.names[second]})
    return own, strangers


def fit_standard(fields: Iterable[Field]) -> Standard:
    """A stranger is set against the closest candidate, and against a middling one."""
    own, strangers = (list(chain(*side)) for side in zip(*map(among_all, fields), strict=True))
    his = [Case(f.names[t.label], j.length, j.cues(t.label)) for f, t, j in own]
    others = [
        Case(field.names[trial.label], found.length, found.cues(found.order[place]))
        for field, trial, found in strangers
        for place in (0, len(found.order) // 2)
    ]
    weights = telling_apart([his], [others])
    return Standard(weights=weights, quantiles=reached(weights, his, _QUANTILES))


def races(found: Heard, *, duels: bool, own: bool = False) -> list[Case]:
    """Only passages of the closest candidate's genre count, and only where he has a peer.

    Nobody questions a passage that is plainly of another kind, and it must not ease the limit.
    """
    cases = []
    for field, trial, judgement in found:
        closest = judgement.order[0]
        race = (judgement.duel if duels else judgement.race)(closest)
        if race and (closest == trial.label if own else trial.genre in field.genres[closest]):
            cues = race.cues if judgement.fit(closest).holds else None
            cases.append(Case(field.names[trial.label], judgement.length, cues, race.ahead))
    return cases


def duel_standard(fields: Iterable[Field]) -> Standard:
    """Duels are fought by candidates whom the reference does not know."""
    sides = [between_two(field.unrecognised(), both_listed=True) for field in fields]
    his = [races(own, duels=True, own=True) for own, _ in sides]
    strangers = [races(found, duels=True) for _, found in sides]
    return strictest(telling_apart(his, strangers), his, strangers)


def race_standards(fields: Mapping[str, Field]) -> dict[str, Standard]:
    """The limits must also hold for candidates whose genres the reference cannot tell."""
    his, others, strangers = [], [], {}
    for language, field in fields.items():
        blind = field.unrecognised()
        (many, outside), (few, third) = among_all(field), between_two(field, both_listed=False)
        kinds = [outside, third, among_all(blind)[1]]
        kinds += [beside_one(blind)] if language in CLASSICAL else []
        strangers[language] = [races(kind, duels=False) for kind in kinds]
        if language in _WITH_AUTHORS:
            his += [races(kind, duels=False, own=True) for kind in (many, few)]
            others += strangers[language][:2]
    weights = telling_apart(his, others)
    return {language: strictest(weights, his, strangers[language]) for language in fields}


def choosing_field(works: Shelf, with_reference: bool) -> Field:
    """The other authors stay in the reference, but are never candidates or strangers."""
    language, unset = works.words.language, Standards(peer=(), fit=UNSET, race=UNSET, duel=UNSET)
    rivals = shipped_rivals(language)
    names = [name for name in rivals.names if language not in CLASSICAL or choosing(name)]
    return Field(works, names, rivals if with_reference else None, standards=unset)


def table(name: str, standard: Standard) -> list[str]:
    rows = (f"quantiles.{length} = {values}" for length, values in standard.quantiles.items())
    return ["", f"[{name}]", f"weights = {standard.weights}", *rows]


def fitted(shelves: Mapping[str, Shelf], with_reference: bool) -> Iterator[str]:
    fields = {name: choosing_field(works, with_reference) for name, works in shelves.items()}
    classical = [fields[language] for language in CLASSICAL]
    distances = [pair for field in classical for pair in own_distances(field)]
    peer, fit = quantile(*zip(*distances, strict=True), OWN_WORKS_WITHIN), fit_standard(classical)
    for field in fields.values():
        field.contest.standards = evolve(field.contest.standards, peer=peer, fit=fit)
    kind = "with_reference" if with_reference else "alone"
    yield from ["", f"[{kind}]", f"peer = {peer}", *table(f"{kind}.fit", fit)]
    yield from table(f"{kind}.duel", duel_standard(fields[name] for name in _WITH_AUTHORS))
    for language, standard in race_standards(fields).items() if with_reference else ():
        yield from table(f"race.{language}", standard)


def write(shelves: Mapping[str, Shelf]) -> None:
    lines = [
        "# Written by training/known_authors/standards.py.",
        f"# The cues of a fit: {', '.join(CUES)}. A race adds the best rival's score.",
        f"# The cues of a duel: {', '.join(DUEL_CUES)}.",
        *fitted(shelves, with_reference=True),
        *fitted(shelves, with_reference=False),
    ]
    FILE.write_text("\n".join(lines) + "\n", "utf-8")


if __name__ == "__main__":
    write({language: shelf(language) for language in (*_WITH_AUTHORS, "hbo")})
