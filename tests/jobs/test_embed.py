import numpy as np
import pytest

from learning.text.embeddings import Embedder
from screening.actions import pool
from screening.actions.deciding.decisions import decide
from screening.actions.ranking.options import choose
from screening.actions.team.projects import change_settings
from screening.jobs import embed
from screening.models.citations import Citation
from screening.models.jobs import Job, Queue
from screening.models.projects import Membership
from screening.models.ranking import Explanation
from screening.queries.ranking.semantic import semantic_state
from screening.queries.ranking.state import full_order
from screening.stages import ABSTRACTS
from screening.workers.runner import run_due
from tests.support import add_citations, api, client_of, run_jobs

ANIMALS = ["zebra", "okapi"]


@pytest.fixture
def embedded(monkeypatch):
    """Stands in for the embedding model, which here knows only that two words mean the same."""
    titles = []

    def fake(self, document):
        titles.append(document.title)
        return np.array([document.title in ANIMALS, document.title not in ANIMALS], "<f2").tobytes()

    monkeypatch.setattr(Embedder, "embed", fake)
    return titles


def add(lead, *titles):
    return [add_citations(lead.project, 1, title=title, abstract="")[0] for title in titles]


def in_use(lead):
    return Explanation.objects.get(project=lead.project).semantic


def test_the_view_joins_the_ranking_when_ready_and_leaves_when_turned_off(lead, embedded):
    zebra, spoon, okapi, *others = add(lead, "zebra", "spoon", "okapi", "fork", "knife", "ladle")
    decide(ABSTRACTS, lead, zebra, "relevant")
    decide(ABSTRACTS, lead, spoon, "irrelevant")
    choose(lead, semantic=True)
    run_due(Queue.IMPORTS)
    run_due(Queue.RANKING)
    assert (semantic_state(lead.project).phase, in_use(lead), embedded) == ("working", False, [])
    run_jobs()
    order = full_order(lead.project)
    assert (semantic_state(lead.project).phase, in_use(lead), order.ids[0]) == ("ready", True, okapi.pk)
    assert order.scores[0] > order.scores[1 : 1 + len(others)].max()
    choose(lead, semantic=False)
    run_jobs()
    assert not in_use(lead)


def test_the_meaning_of_the_criteria_orders_citations_that_share_no_word_with_them(lead, embedded):
    *_, okapi, _ = add(lead, "spoon", "fork", "knife", "okapi", "ladle")
    choose(lead, semantic=True)
    for criteria, place in (("zebra", 0), ("teapot", 4)):
        change_settings(lead, inclusion_criteria=criteria)
        run_jobs()
        assert full_order(lead.project).ids[place] == okapi.pk


def test_each_text_is_embedded_once_for_each_model(lead, embedded, settings):
    first, _ = add(lead, "zebra", "spoon")
    choose(lead, semantic=True)
    run_jobs()
    add(lead, "spoon", "fork")
    Citation.objects.filter(pk=first.pk).update(title="okapi", edited_in=pool.changed(lead.project))
    run_jobs()
    assert sorted(embedded) == ["fork", "okapi", "spoon", "zebra"]
    settings.EMBEDDING_MODEL = "another"
    decide(ABSTRACTS, lead, first, "relevant")
    run_jobs()
    assert sorted(embedded[4:]) == ["fork", "okapi", "spoon"]


def test_embedding_gives_way_to_other_work_and_shows_its_progress(lead, citations, embedded, monkeypatch):
    run_jobs()
    choose(lead, semantic=True)
    progress = []

    def give_way(turn):
        progress.append(semantic_state(lead.project).embedded)
        return real(turn)

    real = embed.Turn.gives_way
    monkeypatch.setattr(embed, "BATCH", 5)
    monkeypatch.setattr(embed.Turn, "gives_way", give_way)
    run_jobs()
    assert progress == [5, 10, 12]


def test_without_the_model_it_says_why_and_waits_for_a_retry(lead, citations, request):
    page = f"/projects/{lead.project_id}/ranking/"
    client_of(lead).post(page + "semantic/", {"on": ""})
    run_jobs()
    assert "does not exist" in client_of(lead).get(page).text
    assert len(full_order(lead.project).ids) == len(citations)
    asked = Job.objects.get(kind="embed").wanted
    add_citations(lead.project, 1)
    run_jobs()
    assert Job.objects.get(kind="embed").wanted == asked
    request.getfixturevalue("embedded")
    client_of(lead).post(api(lead.project, "ranking/semantic/retry/"))
    run_jobs()
    state = client_of(lead).get(api(lead.project, "ranking/")).json()["semantic_view"]
    assert state == {"phase": "ready", "embedded": 13, "citations": 13, "error": ""}


@pytest.mark.parametrize(("ticked", "phase"), [({"semantic": "on"}, "ready"), ({}, "off")])
def test_it_is_offered_when_a_project_is_made(outsider, embedded, client, ticked, phase):
    client.force_login(outsider)
    fields = {"name": "Falls", "reviewers_per_citation": 1, "reviewers_per_full_text": 1}
    client.post("/projects/new/", fields | ticked)
    run_jobs()
    lead = Membership.objects.get(user=outsider)
    add(lead, "zebra")
    run_jobs()
    assert (semantic_state(lead.project).phase, embedded) == (phase, ["zebra"] if ticked else [])
