"""All that is particular to a language, in one module each."""

from difflib import get_close_matches

from sutura.languages.english import ENGLISH
from sutura.languages.greek import GREEK
from sutura.languages.hebrew import HEBREW
from sutura.languages.language import Language
from sutura.languages.latin import LATIN

__all__ = ["Language", "find_language", "misspelt_language"]

_KNOWN = {
    name: language
    for language in (ENGLISH, GREEK, HEBREW, LATIN)
    for name in (language.code, language.name.lower(), *language.aliases)
}
_OTHER_RIGHT_TO_LEFT = {"ar", "ara", "arc", "fa", "syc", "syr", "ur", "yi"}


def find_language(code: str) -> Language:
    """The language of this code or name; one that has no module gets the general rules."""
    primary = code.strip().lower().replace("_", "-").split("-")[0]
    return _KNOWN.get(primary) or Language(
        code=primary, name=primary, right_to_left=primary in _OTHER_RIGHT_TO_LEFT
    )


def misspelt_language(name: str) -> str | None:
    """The known language that this is very nearly the name of. Codes are too short to tell."""
    code = find_language(name).code
    nearest = get_close_matches(code, _KNOWN, n=1, cutoff=0.8)
    return nearest[0] if nearest and len(code) > 3 and code not in _KNOWN else None
