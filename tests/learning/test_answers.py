from dataclasses import replace

import numpy as np
import pytest

from learning.evidence import Evidence
from learning.ranking import rank
from learning.text.documents import Document
from learning.text.features import Features


@pytest.fixture(scope="module")
def review():
    """Its words say nothing of relevance. Half of it is decided."""
    rng = np.random.default_rng(0)
    words = [f"word{chr(97 + first)}{chr(97 + second)}" for first in range(10) for second in range(10)]
    features = Features([Document(" ".join(rng.choice(words, 12))) for _ in range(200)])
    signs = np.where(rng.random(200) < 0.2, 1, -1).astype(np.int8)
    return features, signs, Evidence(np.where(np.arange(200) < 100, signs, 0).astype(np.int8))


def test_answers_that_go_with_the_decisions_order_the_rest(review):
    features, signs, known = review
    ranking = rank(features, replace(known, answers=signs))
    rest, truth = ranking.scores[100:], signs[100:]
    assert np.median(rest[truth > 0]) > rest[truth < 0].max()
    assert ranking.fitted.answers


@pytest.mark.parametrize("kind", ["random", "constant", "contrary"])
def test_other_answers_change_nothing(review, kind):
    features, signs, known = review
    answers = {
        "random": np.random.default_rng(1).permutation(signs),
        "constant": abs(signs),
        "contrary": -signs,
    }
    ranking = rank(features, replace(known, answers=answers[kind]))
    assert np.array_equal(ranking.scores, rank(features, known).scores)
    assert not ranking.fitted.answers
