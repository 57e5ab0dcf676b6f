import numpy as np
import pytest
from attrs import evolve

import sutura
from sutura.statistics.attribution.standards import STRANGERS_NAMED

pytestmark = pytest.mark.corpus

HAMILTON = (1, *range(6, 10), 11, 12, 13, 15, 16, 17, *range(21, 37), 59, 60, 61, *range(65, 86))


@pytest.fixture
def judge(tmp_path):
    def attributed(texts, labels, questioned):
        lines = [f"texts = {texts.split()}"]
        lines += [f"labels.{name}.spans = '{spans}'" for name, spans in labels.items()]
        lines += [f"questioned.'{spans}' = '{spans}'" for spans in questioned]
        (tmp_path / "h.toml").write_text("\n".join(lines))
        return sutura.attribute(tmp_path / "h.toml")

    return attributed


def test_the_federalist():
    result = sutura.attribute("federalist/authors")
    papers = {int(finding.name): finding for finding in result.questioned}
    disputed = [papers[number] for number in (*range(49, 59), 62, 63)]
    assert all(paper.closest == paper.fits[0] == "Madison" for paper in disputed)
    assert {paper.verdict for paper in disputed} == {"Madison", "undecided"}
    assert sum(paper.verdict == "Madison" for paper in disputed) >= 6
    assert {papers[number].verdict for number in (2, 3, 4, 5, 64)} <= {"none", "undecided"}
    assert len(result.validation.works) == 65 and result.validation.closest >= 63


def test_hamilton_is_not_taken_for_madison_who_has_no_peer(judge):
    labels = {"Madison": "Fed 10; 14; 37-48", "Pratt": "Pratt", "Hunt": "LateWar"}
    found = judge("federalist pratt late-war", labels, [f"Fed {n}" for n in HAMILTON]).questioned
    assert not any(finding.verdict in labels for finding in found)
    assert any(finding.reason == "no peer" and "Madison" in finding.fits for finding in found)


def test_a_distant_peer_seldom_wins_madison_the_papers_of_a_near_stranger(judge):
    labels = {"Madison": "Fed 10; 14; 37-48", "Jay": "Fed 2-5; 64"}
    found = judge("federalist", labels, [f"Fed {n}" for n in HAMILTON]).questioned
    assert sum(finding.rivals == ("Jay",) for finding in found) > 40
    assert sum(finding.verdict in labels for finding in found) <= 4


def test_one_mans_papers_dealt_at_random_win_hardly_a_name():
    real, named = sutura.load_hypothesis("federalist/authors"), 0
    papers = [work for work in real.text.works if real.word_labels[work.start] == 0]
    for seed in range(8):
        labels = np.full(len(real.text), -1)
        for paper, turn in zip(papers, np.random.default_rng(seed).permutation(51), strict=True):
            labels[paper.start : paper.stop] = turn % 2
        own = sutura.attribute(evolve(real, word_labels=labels)).validation.held_out
        named += own.right + own.wrong
    assert named <= STRANGERS_NAMED * 8 * 51


def test_a_tragedian_is_named_for_his_own_plays_and_not_for_an_absent_one():
    validation = sutura.attribute("tragedy/doubtful").validation
    assert validation.held_out.right >= 20 and validation.held_out.wrong == 0
    assert validation.removed.total == 24 and validation.removed.wrong <= 2


def test_epic_poets_are_no_peers_for_a_tragedy(judge):
    plays = "Hercules Furens; Troades; Phoenissae; Medea; Phaedra; Oedipus; Agamemnon; Thyestes"
    labels = {"Seneca": plays, "Vergil": "Aeneid", "Lucan": "Lucan", "Statius": "Thebaid"}
    (play,) = judge("seneca vergil lucan statius", labels, ["Hercules Oetaeus"]).questioned
    assert (play.reason, play.fits[0]) == ("no peer", "Seneca")


def test_mark_is_not_taken_for_luke_and_paul_is_not_his_own_rival(judge):
    labels = {"Third": "Luke; Acts", "Apostle": "Rom; 1 Cor; Gal; Phil; 1 Thess"}
    result = judge(
        "sblgnt", labels, ["2 Cor", "Mark", *(f"Mark {n}-{n + 1}" for n in range(1, 16, 2))]
    )
    own, *marks = result.questioned
    assert own.verdict == "Apostle" and result.candidates["Apostle"].namesakes == ("Paul",)
    assert not any(finding.verdict in labels for finding in marks)
