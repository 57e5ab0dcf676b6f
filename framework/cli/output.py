"""Standard output carries the result and nothing else; the rest goes to standard error."""

import json
from collections.abc import Mapping

from rich.console import Console, RenderableType
from rich.segment import Segment, Segments

# A control character in a user's file must not steer the terminal.
_CONTROLS = dict.fromkeys([*range(0x09), *range(0x0B, 0x20), *range(0x7F, 0xA0)], "\ufffd")


def _console(*, stderr: bool = False) -> Console:
    # Users' words are text: brackets and colons in them are never markup or emoji.
    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)


def show(renderable: RenderableType) -> None:
    console = _console()
    pieces = console.render(renderable)
    console.print(Segments(Segment(p.text.translate(_CONTROLS), p.style) for p in pieces))


def show_json(data: Mapping[str, object]) -> None:
    print(json.dumps(data, ensure_ascii=False, allow_nan=False), flush=True)


def tell(message: str) -> None:
    _console(stderr=True).print(message.translate(_CONTROLS), soft_wrap=True)
