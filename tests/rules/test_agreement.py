from collections import Counter
from random import Random

import pytest
from sklearn.metrics import cohen_kappa_score

from screening.rules.agreement import Agreement


@pytest.mark.parametrize("seed", range(5))
def test_kappa_matches_scikit_learn(seed):
    rng = Random(seed)
    first = rng.choices("rmi", [2, 1, 9], k=80)
    second = [label if rng.random() < 0.6 else rng.choice("ri") for label in first]
    agreement = Agreement.of(Counter(zip(first, second, strict=True)))
    assert agreement.kappa == pytest.approx(cohen_kappa_score(first, second))


def test_pooling_sums_observed_and_chance_agreement():
    pooled = Agreement.pooled([Agreement(10, 9, 5), Agreement(30, 21, 15)])
    assert (pooled.percent, pooled.kappa, pooled.wording) == (75, 0.5, "moderate")


def test_kappa_is_undefined_without_votes_or_without_variety():
    assert (Agreement.pooled([]).percent, Agreement.pooled([]).kappa) == (None, None)
    assert Agreement.of({("i", "i"): 7}).kappa is None
