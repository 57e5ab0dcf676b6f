"""What a discovery means, in plain words."""

from collections.abc import Sequence

from sutura.discovery.merit import USUAL_AT_MOST
from sutura.discovery.result import Layer
from sutura.prose import listed, score_text


def shape(layer: Layer) -> str:
    total = sum(layer.words.values())
    shares = listed(f"{label} {words / total:.0%}" for label, words in layer.words.items())
    return f"{shares} of the words, with {layer.seams:,} seam{'s' * (layer.seams != 1)}"


def summary(layers: Sequence[Layer]) -> str:
    first = layers[0]
    figures = (
        f"Its distinctness is {score_text(first.distinctness)}, where unmixed texts seldom pass "
        f"{score_text(USUAL_AT_MOST)}."
    )
    if first.stands_out:
        return (
            f"The first layer stands out from what an unmixed text would show ({shape(first)}). "
            f"{figures}"
        )
    return (
        f"The first layer is no better than an unmixed text would show ({shape(first)}). "
        f"{figures} The search divides any text, so this division is no evidence of sources; "
        "nor does it show that there are none."
    )


def cautions(layers: Sequence[Layer], unit: str) -> list[str]:
    notes = [
        "Strands differ in vocabulary. That may come from subject or genre as well as from "
        "authorship: read the words that mark them.",
        "These divisions were found in the text itself, so a test of them would be circular. Set "
        "one against a scholar's with `sutura compare`.",
    ]
    if layers[0].confidence:
        notes.append(
            "Confidence takes the division for granted: it says where the seams are sure, not "
            "whether the strands are sources."
        )
    if unlabelled := layers[0].labels.count(None):
        notes.append(f"The method leaves {unlabelled:,} {unit}s without a label.")
    return notes
