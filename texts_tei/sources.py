"""The catalogue's source files: pinned to a commit, and verified wherever they come from."""

import os
from functools import cache
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from sutura.cache import cached
from sutura.errors import SuturaError
from sutura.formats.store import checksum

_HOST = "https://raw.githubusercontent.com"
_SECONDS_OF_SILENCE = 15


class Pin(NamedTuple):
    commit: str
    sha256: str


@cache
def pins() -> dict[str, Pin]:
    rows = Path(__file__).with_name("pins.tsv").read_text(encoding="utf-8").splitlines()[1:]
    return {file: Pin(*pin) for file, *pin in (row.split("\t") for row in rows)}


def fetch(file: str) -> Path:
    """A verified local copy of "owner/repo/path": from SUTURA_MIRROR if set, else from GitHub."""
    if mirror := os.environ.get("SUTURA_MIRROR"):
        return _mirrored(Path(mirror).expanduser(), file)
    path = _downloaded(file)
    if checksum(path) != pins()[file].sha256:
        path.unlink(missing_ok=True)
        return _downloaded(file)
    return path


def _mirrored(mirror: Path, file: str) -> Path:
    path = mirror / file
    remedy = f"{_how_to_mirror(file, str(mirror))} Or unset SUTURA_MIRROR to download it."
    if not path.is_file():
        raise SuturaError(f"The mirror lacks this file. {remedy}", path)
    if checksum(path) != pins()[file].sha256:
        raise SuturaError(f"This is not the expected file: its checksum differs. {remedy}", path)
    return path


def _downloaded(file: str) -> Path:
    return cached(f"sources/{pins()[file].commit}/{file}", lambda draft: _download(file, draft))


def _download(file: str, draft: Path) -> None:
    import pooch

    from sutura.texts_tei.download_bar import downloading

    owner, repository, path = file.split("/", 2)
    url = f"{_HOST}/{owner}/{repository}/{pins()[file].commit}/{quote(path)}"
    try:
        with downloading(f"Downloading {Path(file).name}") as bar:
            pooch.HTTPDownloader(progressbar=bar, timeout=_SECONDS_OF_SILENCE)(url, draft, None)
    except OSError:
        problem = f"Cannot download {url}. Check your connection."
    else:
        if checksum(draft) == pins()[file].sha256:
            return
        problem = f"What came from {url} is not the expected file: its checksum differs."
    raise SuturaError(
        f"{problem} To work without a network, set SUTURA_MIRROR to a folder of yours. "
        + _how_to_mirror(file, "$SUTURA_MIRROR")
    )


def _how_to_mirror(file: str, mirror: str) -> str:
    owner, repository, _ = file.split("/", 2)
    return (
        f"Unpack https://github.com/{owner}/{repository}/archive/{pins()[file].commit}.zip "
        f"so that this file is at {mirror}/{file}."
    )
