"""The tables under the verdict: a row per feature family, and one per pair of labels."""

from collections.abc import Callable, Sequence
from itertools import combinations
from math import ceil
from typing import TypeVar

from attrs import evolve

from sutura.features import Feature, choose_features, has_feature
from sutura.features.vectors import Vectors
from sutura.inference.design import Design, Untestable
from sutura.inference.outcome import corrected, fields_of, outcome_of, untestable
from sutura.inference.result import FeatureRow, Outcome, PairRow
from sutura.inference.settings import LEVEL, Settings
from sutura.inference.trial import run_trial
from sutura.parallel import Workers
from sutura.text import Text

T = TypeVar("T")

_SURVEY = ("pos-2grams", "lemmas", "word-forms", "char-3grams")


def surveyed_families(text: Text, settings: Settings) -> dict[str, Feature]:
    """The families of the verdict, and by default the others that are worth a row."""
    families = settings.families(text)
    if settings.features or not settings.closed_form:
        return families
    return families | choose_features(text, [name for name in _SURVEY if has_feature(text, name)])


def feature_rows(
    vectors: Vectors, design: Design, settings: Settings, whole: Outcome, workers: Workers
) -> tuple[FeatureRow, ...]:
    families = list(vectors.features)
    if settings.reads:
        return ()
    each = _enough_shams(settings, len(families))

    def outcome(family: str) -> Outcome:
        return outcome_of(run_trial(vectors.of_families([family]), design, each, workers), design)

    outcomes = [whole] if len(families) == 1 else _each(outcome, families, settings, workers)
    return tuple(
        FeatureRow(name=name, title=feature.title, topical=feature.topical, **fields_of(row))
        for (name, feature), row in zip(vectors.features.items(), corrected(outcomes), strict=True)
    )


def pair_rows(
    vectors: Vectors, design: Design, settings: Settings, whole: Outcome, workers: Workers
) -> tuple[PairRow, ...]:
    """Each pair on its own words, with its own shams: one real label makes the whole learnable.

    A pair counts as learnable only if the whole division is.
    """
    pairs = list(combinations(design.names, 2))
    each = _enough_shams(settings, len(pairs))

    def outcome(pair: tuple[str, str]) -> Outcome:
        try:
            own, rows = design.of_pair(*pair)
        except Untestable as reason:
            return untestable(reason)
        return outcome_of(run_trial(vectors.of_rows(rows), own, each, workers), own)

    outcomes = [whole] if len(pairs) == 1 else _each(outcome, pairs, settings, workers)
    return tuple(
        PairRow(labels=pair, **fields_of(row))
        for pair, row in zip(pairs, corrected(outcomes, whole.p or 0), strict=True)
    )


def _enough_shams(settings: Settings, rows: int) -> Settings:
    """So many that a clear row is still significant once it is corrected."""
    return evolve(settings, shams=max(settings.sham_count, min(ceil(2 * rows / LEVEL), 20_000)))


def _each(
    outcome: Callable[[T], Outcome], rows: Sequence[T], settings: Settings, workers: Workers
) -> list[Outcome]:
    # A learner that refits spreads its own shams over the workers.
    return workers.map_threads(outcome, rows) if settings.closed_form else list(map(outcome, rows))
