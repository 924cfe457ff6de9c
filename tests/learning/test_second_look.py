from itertools import islice

import numpy as np
import pytest

from learning.evidence import Evidence
from learning.second_look import Patience, likeliest_mistakes, reach
from learning.simulation.second_look import Mistakes, Pair, error_rates
from learning.text.documents import Document
from learning.text.features import Features
from screening.rules import demo_search
from tests.support import truth


@pytest.fixture(scope="module")
def review():
    rows = list(islice(demo_search.demo_rows(), 400))
    relevant = np.array([truth(row[1]) == "relevant" for row in rows])
    return Features(Document(row[1], row[2]) for row in rows), relevant


def test_wrong_exclusions_come_early(review):
    features, relevant = review
    slips, labels = np.flatnonzero(relevant)[:3], np.where(relevant, 1, -1).astype(np.int8)
    labels[slips] = -1
    excluded = np.flatnonzero(labels < 0)
    order = likeliest_mistakes(features, Evidence(labels), excluded).tolist()
    assert sorted(order) == excluded.tolist()
    assert set(slips) <= set(order[: len(order) // 5])


@pytest.mark.parametrize("labels", [[], [-1], [-1, -1, -1], [1, -1]])
def test_too_few_decisions_still_give_an_order(review, labels):
    given = np.pad(np.array(labels, np.int8), (0, 400 - len(labels)))
    excluded = np.flatnonzero(given < 0)
    assert sorted(likeliest_mistakes(review[0], Evidence(given), excluded)) == excluded.tolist()


@pytest.mark.parametrize(
    ("size", "mistakes", "expected"),
    [
        (1000, [], (200, 200)),
        (1000, [9], (200, 190)),
        (1000, [9, 179], (280, 100)),
        (1000, [949], (1000, 50)),
        (50, [], (20, 20)),
        (0, [], (0, 0)),
    ],
)
def test_looking_goes_on_beyond_the_last_mistake(size, mistakes, expected):
    assert reach(np.isin(np.arange(size), mistakes), Patience(0.2, 0.1)) == expected


def test_mistakes_on_hard_citations_are_as_common_but_more_often_shared(review):
    features, relevant = review
    even, hard = (error_rates(features, relevant, each)[relevant] for each in Mistakes)
    assert (even.mean(), hard.mean()) == pytest.approx((0.13, 0.13), abs=0.001)
    assert ((even**2).mean(), (hard**2).mean()) == pytest.approx((0.017, 0.03), abs=0.001)


def test_a_second_look_lies_between_single_and_dual_screening(review):
    features, relevant = review
    pair = Pair(features, relevant, np.where(relevant, 0.3, 0), seed=0)
    looked = pair.while_it_pays(Patience(0.2, 0.1))
    assert pair.single.recall < looked.recall <= pair.dual.recall
    assert pair.single.votes == 0.5 < looked.votes < 0.75
