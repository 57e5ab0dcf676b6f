"""The manner that all terminal output shares: a leading sentence, then plain tables."""

from collections.abc import Iterable, Sequence

from rich import box
from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text


def lead(sentence: str) -> Text:
    return Text(sentence, style="bold")


def table(title: str, columns: Sequence[str], rows: Iterable[Sequence[str]]) -> Group:
    """A titled table. A heading that starts with ">" makes its column align right."""
    grid = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, header_style="dim")
    for heading in columns:
        grid.add_column(
            Text(heading.removeprefix(">")),
            justify="right" if heading.startswith(">") else "left",
            overflow="fold",
        )
    for row in rows:
        grid.add_row(*map(Text, row))
    return Group(lead(title), grid)


def page(*parts: RenderableType | None) -> Group:
    """The parts that are there, with a blank line between them."""
    spaced: list[RenderableType] = []
    for part in parts:
        if part:
            spaced += [Text(part) if isinstance(part, str) else part, Text()]
    return Group(*spaced[:-1])


def notes(sentences: Iterable[str]) -> Table | None:
    """A bulleted list, or None if there is nothing to say."""
    bullets = Table.grid(padding=(0, 1))
    bullets.add_column()
    bullets.add_column(overflow="fold")
    for sentence in sentences:
        bullets.add_row("•", Text(sentence))
    return bullets if bullets.row_count else None
