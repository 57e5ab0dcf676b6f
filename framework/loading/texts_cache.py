"""Texts in the cache, under keys that change whenever reading them again would differ."""

import hashlib
import shutil
import time
from collections.abc import Callable
from functools import cache
from importlib import import_module
from pathlib import Path

from sutura.cache import cache_folder, cached
from sutura.errors import SuturaError
from sutura.formats.store import restore, store
from sutura.text import Text

READING = ("text", "languages", "annotators", "formats", "texts_tei", "loading")
ANNOTATING = ("text", "languages", "annotators")
_SECONDS_KEPT = 30 * 24 * 3600


def fingerprint(*parts: object) -> str:
    digest = hashlib.sha256()
    for part in parts:
        digest.update(
            hashlib.sha256(part if isinstance(part, bytes) else ascii(part).encode()).digest()
        )
    return digest.hexdigest()


@cache
def folder(packages: tuple[str, ...]) -> str:
    """The cache's folder for what today's code of these packages makes."""
    files = [
        file
        for package in packages
        for file in sorted(Path(import_module(f"sutura.{package}").__path__[0]).rglob("*.*"))
        if file.suffix in (".py", ".tsv", ".txt", ".toml")
    ]
    return f"texts/{fingerprint(*(file.read_bytes() for file in files))[:16]}"


def remembered(name: str, make: Callable[[], Text]) -> Text:
    """The text in the cache's file `name`, which is made on first use, or again if damaged."""

    def build(draft: Path) -> None:
        store(make(), draft)
        _forget_earlier_releases()

    for _ in range(2):
        path = cached(name, build)
        if (text := restore(path)) is not None:
            return text
        path.unlink(missing_ok=True)
    raise SuturaError("The cache does not keep what is written. Set SUTURA_CACHE elsewhere.", path)


def _forget_earlier_releases() -> None:
    current = {cache_folder() / folder(packages) for packages in (READING, ANNOTATING)}
    for other in set(cache_folder().glob("texts/" + "[0-9a-f]" * 16)) - current:
        if time.time() - other.stat().st_mtime > _SECONDS_KEPT:
            shutil.rmtree(other, ignore_errors=True)
