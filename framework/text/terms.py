"""Universal Dependencies tags, in the words of a school grammar."""

_CLASSES = {
    "ADJ": "adjective",
    "ADP": "preposition",
    "ADV": "adverb",
    "AUX": "auxiliary",
    "CCONJ": "coordinating conjunction",
    "DET": "determiner",
    "INTJ": "interjection",
    "NOUN": "noun",
    "NUM": "numeral",
    "PART": "particle",
    "PRON": "pronoun",
    "PROPN": "proper name",
    "SCONJ": "subordinating conjunction",
    "VERB": "verb",
    "X": "unclassed word",
}

# In the order in which a form is parsed aloud.
_CATEGORIES = {
    "PronType": {
        "Art": "article",
        "Dem": "demonstrative",
        "Ind": "indefinite",
        "Int": "interrogative",
        "Prs": "personal",
        "Rel": "relative",
    },
    "NumType": {"Card": "cardinal", "Ord": "ordinal"},
    "Polarity": {"Neg": "negative"},
    "HebBinyan": {
        "HIFIL": "hiphil",
        "HITPAEL": "hithpael",
        "HUFAL": "hophal",
        "NIFAL": "niphal",
        "PAAL": "qal",
        "PIEL": "piel",
        "PUAL": "pual",
    },
    "Consecutive": {"Yes": "consecutive"},
    "Tense": {"Fut": "future", "Past": "past", "Pqp": "pluperfect", "Pres": "present"},
    "Aspect": {"Imp": "imperfective", "Perf": "perfective", "Prog": "progressive"},
    "Mood": {
        "Imp": "imperative",
        "Ind": "indicative",
        "Jus": "jussive",
        "Opt": "optative",
        "Sub": "subjunctive",
    },
    "Voice": {"Act": "active", "Mid": "middle", "Pass": "passive"},
    "VerbForm": {
        "Fin": "finite",
        "Gdv": "gerundive",
        "Ger": "gerund",
        "Inf": "infinitive",
        "Part": "participle",
        "Sup": "supine",
    },
    "Degree": {"Cmp": "comparative", "Pos": "positive", "Sup": "superlative"},
    "Person": {"1": "1st person", "2": "2nd person", "3": "3rd person"},
    "Case": {
        "Abl": "ablative",
        "Acc": "accusative",
        "Dat": "dative",
        "Gen": "genitive",
        "Loc": "locative",
        "Nom": "nominative",
        "Voc": "vocative",
    },
    "Gender": {"Fem": "feminine", "Fem,Masc": "common", "Masc": "masculine", "Neut": "neuter"},
    "Number": {"Dual": "dual", "Plur": "plural", "Sing": "singular"},
    "Definite": {"Cons": "construct", "Def": "definite"},
}
_TERMS = {
    f"{category}={value}": term
    for category, values in _CATEGORIES.items()
    for value, term in values.items()
}


def class_name(tag: str) -> str:
    return _CLASSES.get(tag, tag)


def inflection_terms(inflection: str) -> list[str]:
    """["genitive", "plural"] for "Case=Gen|Number=Plur". Unknown features stay as they are."""
    features = inflection.split("|")
    known = [term for feature, term in _TERMS.items() if feature in features]
    return known + [feature for feature in features if feature not in _TERMS]


def inflection_name(inflection: str) -> str:
    """The whole form. A mood implies that it is finite."""
    terms = inflection_terms(inflection)
    return " ".join(term for term in terms if term != "finite" or "Mood=" not in inflection)
