"""A rich progress bar with the interface that pooch drives."""

from collections.abc import Iterator
from contextlib import contextmanager

from rich.progress import BarColumn, DownloadColumn, Progress

from sutura.progress import bars


class _Bar:
    total = 0

    def __init__(self, progress: Progress, description: str):
        self._progress = progress
        self._task = progress.add_task(description, total=None)

    def update(self, size: int) -> None:
        self._progress.update(self._task, total=self.total or None, advance=size)

    def reset(self) -> None:
        self._progress.reset(self._task)

    def close(self) -> None:
        self._progress.remove_task(self._task)


@contextmanager
def downloading(description: str) -> Iterator[_Bar]:
    with bars(BarColumn(), DownloadColumn()) as progress:
        yield _Bar(progress, description)
