"""A text as columns of words."""

from sutura.text.builder import TextBuilder
from sutura.text.citation import Citation, Span, Work
from sutura.text.column import Column
from sutura.text.model import ANALYSIS, Text

__all__ = ["ANALYSIS", "Citation", "Column", "Span", "Text", "TextBuilder", "Work"]
