"""A text in the binary cache: NumPy arrays and JSON in one zip file, and never a pickle."""

import hashlib
import json
from pathlib import Path
from zipfile import BadZipFile

import numpy as np
from attrs import asdict

from sutura.errors import SuturaError
from sutura.text import Citation, Column, Text

_ARRAYS = ("layers", "citation", "sentences", "heads")


def checksum(path: Path) -> str:
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError as error:
        raise SuturaError(f"Cannot read this file: {error.strerror}.", path) from None


def store(text: Text, path: Path) -> None:
    citation = text.citation
    kinds = {levels: index for index, levels in enumerate(dict.fromkeys(citation.levels))}
    strings = {
        "about": asdict(text, recurse=False, filter=lambda field, _: field.name not in _ARRAYS),
        "layers": {name: column.values for name, column in text.layers.items()},
        "paths": citation.paths,
        "levels": list(kinds),
        "work_level": citation.work_level,
    }
    # A file's name need not be valid Unicode.
    encoded = json.dumps(strings, ensure_ascii=False).encode(errors="surrogatepass")
    arrays = {f"layer.{name}": column.codes for name, column in text.layers.items()} | {
        "strings": np.frombuffer(encoded, np.uint8),
        "levels": np.array([kinds[levels] for levels in citation.levels], np.int32),
        "bounds": citation.bounds,
        "sentences": text.sentences,
    }
    if text.heads is not None:
        arrays["heads"] = text.heads
    with path.open("wb") as file:
        np.savez(file, **arrays)  # type: ignore[arg-type]


def restore(path: Path) -> Text | None:
    """The stored text, or None if the file is damaged: zip checks every array's CRC."""
    try:
        with path.open("rb") as file, np.load(file, allow_pickle=False) as arrays:
            strings = json.loads(arrays["strings"].tobytes())
            kinds = [tuple(levels) for levels in strings["levels"]]
            return Text(
                layers={
                    name: Column(arrays[f"layer.{name}"], tuple(values))
                    for name, values in strings["layers"].items()
                },
                citation=Citation(
                    paths=tuple(map(tuple, strings["paths"])),
                    levels=tuple(kinds[kind] for kind in arrays["levels"].tolist()),
                    bounds=arrays["bounds"],
                    work_level=strings["work_level"],
                ),
                sentences=arrays["sentences"],
                heads=arrays.get("heads"),
                **strings["about"],
            )
    except (BadZipFile, EOFError, KeyError, NotImplementedError, OSError, ValueError):
        return None
