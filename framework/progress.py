"""Progress bars, on standard error and only where someone is watching."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

from rich.console import Console
from rich.progress import (
    BarColumn,
    Progress,
    ProgressColumn,
    TaskProgressColumn,
    TextColumn,
    TimeRemainingColumn,
)

T = TypeVar("T")

_console = Console(stderr=True)


def bars(*columns: ProgressColumn) -> Progress:
    """A display, to be used with `with`, that disappears when it is left."""
    description = TextColumn("{task.description}", markup=False)
    watched = _console.is_terminal or _console.is_jupyter
    return Progress(
        description,
        *columns,
        console=_console,
        transient=True,
        redirect_stdout=False,
        disable=not watched,
    )


def track(steps: Iterable[T], description: str, total: int | None = None) -> Iterator[T]:
    """Yield `steps` under a progress bar."""
    with bars(BarColumn(), TaskProgressColumn(), TimeRemainingColumn()) as progress:
        yield from progress.track(steps, total=total, description=description)
