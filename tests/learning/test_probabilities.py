import numpy as np
import pytest
from scipy.special import expit

from learning.calibration import Combination, Sigmoid, combine
from learning.probabilities import predict
from learning.simulation.metrics import brier
from learning.text.documents import Document
from learning.text.features import Features
from tests.learning.trials import known, search

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


def fitted(size, seed=0, slope=2):
    rng = np.random.default_rng(seed)
    scores = rng.normal(1, 1, size)
    return Sigmoid.fit(scores, rng.random(size) < expit(slope * (scores - 1)), rng)


def test_the_sigmoid_is_recovered_and_never_falls():
    assert fitted(2000).best == pytest.approx([-2, 2], abs=0.2)
    falling = fitted(100, slope=-1)
    assert falling.best[1] == 0
    assert (falling.draws[:, 1] >= 0).all()


def test_credible_intervals_hold_the_truth_as_often_as_they_say():
    found = [combine([fitted(150, seed)], [np.array([1.5])], "posterior", 0.8) for seed in range(100)]
    assert 65 <= sum(p.low[0] <= expit(1) <= p.high[0] for p in found) <= 90


def test_the_three_combinations():
    def sigmoid(best, draws):
        logit = np.log(np.divide([best, *draws], np.subtract(1, [best, *draws])))
        betas = np.column_stack([logit, 0 * logit])
        return Sigmoid(betas[0], betas[1:])

    bags = [sigmoid(0.2, [0.1, 0.3]), sigmoid(0.8, [0.5, 0.9])]
    found = [combine(bags, [np.zeros(1)] * 2, way).probability[0] for way in Combination]
    assert found == pytest.approx([0.5, (4 * 0.2 + 0.8) / 5, 0.45])


@pytest.mark.parametrize("combination", Combination)
def test_the_rare_class_is_judged_as_well_as_the_common(combination):
    documents, relevant = search()
    found = predict(Features(documents), known(documents, relevant, 100), combination=combination)
    assert max(brier(relevant[100:], found.probability[100:])) < 0.1
    assert ((found.low >= 0) & (found.low <= found.probability) & (found.probability <= found.high)).all()


def test_too_few_decisions_give_none_and_no_evidence_gives_even_odds():
    documents, relevant = [Document("")] * 40, np.arange(40) % 8 == 0
    assert predict(Features(documents), known(documents, relevant, 16)) is None
    found = predict(Features(documents), known(documents, relevant, 30))
    assert found.probability == pytest.approx(0.5, abs=0.1)
