"""Putting an annotator's analysis on a text."""

from collections.abc import Mapping

from attrs import evolve

from sutura.errors import SuturaError
from sutura.languages import find_language
from sutura.text import ANALYSIS, Column, Text


def with_analysis(text: Text, annotator: str, analysis: Mapping[str, Column]) -> Text:
    """The text with these layers in place of all its earlier analysis."""
    printed = {name: layer for name, layer in text.layers.items() if name not in ANALYSIS}
    return evolve(text, layers=printed | dict(analysis), heads=None, annotator=annotator)


def check_language(annotator: str, language: str, known: tuple[str, ...]) -> None:
    if find_language(language).code not in known:
        names = ", ".join(f"{find_language(code).name} ({code})" for code in known)
        raise SuturaError(
            f"The annotator '{annotator}' does not know the language '{language}'. "
            f"It knows {names}."
        )
