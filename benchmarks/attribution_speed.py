"""How long `attribute` takes on 25 Greek authors and 120 passages. Fills docs/performance.md.

Usage: SUTURA_MIRROR=folder python benchmarks/attribution_speed.py

The baseline is scikit-learn's ridge on words and letter n-grams, which gives only the closest.
"""

import sys
from collections import defaultdict
from collections.abc import Callable
from itertools import chain, islice, zip_longest
from pathlib import Path
from time import perf_counter

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import RidgeClassifier
from sklearn.pipeline import make_pipeline, make_union

import sutura
from sutura.loading.catalogue import read_work
from sutura.loading.joining import join
from sutura.statistics.attribution.pieces import PIECE
from sutura.text import Span
from sutura.texts_tei.index import works

sys.path.append(str(Path(__file__).parents[1] / "studies"))
from page import fill, markdown_table

AUTHORS, WORKS, PASSAGES = 25, 3, 120


def pieces(start: int, stop: int) -> list[Span]:
    return [Span(first, first + PIECE) for first in range(start, stop - PIECE + 1, PIECE)]


def problem() -> tuple[sutura.Hypothesis, list[str]]:
    """The last work of whoever has several is questioned in pieces. Also their true authors."""
    shelves = defaultdict(list)
    for work in works().values():
        if work.language == "grc" and work.attribution == "accepted" and 4000 < work.words < 20_000:
            shelves[work.author.name].append(work)
    names = sorted(shelves, key=lambda name: -len(shelves[name][:WORKS]))[:AUTHORS]
    texts, labels, asked = [], [], []
    for label, name in enumerate(names):
        for n, work in enumerate(own := shelves[name][:WORKS], 1):
            texts.append(read_work(work))
            start, questioned = len(labels), n == len(own) > 1
            labels += [-1 if questioned else label] * len(texts[-1])
            asked += [[(name, span) for span in pieces(start, len(labels))]] * questioned
    authors, spans = zip(*islice(filter(None, chain(*zip_longest(*asked))), PASSAGES), strict=True)
    hypothesis = sutura.Hypothesis(
        name="speed",
        text=join(texts),
        labels=tuple(names),
        word_labels=np.array(labels),
        questioned={str(n): (span,) for n, span in enumerate(spans)},
    )
    return hypothesis, list(authors)


def by_sutura(hypothesis: sutura.Hypothesis) -> list[str | None]:
    return [finding.closest for finding in sutura.attribute(hypothesis).questioned]


def by_baseline(hypothesis: sutura.Hypothesis) -> list[str]:
    norms, labels = hypothesis.text.layers["norm"], hypothesis.word_labels
    known = [s for w in hypothesis.text.works for s in pieces(w.start, w.stop) if labels[s[0]] >= 0]
    model = make_pipeline(
        make_union(
            TfidfVectorizer(sublinear_tf=True),
            TfidfVectorizer(analyzer="char_wb", ngram_range=(3, 4), sublinear_tf=True),
        ),
        RidgeClassifier(class_weight="balanced"),
    )
    model.fit([" ".join(norms.strings(*s)) for s in known], [labels[s.start] for s in known])
    asked = [" ".join(norms.strings(*span)) for (span,) in hypothesis.questioned.values()]
    return [hypothesis.labels[label] for label in model.predict(asked)]


def main() -> None:
    hypothesis, authors = problem()

    def row(name: str, method: Callable[[sutura.Hypothesis], list]) -> list[str]:
        start = perf_counter()
        right = np.sum(np.array(method(hypothesis)) == authors)
        return [name, f"{perf_counter() - start:.1f} s", f"{right} of {len(authors)}"]

    rows = [
        row("`sutura.attribute`, with verdicts and validation", by_sutura),
        row("scikit-learn's ridge on words and letters, the closest only", by_baseline),
    ]
    table = markdown_table(["", "Time", "Closest is right"], rows)
    print(table)
    fill("docs/performance.md", {"attribution": table})


if __name__ == "__main__":
    main()
