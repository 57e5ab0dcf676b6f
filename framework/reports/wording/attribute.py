"""An attribution in plain words."""

from collections.abc import Sequence

from sutura.analyses.attribute.judging import NONE, UNDECIDED
from sutura.analyses.attribute.result import Finding
from sutura.prose import listed
from sutura.statistics.attribution.pieces import SHORTEST

_MOST_NAMED = 6


def summary(findings: Sequence[Finding], labels: Sequence[str]) -> str:
    named = any(finding.verdict in labels for finding in findings)
    limit = (
        " This cannot tell an author from a pupil or an imitator: works that were wrongly handed "
        "down under a name often earn it."
    )
    return _verdicts(findings, labels) + limit * named


def _verdicts(findings: Sequence[Finding], labels: Sequence[str]) -> str:
    if len(findings) == 1:
        return f"'{findings[0].name}' {answer(findings[0])}"
    verdicts = [finding.verdict for finding in findings]
    outcomes = {label: f"written most like {label}" for label in labels}
    outcomes |= {NONE: "like none of the candidates", UNDECIDED: "undecided"}
    parts = [
        f"{count:,} {'are' if count > 1 else 'is'} {words}"
        for verdict, words in outcomes.items()
        if (count := verdicts.count(verdict))
    ]
    these = f"these {len(labels)} candidates" if len(labels) > 1 else "this one candidate"
    sentence = f"Of {len(findings):,} questioned passages, set against {these}, {listed(parts)}."
    unnamed = [finding for finding in findings if finding.verdict == UNDECIDED]
    fitting = [
        f"{count:,} {'fit' if count > 1 else 'fits'} {label}"
        for label in labels
        if (count := sum(label in finding.fits for finding in unnamed))
    ]
    if 0 < len(fitting) <= _MOST_NAMED:
        return f"{sentence} Of the undecided, {listed(fitting)}."
    return sentence


def answer(finding: Finding) -> str:
    """What follows the passage's name: the verdict, and why."""
    closest, fits = finding.closest, finding.fits and some(finding.fits)
    lone = len(finding.likeness) == 1
    match finding.reason:
        case "fits":
            return (
                f"is written most like {closest}: it fits the works of {closest}, and is clearly "
                f"more like them than like those of {_writers(finding)}."
            )
        case "no fit" if lone:
            return f"does not fit {closest}: it lies outside the range of those works."
        case "no fit":
            return f"is like none of the candidates: it fits nobody's works. {closest} is closest."
        case "no peer":
            return (
                f"is undecided. It fits {fits}, but there is nobody of its kind to compare "
                f"{closest} with, and another writer of that kind might fit as well. For a name, "
                "add candidates of the same genre and period."
            )
        case "little known":
            return (
                f"is undecided. {closest} is closest, but is known by too little text to say "
                f"whether it fits. Add more by {closest}."
            )
        case "close rival" if closest not in finding.fits:
            return f"is undecided. {closest} is closest, but it fits only {fits}."
        case "close rival":
            how = (
                f"its lean towards {closest}, and away from {finding.best_rival}, is no stronger "
                "than a third writer's might be"
                if finding.ahead
                else f"{closest} is not clearly ahead of {finding.best_rival}"
            )
            return f"is undecided. It fits {fits}, but {how}."
        case "parts disagree":
            return (
                f"is undecided. {closest} is closest, but its parts differ more than those of one "
                "author's work do. It may be composite, so question them one by one."
            )
        case "too short" if closest:
            return f"is closest to {closest}, but undecided: a verdict takes {SHORTEST} words."
        case "too short":
            return "is undecided: it has no words that count."
        case "copy":
            return (
                f"is undecided: {finding.copied:,} of its {finding.words + finding.copied:,} words "
                "repeat the known works, and a copy says nothing of who copied it."
            )
        case "retelling":
            return (
                f"is undecided. It is written like {closest}, but it, or the work that it is from, "
                "shares whole passages with those works, and a retelling would be as like them."
            )
        case "too few works":
            return "is undecided: without it and its neighbours, no known text is left."
        case "closed set":
            return f"is written most like {closest}, of a list that was taken to be complete."


def _writers(finding: Finding) -> str:
    if len(finding.rivals) == 1:
        return f"{finding.rivals[0]}, a writer of the same kind"
    return f"other writers of the kind ({some(finding.rivals, 3)})"


def ahead(finding: Finding) -> str:
    """How far the closest candidate is ahead of the next."""
    if not finding.runner_up or finding.verdict == NONE:
        return ""
    if finding.margin is None:
        return f"Next on the list comes {finding.runner_up}."
    if not round(finding.margin, 1):
        return f"{finding.closest} and {finding.runner_up}, the next on the list, are level."
    return (
        f"{finding.closest} is ahead of {finding.runner_up}, the next on the list, by "
        f"{finding.margin:.1f} times the margin that is usual in the works of {finding.closest}."
    )


def reliability(finding: Finding) -> str:
    """How often such an answer was wrong in the validation."""
    if not (rates := finding.reliability):
        return ""
    own, removed = rates.held_out, rates.removed
    if not own.total:
        return "Too little is known of the candidates to measure how often such an answer is wrong."
    known = f"known passages of {rates.words:,} words" if rates.words else "known works"
    tried = f"Of {own.total:,} {known}, judged in the same way,"
    if finding.verdict == NONE:
        return f"{tried} {own.none:,} {_were(own.none)} wrongly turned away."
    if finding.verdict != UNDECIDED:
        strangers = (
            f"; with their author off the list, {removed.wrong:,} of {removed.total:,} got one"
        )
        if len(finding.rivals) == 1 and finding.rivals[0] in finding.likeness:
            # With either of the two off the list, the other may have no peer, and so no name.
            strangers = "; two writers cannot show how often a third would get one"
        return (
            f"{tried} {own.right + own.wrong:,} got a name, {own.wrong:,} of them a wrong one"
            f"{strangers * bool(removed.total)}."
        )
    if len(finding.likeness) == 1:
        return f"{tried} {rates.fit:,} fitted."
    wrong = own.total - rates.closest
    return f"{tried} {wrong:,} {_were(wrong)} closest to the wrong candidate."


def _were(count: int) -> str:
    return "was" if count == 1 else "were"


def copied(finding: Finding) -> str:
    left_out = f"Another {finding.copied:,} of its words repeat the known works, and were left out."
    return left_out if finding.copied and finding.reason != "copy" else ""


def set_aside(labels: Sequence[str], words: int) -> str:
    return f"Not among the candidates, for want of {words:,} known words: {listed(labels)}."


def repeated(words: int) -> str:
    return f"Of the known works, {words:,} words repeat each other, and were left out."


def no_reference(language: str) -> str:
    which = "of unknown language" if language == "und" else f"in '{language}'"
    return (
        f"Sutura has no reference authors for a text {which}, so the candidates are each other's "
        "only rivals, and fit is a looser test."
    )


def circular() -> str:
    return (
        "These labels were discovered in the text's own statistics, so the validation is circular."
    )


def closed_set() -> str:
    return (
        "A closed set names somebody for every passage, though its author be missing from "
        "the list. Leave out --closed-set unless you know that the list is complete."
    )


def optimistic(labels: Sequence[str]) -> str:
    return (
        f"The validation is optimistic for {some(labels)}: stretches were held out, not whole "
        "works. They stand for a passage inside those works, but do not show how an author's "
        "works differ."
    )


def meaning_of_none() -> str:
    return (
        "'None' means unlike these works, not necessarily by another hand: a change of genre, "
        "subject or date, or much quotation, can do the same."
    )


def meaning_of_name() -> str:
    return (
        "A name means that the passage is written like that candidate's works. An imitator, "
        "or a like-minded author who is not on the list, may earn it too."
    )


def outsiders_named(wrong: int, total: int) -> str:
    return (
        f"Trust these names little: with their own author off the list, {wrong} of "
        f"{total} known works were given to somebody else."
    )


def some(names: Sequence[str], most: int = _MOST_NAMED) -> str:
    more = len(names) - most
    return listed([*names[:most], f"{more} more"] if more > 1 else names)
