from collections import Counter
from random import Random

import numpy as np
import pytest

from learning.allocation import draw_receiver, experts, suspects, takes_recheck

TEAM = {1: 0, 2: 2, 3: 5, 4: 10}


def test_a_maybe_goes_strictly_higher_in_proportion_to_expertise():
    rng = Random(0)
    drawn = Counter(draw_receiver(2, TEAM, rng) for _ in range(3000))
    assert set(drawn) == {3, 4}
    assert drawn[4] / drawn[3] == pytest.approx(2, rel=0.1)
    assert draw_receiver(10, TEAM, rng) is None


def test_only_experts_recheck_and_in_proportion_to_expertise():
    rng = Random(0)
    rates = [np.mean([takes_recheck(member, TEAM, rng, 0.5) for _ in range(2000)]) for member in TEAM]
    assert rates == pytest.approx([0, 0, 0.25, 0.5], abs=0.03)
    assert experts({1: 4, 2: 4}) == experts({}) == set()


def test_suspects_are_exclusions_first_and_least_likely_first():
    labels = np.array([1, -1, -1, -1, -1, -1, -1, -1, -1, 1, 0])
    scores = np.array([-9, 0, 0, 0, 0, 0, 1, 3, 2, 4, 5])
    assert suspects(labels, scores).tolist() == [7, 8, 6, 0]
    assert not len(suspects(labels * 0, scores))
