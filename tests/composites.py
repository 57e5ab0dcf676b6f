"""Invented works, each with habits of its own and subjects that change as it goes on."""

import numpy as np

SYLLABLES = [a + b for a in "bdfgklmnprst" for b in "aeiou"]
WORDS = [a + b for a in SYLLABLES for b in SYLLABLES[:20]]
PAIRS = [(f"{syllable}x", f"{syllable}z") for syllable in SYLLABLES[:30]]
"""Synonyms. The first work prefers the first of each pair, and the others the second."""


def write_works(folder, count=2, sentences=400):
    """A plain text file for each work, named worka, workb and so on."""
    folder.mkdir()
    for work in range(count):
        rng = np.random.default_rng(work)
        habits = -np.log(np.arange(5, len(WORDS) + 5)) + 0.8 * rng.normal(size=len(WORDS))
        lines = []
        for sentence in range(sentences):
            if sentence % 15 == 0:
                rates = np.exp(habits + 0.8 * rng.normal(size=len(WORDS)))
            words = [WORDS[n] for n in rng.choice(len(WORDS), 12, p=rates / rates.sum())]
            words.append(PAIRS[rng.integers(len(PAIRS))][(work > 0) ^ (rng.random() < 0.05)])
            lines.append(" ".join(words).capitalize() + ".")
        (folder / f"work{chr(97 + work)}.txt").write_text("\n\n".join(lines), encoding="utf-8")
    return folder
