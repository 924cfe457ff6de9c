import numpy as np

from learning.explanations import Explainer
from learning.ranking import rank
from learning.text import hashing
from learning.text.documents import Document
from learning.text.features import Features
from learning.text.terms import Term
from tests.learning.trials import known, search

DOCUMENTS, RELEVANT = search()
RANKING = rank(Features(DOCUMENTS), known(DOCUMENTS, RELEVANT, 150, [Term("sleep diar*", 2)]))
EXPLAINER = Explainer.from_bytes(RANKING.explainer.to_bytes())


def test_reasons_are_the_citations_own_words():
    reasons = EXPLAINER.explain(Document("The Placebo, of bakx", "And MICE. Unheard of."), most=1)
    assert [(reason.text, reason.effect > 0) for reason in reasons] == [("Placebo", True), ("MICE", False)]


def test_a_labelled_term_is_a_reason():
    assert [reason.text for reason in EXPLAINER.explain(Document("Sleep diaries"))] == ["sleep diar*"]


def test_reasons_add_up_to_about_the_score():
    totals = [sum(reason.effect for reason in EXPLAINER.explain(d, most=999)) for d in DOCUMENTS[150:]]
    assert np.corrcoef(totals, RANKING.scores[150:])[0, 1] > 0.95


def test_nothing_is_explained_without_text_or_a_current_explainer(monkeypatch):
    stored = EXPLAINER.to_bytes()
    assert EXPLAINER.explain(Document("", "", ["", "*"])) == []
    monkeypatch.setattr(hashing, "FORMAT", 999)
    assert (
        Explainer.from_bytes(stored).explain(DOCUMENTS[0])
        == Explainer.from_bytes(b"").explain(DOCUMENTS[0])
        == []
    )
