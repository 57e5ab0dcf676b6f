"""Progress bars, on standard error and only where someone is watching."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

from rich.console import Console
from rich.progress import Progress, TextColumn

T = TypeVar("T")

_console = Console(stderr=True)


def track(steps: Iterable[T], description: str, total: int | None = None) -> Iterator[T]:
    """Yield `steps` under a progress bar that disappears when they end."""
    columns = [TextColumn("{task.description}", markup=False), *Progress.get_default_columns()[1:]]
    watched = _console.is_terminal or _console.is_jupyter
    with Progress(
        *columns, console=_console, transient=True, redirect_stdout=False, disable=not watched
    ) as progress:
        yield from progress.track(steps, total=total, description=description)
