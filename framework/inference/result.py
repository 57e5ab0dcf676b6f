"""The result of a test."""

from collections.abc import Mapping
from typing import Literal

from attrs import field, frozen

from sutura.arrays import Floats
from sutura.hypothesis import Hypothesis
from sutura.inference.evidence import Evidence
from sutura.inference.markers import Marker
from sutura.inference.misfits import Misfit
from sutura.inference.provenance import Provenance
from sutura.inference.seams import Seam
from sutura.results import NOT_IN_JSON, Presentable

Verdict = Literal["learnable", "not learnable", "untestable"]


@frozen(kw_only=True)
class Null:
    """What the shams reach."""

    kind: Literal["passages", "works", "none"] = "none"
    description: str = ""
    n: int = 0
    slid: bool = False
    """Whether the shams move the seams, rather than deal the labels out."""
    exhaustive: bool = False
    """Whether the shams are every other arrangement that there is."""
    median: float | None = None
    q95: float | None = None
    least_p: float = 1.0
    """The smallest p that these shams allow."""
    scores: Floats | None = field(default=None, metadata=NOT_IN_JSON, eq=False, repr=False)


@frozen(kw_only=True)
class Outcome:
    verdict: Verdict
    reason: str | None = None
    """Why it is untestable."""
    score: float | None = None
    """Held-out ROC AUC, averaged over labels."""
    p: float | None = None
    """None if it is untestable. In a row of a table, corrected for the number of rows."""
    null: Null = Null()


@frozen(kw_only=True)
class FeatureRow(Outcome):
    name: str
    title: str
    topical: bool


@frozen(kw_only=True)
class PairRow(Outcome):
    labels: tuple[str, str]


@frozen(kw_only=True)
class Rerun(Outcome):
    """The test with one choice changed. Its p is not corrected."""

    choice: str
    value: str


@frozen(kw_only=True)
class LabelSize:
    words: int
    segments: int


@frozen(kw_only=True, repr=False)
class Result(Outcome, Presentable):
    name: str
    title: str
    summary: str
    """The verdict in plain words."""
    notes: tuple[str, ...]
    """What was left out, and what to beware of."""
    provenance: Provenance
    given: str | None = None
    dropped_strata: tuple[str, ...] = ()
    labels: Mapping[str, LabelSize] = field(factory=dict)
    """The labels that were tested, in the order of the columns of `evidence`."""
    families: tuple[str, ...] = ()
    """The titles of the feature families that decide the verdict."""
    balanced_accuracy: float | None = None
    features: tuple[FeatureRow, ...] = ()
    pairs: tuple[PairRow, ...] = ()
    markers: tuple[Marker, ...] = ()
    confusion: Mapping[str, Mapping[str, int]] = field(factory=dict)
    """Segments by their label, then by the label that they resemble when held out."""
    misfits: tuple[Misfit, ...] = ()
    seams: tuple[Seam, ...] = ()
    robustness: tuple[Rerun, ...] = ()
    hypothesis: Hypothesis = field(metadata=NOT_IN_JSON, eq=False)
    evidence: Evidence | None = field(default=None, metadata=NOT_IN_JSON, eq=False)

    def __repr__(self) -> str:
        return f"<Result {self.name}: {self.summary}>"
