import re
from importlib.metadata import PackageNotFoundError

import numpy as np
import pytest
from plain_texts import assert_trees, text_of

from sutura.annotators import ANNOTATORS
from sutura.annotators.parses import Token, annotate_by_parsing
from sutura.errors import SuturaError


@pytest.mark.parametrize("seed", range(20))
def test_trees_stay_trees_however_a_parser_cuts_the_words(seed):
    random = np.random.default_rng(seed)

    def sentence(forms):
        order = random.permutation(len(forms)).tolist()
        heads = {token: order[random.integers(at)] for at, token in enumerate(order) if at}
        return [Token(form, form, "X", None, "rel", heads.get(at)) for at, form in enumerate(forms)]

    def parse(passages):
        for passage in passages:
            pieces = re.findall(f".{{1,{1 + seed % 7}}}", passage)
            cuts = np.sort(random.integers(len(pieces), size=len(pieces) // 5))
            yield [sentence(part.tolist()) for part in np.split(np.array(pieces), cuts)]

    text = text_of("One, two -- and a well-known third; isn't it so. " * 80, "en")
    parsed = annotate_by_parsing(text, "random", parse)
    assert parsed.layers["form"] is text.layers["form"]
    assert_trees(parsed)


def test_spacy_parses_our_words():
    pytest.importorskip("en_core_web_sm")
    text = text_of("The dogs don’t chase Mary's cat. They sleep.", "en")
    parsed = ANNOTATORS["spacy"].annotate(text)
    layers = {name: layer.strings() for name, layer in parsed.layers.items()}
    assert layers["lemma"] == ["the", "dog", "do", "chase", "Mary", "cat", "they", "sleep"]
    assert layers["pos"] == ["DET", "NOUN", "AUX", "VERB", "PROPN", "NOUN", "PRON", "VERB"]
    assert layers["relation"][:4] == ["det", "nsubj", "aux", "root"]
    assert layers["inflection"][1] == "Number=Plur"
    assert parsed.heads.tolist() == [1, 2, 1, 0, 1, -2, 1, 0]
    assert parsed.sentences.tolist() == [0, 6, 8]


@pytest.mark.parametrize(
    ("annotator", "language", "advice"),
    [("spacy", "en", "spacy download en_core_web_sm"), ("cltk", "la", "Python 3.13")],
)
def test_an_annotator_that_is_not_installed_says_how_to_get_it(
    monkeypatch, annotator, language, advice
):
    def missing(package):
        raise PackageNotFoundError(package)

    monkeypatch.setattr(f"sutura.annotators.{annotator}.version", missing)
    with pytest.raises(SuturaError, match=advice):
        ANNOTATORS[annotator].version(language)
