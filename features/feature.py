"""The interface of a feature family."""

from collections.abc import Callable, Sequence
from functools import wraps
from weakref import WeakKeyDictionary

from attrs import frozen
from scipy.sparse import csr_array

from sutura.arrays import Ints
from sutura.segments import Segments
from sutura.text import Column, Text


@frozen(eq=False)
class Table:
    values: csr_array
    """Segments by items."""
    items: Sequence[str]
    """What each column is, as a reader should see it."""
    counted: bool = True
    """Whether the values are counts, which become rates, or measures to be used as they are."""
    contexts: Ints | None = None
    """For learners that model the counts: items with one number are alternatives to each other."""


def needs(layer: str, remedy: str = "") -> Callable[[Text], str | None]:
    """The `lacks` of a feature that reads one layer of analysis."""

    def lacks(text: Text) -> str | None:
        if layer in text.layers:
            return None
        return f"the words of {text.name} have no '{layer}' analysis{remedy and '; '}{remedy}"

    return lacks


def once_per_text(derive: Callable[[Text], Column]) -> Callable[[Text], Column]:
    """Remember a derived column while its text lives: a calibration asks thousands of times."""
    derived: WeakKeyDictionary[Text, Column] = WeakKeyDictionary()

    @wraps(derive)
    def remembered(text: Text) -> Column:
        if text not in derived:
            derived[text] = derive(text)
        return derived[text]

    return remembered


@frozen(kw_only=True)
class Feature:
    title: str
    measure: Callable[[Text, Segments], Table]
    lacks: Callable[[Text], str | None] = lambda text: None
    """Why a text cannot have this feature, or None if it can."""
    topical: bool = False
    """Whether it follows subject matter, so that it says little about who wrote."""
    most_items: int | None = None
    """Use only this many of its commonest items, however large the vocabulary."""
