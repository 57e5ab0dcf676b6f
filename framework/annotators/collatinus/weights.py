"""How a word's frequency, which is all that the dictionary gives, is shared among its forms."""

from functools import cache
from math import prod

from sutura.annotators.collatinus.slots import Inflection

# Round figures, set by judgement. Among forms with one coarse tag, a value not named here has 1.
_SHARES = {
    "Degree": {"Cmp": 0.06, "Sup": 0.06},
    "Gender": {"Fem": 0.7, "Neut": 0.7},
    "Person": {"1": 0.25, "2": 0.2},
    "Voice": {"Pass": 0.3},
    "VerbForm": {"Gdv": 0.1, "Ger": 0.1, "Sup": 0.005},
}
_TENSE_SHARES = {
    ("Ind", "Past", "Imp"): 0.4,
    ("Ind", "Pqp", ""): 0.15,
    ("Ind", "Fut", ""): 0.3,
    ("Ind", "Fut", "Perf"): 0.15,
    ("Sub", "Past", "Perf"): 0.15,
    ("Sub", "Pqp", ""): 0.5,
    ("", "Fut", ""): 0.1,
}
_RARE_IMPERATIVE = 0.03


@cache
def share(inflection: Inflection) -> float:
    if inflection.Mood == "Imp":
        return 1 if (inflection.Tense, inflection.Voice) == ("Pres", "Act") else _RARE_IMPERATIVE
    if inflection.VerbForm == "Part":
        inflection = inflection._replace(Voice="")
    tense = _TENSE_SHARES.get((inflection.Mood, inflection.Tense, inflection.Aspect), 1)
    return tense * prod(
        shares.get(getattr(inflection, name), 1) for name, shares in _SHARES.items()
    )
