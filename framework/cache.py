"""The user's cache: files that can always be built again."""

import os
from collections.abc import Callable
from pathlib import Path

from platformdirs import user_cache_path

from sutura.errors import SuturaError
from sutura.files import writing


def cache_folder() -> Path:
    return Path(os.environ.get("SUTURA_CACHE") or user_cache_path("sutura")).expanduser()


def cached(name: str, build: Callable[[Path], object]) -> Path:
    """The cache's file `name`, which `build` writes on first use.

    The file appears whole or not at all, and a second run waits for the first one's build.
    """
    path = cache_folder() / name
    if path.exists():
        return path
    from filelock import FileLock

    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        lock = FileLock(f"{path}.lock").acquire()
    except OSError as error:
        raise SuturaError(
            f"Cannot write the cache: {error.strerror}. Set SUTURA_CACHE to a folder of yours.",
            path.parent,
        ) from None
    with lock:
        if not path.exists():
            with writing(path, overwrite=True) as draft:
                build(draft)
    return path
