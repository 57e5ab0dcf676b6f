"""cltk itself runs here and builds its own objects. Only Stanza, below it, is replaced."""

import sys
from importlib.metadata import version
from types import SimpleNamespace

import pytest
from plain_texts import assert_trees, text_of

from sutura.annotators import ANNOTATORS
from sutura.errors import SuturaError

pytest.importorskip("cltk.core", reason="cltk needs Python 3.13")

# Form, lemma, part of speech, features, head and relation, as in CoNLL-U.
PARSES = {
    "Puer, puellaque mecum ambulant. Porta clauditur!": """
        Puer puer NOUN Case=Nom|Gender=Masc|Number=Sing 7 nsubj
        , , PUNCT _ 3 punct
        puella puella NOUN Case=Nom|Gender=Fem|Number=Sing 1 conj
        que que CCONJ _ 3 cc
        me ego PRON Case=Abl|Number=Sing 7 obl
        cum cum ADP _ 5 case
        ambulant ambulo VERB Mood=Ind|Number=Plur|Person=3 0 root
        . . PUNCT _ 7 punct

        Porta porta NOUN Case=Nom|Gender=Fem|Number=Sing 2 nsubj:pass
        clauditur claudo VERB Voice=Pass 0 root
        ! ! PUNCT _ 2 punct""",
    "κἀγὼ γράφω βιβλία": """
        καὶ καί CCONJ _ 2 cc
        ἐγὼ ἐγώ PRON Case=Nom 3 nsubj
        γράφω γράφω VERB Person=1 0 root
        βιβλία βιβλίον NOUN Case=Acc 3 obj""",
}


def stanza_word(line):
    text, lemma, upos, feats, head, deprel = line.split()
    return SimpleNamespace(
        text=text, lemma=lemma, upos=upos, feats=feats, head=int(head), deprel=deprel
    )


def stanza_parse(wording):
    if wording not in PARSES:
        raise ConnectionError("no model")
    sentences = (block.strip().splitlines() for block in PARSES[wording].split("\n\n"))
    return SimpleNamespace(
        sentences=[SimpleNamespace(words=list(map(stanza_word, lines))) for lines in sentences]
    )


@pytest.fixture(autouse=True)
def stanza(monkeypatch):
    stand_in = SimpleNamespace(
        DownloadMethod=SimpleNamespace(REUSE_RESOURCES=None), Pipeline=lambda **_: stanza_parse
    )
    monkeypatch.setitem(sys.modules, "stanza", stand_in)
    monkeypatch.setattr(
        "sutura.annotators.cltk.version", lambda name: "0" if name == "stanza" else version(name)
    )


def test_enclitics_and_punctuation_do_not_change_the_numbering(capsys):
    text = ANNOTATORS["cltk"].annotate(text_of(next(iter(PARSES)), "la"))
    layers = {name: layer.strings() for name, layer in text.layers.items()}
    assert layers["form"] == ["Puer", "puellaque", "mecum", "ambulant", "Porta", "clauditur"]
    assert layers["lemma"] == ["puer", "puella", "ego", "ambulo", "porta", "claudo"]
    assert layers["pos"] == ["NOUN", "NOUN", "PRON", "VERB", "NOUN", "VERB"]
    assert layers["inflection"][1] == "Case=Nom|Gender=Fem|Number=Sing"
    assert layers["clitics"] == [None, "-que", "-cum", None, None, None]
    assert layers["relation"] == ["nsubj", "conj", "obl", "root", "nsubj:pass", "root"]
    assert text.heads.tolist() == [3, -1, 1, 0, 1, 0]
    assert text.sentences.tolist() == [0, 4, 6]
    assert text.annotator.startswith(f"cltk {version('cltk')}")
    assert capsys.readouterr().out == ""


def test_a_word_that_is_respelt_when_split_keeps_its_place():
    text = ANNOTATORS["cltk"].annotate(text_of("κἀγὼ γράφω βιβλία", "grc"))
    assert text.layers["lemma"].strings() == ["ἐγώ", "γράφω", "βιβλίον"]
    assert_trees(text)


def test_a_failure_in_stanza_is_a_message(capsys):
    with pytest.raises(SuturaError, match="no model"):
        ANNOTATORS["cltk"].annotate(text_of("Aliud", "la"))
    assert capsys.readouterr().out == ""
