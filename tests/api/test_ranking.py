from dataclasses import astuple
from datetime import timedelta

import pytest
from django.db.models import F

from screening.actions.deciding.decisions import decide
from screening.actions.ranking.terms import label_term
from screening.models.events import Event
from screening.models.jobs import Job
from screening.queries.ranking.options import OFFERED
from screening.queries.ranking.predictions import predictions
from screening.queries.ranking.state import full_order, ranking_state
from screening.stages import ABSTRACTS
from screening.training import evidence
from tests.support import add_citations, api, client_of, run_jobs, truth


@pytest.fixture
def screened(lead):
    citations = add_citations(lead.project, 80)
    for citation in citations[:30]:
        decide(ABSTRACTS, lead, citation, truth(citation.title))
    label_term(lead, "older adults", 2)
    label_term(lead, "mice", -1)
    run_jobs()
    return citations


def test_every_choice_reaches_the_ranking_and_the_trail(lead, screened):
    orders = {}
    for name, offered in OFFERED.items():
        for value in reversed(offered):
            answer = client_of(lead).patch(api(lead.project, "ranking/"), {name: value}, format="json")
            assert answer.json()[name] == value
            assert value in (*astuple(evidence.options(lead.project)), evidence.combination(lead.project))
            run_jobs()
            orders[value] = tuple(full_order(lead.project).ids[:20])
    assert len({orders[name] for name in ("relevance", "random", "uncertainty", "value_per_second")}) == 4
    change = Event.objects.filter(action="ranking changed").earliest("pk")
    assert change.details == {"setting": "ordering", "old": "relevance", "new": "cofeature_cwsvm"}


def test_probabilities_follow_the_way_of_combining_them(lead, screened):
    found = []
    for combination in ("mean", "inverse_variance"):
        client_of(lead).patch(api(lead.project, "ranking/"), {"combination": combination})
        run_jobs()
        found.append(predictions(lead.project).probability.tolist())
    assert found[0] != found[1]


def test_only_a_lead_sees_or_changes_the_choices(lead, reviewer):
    page = f"/projects/{lead.project_id}/ranking/"
    assert client_of(reviewer).get(page).status_code == 403
    assert client_of(reviewer).patch(api(lead.project, "ranking/"), {"ordering": "random"}).status_code == 403
    assert client_of(lead).patch(api(lead.project, "ranking/"), {"ordering": "best"}).status_code == 400
    client_of(lead).post(
        page, {name: next(iter(offered)) for name, offered in OFFERED.items()} | {"ordering": "random"}
    )
    assert "The order is random, as the lead has chosen" in client_of(lead).get(page).text


def test_the_lead_is_told_which_words_moved_a_citation(lead, reviewer, screened):
    citation = next(c for c in screened[30:] if truth(c.title) == "relevant")
    route = api(lead.project, f"citations/{citation.pk}/explanation/")
    why = client_of(lead).get(route).json()
    assert why["place"] <= 20 and why["ranked"] == 80
    assert why["towards"][0]["effect"] > 0
    assert why["towards"][0]["text"].lower() in f"{citation.title} {citation.abstract}".lower()
    assert client_of(reviewer).get(route).status_code == 403


def test_the_ranking_is_stale_once_work_has_waited_a_minute(lead, citations):
    def wait():
        Job.objects.filter(kind="rank").update(not_before=F("not_before") - timedelta(minutes=2))

    run_jobs()
    wait()
    decide(ABSTRACTS, lead, citations[0], "relevant")
    assert not ranking_state(lead).stale
    wait()
    decide(ABSTRACTS, lead, citations[1], "irrelevant")
    assert "The ranking is stale" in client_of(lead).get(f"/projects/{lead.project_id}/").text
    run_jobs()
    assert not ranking_state(lead).stale
