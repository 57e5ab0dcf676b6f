"""From scores to a verdict. Known works and questioned passages take the same path."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np
from attrs import field, frozen
from scipy.special import bdtrc, ndtri

from sutura.analyses.attribute.contest import Contest
from sutura.analyses.attribute.sitting import Peers, Sitting, Withheld
from sutura.arrays import Floats, Ints
from sutura.statistics.attribution.pieces import LENGTHS, PIECE, length_reached
from sutura.statistics.attribution.standards import STRANGERS_NAMED
from sutura.statistics.settings import LEVEL

NONE, UNDECIDED = "none", "undecided"
Reason = Literal[
    "fits",
    "no fit",
    "no peer",
    "little known",
    "close rival",
    "parts disagree",
    "too short",
    "copy",
    "retelling",
    "too few works",
    "closed set",
]

FEWEST_PARTS = 4
_STRAY_PARTS = 0.1
"""The share of an author's own pieces that are closest to another, or do not fit him."""
_MOST_DUELS = 4


class Question(NamedTuple):
    words: Ints
    withheld: Withheld
    closest: int | None = None
    """According to a learner that the user chose."""


class Test(NamedTuple):
    value: float
    needed: float

    @property
    def margin(self) -> float:
        return self.value - self.needed

    @property
    def holds(self) -> bool:
        return self.margin >= 0


class Race(NamedTuple):
    """One candidate against the reference, or in a duel."""

    rival: int | str
    """Who stands most in his way: a label in a duel, and otherwise a name from the reference."""
    cues: Floats
    """The first is his score."""
    floor: float
    """The score that he must pass, whatever the other cues say."""

    @property
    def ahead(self) -> bool:
        return bool(self.cues[0] > self.floor)


@frozen(eq=False, slots=False)
class Judgement:
    """Each part is worked out when it is first asked for."""

    sitting: Sitting
    places: Ints
    """Of its pieces, among those of the sitting."""
    words: int
    by_learner: int | None = None
    _fits: dict[int, Test] = field(factory=dict, init=False)
    _peers: dict[int, Peers] = field(factory=dict, init=False)

    @cached_property
    def length(self) -> int | None:
        """Whose limits it is judged by; None if it is too short for any."""
        return length_reached(self.words)

    @cached_property
    def scores(self) -> Floats:
        scores: Floats = self.sitting.ranking[self.places].mean(axis=0)
        return scores

    @cached_property
    def order(self) -> list[int]:
        """The candidates of whom anything is left to judge by, the closest first."""
        order = np.argsort(-self.scores, kind="stable")
        left: list[int] = order[np.isfinite(self.scores[order])].tolist()
        return sorted(left, key=lambda label: label != self.by_learner)

    @cached_property
    def measured(self) -> list[int]:
        """Those of them whose fit can be judged. A single piece has no range."""
        return [label for label in self.order if self.length and self.sitting.left[label] > 1]

    @property
    def fits(self) -> list[int]:
        return list(filter(self.fitted, self.order))

    def fitted(self, label: int) -> bool:
        return label in self.measured and self.fit(label).holds

    @cached_property
    def parts(self) -> list["Judgement"]:
        return [Judgement(self.sitting, place[None], PIECE) for place in self.places]

    def cues(self, label: int) -> Floats:
        assert self.length
        pieces = self.sitting.cues(label, min(self.length, PIECE))[self.places]
        own: Floats = pieces.sum(axis=0) / len(pieces)
        return own

    def fit(self, label: int) -> Test:
        """Nobody else on the list has any part in it."""
        assert self.length
        if label not in self._fits:
            likeness = float(self.sitting.contest.standards.fit.weigh(self.cues(label)))
            self._fits[label] = Test(likeness, self.sitting.least_likeness(label, self.length))
        return self._fits[label]

    def peers(self, label: int) -> Peers:
        if label not in self._peers:
            self._peers[label] = self.sitting.peers(label, self.sitting.pieces[self.places])
        return self._peers[label]

    def race(self, label: int) -> Race | None:
        """Against all the authors of the reference, if he has a peer among them."""
        sitting, rivals = self.sitting, self.sitting.contest.rivals
        if not rivals or not (peers := self.peers(label).reference):
            return None
        absent = sitting.absent(label)
        others = sitting.portrait(label).scores.rivals[self.places].mean(axis=0)
        others[list(sitting.contest.absent(absent))] = -np.inf
        nearest = min(peers, key=peers.__getitem__)
        floor, rival = max(
            (float(others.max()), rivals.names[others.argmax()]),
            (sitting.contest.reach(label, nearest, absent), nearest),
        )
        return Race(rival, np.append(self.cues(label), others.max()), floor)

    def duel(self, label: int) -> Race | None:
        """The hardest against a listed peer. No other candidate has a part, or wins him a name."""
        duels = {n: self.sitting.duel(label, n) for n in [*self.peers(label).listed][:_MOST_DUELS]}
        if not duels:
            return None
        lead, rival = min((float(own.leads[self.places].mean()), n) for n, own in duels.items())
        portrait = self.sitting.portrait(label)
        # Beyond the greatest length that has a limit, it is the mean of passages of that length.
        parts = np.array_split(portrait.roots[self.places], max(self.words // LENGTHS[-1], 1))
        means = np.array([part.mean(axis=0) for part in parts])
        distance = portrait.habits.distances(means, self.words // len(parts)).mean()
        # Two candidates who can hardly be told apart would otherwise share out every stranger.
        by_chance = -ndtri(STRANGERS_NAMED / 2) * (PIECE / min(self.words, LENGTHS[-1])) ** 0.5
        return Race(rival, np.array([lead, duels[rival].gap, distance]), float(by_chance))

    def lead(self, race: Race) -> Test:
        standards = self.sitting.contest.standards
        standard = standards.race if isinstance(race.rival, str) else standards.duel
        value = float(standard.weigh(race.cues))
        at_floor = value + standard.weights[0] * float(race.floor - race.cues[0])
        return Test(value, max(standard.limit(self.words), at_floor))

    def hardest_race(self, label: int) -> Race | None:
        """None if he has no peer."""
        races = filter(None, [self.race(label), self.duel(label)])
        return min(races, key=lambda race: self.lead(race).margin, default=None)

    @cached_property
    def reason(self) -> Reason:
        if not self.order:
            return "too few works"
        if not self.length:
            return "too short"
        closest = self.order[0]
        if closest not in self.measured:
            return "little known"
        if not any(map(self.fitted, self.order)):
            named = (part.reason == "fits" for part in self.parts)
            return "parts disagree" if self._too_many(named, STRANGERS_NAMED) else "no fit"
        if not self.fit(closest).holds:
            return "close rival"
        if not (race := self.hardest_race(closest)):
            return "no peer"
        if not self.lead(race).holds:
            return "close rival"
        strays = (part.order[0] != closest or not part.fit(closest).holds for part in self.parts)
        return "parts disagree" if self._too_many(strays, _STRAY_PARTS) else "fits"

    def _too_many(self, parts: Iterable[bool], by_chance: float) -> bool:
        count = len(self.places)
        found = sum(parts) if count >= FEWEST_PARTS else 0
        return found > 0 and bool(bdtrc(found - 1, count, by_chance) < LEVEL)


def judge(contest: Contest, questions: Sequence[Question]) -> list[Judgement]:
    pieces = [contest.pieces_of(question.words) for question in questions]
    alike = defaultdict(list)
    for question, own in zip(questions, pieces, strict=True):
        alike[question.withheld].append(own)
    sittings = {
        withheld: Sitting(contest, withheld, np.unique(np.concatenate(own)))
        for withheld, own in alike.items()
    }
    return [
        Judgement(
            sitting := sittings[question.withheld],
            np.searchsorted(sitting.pieces, own),
            len(question.words),
            question.closest,
        )
        for question, own in zip(questions, pieces, strict=True)
    ]
