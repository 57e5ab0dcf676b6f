import numpy as np
import pytest
from attrs import evolve
from sklearn.dummy import DummyClassifier

import sutura
from sutura import SuturaError
from sutura.text import Span


def verdicts(result):
    return {finding.name: finding.verdict for finding in result.questioned}


def only(hypothesis, *spans):
    return sutura.attribute(evolve(hypothesis, questioned={"it": spans})).questioned[0]


def test_candidates_are_named_strangers_are_not_and_scraps_get_a_closest(attribution):
    expected = {"by A": "A", "by C": "C", "by a stranger": "none", "scrap": "undecided"}
    assert verdicts(attribution) == expected
    by_a, _, stranger, scrap = attribution.questioned
    assert (by_a.fits[0], set(by_a.rivals), stranger.fits) == ("A", {"B", "C"}, ())
    assert (scrap.closest, scrap.reliability.words) == ("A", 150)
    assert scrap.reliability.closest > 0.6 * scrap.reliability.held_out.total


def test_the_validation_holds_out_each_work_and_removes_each_candidate(attribution):
    validation = attribution.validation
    assert "".join(work.closest for work in validation.works) == "A" * 8 + "B" * 8 + "C" * 8
    assert validation.held_out.right >= 15 and validation.fit >= 21
    assert validation.held_out.wrong == 0 and validation.removed.wrong <= 1


def test_a_closed_set_names_even_a_stranger(invented):
    result = sutura.attribute(invented, closed_set=True)
    assert verdicts(result)["by a stranger"] in "ABC"
    assert result.validation.removed.wrong == 24


def test_twins_are_seldom_named_while_the_third_is(invent):
    labels = sutura.attribute(invent(styles=[0, 0, 2, 3, 4])).validation.labels
    named = {name: rates.held_out.right + rates.held_out.wrong for name, rates in labels.items()}
    assert named["A"] + named["B"] <= 2 and named["C"] >= 5


def test_a_lone_candidate_is_fitted_or_ruled_out_but_never_named(invent):
    own, _, stranger, _ = sutura.attribute(invent([(0, 2000)] * 8)).questioned
    assert (own.verdict, own.reason, own.fits) == ("undecided", "no peer", ("A",))
    assert (stranger.verdict, stranger.fits) == ("none", ())


def test_unrelated_candidates_change_no_fit_and_win_no_name_but_a_peer_does(invent):
    everybody = invent([(author, 2000) for author in (0, 3, 4, 1) for _ in range(8)])

    def among(*authors):
        labels = np.array([authors.index(n) if n in authors else -1 for n in (*range(5), -1)])
        names = tuple("ABCDE"[n] for n in authors)
        listed = evolve(everybody, labels=names, word_labels=labels[everybody.word_labels])
        return sutura.attribute(listed).questioned[0]

    alone, unrelated, with_peer = among(0), among(0, 3, 4), among(0, 1)
    assert (alone.reason, unrelated.reason, with_peer.verdict) == ("no peer", "no peer", "A")
    assert alone.likeness["A"] == unrelated.likeness["A"] == with_peer.likeness["A"]


def test_a_passage_inside_a_mislabelled_work_is_judged_without_that_work(invented):
    labels = invented.word_labels.copy()
    labels[:2000], labels[:1000] = 1, -1
    inside = only(evolve(invented, word_labels=labels), Span(0, 1000))
    labels = np.where(np.arange(len(labels)) < 2000, -1, labels)
    outside = only(evolve(invented, word_labels=labels), Span(0, 1000))
    assert inside.closest == outside.closest == "A"
    assert inside.likeness["B"].value == pytest.approx(outside.likeness["B"].value, abs=0.02)


def test_what_else_is_questioned_changes_nothing(invented, attribution):
    alone = only(invented, *invented.questioned["by C"])
    assert evolve(alone, name="by C") == attribution.questioned[1]


def test_a_single_work_is_validated_on_stretches_and_flagged(invent):
    result = sutura.attribute(invent([(0, 8000), *[(1, 2000), (2, 2000)] * 4]))
    stretches = [work.name for work in result.validation.works if work.optimistic]
    assert stretches == ["worka 1–200", "worka 201–400", "worka 401–600", "worka 601–800"]
    assert result.validation.optimistic == ("A",)


def test_a_passage_by_two_hands_is_undecided_and_its_stretches_show_both(invent):
    apart = invent(questioned={"first": (0, 4000), "second": (1, 3000)})
    finding = only(apart, *(span for (span,) in apart.questioned.values()))
    assert finding.verdict in ("undecided", "none")
    assert "".join(stretch.closest for stretch in finding.stretches) == "AAAABBB"


def test_the_words_add_up_to_the_margin_and_the_items_pull_as_their_rates_say(attribution):
    grounds, finding = attribution.explain("by A"), attribution.questioned[0]
    assert grounds.weights.sum() == pytest.approx(finding.margin, abs=1e-3)
    first = grounds.items[0]
    here, (own, rival) = 1000 * first.count / finding.words, first.rates.values()
    assert first.weight > 0 and abs(here - own) < abs(here - rival)


def test_other_methods_agree_on_plain_cases(invented):
    checks = sutura.attribute(invented, robustness=True).robustness
    assert len(checks) == 6
    assert {check.answers["by A"] for check in checks} == {"A"}


def test_a_learner_gives_the_closest_but_cannot_force_a_name(invented):
    result = sutura.attribute(invented, learner=DummyClassifier(strategy="constant", constant=2))
    assert {finding.closest for finding in result.questioned} == {"C"}
    assert list(verdicts(result).values()) == ["undecided", "C", "none", "undecided"]
    assert result.provenance.command is None


def test_a_label_with_too_little_text_is_set_aside_and_the_least_that_will_do_is_judged(invent):
    result = sutura.attribute(invent([*[(0, 2000)] * 6, (1, 1000), (2, 400)]))
    assert list(result.candidates) == ["A", "B"]
    assert result.questioned[0].fits[0] == "A"
    assert any(note.endswith("known words: C.") for note in result.notes)


def test_a_candidate_of_one_piece_is_neither_fitted_nor_ruled_out(invent):
    result = sutura.attribute(invent([(0, 1100), *[(4, 2000)] * 4]))
    own = result.questioned[0]
    assert (own.closest, own.reason, own.fits) == ("A", "little known", ())
    assert "known by too little text" in result._repr_html_()


def test_ignored_words_are_not_counted(invented):
    start = invented.questioned["by A"][0].start
    ignore = tuple(invented.text.layers["norm"].strings(start, start + 5))
    finding = only(evolve(invented, ignore=ignore), Span(start, start + 5))
    assert (finding.words, finding.verdict, finding.closest) == (0, "undecided", None)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"questioned": {}}, "Nothing is questioned"),
        ({"labels": ("A", "none", "C")}, "Rename it"),
        ({"labels": tuple(map(str, range(101)))}, "101 candidates"),
    ],
)
def test_hypotheses_that_cannot_be_attributed(invented, change, message):
    with pytest.raises(SuturaError, match=message):
        sutura.attribute(evolve(invented, **change))


def test_too_little_known_text_is_an_error(invent):
    with pytest.raises(SuturaError, match="needs 1,000 words"):
        sutura.attribute(invent([(0, 300), (1, 300)]))


@pytest.mark.parametrize("option", [{"features": "recurrence"}, {"learner": "svm"}])
def test_with_one_candidate_the_message_names_the_option_that_was_given(invent, option):
    with pytest.raises(SuturaError, match=f"leave out --{next(iter(option))}"):
        sutura.attribute(invent([(0, 1500)] * 4), **option)
