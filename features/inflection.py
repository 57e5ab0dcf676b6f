"""Inflection: each fully inflected form of a class, and each category (a case, a tense) alone."""

from functools import lru_cache

import numpy as np

from sutura.features.counting import count_parts
from sutura.features.feature import Feature, Table, needs, once_per_text
from sutura.segments import Segments
from sutura.text import Column, Text
from sutura.text.terms import class_name, inflection_name, inflection_terms


@once_per_text
def _with_class(text: Text) -> Column:
    """Values such as "NOUN Case=Gen|Number=Plur"."""
    inflection = text.layers["inflection"]
    pos = text.layers.get("pos") or Column(np.full(len(text), -1), ())
    classes = ("word", *pos.values)
    pairs = Column(
        inflection.codes * len(classes) + pos.codes + 1,
        tuple(f"{tag} {features}" for features in inflection.values for tag in classes),
    )
    return pairs.only(inflection.codes >= 0)


@lru_cache(maxsize=10_000)
def _form_and_categories(value: str) -> tuple[str, ...]:
    tag, features = value.split(" ", 1)
    return (f"{class_name(tag)}: {inflection_name(features)}", *inflection_terms(features))


def _measure(text: Text, segments: Segments) -> Table:
    return count_parts(_with_class(text), segments, _form_and_categories)


INFLECTION = Feature(title="inflection", measure=_measure, lacks=needs("inflection"))
