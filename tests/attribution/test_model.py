import numpy as np
import pytest
from scipy.sparse import csr_array
from sklearn.linear_model import Ridge
from sklearn.model_selection import LeaveOneOut, cross_val_predict

from sutura.analyses.attribute.holdings import Holdings
from sutura.known_authors.profiles import FORM_WEIGHT, Profiles, Words
from sutura.learners.open_set import OpenSetCentroids
from sutura.statistics.attribution.cues import reach, scores
from sutura.statistics.attribution.duels import duel
from sutura.statistics.attribution.imposters import imposters
from sutura.statistics.attribution.kernels import Kernels, Reference, products
from sutura.statistics.attribution.peers import Neighbours
from sutura.statistics.attribution.pieces import covering
from sutura.statistics.attribution.ranking import Ranking
from sutura.statistics.attribution.standards import UNSET, Standard, Standards
from sutura.statistics.attribution.steadiness import Habits, burstiness, steadiest
from sutura.text import Span


def test_a_profile_is_the_roots_of_the_counts_per_window_without_names():
    words = Words(np.tile([0, 0, 0, 1, -1], 100), ["ab", "b"], "und")
    profiles = Profiles.measure(words, [np.arange(500)])
    found = {profiles.item(n): value for n, value in enumerate(profiles.values.toarray()[0])}
    ab, b = 187.5**0.5, 62.5**0.5
    forms = {("form", "ab"): ab * FORM_WEIGHT, ("form", "b"): b * FORM_WEIGHT}
    trigrams = {("trigram", "_ab"): ab, ("trigram", "ab_"): ab, ("trigram", "_b_"): b}
    assert found == pytest.approx(forms | trigrams)


@pytest.mark.parametrize("length", [1, 224, 260, 899, 950, 1001, 4321])
def test_the_pieces_of_a_passage_cover_it_and_are_equally_long(length):
    pieces = covering(np.arange(length))
    assert len(set(map(len, pieces))) == 1
    assert set(np.concatenate(pieces)) == set(range(length))


def test_products_are_exact_for_common_and_rare_items_alike():
    rng = np.random.default_rng(0)
    table = rng.random((60, 80)) * (rng.random((60, 80)) < np.linspace(0, 0.5, 80))
    assert products(csr_array(table), np.arange(40)) == pytest.approx(table @ table[:40].T)


@pytest.mark.parametrize("hide", [4, 20])
def test_holding_out_in_closed_form_is_refitting(hide):
    X, labels = np.random.default_rng(0).random((35, 50)), np.arange(30) % 3
    hidden = np.arange(30) < hide
    found = Ranking.fit(X[:30] @ X[:30].T, labels).scores(X[30:] @ X[:30].T, hidden)
    z = (X - X[:30].mean(axis=0)) / np.sqrt(X[:30].var(axis=0).sum())
    z, members = np.column_stack([z, np.ones(35)]), np.eye(3)[labels[hide:]]
    kept, ridge = np.arange(hide, 30), Ridge(0.1, fit_intercept=False)
    left_out = cross_val_predict(ridge, z[kept], members, cv=LeaveOneOut())
    usual = np.mean([left_out[labels[kept] == label].mean(axis=0) for label in range(3)], axis=0)
    expected = ridge.fit(z[kept], members).predict(z[30:]) - usual
    assert found == pytest.approx(expected / (members.sum(axis=0) + 3) ** 0.75)


def test_having_written_much_makes_nobody_closest():
    rng, labels = np.random.default_rng(0), np.repeat([0, 1], [60, 6])
    right = []
    for _ in range(30):
        hands = 0.2 * rng.normal(size=(2, 300))
        known, asked = (hands[n] + rng.normal(size=(len(n), 300)) for n in (labels, [0, 1] * 20))
        scores = Ranking.fit(known @ known.T, labels).scores(asked @ known.T, labels < 0)
        right.append((scores.argmax(axis=1) == [0, 1] * 20).reshape(-1, 2).mean(axis=0))
    prolific, sparing = np.mean(right, axis=0)
    assert min(prolific, sparing) > 0.8


@pytest.fixture
def beside_reference():
    """Kernels of twelve pieces, or of the third reference author's, beside so many of theirs."""
    rng = np.random.default_rng(0)
    theirs, ours = (5 * rng.random((n, 40), dtype=np.float32) for n in (20, 12))
    # He has the mean of the others, so that both references are centred alike.
    theirs = np.vstack([theirs, theirs.mean(axis=0) + ours[8:] - ours[8:].mean(axis=0)])
    authors = np.arange(24) // 10

    def kernels(count, his=False):
        reference = Reference(theirs[:count], *[authors[:count]] * 3)
        return Kernels.beside(reference, np.vstack([ours[:8], theirs[20:]]) if his else ours, 8)

    return kernels


def test_an_absent_author_is_as_if_he_had_never_been_in_the_reference(beside_reference):
    def scored(count, absent):
        found = scores(beside_reference(count), np.arange(8), np.arange(8, 12), frozenset(absent))
        return np.column_stack([found.own, found.novelty, found.rivals[:, :2]])

    assert scored(24, [2]) == pytest.approx(scored(20, []), abs=1e-3)
    assert scored(24, []) != pytest.approx(scored(20, []), abs=1e-2)


def test_a_peer_reaches_what_his_pieces_score_beside_a_reference_without_him(beside_reference):
    as_passages = scores(
        beside_reference(20, his=True), np.arange(8), np.arange(8, 12), frozenset()
    )
    found = reach(beside_reference(24), np.arange(8), 2, frozenset())
    assert found == pytest.approx(as_passages.own.mean(), abs=1e-3)


def test_in_a_duel_the_two_lie_a_gap_to_either_side_and_a_third_between():
    rng = np.random.default_rng(0)
    hands, his = 0.2 * rng.normal(size=(3, 400)), np.arange(80) < 55
    known = hands[1 - his] + rng.normal(size=(80, 400))
    asked = hands.repeat(300, axis=0) + rng.normal(size=(900, 400))
    leads, gap = duel(known @ known.T, asked @ known.T, his, np.arange(len(his)))
    assert gap > 1.5 and leads[:300].std() == pytest.approx(1, abs=0.2)
    assert leads.reshape(3, -1).mean(axis=1) == pytest.approx([gap, -gap, 0], abs=0.5)


@pytest.mark.parametrize(("pieces", "apart"), [(1, 0.2), (2, 0.2), (3, 0.2), (30, 0)])
def test_a_duel_of_two_who_are_not_told_apart_is_seldom_won_by_a_third(pieces, apart):
    rng, his, won = np.random.default_rng(0), np.arange(2 * pieces) < pieces, []
    for _ in range(100):
        hands = apart * rng.normal(size=(3, 200))
        known, asked = (hands[n] + rng.normal(size=(len(n), 200)) for n in (1 - his, [2] * 10))
        leads, gap = duel(known @ known.T, asked @ known.T, his, np.arange(len(his)))
        assert gap >= 0
        won.append(abs(leads) > 1.96)
    assert np.mean(won) < 0.05


def roots_of(rates, rng):
    return np.sqrt(rng.poisson(rates[..., None, :].repeat(4, axis=-2))).mean(axis=-2)


def test_an_item_is_bursty_if_it_varies_within_authors_and_not_if_between_them():
    rng, authors = np.random.default_rng(0), np.arange(2000) // 100
    by_subject, by_hand = rng.gamma(0.5, 8, 2000), rng.gamma(4, 1, 20)[authors]
    roots = roots_of(np.column_stack([by_subject, by_hand, np.full(2000, 0.3)]), rng)
    bursts = burstiness(roots, authors)
    assert bursts[0] > 5 and bursts[1:] == pytest.approx([1, 1], abs=0.1)
    assert steadiest(roots.mean(axis=0), bursts).tolist() == [1, 2, 0]


@pytest.mark.parametrize("pieces", [1, 4])
def test_a_man_is_at_no_distance_from_his_own_habits_at_any_length(pieces):
    rng = np.random.default_rng(0)
    rates = np.tile(8 / np.arange(1, 101) ** 0.7, (40, 1))
    habits = Habits.of(roots_of(rates, rng))
    own, other = (
        habits.distances(np.mean([roots_of(r, rng) for _ in range(pieces)], 0), 1000 * pieces)
        for r in (rates, rates * rng.lognormal(0, 0.5, 100))
    )
    assert own.mean() == pytest.approx(0, abs=0.15) and other.min() > own.max()


def test_a_near_writer_is_no_peer_if_the_reference_knows_his_genre_to_be_another():
    rng, authors = np.random.default_rng(0), np.arange(24) // 8
    hands = rng.normal(size=(3, 200)) * 0.3
    theirs, ours = (hands[n] + rng.normal(size=(len(n), 200)) for n in (authors, authors[:8]))
    reference = Reference(theirs, authors, np.arange(24) // 4, genres=authors // 2)
    kernels = Kernels.beside(reference, ours, 8)

    def distances(namesakes):
        found = Neighbours.of(kernels, np.arange(8) // 4, authors[:8], [namesakes])
        return found.around(0, np.arange(1), np.ones(2, dtype=bool)).reference[1:]

    assert distances([]).max() < 0.4
    assert distances([0]).tolist() == [distances([])[0], np.inf]


def test_the_range_of_fit_narrows_as_more_works_are_known():
    others = Standard(weights=[], quantiles={1000: np.arange(400)})
    standards = Standards(peer=(), fit=others, race=UNSET, duel=UNSET)
    limits = [standards.least_likeness(1000, [np.array([500])] * n) for n in (0, 3, 9)]
    assert limits == pytest.approx([10, 40, 100], abs=1)


def test_a_work_is_hidden_whole_but_of_strands_only_the_neighbours():
    labels = np.repeat([0, 0, 1, 0, 1], 3000)
    holdings = Holdings.of(labels, np.array([0, 3000, 6000, 9000, 15_000]))
    assert holdings.hidden(np.arange(100, 200)) == (Span(0, 3000),)
    assert holdings.hidden(np.arange(9100, 10_000)) == (Span(9000, 10_500),)


def test_having_written_much_wins_no_rounds_against_imposters():
    rng = np.random.default_rng(0)
    wins = [
        imposters(rng.random(80), *np.split(rng.random((240, 80)), [200]), rng) for _ in range(60)
    ]
    assert np.mean(wins) == pytest.approx(0.5, abs=0.1)


def test_the_open_set_centroids_turn_a_stranger_away_unless_he_is_brief():
    rng = np.random.default_rng(0)
    authors, labels = rng.normal(size=(3, 60)) * 1.5, np.arange(100) % 2
    model = OpenSetCentroids().fit(authors[labels] + rng.normal(size=(100, 60)), labels)
    passages = authors + rng.normal(size=(3, 60))
    assert model.predict(passages[:2]).tolist() == [0, 1]
    assert model.outside(passages, np.ones(3)).tolist() == [False, False, True]
    assert not model.outside(passages, np.full(3, 20)).any()
