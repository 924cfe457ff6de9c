import numpy as np
import pytest
from scipy.stats import nbinom

from learning.simulation.replay import Replay
from learning.simulation.stops import histories, stops
from learning.stopping.remaining import (
    CHANCE_TO_STOP,
    PRIOR_FINDS,
    History,
    Remaining,
    estimate_remaining,
    predictive,
)


def ranked_review(seed=0, size=2000):
    """Finds thin out as in a ranked screening, with a long tail."""
    return np.random.default_rng(seed).random(size) < 0.7 / (1 + (np.arange(size) / 200) ** 2.5)


def after(relevant, screened, **more):
    return History(len(relevant), relevant[:screened], **more)


def test_the_predictive_is_a_mixture_of_negative_binomials():
    so_far, weights = np.array([0.6, 0.9]), np.array([0.25, 0.75])
    chances = predictive(40, so_far, weights, 1000)
    expected = nbinom.pmf(np.arange(len(chances))[:, None], 40 + PRIOR_FINDS, so_far) @ weights
    assert chances == pytest.approx(expected, abs=1e-9)


def test_the_estimate_follows_the_reviews_own_decay():
    places = np.arange(2000)

    def left_after_600(steepness):
        """With the same number of finds by then."""
        rate = 1 / (1 + (places / 150) ** steepness)
        relevant = np.diff(np.floor(np.cumsum(rate) * 100 / rate[:600].sum()), prepend=0) > 0
        return estimate_remaining(after(relevant, 600)).expected

    assert left_after_600(1) > 2 * left_after_600(2) > 4 * left_after_600(5)


def test_the_rule_the_interval_and_the_chance_agree():
    relevant, met = ranked_review(), set()
    for screened in range(300, 2000, 100):
        history = after(relevant, screened)
        remaining = estimate_remaining(history)
        met.add(remaining.meets(history))
        assert remaining.meets(history) == (remaining.chance(history) >= CHANCE_TO_STOP)
        assert remaining.chance(history, 0.8) >= remaining.chance(history) >= remaining.chance(history, 1)
    assert met == {False, True}


@pytest.mark.parametrize("finds", [1, 3, 9])
def test_with_few_finds_the_chance_grows_slowly_because_none_may_be_missed(finds):
    relevant = np.isin(np.arange(2000), np.arange(finds) ** 2)
    moments = [after(relevant, screened) for screened in (300, 1000, 1900)]
    early, midway, late = (estimate_remaining(history).chance(history) for history in moments)
    assert 0 < early < midway < CHANCE_TO_STOP < late < 1


def test_finds_that_do_not_slow_give_no_stop():
    history = after(np.arange(2000) % 10 == 0, 1500)
    assert estimate_remaining(history).chance(history) < 0.05


def test_reading_on_pays_less_and_less():
    remaining = estimate_remaining(after(ranked_review(), 600))
    finds = [remaining.finds_in(share) for share in (0, 0.25, 0.5, 0.75, 1)]
    assert (finds[0], finds[-1]) == pytest.approx((0, remaining.expected), abs=1e-9)
    assert (np.diff(finds) > 0).all()
    assert (np.diff(finds, 2) < 0).all()


def test_the_interval_usually_holds_the_truth():
    held = []
    for seed in range(40):
        relevant = ranked_review(seed)
        remaining = estimate_remaining(after(relevant, 1000))
        assert remaining.low <= remaining.expected <= remaining.high
        held.append(remaining.low <= relevant[1000:].sum() <= remaining.high)
    assert np.mean(held) >= 0.8


@pytest.mark.parametrize(
    "history",
    [
        History(100, np.zeros(0, dtype=bool)),
        after(np.zeros(2000, dtype=bool), 1500),
        after(np.arange(50_000) < 20, 1000),
        after(ranked_review(), 1500, served=np.zeros(1500, dtype=bool)),
        after(ranked_review(), 20),
    ],
    ids=["no decisions", "none found", "small share", "all imported", "just begun"],
)
def test_too_little_evidence_gives_no_estimate(history):
    assert estimate_remaining(history) is None


def test_no_more_can_remain_than_are_unscreened():
    assert estimate_remaining(History(3, np.zeros(3, dtype=bool))) == Remaining(0, 0, 0)
    assert estimate_remaining(after(ranked_review(), 1999)).high <= 1


def test_recent_finds_raise_the_estimate_unless_they_were_hand_picked():
    relevant = ranked_review()
    before = estimate_remaining(after(relevant, 1000))
    relevant[1000:1005] = True
    assert estimate_remaining(after(relevant, 1005)).expected > 1.3 * before.expected
    picked = estimate_remaining(after(relevant, 1005, served=np.arange(1005) < 1000))
    assert picked.expected == pytest.approx(before.expected, rel=0.01)


def test_a_new_import_withdraws_the_advice_to_stop():
    decisions = ranked_review()[:1800]
    history = History(2000, decisions)
    assert estimate_remaining(history).meets(history)
    history = History(2300, decisions, arrived=np.repeat([0, 1800], [2000, 300]))
    assert not estimate_remaining(history).meets(history)


def test_rules_are_asked_at_least_every_percent():
    asked = [history.screened for history in histories(np.zeros(1299, dtype=bool), hand_picked=2)]
    assert np.diff([0, *asked, 1299]).max() <= 12


def replay_of(relevant):
    return Replay(np.arange(len(relevant)), relevant, 2)


def test_a_higher_target_stops_later_and_the_estimate_before_the_test():
    relevant = ranked_review()
    low, high = (stops(replay_of(relevant), target) for target in (0.8, 0.95))
    assert low["estimate"] < high["estimate"] < high["test"] < 2000
    assert relevant[: high["estimate"]].sum() >= 0.95 * relevant.sum()


def test_a_rule_that_never_says_stop_screens_everything():
    assert stops(replay_of(np.ones(50, dtype=bool)), 1.0) == {"test": 50, "estimate": 50}
