"""Attribution, from top to bottom."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from attrs import evolve

from sutura.analyses.attribute.contest import Contest
from sutura.analyses.attribute.findings import finding, usual_margin
from sutura.analyses.attribute.grounds import grounds
from sutura.analyses.attribute.judging import NONE, Question, judge
from sutura.analyses.attribute.namesakes import Namesakes
from sutura.analyses.attribute.result import Attribution, Candidate, Check, Finding, Validation
from sutura.analyses.attribute.samples import FEWEST_KNOWN, Samples, sample
from sutura.analyses.attribute.sitting import Withheld
from sutura.analyses.attribute.validation import Exercises, Rule, at_length, cases, validate
from sutura.analyses.cautions import on_features
from sutura.analyses.inputs import as_hypothesis
from sutura.analyses.provenance import command_on, record
from sutura.errors import SuturaError
from sutura.hypothesis import Hypothesis
from sutura.known_authors.rivals import shipped_rivals
from sutura.notes import Note
from sutura.statistics.attribution.pieces import PIECE
from sutura.statistics.settings import Settings

OWN_FEATURES = ("word forms", "letter trigrams")
_MANY_WRONG = 0.1


def attribute(
    hypothesis: Hypothesis | str | Path,
    *,
    annotator: str | None = None,
    features: str | Iterable[str] | None = None,
    learner: Any = None,
    closed_set: bool = False,
    robustness: bool = False,
    size: int | None = None,
    vocabulary: int | None = None,
    seed: int = 0,
) -> Attribution:
    """Which of the hypothesis's labels, if any, is each of its questioned passages written like?

    The options are those of `sutura attribute`; `learner` may also be any scikit-learn classifier.
    """
    settings = Settings(features=features, size=size, vocabulary=vocabulary, seed=seed)
    options = settings.options() | {"vocabulary": vocabulary, "learner": learner}
    if learner is not None:
        settings = evolve(settings, learner=learner)
    judged = as_hypothesis(hypothesis, annotator=annotator)
    text, samples = judged.text, sample(judged)
    holdings, passages = samples.holdings, [own.words for own in samples.questioned.values()]
    exercises = Exercises(holdings, list(map(len, passages)))

    families, for_works, for_passages = {}, None, None
    in_effect: dict[str, object] = {
        "features": OWN_FEATURES,
        "size": size or PIECE,
        "vocabulary": vocabulary,
    }
    if learner is not None or settings.features:
        from sutura.analyses.attribute.other_learners import closest_by_learner, segment_size

        _need_two(samples, "--features" if learner is None else "--learner")
        families, settings = (
            settings.families(text),
            evolve(settings, size=size or segment_size(holdings)),
        )
        closest = closest_by_learner(text, exercises, passages, settings)
        for_works, for_passages = closest[: len(exercises.works)], closest[len(exercises.works) :]
        in_effect = settings.in_effect(text) | {"shams": None}

    rivals = shipped_rivals(text.language)
    namesakes = Namesakes(text, rivals)
    aliases = [
        namesakes.of_words(np.concatenate(holdings.works_of(n)))
        | namesakes.called(label)
        | namesakes.called(judged.label_names.get(label, ""))
        for n, label in enumerate(samples.labels)
    ]
    contest = Contest(
        samples.words,
        holdings,
        [*passages, *exercises.passages],
        rivals,
        aliases,
        size=size or PIECE,
        vocabulary=vocabulary,
    )
    rule = Rule(samples.labels, closed_set)
    whole, cut = cases(contest, exercises, for_works)
    validation = validate(text, exercises.works, whole, cut, rule)
    questions = [
        Question(
            words,
            Withheld(holdings.hidden(words), holdings.hosts(words), namesakes.of_words(words)),
            for_passages[n] if for_passages else None,
        )
        for n, words in enumerate(passages)
    ]
    judgements = judge(contest, questions)

    findings, explainers = [], {}
    measured = {rates.words: rates for rates in validation.lengths}
    for (name, passage), judgement in zip(samples.questioned.items(), judgements, strict=True):
        usual = usual_margin(judgement, whole)
        rates = measured.get(exercises.length_for(len(passage.words)), at_length(None, validation))
        findings.append(finding(text, name, passage, judgement, rule, usual, rates))
        if findings[-1].runner_up:
            explainers[name] = partial(grounds, passage.words, judgement, rule.labels, usual or 1)

    others: tuple[Check, ...] = ()
    if robustness:
        from sutura.analyses.attribute.robustness import checks

        pairs = zip(findings, passages, judgements, strict=True)
        answered = {found.name: (words, own) for found, words, own in pairs if found.closest}
        others = tuple(checks(text, samples.labels, exercises, answered, seed))
    flags = {"closed-set": closed_set, "robustness": robustness}
    command = command_on("attribute", [judged], options | flags)
    return Attribution(
        name=judged.name,
        title=judged.title,
        summary=Note("attribute.summary", findings=findings, labels=samples.labels),
        notes=(
            *judged.notes,
            *([Note("attribute.circular")] if judged.discovered else []),
            *(on_features(text, families) if families else ()),
            *([] if rivals else [Note("attribute.no_reference", language=text.language)]),
            *_cautions(findings, validation, samples),
        ),
        closed_set=closed_set,
        candidates={
            label: Candidate(
                words=int(words.sum()),
                works=int(np.count_nonzero(words)),
                namesakes=(*sorted(own),),
            )
            for label, words, own in zip(samples.labels, holdings.words.T, aliases, strict=True)
        },
        reference=rivals.title if rivals else None,
        families=tuple(feature.title for feature in families.values()) or OWN_FEATURES,
        questioned=tuple(findings),
        validation=validation,
        robustness=others,
        provenance=record(
            text,
            [judged],
            {"learner": "ridge"} | in_effect,
            seed,
            command if isinstance(learner, str | None) else None,
        ),
        hypothesis=judged,
        explainers=explainers,
    )


def _need_two(samples: Samples, option: str) -> None:
    if len(samples.labels) < 2:
        raise SuturaError(
            f"{option} says how to choose between candidates, and there is just one. Add another, "
            f"or leave out {option}."
        )


def _cautions(
    findings: Sequence[Finding], validation: Validation, samples: Samples
) -> Iterator[Note]:
    if samples.set_aside:
        yield Note("attribute.set_aside", labels=samples.set_aside, words=FEWEST_KNOWN)
    if samples.repeated:
        yield Note("attribute.repeated", words=samples.repeated)
    if any(found.reason == "closed set" for found in findings):
        yield Note("attribute.closed_set")
    if any(found.verdict == NONE for found in findings):
        yield Note("attribute.meaning_of_none")
    if any(found.reason == "fits" for found in findings):
        yield Note("attribute.meaning_of_name")
        if (removed := validation.removed).wrong > _MANY_WRONG * removed.total:
            yield Note("attribute.outsiders_named", wrong=removed.wrong, total=removed.total)
    if validation.optimistic:
        yield Note("attribute.optimistic", labels=validation.optimistic)
