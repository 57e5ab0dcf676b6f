"""A text as plain values, for comparing."""

from attrs import asdict


def words(text, layer="form"):
    return text.layers[layer].strings()


def passages(text):
    """The words of each cited unit, without the name of the file."""
    found = {}
    for unit, path in enumerate(text.citation.paths):
        forms = text.layers["form"].strings(*text.citation.span(unit))
        found.setdefault(".".join(path[1:]), []).extend(forms)
    return {place: " ".join(forms) for place, forms in found.items()}


def everything(text):
    """All that a text holds, apart from the checksum of the file that it came from."""
    citation = text.citation
    return asdict(text, recurse=False) | {
        "layers": {name: column.strings() for name, column in text.layers.items()},
        "citation": (citation.paths, citation.levels, list(citation.bounds), citation.work_level),
        "sentences": list(text.sentences),
        "heads": None if text.heads is None else list(text.heads),
        "digest": None,
    }
