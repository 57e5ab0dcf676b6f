"""Whether every work of the catalogue loads and can be cited, and how the Septuagint is matched.

    SUTURA_MIRROR=folder python benchmarks/catalogued_works.py [works] [septuagint] [rhesus]

Nothing is analysed, except for the Rhesus question.
"""

import os
import re
import resource
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

import numpy as np

from sutura.errors import SuturaError
from sutura.loading.catalogue import read_entry, read_work
from sutura.references import cite, resolve
from sutura.references.versification import Verse, scheme
from sutura.text import Text
from sutura.texts_tei import CATALOGUE
from sutura.texts_tei.index import IndexedWork, works

PLACES_PER_WORK = 12
# A page of a modern edition. A reference to anything longer is not how scholars cite.
LONGEST_USUAL_UNIT = 400
MOST_REPEATED = 0.05
RHESUS = """\
texts = ["aeschylus", "sophocles", "euripides"]
exclude = "Prometheus Bound; Ichneutae; Iphigenia in Aulis"
[labels.Aeschylus]
spans = "Aeschylus"
[labels.Sophocles]
spans = "Sophocles"
[labels.Euripides]
spans = "Euripides"
[questioned]
Rhesus = "Rhesus"
"""


def check_works() -> bool:
    start = time.process_time()
    faults, coarse, words, places = {}, {}, 0, 0
    for work in works().values():
        try:
            text = read_work(work)
            places += check_citations(work, text)
        except (SuturaError, AssertionError) as error:
            faults[work.slug] = error
            continue
        words += len(text)
        if reason := coarseness(work, text):
            coarse[work.slug] = reason
    for slug, problem in (faults | coarse).items():
        print(f"{slug}: {problem}")
    print(
        f"{len(works()) - len(faults):,} of {len(works()):,} works load and can be cited "
        f"({words:,} words, {places:,} places tried, {time.process_time() - start:.0f} s). "
        f"{len(coarse)} are divided coarsely or misnumbered."
    )
    return not faults


def check_citations(work: IndexedWork, text: Text) -> int:
    """Each place that is tried must be found again under every kind of name for its work."""
    assert abs(len(text) - work.words) <= 0.01 * work.words, f"{len(text)} words, not {work.words}"
    assert len(set(text.citation.paths)) == len(text.citation), "a number is repeated"
    units = np.unique(np.linspace(0, len(text.citation) - 1, PLACES_PER_WORK).astype(int))
    for span in map(text.citation.span, units.tolist()):
        printed = cite(text, span)
        assert printed.startswith(work.name), printed
        for name in (work.name, work.abbreviation, f"{work.author.name}, {work.title}", work.id):
            typed = name + printed.removeprefix(work.name)
            assert resolve(text, typed) == [span], f"{typed} is another place"
    return len(units)


def coarseness(work: IndexedWork, text: Text) -> str | None:
    lengths = np.diff(text.citation.bounds)
    usual = int(np.median(np.repeat(lengths, lengths)))
    levels = Counter(text.citation.levels).most_common(1)[0][0]
    repeated = sum(bool(re.search(r"\d_\d", ".".join(path))) for path in text.citation.paths)
    if repeated > MOST_REPEATED * len(lengths):
        return f"{repeated} of its {len(lengths)} places share their number with another"
    if usual > LONGEST_USUAL_UNIT or (work.verse and levels[-1] != "line" and usual > 12):
        return f"cited by {', '.join(levels)}, of about {usual} words"
    return None


def check_septuagint() -> bool:
    """The lengths of paired verses, under our map, the published one, and none."""
    greek, hebrew = (verse_lengths(read_entry(CATALOGUE[name])) for name in ("lxx", "wlc"))
    books = {verse.book for verse in hebrew}
    greek = {verse: length for verse, length in greek.items() if verse.book in books}
    maps = {
        "ours": scheme("swete").originals,
        "published": scheme("lxx").originals,
        "by number": lambda verse: [verse],
    }
    parts = {
        "all": r".*",
        "Torah": r"(Gen|Exod|Lev|Num|Deut) .*",
        "Exod 35-40": r"Exod (3[5-9]|40):.*",
        "Jer 25-51": r"Jer (2[5-9]|[34]\d|5[01]):.*",
    }
    print(f"{'':12}{'verses':>7}" + "".join(f"{name:>22}" for name in maps))
    for part, pattern in parts.items():
        verses = [verse for verse in greek if re.fullmatch(pattern, str(verse))]
        cells = []
        for originals in maps.values():
            pairs = [(greek[v], sum(hebrew.get(o, 0) for o in originals(v))) for v in verses]
            matched = np.log([pair for pair in pairs if pair[1]])
            cells.append(
                f"{len(matched) / len(verses):.1%}, r = {np.corrcoef(matched.T)[0, 1]:.2f}"
            )
        print(f"{part:12}{len(verses):7,}" + "".join(f"{cell:>22}" for cell in cells))
    return True


def verse_lengths(text: Text) -> dict[Verse, int]:
    lengths = np.diff(text.citation.bounds).tolist()
    return {
        Verse(book, int(chapter), int(number)): length
        for (book, chapter, number, *_), length in zip(text.citation.paths, lengths, strict=True)
        if chapter.isdecimal() and number.isdecimal()
    }


def time_rhesus() -> bool:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "rhesus.toml"
        file.write_text(RHESUS, encoding="utf-8")
        command = [sys.executable, "-c", "from sutura.cli.app import main; main()", "attribute"]
        environment = os.environ | {"SUTURA_CACHE": str(Path(folder) / "cache")}
        for name in ("from an empty cache", "again"):
            before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
            subprocess.run([*command, file], env=environment, check=True)
            seconds = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before
            print(f"The Rhesus question, {name}: {seconds:.1f} s of processor time")
    return True


CHECKS = {"works": check_works, "septuagint": check_septuagint, "rhesus": time_rhesus}

if __name__ == "__main__":
    passed = [CHECKS[name]() for name in sys.argv[1:] or CHECKS]
    sys.exit(not all(passed))
