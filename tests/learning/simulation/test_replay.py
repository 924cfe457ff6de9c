import numpy as np
import pytest

from learning.ranking import rank
from learning.simulation import metrics
from learning.simulation.replay import replay
from learning.text.features import Features
from tests.learning.trials import search

DOCUMENTS, RELEVANT = search(120)
FEATURES = Features(DOCUMENTS)
REPLAY = replay(FEATURES, RELEVANT, [8, 3])


def test_every_row_is_screened_once_and_the_relevant_early():
    assert REPLAY.order[:2].tolist() == [8, 3]
    assert sorted(REPLAY.order) == list(range(120))
    assert metrics.loss(REPLAY.relevant) < 0.05


def test_it_retrains_on_schedule(monkeypatch):
    decided = []

    def counting(features, evidence, options):
        decided.append(np.count_nonzero(evidence.labels))
        return rank(features, evidence, options)

    monkeypatch.setattr("learning.simulation.replay.rank", counting)
    replay(FEATURES, RELEVANT, [8, 3])
    assert decided == [*range(2, 63, 5), 68, 74, 81, 89, 97, 106, 116]
    decided.clear()
    replay(FEATURES, RELEVANT, retrain_until=7)
    assert decided == [0, 5, 10]


@pytest.mark.parametrize("screened", [2, 12, 32])
def test_a_label_reaches_the_model_only_once_it_is_screened(screened):
    shuffled, unseen = RELEVANT.copy(), REPLAY.order[screened:]
    shuffled[unseen] = np.random.default_rng(0).random(len(unseen)) < 0.5
    one, other = (replay(FEATURES, labels, [8, 3], retrain_until=screened) for labels in (RELEVANT, shuffled))
    assert one.order.tolist() == other.order.tolist()


def test_shuffled_labels_cannot_be_learnt():
    shuffled = [np.random.default_rng(seed).permutation(120) < 40 for seed in range(3)]
    assert np.mean([metrics.loss(replay(FEATURES, s).relevant) for s in shuffled]) == pytest.approx(
        0.5, abs=0.1
    )
