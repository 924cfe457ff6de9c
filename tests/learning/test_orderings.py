from dataclasses import replace

import numpy as np
import pytest

from learning.options import Options, Ordering
from learning.orderings import margins, term_log_odds
from learning.ranking import rank
from learning.text.documents import Document
from learning.text.features import Features
from learning.text.terms import Term
from tests.learning.trials import known, search

DOCUMENTS, RELEVANT = search()
FEATURES = Features(DOCUMENTS)
EVIDENCE = known(DOCUMENTS, RELEVANT, 60, [Term("cages", 2), Term("assay", 1), Term("blinded", -2)])


def order(ordering, evidence=EVIDENCE):
    return np.argsort(-rank(FEATURES, evidence, Options(ordering)).priority)


@pytest.mark.parametrize("ordering", Ordering)
def test_scores_do_not_depend_on_the_ordering(ordering):
    assert (rank(FEATURES, EVIDENCE, Options(ordering)).scores == rank(FEATURES, EVIDENCE).scores).all()


def test_the_random_order_ignores_decisions():
    assert (order("random") == order("random", known(DOCUMENTS, RELEVANT, 0))).all()


def test_uncertainty_serves_the_nearest_to_a_real_boundary_first():
    evidence = replace(EVIDENCE, terms={})
    found = margins(FEATURES, evidence, Options())
    assert ((found > 0) == RELEVANT).mean() > 0.9
    assert (np.diff(abs(found)[order("uncertainty", evidence)]) >= 0).all()


def test_term_odds():
    documents = [Document("a b"), Document("a b c"), Document("c"), Document("")]
    evidence = known(documents, np.zeros(4), 0, [Term("a", 1), Term("b", 2), Term("c", -1)])
    assert np.exp(term_log_odds(evidence)) == pytest.approx([3, 1.5, 0.5, 1])


@pytest.mark.parametrize("ordering", ["cofeature", "cofeature_cwsvm"])
def test_cofeature_serves_contention_first_and_then_uncertainty(ordering):
    evidence = known(DOCUMENTS, RELEVANT, 10, list(EVIDENCE.terms))
    served = order(ordering, evidence)
    plain = margins(FEATURES, replace(evidence, terms={}), Options())[served]
    exponential = margins(FEATURES, evidence, Options(form="exponential"))
    second = (term_log_odds(evidence) if ordering == "cofeature" else exponential)[served]
    contended = np.count_nonzero(plain * second < 0)
    assert 1 < contended < 199
    assert (plain * second < 0)[:contended].all()
    assert (np.diff(abs(second[:contended])) <= 0).all()
    assert (np.diff(abs(plain[contended:])) >= 0).all()


def test_value_per_second_puts_a_slow_read_later():
    seconds = np.full(200, 5.0)
    assert (
        order("value_per_second", replace(EVIDENCE, seconds=seconds))[:50] == order("relevance")[:50]
    ).all()
    best = order("relevance")[0]
    seconds[best] = 100
    assert best not in order("value_per_second", replace(EVIDENCE, seconds=seconds))[:10]
