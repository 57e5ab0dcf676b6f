"""From a hypothesis file, and those that it extends, to a label per word."""

import hashlib
import os
from collections.abc import Mapping
from pathlib import Path

import numpy as np
from attrs import evolve

from sutura.errors import SuturaError, suggest
from sutura.hypothesis.carrying import IGNORE_LOST, carry
from sutura.hypothesis.document import Document
from sutura.hypothesis.ignoring import find_ignored
from sutura.hypothesis.labelling import Labelling
from sutura.hypothesis.library import find_file
from sutura.hypothesis.model import UNLABELLED, Hypothesis
from sutura.hypothesis.texts import levels_of, text_source, with_works
from sutura.loading import load_texts
from sutura.texts_tei import CATALOGUE

MOST_ANCESTORS = 50
_READING = ("language", "encoding", "annotator")


def load_hypothesis(
    name_or_path: str | Path, *, on: str | Path | None = None, annotator: str | None = None
) -> Hypothesis:
    """Read a hypothesis file, or one from the library, such as "torah/p-nonp".

    `on` carries it to another text of the same books. `annotator` analyses the text that it ends
    up on, whatever the file says.
    """
    documents = _with_ancestors(Document(find_file(name_or_path)))
    override = {"annotator": annotator} if annotator else {}
    hypothesis = None
    for document in reversed(documents):
        hypothesis = _apply(document, hypothesis, {} if on else override)
    assert hypothesis
    digest = hashlib.sha256("\0".join(document.source for document in documents).encode())
    hypothesis = evolve(
        hypothesis, name=str(name_or_path), path=documents[0].path, digest=digest.hexdigest()
    )
    if on:
        same = text_source(on, Path()) in hypothesis.texts
        reading = {**hypothesis.reading, **override} if same else override
        hypothesis = _moved(hypothesis, (_existing_source(on, Path()),), reading)
    return hypothesis


def _with_ancestors(document: Document) -> list[Document]:
    chain = [document]
    while parent := document.get("extends"):
        try:
            path = find_file(parent, document.path.parent)
        except SuturaError as error:
            raise document.error(error.message, ("extends",)) from None
        if any(path.samefile(earlier.path) for earlier in chain):
            cycle = " → ".join(p.name for p in [*(earlier.path for earlier in chain), path])
            raise document.error(
                f"`extends` goes round in a cycle: {cycle}. Remove it from one of these files, "
                "and give that one its own `texts` and labels.",
                ("extends",),
            )
        if len(chain) > MOST_ANCESTORS:
            raise document.error(f"`extends` may reach back {MOST_ANCESTORS} files.", ("extends",))
        document = Document(path)
        chain.append(document)
    return chain


def _apply(
    document: Document, parent: Hypothesis | None, override: Mapping[str, str]
) -> Hypothesis:
    base = _with_works(document, _on_its_text(document, parent, override))
    hypothesis = _with_ignored(document, Labelling(document, base).hypothesis())
    return evolve(
        hypothesis,
        title=document.prose("title"),
        cite=document.prose("cite") or base.cite,
        encoder=document.prose("encoder") or base.encoder,
        licence=document.prose("licence") or base.licence,
        caveats=f"{base.caveats} {document.prose('caveats')}".strip(),
        discovered=base.discovered or bool(document.get("discovered")),
    )


def _on_its_text(
    document: Document, parent: Hypothesis | None, override: Mapping[str, str]
) -> Hypothesis:
    """What the file inherits, on the text that it names."""
    names = document.strings("texts")
    if not names and not parent:
        raise document.error(
            'Say which text this divides, as in texts = ["wlc"], or which hypothesis it `extends`.'
        )
    try:
        texts = tuple(_existing_source(name, document.path.parent) for name in names)
        reading = {key: document.get(key) for key in _READING if document.get(key)}
        if not parent:
            reading |= override
            text = load_texts(texts, **reading)
            unlabelled = np.full(len(text), UNLABELLED, dtype=np.int32)
            return Hypothesis(
                name="", text=text, labels=(), word_labels=unlabelled, texts=texts, reading=reading
            )
        texts = texts or parent.texts
        inherited = parent.reading if set(parent.texts) & set(texts) else {}
        return _moved(parent, texts, {**inherited, **reading, **override})
    except SuturaError as error:
        if error.file:
            raise
        raise document.error(error.message, ("texts" if names else "extends",)) from None


def _existing_source(name: str | Path, folder: Path) -> str:
    source = text_source(name, folder)
    if source not in CATALOGUE and not os.path.exists(source):  # noqa: PTH110 (never raises)
        nearby = [path.name for path in folder.iterdir() if path.suffix != ".toml"]
        raise SuturaError(
            f"There is no text '{name}' in the catalogue, and no file {source}. "
            f"{suggest(str(name), [*CATALOGUE, *nearby])}"
        )
    return source


def _moved(
    hypothesis: Hypothesis, texts: tuple[str, ...], reading: Mapping[str, str]
) -> Hypothesis:
    if (texts, reading) == (hypothesis.texts, hypothesis.reading):
        return hypothesis
    text = load_texts(texts, **reading)
    level = hypothesis.text.citation.work_level
    if level and level in levels_of(text):
        text = with_works(text, level)
    return evolve(carry(hypothesis, text), texts=texts, reading=reading)


def _with_works(document: Document, base: Hypothesis) -> Hypothesis:
    if (level := document.get("works")) is None:
        return base
    try:
        return evolve(base, text=with_works(base.text, level))
    except SuturaError as error:
        raise document.error(error.message, ("works",)) from None


def _with_ignored(document: Document, hypothesis: Hypothesis) -> Hypothesis:
    own = [word.strip() for word in document.strings("ignore")]
    if not own:
        return hypothesis
    ignore = tuple(dict.fromkeys([*hypothesis.ignore, *own]))
    ignored, absent = find_ignored(hypothesis.text, ignore)
    if unknown := [word for word in own if word in absent]:
        raise document.error(
            f"`ignore` would do nothing for '{unknown[0]}': no word of the text has this form or "
            'lemma. List single words, as in ["a", "b"]; `sutura show` prints their lemmas.',
            ("ignore",),
        )
    # A file that names their counterparts has done what that note asks.
    notes = tuple(note for note in hypothesis.notes if not note.startswith(IGNORE_LOST))
    return evolve(hypothesis, ignore=ignore, ignored=ignored, notes=notes)
