"""Standard output carries the result and nothing else; the rest goes to standard error."""

import json
from collections.abc import Mapping

from rich.console import Console, RenderableType


def _console(*, stderr: bool = False) -> Console:
    # Users' words are text: brackets and colons in them are never markup or emoji.
    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)


def show(renderable: RenderableType) -> None:
    _console().print(renderable)


def show_json(data: Mapping[str, object]) -> None:
    print(json.dumps(data, ensure_ascii=False, allow_nan=False), flush=True)


def tell(message: str) -> None:
    _console(stderr=True).print(message, soft_wrap=True)
