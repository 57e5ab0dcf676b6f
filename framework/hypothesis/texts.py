"""How a hypothesis names its text, and which of the text's divisions it takes for works."""

from pathlib import Path

from attrs import evolve

from sutura.errors import SuturaError, suggest
from sutura.text import Text
from sutura.texts_tei import CATALOGUE


def text_source(name: str | Path, folder: Path) -> str:
    """A catalogue name as it is; a path made absolute."""
    if isinstance(name, str) and name in CATALOGUE:
        return name
    home = str(name).startswith(("~/", "~\\"))
    return str((Path(name).expanduser() if home else folder / name).absolute())


def levels_of(text: Text) -> list[str]:
    """The names of its citation levels, the widest first."""
    deepest_first = sorted(dict.fromkeys(text.citation.levels), key=len, reverse=True)
    return list(dict.fromkeys(level for levels in deepest_first for level in levels))


def with_works(text: Text, wanted: str) -> Text:
    level = next((level for level in levels_of(text) if level.lower() == wanted.lower()), None)
    if level is None:
        raise SuturaError(f"This text has no level '{wanted}'. {suggest(wanted, levels_of(text))}")
    return evolve(text, citation=evolve(text.citation, work_level=level))
