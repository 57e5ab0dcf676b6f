"""What an edition's capitals say about which words are names."""

import numpy as np

from sutura.arrays import Ints, Mask
from sutura.text import Text


def inside_sentence(text: Text) -> Mask:
    """The words whose capital, if they have one, is their own."""
    # After any punctuation, even a comma, a capital may open a quotation or a line of verse.
    inside = np.roll(text.layers["after"].among({" "}), 1)
    inside[text.sentences[:-1]] = inside[text.citation.bounds[:-1]] = False
    return inside


def capital_counts(text: Text) -> tuple[Ints, Ints]:
    """Per distinct norm: how often it has a capital inside a sentence, and how often not.

    Words all in capitals count as neither, and so does every word of a text that has no capitals.
    """
    form, norm = text.layers["form"], text.layers["norm"]
    lower = form.among({value for value in form.values if value.islower()})
    capital = form.among({value for value in form.values if _is_capitalised(value)})
    inside = inside_sentence(text)
    capital &= inside
    lower &= capital.any()
    size = len(norm.values)
    return (
        np.bincount(norm.codes[capital], minlength=size),
        np.bincount(norm.codes[lower & inside], minlength=size),
    )


def _is_capitalised(form: str) -> bool:
    return form[:1].istitle() and not form.isupper()
