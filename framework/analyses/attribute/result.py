"""The result of an attribution."""

from collections.abc import Callable, Mapping

from attrs import field, frozen

from sutura.analyses.attribute.judging import Reason
from sutura.analyses.provenance import Provenance
from sutura.arrays import Floats, Ints
from sutura.errors import SuturaError
from sutura.hypothesis import Hypothesis
from sutura.notes import Note
from sutura.results import NOT_IN_JSON, Presentable


@frozen(kw_only=True)
class Measure:
    """A weighted sum of cues, which means something only beside what is needed."""

    value: float
    needed: float


@frozen(kw_only=True)
class Tally:
    right: int
    wrong: int
    undecided: int
    none: int

    @property
    def total(self) -> int:
        return self.right + self.wrong + self.undecided + self.none


@frozen(kw_only=True)
class Rates:
    closest: int
    """How many were closest to their own label."""
    fit: int
    """How many fitted it."""
    held_out: Tally
    removed: Tally
    """With their own label off the list and out of the reference, where any name is wrong."""


@frozen(kw_only=True)
class LengthRates(Rates):
    words: int | None
    """None for the known works themselves."""


@frozen(kw_only=True)
class Stretch:
    """About a thousand words of a long passage, judged alone."""

    span: str
    start: int
    stop: int
    verdict: str
    closest: str
    fits_closest: bool


@frozen(kw_only=True)
class Finding:
    name: str
    words: int
    """Those that were judged."""
    copied: int
    """Those that repeat known text, and were not."""
    verdict: str
    """A label, "none" or "undecided"."""
    reason: Reason
    closest: str | None
    """What a closed list would answer. None if there is nothing to judge, or to judge by."""
    runner_up: str | None = None
    margin: float | None = None
    """Between those two. The closest candidate's own works usually have 1."""
    fits: tuple[str, ...] = ()
    """The labels within the range of whose own works it lies, the closest first."""
    likeness: Mapping[str, Measure] = field(factory=dict)
    """To each candidate, with what it takes to fit him."""
    rivals: tuple[str, ...] = ()
    """The closest candidate's peers, from the list or the reference, the nearest first."""
    best_rival: str | None = None
    ahead: bool = False
    """Whether he scores higher than that rival, and than the rival's works do as strangers."""
    lead: Measure | None = None
    """His case against the rivals, with what a name takes."""
    reliability: LengthRates | None = None
    """How known passages of its length fared."""
    stretches: tuple[Stretch, ...] = ()


@frozen(kw_only=True)
class HeldOutWork:
    name: str
    label: str
    words: int
    optimistic: bool
    """Whether it is a stretch of a work, whose other stretches were trained on."""
    closest: str
    verdict: str
    verdict_if_removed: str | None
    """None where its label is the only candidate."""
    likeness: Measure
    lead: Measure | None
    """Both are those of its own label."""


@frozen(kw_only=True)
class Validation(Rates):
    works: tuple[HeldOutWork, ...]
    labels: Mapping[str, Rates]
    lengths: tuple[LengthRates, ...]
    """The same on pieces of the known works, as long as the questioned passages."""
    optimistic: tuple[str, ...]
    """The candidates that were validated on stretches of works."""


@frozen(kw_only=True)
class Candidate:
    words: int
    works: int
    namesakes: tuple[str, ...]
    """The reference authors that he was taken to be, and who were therefore no rivals to him."""


@frozen(kw_only=True)
class Check:
    """What another method answers."""

    method: str
    answers: Mapping[str, str]
    """By passage: a label, or "none" from a method that can say so."""
    right: int | None = None
    total: int | None = None
    """Of the known works, each held out."""
    shares: Mapping[str, float] | None = None
    """For the imposters: by passage, the share of rounds that the closest candidate wins."""


@frozen(kw_only=True)
class Pull:
    kind: str
    """A "form" or a "trigram"."""
    item: str
    count: int
    rates: Mapping[str, float]
    """Per thousand words of the two candidates."""
    weight: float


@frozen(eq=False, kw_only=True)
class Grounds:
    """Why a passage is closer to one candidate than to another. Positive is towards `label`."""

    label: str
    rival: str
    items: tuple[Pull, ...]
    """Those that pull hardest each way, the weightiest first."""
    offsets: Ints
    weights: Floats
    """Per word. They add up to the margin between the two."""


@frozen(kw_only=True, repr=False)
class Attribution(Presentable):
    name: str
    title: str
    summary: Note
    """The verdicts in plain words."""
    notes: tuple[Note, ...]
    """What was left out, and what to beware of."""
    closed_set: bool
    candidates: Mapping[str, Candidate]
    reference: str | None
    """What the rivals beyond the list are drawn from, if the language has any."""
    families: tuple[str, ...]
    """The titles of the feature families that find the closest candidate."""
    questioned: tuple[Finding, ...]
    validation: Validation
    robustness: tuple[Check, ...]
    provenance: Provenance
    hypothesis: Hypothesis = field(metadata=NOT_IN_JSON, eq=False)
    explainers: Mapping[str, Callable[[], Grounds]] = field(metadata=NOT_IN_JSON, eq=False)

    def explain(self, passage: str) -> Grounds:
        """Why this questioned passage is closer to its `closest` than to its `runner_up`."""
        if passage not in self.explainers:
            raise SuturaError(
                f"There is no explanation for '{passage}'. It takes a questioned passage, two "
                f"candidates and the default learner. Available: {', '.join(self.explainers)}."
            )
        return self.explainers[passage]()
