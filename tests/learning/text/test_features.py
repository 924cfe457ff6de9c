import numpy as np
import pytest

from learning.text import features as features_module
from learning.text import space
from learning.text.documents import Document
from learning.text.features import Features, StaleFeatures
from learning.text.hashing import View
from tests.learning.trials import search


def test_extending_and_storing_give_the_same_as_building_at_once(monkeypatch):
    documents, _ = search(60)
    whole = Features(documents).space
    monkeypatch.setattr(features_module, "_BATCH", 7)
    monkeypatch.setattr(features_module, "_BLOCK", 14)
    monkeypatch.setattr(space, "_BATCH", 9)
    grown = Features.from_arrays(Features(documents[:25]).to_arrays())
    assert grown.space.sparse.shape[0] == 25
    grown.extend(iter(documents[25:]))
    assert (grown.space.sparse != whole.sparse).nnz == 0
    assert grown.space.topics == pytest.approx(whole.topics)


def test_damaged_or_foreign_bytes_are_stale(monkeypatch):
    stored = Features([Document("a title")]).to_arrays()
    with pytest.raises(StaleFeatures):
        Features.from_arrays({"features": np.zeros(9, np.uint8)})  # as release 1.0.0 stored them
    monkeypatch.setattr(features_module, "FORMAT", 999)
    with pytest.raises(StaleFeatures, match="not 999"):
        Features.from_arrays(stored)


def test_each_view_has_its_weight():
    built = Features(search(40)[0]).space
    squares = built.sparse[[3]].toarray()[0] ** 2
    weights = [space.VIEW_WEIGHTS[view] for view in View if built.holds(view)]
    assert len(weights) == 6
    assert np.bincount(built.views, squares) == pytest.approx(weights, rel=1e-4)


def test_topic_weights_can_be_told_as_word_weights():
    built = Features(search(40)[0]).space
    weights = np.random.default_rng(0).standard_normal(built.topics.shape[1])
    assert np.ptp(built.topics @ weights - built.sparse @ built.from_topics(weights)) < 1e-4


def test_keywords_are_the_same_under_any_qualifier_and_blank_ones_are_none():
    keywords = [["*Asthma/therapy"], ["asthma"], [""], [" ", "-"]]
    assert Features(Document("", "", k) for k in keywords).space.has_keywords.tolist() == [1, 1, 0, 0]


def test_citations_without_an_abstract_are_as_typical_as_the_rest():
    documents = search(60)[0]
    typicality = Features(
        [*documents[:50], *(Document(each.title) for each in documents[50:])]
    ).space.typicality
    assert typicality[50:].mean() == pytest.approx(typicality[:50].mean(), rel=1e-4)
