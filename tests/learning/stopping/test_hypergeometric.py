import json
import subprocess
import sys
from fractions import Fraction
from math import comb

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from learning.stopping.hypergeometric import (
    SIGNIFICANCE,
    History,
    irrelevant_needed,
    p_value,
    passes,
    recall_bound,
)


def labels(text):
    return np.array([character == "1" for character in text], dtype=bool)


def p_by_the_definition(decisions, citations, target):
    screened, found = len(decisions), sum(decisions)
    chances = []
    for draws in range(screened + 1):
        hits = sum(decisions[screened - draws :])
        urn, marked = citations - screened + draws, found // Fraction(str(target)) + 1 - (found - hits)
        if marked > urn:
            return 0
        ways = sum(comb(marked, k) * comb(urn - marked, draws - k) for k in range(hits + 1))
        chances.append(ways / comb(urn, draws))
    return min(chances)


def test_the_reference_cases(real_data):
    for case in json.loads((real_data / "reviews" / "stopping-cases.json").read_text()):
        history = History(case["citations"], labels(case["labels"]))
        assert p_value(history, case["recall_target"]) == pytest.approx(case["p"], rel=1e-9)


reviews = st.tuples(
    st.lists(st.booleans(), max_size=40),
    st.integers(0, 60),
    st.integers(0, 80),
    st.sampled_from([0.55, 0.8, 0.95, 1.0]),
)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(reviews)
def test_p_equals_the_definition(review):
    start, streak, unscreened, target = review
    decisions = start + [False] * streak
    total = len(decisions) + unscreened
    expected = p_by_the_definition(decisions, total, target)
    assert p_value(History(total, np.array(decisions)), target) == pytest.approx(expected, abs=1e-10)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(reviews)
def test_the_run_needed_is_the_shortest_that_passes(review):
    start, streak, unscreened, target = review
    total = len(start) + streak + unscreened

    def after(run):
        return History(total, np.array(start + [False] * (streak + run)))

    needed = irrelevant_needed(after(0), target)
    assert p_value(after(needed), target) < SIGNIFICANCE
    assert needed == 0 or p_value(after(needed - 1), target) >= SIGNIFICANCE


def test_a_large_review_keeps_its_precision():
    decisions = np.arange(50_000) < 19
    # Recall is under 95% if two are left, and both would have to be among the 10,000 unscreened.
    expected = comb(10_000, 2) / comb(59_981, 2)
    assert p_value(History(60_000, decisions)) == pytest.approx(expected, rel=1e-8)


def test_the_number_that_may_be_missed_is_exact():
    assert History(150, np.ones(33, dtype=bool)).may_miss(0.55) == 27


def test_imported_and_hand_picked_decisions_count_but_stay_out_of_the_windows():
    decisions = labels("1" * 20 + "0" * 150)
    assert p_value(History(200, decisions)) < SIGNIFICANCE
    assert p_value(History(200, decisions, served=np.zeros(170, dtype=bool))) == 1
    picked_last = History(201, np.append(decisions, True), served=np.arange(171) < 170)
    assert p_value(picked_last) == p_value(History(201, np.append(True, decisions)))


def test_earlier_decisions_say_nothing_about_citations_added_later():
    decisions = labels("1" * 20 + "0" * 500)
    assert p_value(History(560, decisions)) < SIGNIFICANCE
    added = History(560, decisions, arrived=np.repeat([0, 520], [530, 30]))
    assert p_value(added) == 1
    assert irrelevant_needed(added) == irrelevant_needed(
        History(560, decisions, served=np.zeros(520, dtype=bool))
    )


def test_earlier_evidence_returns_once_the_added_citations_are_screened():
    arrived = np.repeat([0, 170, 0], [170, 5, 30])
    assert p_value(History(205, labels("1" * 20 + "0" * 155), arrived=arrived)) == p_value(
        History(200, labels("1" * 20 + "0" * 150))
    )


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: History(1, labels("10")), "2 decisions for 1 citations"),
        (lambda: History(5, np.array([1, -1])), "true and false"),
        (lambda: History(5, labels("10"), served=labels("1")), "each decision"),
        (lambda: History(5, labels("10"), arrived=np.zeros(2)), "each citation"),
        (lambda: p_value(History(5, labels("10")), 95), "recall target"),
        (lambda: recall_bound(10, 100, 5, 6), "more than it reads"),
    ],
)
def test_impossible_input_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_a_clean_check_bounds_what_was_missed():
    # Half of 1,000 are read. Four relevant ones all escape with a chance near 1/16, five near 1/32.
    assert recall_bound(found=96, excluded=1000, checked=500, found_in_check=0) == (4, 0.96)


def test_checking_everything_or_nothing():
    assert recall_bound(90, 1000, 1000, 3) == (0, 1)
    assert recall_bound(100, 900, 0, 0) == (900, 0.1)
    assert recall_bound(0, 0, 0, 0) == (0, 1)


@pytest.mark.parametrize("hidden", [1, 8, 30])
def test_the_bound_fails_in_at_most_one_check_of_twenty(hidden):
    failures = sum(
        comb(hidden, hits) * comb(400 - hidden, 100 - hits)
        for hits in range(hidden + 1)
        if recall_bound(50, 400, 100, hits).most_missed < hidden - hits
    )
    assert failures / comb(400, 100) <= SIGNIFICANCE


def test_pages_can_import_the_rules_without_scipy():
    modules = "learning.stopping.hypergeometric, learning.stopping.remaining"
    modules += ", learning.forecasts.learning_curve"
    code = f"import sys, {modules}; print('scipy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"


def test_trying_only_the_latest_windows_gives_the_same_verdict():
    rng, verdicts = np.random.default_rng(0), []
    for _ in range(400):
        screened = int(rng.integers(1, 600))
        chances = rng.uniform(0.1, 0.9) * np.exp(-np.arange(screened) / rng.uniform(10, 300))
        history = History(screened + int(rng.integers(0, 200)), rng.random(screened) < chances)
        verdicts.append(passes(history, 0.9))
        assert verdicts[-1] == (p_value(history, 0.9) < SIGNIFICANCE)
    assert 50 < sum(verdicts) < 350
