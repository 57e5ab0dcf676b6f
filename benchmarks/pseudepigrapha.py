"""Works that tradition gave to the wrong author, each set against him. Fills docs/validation.md.

Usage: SUTURA_MIRROR=folder python benchmarks/pseudepigrapha.py

Such a work was often written in his manner, so it is the hardest kind of stranger.
"""

import sys
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path

import numpy as np

import sutura
from sutura.loading.catalogue import read_work
from sutura.loading.joining import join
from sutura.statistics.attribution.pieces import PIECE
from sutura.text import Span
from sutura.texts_tei.index import IndexedWork, works

sys.path.append(str(Path(__file__).parents[1] / "studies"))
from page import fill, markdown_table


def verdicts(
    author: str, accepted: Sequence[IndexedWork], rejected: Sequence[IndexedWork]
) -> Counter[str]:
    texts = [read_work(work) for work in (*accepted, *rejected)]
    bounds = np.cumsum([0, *map(len, texts)]).tolist()[len(accepted) :]
    spans = map(Span, bounds, bounds[1:])
    hypothesis = sutura.Hypothesis(
        name=author,
        text=join(texts),
        labels=(author,),
        word_labels=np.where(np.arange(bounds[-1]) < bounds[0], 0, -1),
        questioned={work.title: (span,) for work, span in zip(rejected, spans, strict=True)},
    )
    return Counter(finding.verdict for finding in sutura.attribute(hypothesis).questioned)


def main() -> None:
    shelves: dict[str, dict[str, list[IndexedWork]]] = defaultdict(lambda: defaultdict(list))
    for work in works().values():
        if work.words >= PIECE:
            shelves[work.author.name][work.attribution].append(work)
    rows = []
    for author, own in sorted(shelves.items()):
        if own["accepted"] and own["rejected"]:
            found = verdicts(author, own["accepted"], own["rejected"])
            rows.append([author, found.total(), found["none"], found["undecided"], found[author]])
    rows.append(["All", *np.sum([row[1:] for row in rows], axis=0).tolist()])
    table = markdown_table(["Alleged author", "Works", "None", "Undecided", "His name"], rows)
    print(table)
    fill("docs/validation.md", {"pseudepigrapha": table})


if __name__ == "__main__":
    main()
