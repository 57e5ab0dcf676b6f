"""English."""

from sutura.languages.language import Language

ENGLISH = Language(code="en", name="English")
