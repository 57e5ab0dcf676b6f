"""All that is particular to a language, in one module each."""

from sutura.languages.english import ENGLISH
from sutura.languages.greek import GREEK
from sutura.languages.hebrew import HEBREW
from sutura.languages.language import Language
from sutura.languages.latin import LATIN

__all__ = ["Language", "find_language"]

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
