import numpy as np
import pytest
from planted import invented_text, theory

import sutura
from sutura.text import Span

KNOWN = [(author, 1500) for author in (0, 1, 2) for _ in range(5)]
QUESTIONED = {"by A": (0, 1500), "by C": (2, 2000), "by a stranger": (3, 1500), "scrap": (0, 80)}


def _invent(known=KNOWN, questioned=QUESTIONED, styles=None, **options):
    """Works given as (author, words). `styles` says whose style each author writes in."""
    authors, lengths = np.array([*known, *questioned.values()]).T
    works = np.repeat(np.arange(len(lengths)), lengths)
    style = authors if styles is None else np.array(styles)[authors]
    text = invented_text(style[works], works=works, strength=0.35)
    spans = [Span(work.start, work.stop) for work in text.works[len(known) :]]
    return theory(
        text,
        np.where(works < len(known), authors[works], -1),
        questioned={name: (span,) for name, span in zip(questioned, spans, strict=True)},
        **options,
    )


@pytest.fixture(scope="session")
def invent():
    return _invent


@pytest.fixture(scope="session")
def invented():
    return _invent()


@pytest.fixture(scope="session")
def attribution(invented):
    return sutura.attribute(invented)
