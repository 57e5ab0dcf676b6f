"""Writing measured figures into the marked blocks of a page of the docs."""

import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

ROOT = Path(__file__).parents[1]


def markdown_table(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [columns, ["---"] * len(columns), *rows]
    cells = ([str(cell).replace("|", r"\|") for cell in line] for line in lines)
    return "\n".join(f"| {' | '.join(line)} |" for line in cells)


def fill(page: str, blocks: Mapping[str, str]) -> None:
    """Replace what stands between `<!-- name -->` and `<!-- /name -->` for each of `blocks`."""
    path = ROOT / page
    text = path.read_text(encoding="utf-8")
    for name, markdown in blocks.items():
        opening, closing = f"<!-- {name} -->", f"<!-- /{name} -->"
        found = re.search(f"{re.escape(opening)}.*?{re.escape(closing)}", text, re.DOTALL)
        if not found:
            raise LookupError(f"{page} has no block '{name}'")
        text = f"{text[: found.start()]}{opening}\n{markdown}\n{closing}{text[found.end() :]}"
    path.write_text(text, encoding="utf-8")
