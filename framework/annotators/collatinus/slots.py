"""Collatinus numbers the places in a paradigm. This is what each number means."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple


class Inflection(NamedTuple):
    """Universal Dependencies features, in the alphabetical order in which they are written."""

    Aspect: str = ""
    Case: str = ""
    Degree: str = ""
    Gender: str = ""
    Mood: str = ""
    Number: str = ""
    Person: str = ""
    Tense: str = ""
    VerbForm: str = ""
    Voice: str = ""

    def __str__(self) -> str:
        features = zip(self._fields, self, strict=True)
        return "|".join(f"{name}={value}" for name, value in features if value)


CASES = ("Nom", "Voc", "Acc", "Gen", "Dat", "Abl", "Loc")
NUMBERS = ("Sing", "Plur")
UNINFLECTED = 416

# Aspect is written only where it tells two tenses apart.
_PRESENT = Inflection(Tense="Pres")
_IMPERFECT = Inflection(Tense="Past", Aspect="Imp")
_FUTURE = Inflection(Tense="Fut")
_PERFECT = Inflection(Tense="Past", Aspect="Perf")
_PLUPERFECT = Inflection(Tense="Pqp")
_FUTURE_PERFECT = Inflection(Tense="Fut", Aspect="Perf")


def _declined(stem: Inflection, *genders: str) -> Iterator[Inflection]:
    for gender, number, case in product(genders or ("Masc", "Fem", "Neut"), NUMBERS, CASES[:6]):
        yield stem._replace(Gender=gender, Number=number, Case=case)


def _conjugated(
    mood: str, voice: str, *tenses: Inflection, persons: str = "1S 2S 3S 1P 2P 3P"
) -> Iterator[Inflection]:
    for tense, person in product(tenses, persons.split()):
        number = "Sing" if person[1] == "S" else "Plur"
        yield tense._replace(
            Mood=mood, Voice=voice, Person=person[0], Number=number, VerbForm="Fin"
        )


def _in_order() -> Iterator[Inflection]:
    yield from _declined(Inflection(), "")
    for degree in "Pos", "Cmp", "Sup":
        yield from _declined(Inflection(Degree=degree))
    yield from _conjugated("Ind", "Act", _PRESENT, _IMPERFECT, _FUTURE)
    yield from _conjugated("Ind", "Act", _PERFECT, _PLUPERFECT, _FUTURE_PERFECT)
    yield from _conjugated("Sub", "Act", _PRESENT, _IMPERFECT, _PERFECT, _PLUPERFECT)
    yield from _conjugated("Imp", "Act", _PRESENT, persons="2S 2P")
    yield from _conjugated("Imp", "Act", _FUTURE, persons="2S 3S 2P 3P")
    for tense in _PRESENT, _PERFECT:
        yield tense._replace(VerbForm="Inf", Voice="Act")
    for tense in _PRESENT, _FUTURE:
        yield from _declined(tense._replace(VerbForm="Part", Voice="Act"))
    yield from (Inflection(VerbForm="Ger", Case=case) for case in CASES[2:6])
    yield from (Inflection(VerbForm="Sup", Case=case) for case in ("Acc", "Abl"))
    yield from _conjugated("Ind", "Pass", _PRESENT, _IMPERFECT, _FUTURE)
    yield from _conjugated("Sub", "Pass", _PRESENT, _IMPERFECT)
    yield from _conjugated("Imp", "Pass", _PRESENT, persons="2S 2P")
    yield from _conjugated("Imp", "Pass", _FUTURE, persons="2S 3S 3P")
    yield _PRESENT._replace(VerbForm="Inf", Voice="Pass")
    yield from _declined(_PERFECT._replace(VerbForm="Part", Voice="Pass"))
    yield from _declined(Inflection(VerbForm="Gdv"))
    yield from _declined(_PERFECT._replace(VerbForm="Part", Voice="Act"))
    yield Inflection(Degree="Cmp")
    yield Inflection(Degree="Sup")
    yield Inflection(Case="Loc", Number="Sing")
    yield Inflection()
    yield _FUTURE._replace(VerbForm="Inf", Voice="Act")
    yield Inflection()


SLOTS = dict(enumerate(_in_order(), start=1))
