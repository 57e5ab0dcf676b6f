"""From a Page to HTML: a whole document, or a fragment for a notebook."""

from base64 import b64encode
from collections.abc import Iterator
from functools import cache
from hashlib import sha256
from importlib.resources import files
from itertools import groupby, zip_longest

from jinja2 import Environment, FunctionLoader, StrictUndefined
from markupsafe import Markup

from sutura.reports.figures.plate import Format, Plate, Rendering
from sutura.reports.html.inline import Typesetter, direction, passages_in
from sutura.reports.html.methods import provenance_rows, software_sentence
from sutura.reports.html.parts import Page, Paragraph, Table
from sutura.reports.html.reading import MOST_WORDS, Typescript
from sutura.text import Span

_MEDIA_TYPES = {"svg": "image/svg+xml", "pdf": "application/pdf"}
_MOST_ROWS = 1000


def document(page: Page) -> str:
    renderings = {plate: plate.render("svg", "pdf") for plate in page.plates}
    typescript = None
    if page.reading and page.text:
        typescript = Typescript(page.text, page.reading, list(_targets(page, renderings)))
    chapters = typescript.chapters() if typescript else []
    script = _source("report.js")
    return _filled(
        "document.html",
        page,
        renderings=renderings,
        set=Typesetter(page.palette, page.text, typescript.shown if typescript else None),
        typescript=typescript,
        chapters=chapters,
        books=[(book, list(own)) for book, own in groupby(chapters, lambda c: c.book)],
        direction=direction(page.text) if page.text else "ltr",
        most_words=MOST_WORDS,
        script=Markup(script),
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
    )


def fragment(page: Page) -> str:
    return _filled(
        "fragment.html",
        page,
        renderings={plate: plate.render("svg") for plate in page.plates},
        set=Typesetter(page.palette, page.text, None),
    )


def _targets(page: Page, renderings: dict[Plate, Rendering]) -> Iterator[Span]:
    """What the page links to: the rows in view, then the figures, then the folded rows."""
    tables = [block for block in page.blocks if isinstance(block, Table)]
    yield from passages_in([b.content for b in page.blocks if isinstance(b, Paragraph)])
    yield from passages_in([table.rows[: table.shown] for table in tables])
    for rendering in renderings.values():
        yield from (Span(word, word) for strip in rendering.strips for word in strip.words)
    folded = (table.rows[table.shown : _MOST_ROWS] for table in tables)
    yield from passages_in(list(zip_longest(*folded, fillvalue="")))


def _filled(template: str, page: Page, **context: object) -> str:
    return (
        _environment()
        .get_template(template)
        .render(
            page=page,
            sections=[section for section in page.sections if section.blocks],
            methods=f"{page.methods} {software_sentence(page.provenance)}",
            provenance=provenance_rows(page.provenance, page.text),
            most_rows=_MOST_ROWS,
            **context,
        )
    )


def _source(name: str) -> str:
    return (files(__package__) / "templates" / name).read_text(encoding="utf-8")


def _data_address(rendering: Rendering, format: Format) -> str:
    return f"data:{_MEDIA_TYPES[format]};base64,{b64encode(rendering.files[format]).decode()}"


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FunctionLoader(_source),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["data_address"] = _data_address
    environment.filters["thousands"] = "{:,}".format
    environment.filters["percent"] = "{:.2%}".format
    environment.tests["table"] = lambda block: isinstance(block, Table)
    environment.tests["plate"] = lambda block: isinstance(block, Plate)
    return environment
