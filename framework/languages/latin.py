"""Latin."""

from sutura.languages.language import Language

LATIN = Language(code="la", name="Latin")
