"""From the judgement of a questioned passage to what is said of it."""

from collections.abc import Sequence

import numpy as np
from attrs import evolve

from sutura.analyses.attribute.judging import FEWEST_PARTS, UNDECIDED, Judgement, Reason
from sutura.analyses.attribute.result import Finding, LengthRates, Stretch
from sutura.analyses.attribute.samples import Questioned
from sutura.analyses.attribute.validation import Case, Rule, extent, lead_of, likeness_to
from sutura.text import Text


def finding(
    text: Text,
    name: str,
    passage: Questioned,
    judgement: Judgement,
    rule: Rule,
    usual_margin: float | None,
    reliability: LengthRates | None,
) -> Finding:
    labels, order = rule.labels, judgement.order
    words, copied = len(passage.words), len(passage.copied)
    # What is left of a copy is its copyist's changes, and parts that went unrecognised.
    if copied > words or not (words and order):
        reason: Reason = "copy" if copied > words else judgement.reason
        return Finding(
            name=name, words=words, copied=copied, verdict=UNDECIDED, reason=reason, closest=None
        )
    verdict = _verdict(judgement, rule, passage)
    reason = judgement.reason if verdict == rule.verdict(judgement) else "retelling"
    found = Finding(
        name=name,
        words=words,
        copied=copied,
        verdict=verdict,
        reason="closed set" if rule.closed_set else reason,
        closest=labels[order[0]],
        runner_up=labels[order[1]] if len(order) > 1 and judgement.by_learner is None else None,
        margin=round(margin(judgement) / usual_margin, 3) if usual_margin else None,
        reliability=reliability,
    )
    if not judgement.length:
        return found

    def called(rival: int | str) -> str:
        return rival if isinstance(rival, str) else labels[rival]

    race, (listed, reference) = judgement.hardest_race(order[0]), judgement.peers(order[0])
    peers: dict[int | str, float] = dict([*reference.items(), *listed.items()])
    return evolve(
        found,
        fits=tuple(labels[label] for label in judgement.fits),
        likeness={labels[label]: likeness_to(judgement, label) for label in judgement.measured},
        rivals=tuple(map(called, sorted(peers, key=peers.__getitem__))),
        best_rival=called(race.rival) if race else None,
        ahead=bool(race and race.ahead),
        lead=lead_of(judgement, order[0]),
        stretches=_stretches(text, passage, judgement, rule),
    )


def _verdict(judgement: Judgement, rule: Rule, passage: Questioned) -> str:
    verdict = rule.verdict(judgement)
    return UNDECIDED if verdict in passage.retold and not rule.closed_set else verdict


def margin(judgement: Judgement) -> float:
    closest, runner_up, *_ = judgement.order
    return float(judgement.scores[closest] - judgement.scores[runner_up])


def usual_margin(judgement: Judgement, works: Sequence[Case]) -> float | None:
    """By how much the closest candidate's own held-out works lead the runner-up."""
    if len(judgement.order) < 2 or judgement.by_learner is not None:
        return None
    closest, runner_up, *_ = judgement.order
    scores = [case.held_out.scores for case in works if case.label == closest]
    margins = [s[closest] - s[runner_up] for s in scores if min(s[[closest, runner_up]]) > -np.inf]
    usual = float(np.median(margins)) if margins else 0
    return usual if usual > 0 else None


def _stretches(
    text: Text, passage: Questioned, judgement: Judgement, rule: Rule
) -> tuple[Stretch, ...]:
    if len(judgement.places) < FEWEST_PARTS:
        return ()
    # The pieces overlap a little, and each is shown as its share of the passage.
    shares = np.array_split(passage.words, len(judgement.places))
    return tuple(
        Stretch(
            span=extent(text, words),
            start=int(words[0]),
            stop=int(words[-1]) + 1,
            verdict=_verdict(part, rule, passage),
            closest=rule.labels[part.order[0]],
            fits_closest=part.fitted(part.order[0]),
        )
        for words, part in zip(shares, judgement.parts, strict=True)
    )
