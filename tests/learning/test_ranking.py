from dataclasses import replace

import numpy as np
import pytest
from sklearn.metrics import roc_auc_score

from learning.evidence import Evidence
from learning.options import ConstraintForm, Options, Ordering
from learning.problem import constrain, spread_reward
from learning.ranking import rank
from learning.text.documents import Document
from learning.text.features import Features
from learning.text.terms import Term
from learning.training import undersample
from tests.learning.trials import known, search

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")
DOCUMENTS, RELEVANT = search()
FEATURES = Features(DOCUMENTS)
TERMS = [Term("placebo", 2), Term("volunteer*", 1), Term("assay", -1), Term("mice", -2)]


def test_it_learns_from_decisions():
    ranking = rank(FEATURES, known(DOCUMENTS, RELEVANT, 60))
    assert ranking.basis == "model"
    assert ranking.priority.dtype == ranking.scores.dtype == np.float32
    assert roc_auc_score(RELEVANT[60:], ranking.priority[60:]) > 0.98


def test_the_seed_decides_the_ranking():
    evidence = known(DOCUMENTS, RELEVANT, 60, TERMS)
    first, again, other = (rank(Features(DOCUMENTS), evidence, Options(seed=s)).scores for s in (1, 1, 2))
    assert (first == again).all()
    assert (first != other).any()


@pytest.mark.parametrize(
    "given", [{"terms": TERMS}, {"description": "Blinded trials of placebos in insomnia"}]
)
@pytest.mark.parametrize("decided", [0, 1])
def test_terms_or_a_description_order_the_pool_at_first(given, decided):
    ranking = rank(FEATURES, known(DOCUMENTS, RELEVANT, decided, **given))
    assert ranking.basis == "terms"
    assert roc_auc_score(RELEVANT, ranking.priority) > 0.9


def test_with_nothing_to_go_on_the_order_is_random():
    evidence = known(DOCUMENTS, RELEVANT, 0, [Term("absent", 2)], description="unheard words")
    one, other = (rank(FEATURES, evidence, Options(seed=seed)) for seed in (0, 1))
    assert one.basis == "random"
    assert abs(np.corrcoef(one.priority, other.priority)[0, 1]) < 0.2


@pytest.mark.parametrize("form", [form for form in ConstraintForm if form != "polarity"])
def test_terms_that_no_decision_holds_act_in_the_order_of_their_levels(form):
    names = {"alpha": 2, "bravo": 1, "none": 0, "delta": -1, "echo": -2}
    documents = [*DOCUMENTS[:150], *(Document(f"bakx {name}") for name in names)]
    terms = [Term(name, level) for name, level in names.items() if level]
    terms += [Term(f"unused{number}", level) for number in range(30) for level in (2, 1, -1, -2)]
    evidence = known(documents, RELEVANT[:155], 150, terms)
    assert (np.diff(rank(Features(documents), evidence, Options(form=form)).scores[150:]) < 0).all()


def test_spread_rewards_pull_strong_terms_twice_as_hard():
    ranks, form = [1, 1, 1, 2, -1], ConstraintForm.RANKED
    assert constrain(ranks, form, spread_reward(7, ranks, form)).pull == pytest.approx([2, 2, 2, 1, -7])


@pytest.mark.parametrize("form", ["ranked", "exponential"])
def test_cvxopt_gives_the_same_ranking(form):
    evidence = known(DOCUMENTS, RELEVANT, 18, TERMS)
    fast, exact = (rank(FEATURES, evidence, Options(form=form, solver=s)).scores for s in ("fast", "cvxopt"))
    assert np.corrcoef(fast, exact)[0, 1] > 0.99


@pytest.mark.parametrize("missing", [{"abstract": ""}, {"keywords": ()}, {"abstract": "", "keywords": ()}])
def test_a_missing_field_does_not_sink_a_relevant_citation(missing):
    documents = [replace(d, **missing) if row >= 150 else d for row, d in enumerate(DOCUMENTS)]
    scores = rank(Features(documents), known(documents, RELEVANT, 100)).scores
    assert scores[150:][RELEVANT[150:]].min() > np.median(scores[100:150])


def test_missing_keywords_count_as_average_ones():
    space = Features([*DOCUMENTS[:30], Document("unheard")]).space
    weights = (space.views >= 4).astype(np.float32)
    assert space.score(weights)[30] == pytest.approx(space.score(weights)[:30].mean(), rel=1e-4)


def test_embeddings_tell_apart_what_words_cannot():
    documents = [Document("the same words")] * 200
    embeddings = np.random.default_rng(0).normal(RELEVANT[:, None], 0.5, (200, 8))
    ranking = rank(Features(documents), known(documents, RELEVANT, 60, embeddings=embeddings))
    assert roc_auc_score(RELEVANT[60:], ranking.scores[60:]) > 0.98


@pytest.mark.parametrize("ordering", Ordering)
@pytest.mark.parametrize("solver", ["fast", "cvxopt"])
@pytest.mark.parametrize(
    ("titles", "labels"),
    [
        ([], []),
        (["alone"], [0]),
        (["alone"], [1]),
        (["", "", ""], [1, -1, 0]),
        (["same words"] * 3, [1, -1, 0]),
        (["one", "two", "mice", "mice"], [1, -1, 0, 0]),
        (["mice", "mice a", "b"], [1, 1, -1]),
    ],
)
def test_degenerate_projects_still_get_an_order(titles, labels, ordering, solver):
    documents, labels = [Document(title) for title in titles], np.array(labels, dtype=np.int8)
    evidence = known(documents, labels > 0, 0, [Term("mice", -2), Term("*", -1)], description="words")
    evidence = replace(evidence, labels=labels, embeddings=np.ones((len(labels), 3)))
    ranking = rank(Features(documents), evidence, Options(ordering, solver=solver))
    assert sorted(ranking.priority) == list(range(len(titles)))
    assert np.isfinite(ranking.scores).all()


def test_bags_hold_every_relevant_row_and_fresh_irrelevant_ones():
    labels = np.array([1, 1, 0, *[-1] * 40])
    bags = list(undersample(labels, 5, np.random.default_rng(0)))
    assert len({tuple(bag) for bag in bags}) == 11
    assert all(labels[bag].tolist() == [1, 1, *[-1] * 10] for bag in bags)


def test_mismatched_evidence_and_unknown_options_are_refused():
    with pytest.raises(ValueError, match="200 citations, but labels for 3"):
        rank(FEATURES, Evidence(np.zeros(3)))
    with pytest.raises(ValueError, match="“a” names a row beyond"):
        rank(FEATURES, Evidence(np.zeros(200), {Term("a", 1): np.array([200])}))
    with pytest.raises(ValueError, match="sideways"):
        Options(ordering="sideways")


def test_it_is_an_ensemble_from_the_first_decision_of_each_kind():
    one, other = (rank(FEATURES, known(DOCUMENTS, RELEVANT, 2), Options(seed=seed)) for seed in (0, 1))
    assert (one.fitted.models, one.fitted.undecided) == (11, True)
    assert not np.allclose(one.scores, other.scores)
    assert not rank(FEATURES, known(DOCUMENTS, RELEVANT, 200)).fitted.undecided


@pytest.mark.parametrize("decided", [0, 20])
@pytest.mark.parametrize("part", ["description", "criteria", "key_papers"])
def test_what_the_team_knew_lifts_what_no_decision_speaks_of(part, decided):
    features = Features([*DOCUMENTS[:100], *(Document(t, "bakx") for t in ["zebra"] * 2 + ["quince"] * 2)])
    for word, liked, other in [("zebra", 100, 102), ("quince", 102, 100)]:
        given = {part: [Document(word)] if part == "key_papers" else word}
        ranking = rank(features, known(DOCUMENTS[:104], RELEVANT[:104], decided, **given))
        assert ranking.scores[liked] > ranking.scores[other] + ranking.scores.std() / 2
        assert part in ranking.fitted.parts


def test_a_text_that_shares_no_word_with_the_pool_is_not_claimed():
    evidence = known(DOCUMENTS, RELEVANT, 20, description="placebo", criteria="unheard")
    parts = rank(FEATURES, replace(evidence, key_papers=[Document("unheard")])).fitted.parts
    assert parts == ("svm", "enrichment", "typicality", "description")


@pytest.mark.parametrize("favoured", [0, 1])
def test_an_included_full_text_counts_for_more_than_an_excluded_one(favoured):
    features = Features([Document(title) for title in ["zebra", "quince", "mice"] * 2])
    outcomes = np.array([-1, -1, 0, 0, 0, 0], np.int8)
    outcomes[favoured] = 1
    ranking = rank(features, Evidence(np.array([1, 1, -1, 0, 0, 0]), full_texts=outcomes))
    assert ranking.scores[3 + favoured] > ranking.scores[4 - favoured] + 0.01
    assert ranking.fitted.full_texts


@pytest.mark.parametrize("label", [1, -1])
@pytest.mark.parametrize(
    ("marked", "shown", "field"),
    [
        (Document("one", "bakx", (), ["Letter"]), "Letter", "publication_types"),
        (Document("one bakx"), "(no abstract)", "missing_abstracts"),
    ],
)
def test_decisions_teach_what_a_type_or_a_missing_abstract_means(marked, shown, field, label):
    features = Features([marked, Document("one", "bakx")] * 4)
    ranking = rank(features, Evidence(np.array([label, -label] * 3 + [0, 0])))
    assert label * (ranking.scores[6] - ranking.scores[7]) > 0
    assert label * dict(ranking.explainer.explain(marked))[shown] > 0
    assert getattr(ranking.fitted, field)
    assert not getattr(rank(FEATURES, known(DOCUMENTS, RELEVANT, 20)).fitted, field)
