"""Agreement and government, of which the coarse tags know nothing.

Scores are natural logarithms of how much likelier the grammar makes a pair of readings. They are
round figures set by judgement: 1 for a tendency, 2 or 3 for a rule that word order can defeat.
"""

from typing import Literal, NamedTuple

from sutura.annotators.collatinus import grammar
from sutura.annotators.collatinus.slots import Inflection

Role = Literal[
    "noun", "pronoun", "relative", "modifier", "possessive", "participle",
    "copula", "verb", "passive", "preposition", "other",
]  # fmt: skip

_HEADS = {"noun", "pronoun"}
_MODIFIERS = {"modifier", "possessive", "participle"}
_VERBS = {"copula", "verb", "passive"}


class Syntax(NamedTuple):
    """As much of a reading as its neighbours can tell."""

    tag: str
    role: Role = "other"
    case: str = ""
    number: str = ""
    gender: str = ""
    person: str = ""
    governs: tuple[str, ...] = ()


def syntax_of(tag: str, lemma: str, pos: str, inflection: Inflection) -> Syntax:
    role: Role = "other"
    if pos == "AUX" and not inflection.Case:
        role = "copula"
    elif inflection.VerbForm in ("Fin", "Inf"):
        role = "passive" if inflection.Voice == "Pass" and not lemma.endswith("r") else "verb"
    elif inflection.VerbForm == "Part" and inflection.Tense != "Pres":
        role = "participle"
    elif pos in ("NOUN", "PROPN"):
        role = "noun"
    elif pos == "PRON":
        role = "relative" if lemma == "qui" else "pronoun"
    elif inflection.Gender:
        role = "possessive" if lemma in grammar.POSSESSIVES else "modifier"
    return Syntax(
        tag=tag,
        role=role,
        case=inflection.Case,
        number=inflection.Number,
        gender="" if inflection.Gender == grammar.EITHER_GENDER else inflection.Gender,
        person=inflection.Person,
        governs=("Dat",) if role in _VERBS and lemma in grammar.TAKES_DATIVE else (),
    )


def qualifies(word: Syntax, noun: Syntax) -> bool:
    same_place = (word.case, word.number) == (noun.case, noun.number)
    return noun.role == "noun" and same_place and _same_gender(word, noun)


def adjacent(first: Syntax, second: Syntax) -> float:
    """For two words side by side."""
    if first.role == "preposition":
        if second.case in first.governs:
            return 1
        return -2 if second.case == "Gen" else -4
    if first.case and second.case:
        return _agreement(first, second) + _antecedent(first, second)
    return _with_verb(first, second) + _with_verb(second, first)


def one_apart(first: Syntax, second: Syntax) -> float:
    """For two words with one between them."""
    if first.role == "preposition":
        return 0.5 * (second.case in first.governs)
    if first.case and second.case:
        return (_agreement(first, second) + _antecedent(first, second)) / 2
    return (_with_verb(first, second) + _with_verb(second, first)) / 2


def _agreement(first: Syntax, second: Syntax) -> float:
    roles = {first.role, second.role}
    if not roles & _MODIFIERS or (first.case, first.number) != (second.case, second.number):
        return 0
    if not _same_gender(first, second):
        return -2
    return 2 if roles == {"noun", "possessive"} else 1 if "noun" in roles else 0.5


def _antecedent(first: Syntax, second: Syntax) -> float:
    agree = first.number == second.number and _same_gender(first, second)
    return 1.5 if second.role == "relative" and agree else 0


def _same_gender(first: Syntax, second: Syntax) -> bool:
    return not first.gender or not second.gender or first.gender == second.gender


def _with_verb(word: Syntax, verb: Syntax) -> float:
    if verb.role not in _VERBS or not word.case:
        return 0
    if word.gender == "Neut" and word.case in ("Nom", "Acc") and verb.role == "verb":
        # Things are more often acted upon than acting.
        return 0.5 if word.case == "Acc" else -0.5 if word.number == verb.number else -1.5
    if word.case == "Nom" and verb.number:
        if word.number != verb.number:
            return -1.5
        if word.role in _HEADS and verb.role != "copula":
            return 0.5 if (word.person or "3") == verb.person else -1.5
        if verb.role == "copula":
            return 3 if word.role == "participle" else 0.5
    if word.case == "Acc" and verb.number and verb.role != "verb":
        return -1
    if word.case == "Voc" and verb.person == "2":
        return 1
    return 1.5 * (word.case in verb.governs and word.gender != "Neut")
