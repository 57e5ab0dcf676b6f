"""How well discovery parts mixtures of known works, and how often an unmixed text stands out.

    SUTURA_MIRROR=folder python benchmarks/discovery.py [pairs] [others] [unmixed]

Each part that is named (all, if none is) rewrites its tables in docs/studies/discovery.md.
"""

import os
import sys
import time
from itertools import combinations, pairwise
from pathlib import Path

import numpy as np

import sutura
from sutura.arrays import run_bounds
from sutura.discovery.matching import agreement, matched
from sutura.discovery.mixing import one_work
from sutura.discovery.procedure import FEWEST_UNITS_PER_LABEL
from sutura.loading import load_texts
from sutura.segments import Segments

sys.path.append(str(Path(__file__).parents[1] / "studies"))
from page import fill, markdown_table

PAGE = "docs/studies/discovery.md"
NOVELS = Path(
    os.environ["SUTURA_MIRROR"], "computationalstylistics/A_Small_Collection_of_British_Fiction"
)
BOOKS = ["Jer", "Ezek", "Isa 1-33", "Job 3-41", "Prov"]
# Aldebei, He and Yang (2015). Their pairs of different genre reach 98-99.
PUBLISHED = {
    ("Jer", "Ezek"): "97",
    ("Job 3-41", "Prov"): "95",
    ("Ezek", "Isa 1-33"): "88",
    ("Jer", "Isa 1-33"): "83",
}
# The settings were chosen on the other pairs, with seeds of 100 and above.
UNSEEN_PAIRS = {("Jer", "Prov"), ("Ezek", "Job 3-41"), ("Ezek", "Prov"), ("Isa 1-33", "Job 3-41")}
# None of these mixtures had a part in choosing the settings, though Mark with Hebrews, which an
# earlier ranking failed to part, is why unequal mixtures were added to those that had.
OTHERS = [
    ("Hebrew", "wlc", ["2Sam", "2Kgs"]),
    ("Hebrew", "wlc", ["Hos; Amos; Mic", "Ps 90-150"]),
    ("Greek", "sblgnt", ["Mark", "2Cor; Gal; Phil; 1Thess"]),
    ("Greek", "sblgnt", ["Heb", "2Cor; Gal"]),
    ("Greek, the same stories", "sblgnt", ["Mark", "Luke"]),
    ("Greek, untagged", "apostolic-fathers", ["1Clem", "Herm"]),
    ("Latin", "vulgate", ["Isa", "Ps"]),
    ("Latin", "caesar", ["BG 1-7", "BAfr"]),
    ("Latin, the same war", "caesar", ["BG 1-7", "BG 8"]),
    ("English", "novels", ["Eliot_Mill 1-800", "Trollope_Barchester 1-800"]),
    ("English", "novels", ["Austen_Emma 1-800", "EBronte_Wuthering 1-800"]),
    ("English, the same subject", "federalist", ["Fed 21-36", "Fed 37-48"]),
    ("Hebrew, unequal", "wlc", ["2Kgs", "Eccl"]),
    ("Greek, unequal", "sblgnt", ["Mark", "Jas; 1Pet"]),
    ("Latin, unequal", "vulgate", ["Gen", "Wis 1-12"]),
    ("Hebrew, three", "wlc", ["2Sam", "Ps 90-150", "Neh; Ezra"]),
    ("Greek, three", "sblgnt", ["Mark", "Heb", "2Cor; Gal; Phil; 1Thess"]),
    ("Latin, three", "vulgate", ["Gen", "Isa", "Acts"]),
]
# The books on which the threshold for standing out was chosen.
SEEN_BOOKS = {
    "wlc": "Gen Exod Lev Num Deut Josh Judg 1Sam 1Kgs 2Chr Isa Jer Ezek Ps Job Prov",
    "sblgnt": "Matt Luke John Acts Rom 1Cor Rev",
    "vulgate": "Judg Job Prov Sir Jer Ezek 1Macc",
    "apostolic-fathers": "",
    "caesar": "",
}
UNSEEN_NOVELS = """
    Austen_Emma Austen_Sense EBronte_Wuthering Fielding_Joseph Sterne_Sentimental Thackeray_Barry
""".split()  # noqa: SIM905
CONFIDENCES = [0, 0.7, 0.9, 0.99, 1.001]


def novels(names: list[str]) -> sutura.Text:
    return load_texts([NOVELS / "corpus" / f"{name}.txt" for name in names], language="en")


def labels_of(discovery, word_labels):
    """Per unit, the label of the first layer and the true one."""
    return discovery.layers[0].hypothesis.word_labels[discovery.starts], word_labels[
        discovery.starts
    ]


def accuracy(text, word_labels, method="strands") -> float:
    found = sutura.discover(text, k=int(word_labels.max()) + 1, layers=1, method=method)
    return agreement(*labels_of(found, word_labels))


def shuffled(mixture, seed):
    """The same runs in random order, so that no work reads on from where it left off."""
    bounds = mixture.text.citation.bounds
    edges = run_bounds(mixture.truth.word_labels[bounds[:-1]])
    runs = [np.arange(*run) for run in pairwise(edges)]
    order = np.concatenate([runs[n] for n in np.random.default_rng(seed).permutation(len(runs))])
    units = Segments.of_spans(bounds[:-1], bounds[1:]).take(order)
    return one_work(mixture.text, units, mixture.unit), mixture.truth.word_labels[units.words]


def mean_and_worst(accuracies) -> str:
    return f"{100 * np.mean(accuracies):.1f} ({100 * np.min(accuracies):.1f})"


def pairs() -> dict[str, str]:
    bible, rows, judged, seconds = sutura.load_text("wlc"), {200: [], 100: []}, [], []
    for max_run, table in rows.items():
        for pair in combinations(BOOKS, 2):
            ours, theirs, disordered, standing = [], [], [], 0
            for seed in range(10):
                mixture = sutura.mix(bible, pair, max_run=max_run, seed=seed)
                start = time.process_time()
                discovery = sutura.discover(mixture.text, layers=1)
                seconds.append(time.process_time() - start)
                found, known = labels_of(discovery, mixture.truth.word_labels)
                ours.append(agreement(found, known))
                standing += discovery.layers[0].stands_out
                judged.append([discovery.layers[0].confidence, matched(found, known) == known])
                theirs.append(accuracy(mixture.text, mixture.truth.word_labels, "koppel"))
                if max_run == 200 and seed < 3:
                    disordered.append(accuracy(*shuffled(mixture, seed)))
            name = " / ".join(pair) + " †" * (pair in UNSEEN_PAIRS)
            table.append([name, mean_and_worst(ours), mean_and_worst(theirs), standing])
            if disordered:
                table[-1] += [PUBLISHED.get(pair, "98–99"), mean_and_worst(disordered)]
            print(max_run, *table[-1], sep="\t", flush=True)
    confidence, right = np.concatenate(judged, axis=1)
    bands = np.digitize(confidence, CONFIDENCES[1:])
    columns = ["Pair", "Default", "Koppel", "Stands out, of 10"]
    return {
        "runs-200": markdown_table([*columns, "Published", "Default, runs shuffled"], rows[200]),
        "runs-100": markdown_table(columns, rows[100]),
        "confidence": markdown_table(
            ["Confidence", "Share of verses", "Labelled rightly"],
            [
                [
                    f"{low:g} to {high:.2g}",
                    f"{np.mean(bands == n):.1%}",
                    f"{right[bands == n].mean():.1%}",
                ]
                for n, (low, high) in enumerate(pairwise(CONFIDENCES))
            ],
        ),
        "speed": (
            f"With the text loaded, the default method took a median of {np.median(seconds):.1f} s "
            f"of processor time on one core for the first layer of a pair, and at most "
            f"{max(seconds):.1f} s."
        ),
    }


def others() -> dict[str, str]:
    rows = []
    for language, name, refs in OTHERS:
        text = novels([r.split()[0] for r in refs]) if name == "novels" else sutura.load_text(name)
        cells = []
        for max_run in (200, 100):
            mixtures = (sutura.mix(text, refs, max_run=max_run, seed=seed) for seed in range(5))
            cells.append(mean_and_worst([accuracy(m.text, m.truth.word_labels) for m in mixtures]))
        rows.append([language, " / ".join(refs), *cells])
        print(*rows[-1], sep="\t", flush=True)
    return {"others": markdown_table(["Language", "Works", "N = 200", "N = 100"], rows)}


def unmixed() -> dict[str, str]:
    corpora = {name: sutura.load_text(name) for name in SEEN_BOOKS}
    rows = []
    for name, text in (corpora | {"novels": novels(UNSEEN_NOVELS)}).items():
        rows.append([name])
        for k in (2, 3):
            works = [
                work.name
                for work in text.works
                if work.name not in SEEN_BOOKS.get(name, "").split()
                and text.citation.unit_of(work.stop - 1) - text.citation.unit_of(work.start)
                >= k * FEWEST_UNITS_PER_LABEL
            ]
            alarms = [
                w for w in works if sutura.discover(text, w, k=k, layers=1).layers[0].stands_out
            ]
            named = f" ({', '.join(alarms)})" * bool(alarms)
            rows[-1].append(f"{len(alarms)} of {len(works)}{named}")
        print(*rows[-1], sep="\t", flush=True)
    return {"unmixed": markdown_table(["Text", "Stand out, k = 2", "Stand out, k = 3"], rows)}


if __name__ == "__main__":
    parts = {part.__name__: part for part in (pairs, others, unmixed)}
    for part in [parts[name] for name in sys.argv[1:] or parts]:
        fill(PAGE, part())
