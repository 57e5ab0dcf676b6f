"""The yardstick and the scan, on splices whose right answer is known.

Authors are held out of the reference a quarter at a time, and then genre by genre. Every author
weighs the same. Fills the tables in docs/validation.md.

Usage: python benchmarks/yardstick.py [--choose]

With --choose, it tries other constants instead, on the choosing authors alone, and fills nothing.
"""

import sys
import time
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from unittest.mock import patch

import numpy as np
from splices import HOST, LENGTHS, Corpus, Tally, quarters, scans, splice

from sutura.analyses.yardstick.instrument import Yardstick
from sutura.known_authors import shipped
from sutura.known_authors.gathering import ITEMS, Source
from sutura.known_authors.items import Wording, lettered
from sutura.loading import load_text
from sutura.loading.catalogue import read_editions, read_work
from sutura.statistics.settings import LEVEL
from sutura.statistics.yardstick import rungs, space
from sutura.text import Text
from sutura.texts_tei.index import works

ROOT = Path(__file__).parents[1]
sys.path += [str(ROOT / "studies"), str(ROOT / "training" / "known_authors")]
from build import build  # noqa: E402
from corpora import read  # noqa: E402
from page import fill, markdown_table  # noqa: E402
from trials import choosing  # noqa: E402

LANGUAGES = {"grc": "Greek", "la": "Latin"}
LARGE_GENRE = 5
"""In authors."""


def large_genres(corpus: Corpus) -> dict[str, frozenset[str]]:
    writers = defaultdict(set)
    for work in corpus.works:
        if len(work.codes) >= 2 * HOST:
            writers[work.about.genre].add(work.about.author)
    return {
        genre: frozenset(work.about.author for work in corpus.works if work.about.genre == genre)
        for genre in sorted(writers)
        if len(writers[genre]) >= LARGE_GENRE
    }


def accepted(language: str) -> list[Source]:
    return [source for source, sure in read(language) if sure]


def measure(language: str) -> tuple[Corpus, Tally]:
    corpus, tally = Corpus(shipped(language), accepted(language)), Tally()
    rng = np.random.default_rng(1)
    for repeat in range(2):
        for yardstick, pool in quarters(corpus, rng):
            splice(corpus, yardstick, pool, tally, "authors", rng)
            if not repeat:
                scans(corpus, yardstick, pool, tally, "authors", rng)
    for genre, writers in large_genres(corpus).items():
        yardstick = Yardstick(corpus.known, writers)
        pool = [work for work in corpus.works if work.about.genre == genre]
        for _ in range(2):
            splice(corpus, yardstick, pool, tally, genre, rng)
        scans(corpus, yardstick, pool, tally, genre, rng)
    return corpus, tally


def edition_pairs(language: str) -> Iterator[tuple[str, Text, Text]]:
    for work in works().values():
        for other in work.other_editions if work.language == language else ():
            book = other.id.rsplit(".", 1)[0]
            for own in (e for e in work.editions if e.id.startswith(f"{book}.")):
                if own.editor != other.editor and abs(own.words - other.words) < own.words / 15:
                    yield work.author.name, read_editions([own]), read_editions([other])


def editions(language: str, corpus: Corpus) -> list[object]:
    """One text in two editions; and its second half beside its first, in the same and the other."""
    pairs = [
        (author, *(corpus.codes(Wording.of(t, np.flatnonzero(lettered(t)))) for t in texts))
        for author, *texts in edition_pairs(language)
    ]
    if language == "grc":
        modern = load_text("sblgnt")
        older = [work for work in works().values() if work.author.slug == "westcott-and-hort"]
        for book, work in zip(modern.works, older, strict=True):
            text = read_work(work)
            sides = (modern, np.arange(book.start, book.stop)), (text, np.arange(len(text)))
            wordings = [Wording.of(*side) for side in sides]
            (author, *_) = sorted(corpus.known.authors_of(wordings[0], sides[0][1] * 0)) or [""]
            pairs.append((author, *map(corpus.codes, wordings)))
    least, alarms, yardsticks = [], [], {}
    for author, first, second in pairs:
        if author not in yardsticks:
            yardsticks[author] = Yardstick(corpus.known, frozenset([author]))
        whole = corpus.place(yardsticks[author], second, first)
        least.append(min(whole.one_work, whole.one_author))
        for fifth in range(5) if len(first) >= 2500 else ():
            start, stop = (int(len(first) * n / 5) for n in (fifth, fifth + 1))
            host, scale = np.delete(first, slice(start, stop)), len(second) / len(first)
            passages = first[start:stop], second[int(start * scale) : int(stop * scale)]
            placed = [corpus.place(yardsticks[author], passage, host) for passage in passages]
            alarms.append([[p.one_work <= LEVEL, p.one_author <= LEVEL] for p in placed])
    (same_work, same_author), (other_work, other_author) = 100 * np.mean(alarms, axis=0)
    return [
        LANGUAGES[language],
        len(pairs),
        f"{min(least):.2f}",
        len(alarms),
        f"{same_work:.1f} / {other_work:.1f}",
        f"{same_author:.1f} / {other_author:.1f}",
    ]


def one_left_out(language: str) -> list[object]:
    """For the thin references: each book or author is left out in turn."""
    corpus, tally = Corpus(shipped(language), accepted(language)), Tally()
    rng = np.random.default_rng(1)
    for author in corpus.known.authors:
        pool = [work for work in corpus.works if work.about.author == author]
        if max(len(work.codes) for work in pool) >= HOST:
            yardstick = Yardstick(corpus.known, frozenset([author]))
            for _ in range(3):
                splice(corpus, yardstick, pool, tally, "", rng)
    kinds = ["own"] + ["other work"] * (not corpus.known.anonymous)
    return [
        [corpus.known.name, kind, *(f"{tally.rate('', kind, n):.1f}" for n in LENGTHS)]
        for kind in kinds
    ]


def speed() -> list[object]:
    rows = []
    for language, name in LANGUAGES.items():
        shipped.cache_clear()
        start = time.process_time()
        known = shipped(language)
        read_in = time.process_time()
        yardstick = Yardstick(known, frozenset())
        yardstick.rungs.pairs(1000, HOST)
        yardstick.rungs._known_neighbours((1000, HOST))
        rows.append([name, f"{read_in - start:.2f} s", f"{time.process_time() - start:.2f} s"])
    return rows


_ROWS = {
    "own": "False alarms: a work’s own passage, on `one_work`",
    "other work": "False alarms: the author’s other work, on `one_author`",
    "stranger 1": "Noticed: a stranger of the same genre, on `one_work`",
    "stranger 2": "Noticed: a stranger of the same genre, on `one_author`",
}


def main() -> None:
    rates, genres, searches, editors = [], [], [], []
    for language, name in LANGUAGES.items():
        corpus, tally = measure(language)
        rates += [
            [name, words, *(tally.cell("authors", kind, n) for n in LENGTHS)]
            for kind, words in _ROWS.items()
        ]
        for genre in large_genres(corpus):
            worst = (
                np.fmax.reduce([tally.rate(genre, kind, n) for n in LENGTHS])
                for kind in ("own", "other work")
            )
            others = [
                tally.rate(genre, "scan"),
                tally.rate(genre, "stranger 1", 500),
                tally.rate("answered", genre, "own", 500),
            ]
            counts = (len(tally.cases[genre, kind, 500]) for kind in ("own", "other work"))
            cells = (f"{rate:.0f}".replace("nan", "–") for rate in (*worst, *others))
            genres.append([f"{name} {genre}", " / ".join(map(str, counts)), *cells])
        works_scanned = sum(map(len, tally.cases["authors", "scan"].values()))
        planted = (tally.cell("authors", "planted", n) for n in LENGTHS[1:])
        searches.append([name, works_scanned, tally.cell("authors", "scan"), *planted])
        editors.append(editions(language, corpus))
    lengths = [f"{n:,} words" for n in LENGTHS]
    blocks = {
        "yardstick": markdown_table(["Language", "In per cent", *lengths], rates),
        "yardstick-genres": markdown_table(
            ["Left out", "Authors", "`one_work`", "`one_author`", "`scan`", "Noticed", "Answered"],
            genres,
        ),
        "yardstick-editions": markdown_table(
            ["Language", "Texts", "Least share", "Fifths", "`one_work`", "`one_author`"], editors
        ),
        "yardstick-thin": markdown_table(
            ["Reference", "Passage", *lengths], one_left_out("hbo") + one_left_out("en")
        ),
        "scan": markdown_table(
            ["Language", "Works", "False alarms", *(f"Found, {n}" for n in lengths[1:])], searches
        ),
        "yardstick-speed": markdown_table(["Language", "Reading the counts", "In all"], speed()),
    }
    print("\n\n".join(blocks.values()))
    fill("docs/validation.md", blocks)


def choose() -> None:
    changes = [
        ("as it is", space, "NEIGHBOURS", space.NEIGHBOURS, ITEMS),
        *((f"{n} neighbours", space, "NEIGHBOURS", n, ITEMS) for n in (4, 16)),
        *((f"trust {n}", space, "_MOST_TRUST", n, ITEMS) for n in (0.2, 0.7)),
        *((f"distance {n}", rungs, "DISTANCE_WEIGHT", n, ITEMS) for n in (0, 0.5)),
        *((f"prior of {n}", rungs, "PRIOR_WINDOWS", n, ITEMS) for n in (4, 16)),
        *(
            (f"{n} of kind {kind}", space, "NEIGHBOURS", space.NEIGHBOURS, {**ITEMS, kind: n})
            for kind, n in [("form", 150), ("form", 600), ("ending", 0), ("opening", 0)]
        ),
    ]
    for language in LANGUAGES:
        marked = list(read(language))
        sources = [source for source, sure in marked if sure and choosing(source.work.author)]
        for title, module, name, value, sizes in changes:
            known = shipped(language) if sizes is ITEMS else build(language, marked, sizes)
            corpus, tally, rng = Corpus(known, sources), Tally(), np.random.default_rng(1)
            with patch.object(module, name, value):
                for yardstick, pool in quarters(corpus, rng):
                    splice(corpus, yardstick, pool, tally, "", rng, (500, 4000))
            rates = (f"{k} {n}: {tally.rate('', k, n):.0f}" for k in _ROWS for n in (500, 4000))
            print(language, title, *rates, sep=" | ", flush=True)


if __name__ == "__main__":
    choose() if "--choose" in sys.argv else main()
