"""Attribution where the answer is known, beside cosine Delta. Fills docs/validation.md.

Usage: SUTURA_MIRROR=folder python benchmarks/attribution.py [--choose]

Passages come from the authors who had no part in any choice, and every author weighs the same.
With --choose they come from the others, and nothing is filled.
"""

import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array

from sutura.analyses.attribute.judging import Judgement
from sutura.known_authors.rivals import shipped_rivals
from sutura.statistics.attribution.pieces import PIECE

ROOT = Path(__file__).parents[1]
sys.path += [str(ROOT / "studies"), str(ROOT / "training" / "known_authors")]
from page import fill, markdown_table  # noqa: E402
from rivals import Shelf, shelf  # noqa: E402
from trials import Field, Trial, choosing, drawn  # noqa: E402

LANGUAGES = {"grc": "Greek", "la": "Latin", "en": "English"}
LENGTHS = (100, 250, 1000, 4000)
VOCABULARIES = (300, 500, 1000, 2000)
LISTS, DRAWS = (1, 2, 3, 5, 20), 2
FEWEST_CANDIDATES = 25

Outcomes = list[tuple[int, bool]]


def rate(outcomes: Iterable[tuple[int, bool]]) -> str:
    by_author = defaultdict(list)
    for author, outcome in outcomes:
        by_author[author].append(outcome)
    return f"{100 * np.mean(list(map(np.mean, by_author.values()))):.1f}" if by_author else "–"


def named(judgement: Judgement) -> bool:
    return judgement.reason == "fits"


def cosine_delta(
    field: Field, trials: Sequence[Trial], listed: Sequence[int]
) -> Iterator[Outcomes]:
    """At each vocabulary, by the nearest centroid and by the nearest segment, as in stylo."""
    contest = field.contest
    segments, labels = contest.ranked.segments, contest.ranked.labels

    def rates(pieces):
        forms = contest.profiles.spellings[contest.words.codes[np.concatenate(pieces)]] + 1
        rows = np.repeat(np.arange(len(pieces)), list(map(len, pieces)))
        shape = len(pieces), len(contest.profiles.forms) + 1
        return csr_array((1 / np.bincount(rows)[rows], (rows, forms)), shape)[:, 1:]

    def unit(rows):
        return rows / np.linalg.norm(rows, axis=1, keepdims=True)

    rows = np.flatnonzero(np.isin(labels, listed))
    known, asked = rates([segments[n] for n in rows]), rates([trial.words for trial in trials])
    order, labels = np.argsort(-known.sum(axis=0)), labels[rows]
    hidden = np.array([contest.ranked.touching(field.holdings.hidden(t.words)) for t in trials])
    hidden, truth = hidden[:, rows], np.array([trial.label for trial in trials])
    members = (labels == np.array(listed)[:, None]).astype(float)
    for vocabulary in VOCABULARIES:
        own, theirs = (table[:, order[:vocabulary]].toarray() for table in (known, asked))
        own, theirs = ((table - own.mean(axis=0)) / own.std(axis=0) for table in (own, theirs))
        nearest = labels[np.where(hidden, -1, theirs @ unit(own).T).argmax(axis=1)]
        central = np.zeros_like(truth)
        for work in {trial.work for trial in trials}:
            same = np.flatnonzero([trial.work == work for trial in trials])
            cosines = theirs[same] @ unit((members * ~hidden[same[0]]) @ own).T
            central[same] = np.array(listed)[cosines.argmax(axis=1)]
        for closest in (nearest, central):
            yield list(zip(truth, closest == truth, strict=True))


def on_the_list(field: Field, lengths: Sequence[int]) -> Iterator[list[object]]:
    """The list is everybody with two works, and enough others to make up the number."""
    listed = {known.label for known in field.holdings.known if not known.stretch}
    others = set(range(len(field.names))) - listed
    more = drawn(others, max(FEWEST_CANDIDATES - len(listed), 0), np.random.default_rng(0))
    listed = sorted([*listed, *more])
    for length in lengths:
        trials = [t for t in field.of_whole_works if len(t.words) == length]
        found = list(zip((t.label for t in trials), field.judge(trials, listed), strict=True))
        deltas = map(rate, cosine_delta(field, trials, listed))
        long = [(label, judgement) for label, judgement in found if judgement.length]
        yield [
            f"{length:,}",
            f"{len(trials)} by {len({label for label, _ in found})}, among {len(listed)}",
            rate((label, j.order[0] == label) for label, j in found),
            max(deltas, key=float),
            rate((label, j.fit(label).holds) for label, j in long),
            rate((label, named(j) and j.order[0] == label) for label, j in long),
            rate((label, named(j) and j.order[0] != label) for label, j in long),
        ]


def off_the_list(field: Field) -> list[object]:
    rng, everybody = np.random.default_rng(0), set(range(len(field.names)))
    outcomes: dict[object, Outcomes] = defaultdict(list)
    blind = field.unrecognised()
    for label, genre, trials in field.by_author_and_genre():
        trials = [trial for trial in trials if len(trial.words) == PIECE]
        kind, writers = set(field.of_genre(genre)) - {label}, field.writers_of(genre)
        for _ in range(DRAWS):
            lists = {size: (drawn(everybody - {label}, size, rng), ()) for size in LISTS}
            one = [*drawn(kind, 1, rng), *drawn(everybody - kind - {label}, 4, rng)]
            if kind:
                lists |= {"one": (one, ()), "only": (one, writers)}
            if len(kind) > 1:
                lists["two"] = drawn(kind, 2, rng), writers
            for key, (listed, lacking) in lists.items():
                found = (blind if lacking else field).judge(trials, listed, lacking)
                outcomes[key] += [(label, named(judgement)) for judgement in found]
    strangers = Counter(label for label, _ in outcomes[1])
    counted = f"{strangers.total() // DRAWS} by {len(strangers)}"
    return [counted, *(rate(outcomes[key]) for key in (*LISTS, "one", "only", "two"))]


def tables(shelves: Sequence[Shelf], choose: bool) -> dict[str, str]:
    own, strangers = [], []
    for works in shelves:
        language, rivals = works.words.language, shipped_rivals(works.words.language)

        def tried(author: str) -> bool:
            return choosing(author) == choose

        for with_reference in (True, False):
            lengths = LENGTHS if with_reference and language != "en" else (PIECE,)
            reference = rivals if with_reference else None
            field = Field(works, rivals.names, reference, lengths, tried=tried)
            name = LANGUAGES[language] + ", no reference" * (not with_reference)
            own += [[name, *row] for row in on_the_list(field, lengths)]
            strangers.append([name, *off_the_list(field)])
    results = ["Closest is right", "Cosine Delta", "Fits", "Named rightly", "Named wrongly"]
    kinds = ["One of the genre", "And no other in the reference", "Two, and no other"]
    return {
        "attribution": markdown_table(["", "Words", "Passages", *results], own),
        "attribution-strangers": markdown_table(
            ["", "Passages", *(f"List of {n}" for n in LISTS), *kinds], strangers
        ),
    }


def main() -> None:
    choose = "--choose" in sys.argv
    blocks = tables([shelf(code) for code in LANGUAGES if code != "en" or not choose], choose)
    print(*blocks.values(), sep="\n\n")
    if not choose:
        fill("docs/validation.md", blocks)


if __name__ == "__main__":
    main()
