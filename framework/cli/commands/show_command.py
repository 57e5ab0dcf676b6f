"""`sutura show`."""

from typing import Annotated

from typer import Argument

from sutura.cli import options
from sutura.cli.output import show, show_json
from sutura.errors import SuturaError


def run(
    name: Annotated[str, Argument(metavar="TEXT|HYP", help="A text or a hypothesis.")],
    passage: options.PassageArgument = None,
    language: options.Language = None,
    encoding: options.Encoding = None,
    annotator: options.Annotator = None,
    on: options.On = None,
    json: options.Json = False,
) -> None:
    """Show the words of a passage, numbered, with their analysis and labels.

    Without a passage, it says how to cite the text and what was left out of it.

    Example: sutura show sblgnt "John 1:1-3"
    """
    from sutura.hypothesis import load_hypothesis
    from sutura.hypothesis.library import names_hypothesis
    from sutura.loading import load_text
    from sutura.references import resolve
    from sutura.reports import overview
    from sutura.reports.hypotheses import check_page
    from sutura.reports.layout import page
    from sutura.reports.words import words_json, words_page
    from sutura.text import Span

    hypothesis = None
    if names_hypothesis(name):
        if language or encoding:
            raise SuturaError(
                "A hypothesis states `language` and `encoding` in its own file.", name
            )
        hypothesis = load_hypothesis(name, on=on, annotator=annotator)
        text, spans = hypothesis.text, hypothesis.books()
    elif on:
        raise SuturaError(f"--on carries a hypothesis, and {name} is a text.")
    else:
        text = load_text(name, language=language, encoding=encoding, annotator=annotator)
        spans = [Span(0, len(text))]
    if passage is not None:
        spans = resolve(text, passage)
    if json:
        show_json(words_json(text, spans, hypothesis))
    elif passage is not None:
        show(words_page(text, spans, hypothesis))
    elif hypothesis:
        advice = "Name a passage after it to see the words with their labels."
        show(page(check_page(hypothesis, name), advice))
    else:
        show(overview.render(text, name))
