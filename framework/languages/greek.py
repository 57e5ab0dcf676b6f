"""Greek."""

from sutura.languages.language import Language

GREEK = Language(code="grc", name="Greek")
