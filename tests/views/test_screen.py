from uuid import uuid4

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from screening.actions.citations.notes import save_note
from screening.actions.citations.tags import apply_tag, make_tag
from screening.actions.deciding.decisions import decide
from screening.actions.ranking.terms import label_term
from screening.actions.team.projects import create_project
from screening.stages import ABSTRACTS
from screening.views.screen.owner import owner_key
from tests.support import add_citations, client_of, navigation_queries, run_jobs


def post(member, route, client=None, **body):
    url = f"/projects/{member.project_id}/screen/{route}/"
    return (client or client_of(member)).post(url, {"seat": owner_key(member)} | body, format="json")


def vote(member, cited, label, seen=None, **more):
    change = {"action": "decide" if label else "undo", "citation": cited.pk, "request_id": uuid4()}
    return post(member, "save", **change | {"label": label, "seen": seen} | more)


def test_a_lead_is_shown_no_one_elses_work(lead, reviewer, citations):
    lead.project.reviewers_per_citation = 2
    lead.project.save()
    decide(ABSTRACTS, reviewer, citations[0], "irrelevant", note="secret")
    save_note(reviewer, citations[0], "general", "secret")
    apply_tag(reviewer, make_tag(reviewer, "shared"), [citations[0].pk])
    run_jobs()
    card = post(lead, "queue").data["cards"][0]
    assert "secret" not in card.pop("html")
    assert card == {
        "id": citations[0].pk,
        "title": citations[0].title,
        "has_abstract": True,
        "retracted": False,
        "version": card["version"],
        "vote": None,
        "acts": [],
        "why": None,
        "tags": [],
        "notes": {},
        "has_full_text_work": False,
    }


def test_a_routed_maybe_comes_with_its_note(lead, reviewer, citations):
    vote(reviewer, citations[3], "maybe", note="Is 64 old?")
    card = post(lead, "queue").data["cards"][0]
    assert (card["id"], card["why"]["note"]) == (citations[3].pk, "Is 64 old?")


def test_cards_are_rendered_again_only_when_they_would_differ(lead, citations):
    first = post(lead, "queue").data
    held = {"keep": first["order"][:1], "have": first["order"], "version": first["version"]}
    again = post(lead, "queue", **held).data
    assert again["progress"] is None
    assert not any("html" in card for card in again["cards"])
    label_term(lead, "falls", 1)
    after = post(lead, "queue", **held).data
    assert after["order"][0] == first["order"][0]
    assert all("html" in card for card in after["cards"])


def test_a_reserve_leaves_citations_for_colleagues(lead, reviewer, citations):
    order = post(lead, "queue").data["order"]
    assert len(order) == len(post(reviewer, "queue").data["order"]) == 6
    post(lead, "queue", keep=order[:1], leaving=True)
    assert [given.citation_id for given in lead.assignments.live()] == order[:1]


def test_history_comes_newest_first_in_steps(lead, citations):
    for citation in citations:
        decide(ABSTRACTS, lead, citation, "relevant")
    latest = post(lead, "queue", history=True).data["history"]
    rest = post(lead, "history", before=latest["earlier"]).data
    assert [card["id"] for card in latest["cards"] + rest["cards"]] == [c.pk for c in reversed(citations)]
    assert rest["earlier"] is None


def test_a_vote_that_the_page_has_not_seen_is_not_overturned(lead, citations):
    citation, reason, request_id = citations[0], lead.project.reasons.create(text="Mice"), uuid4()
    vote(lead, citation, "relevant", request_id=request_id)
    vote(lead, citation, "irrelevant", seen="relevant", reason=reason.pk)
    assert vote(lead, citation, "relevant", request_id=request_id).status_code == 200  # a late repeat
    assert vote(lead, citation, "irrelevant").status_code == 200
    assert vote(lead, citation, "maybe").status_code == 409
    assert vote(lead, citation, None, seen="relevant").status_code == 409
    assert (lead.decisions.count(), lead.decisions.votes().get().reason) == (2, reason)
    vote(lead, citation, "maybe", overrule=True)
    assert lead.decisions.votes().get().label == "maybe"


def test_a_card_lists_the_acts_that_undo_takes_back(lead, citations):
    citation = citations[0]

    def acts():
        cards = post(lead, "queue", also=[citation.pk]).data["cards"]
        return [act["label"] for card in cards if card["id"] == citation.pk for act in card["acts"]]

    vote(lead, citation, "relevant")
    vote(lead, citation, "irrelevant", seen="relevant")
    vote(lead, citation, None, seen="irrelevant")  # as release 1.0.0 sent it, to leave no vote
    assert (acts(), lead.decisions.votes().count()) == (["relevant", "irrelevant", None], 0)
    vote(lead, citation, None, withdraw=False)
    vote(lead, citation, None, seen="irrelevant", withdraw=False)
    assert (acts(), lead.decisions.votes().get().label) == (["relevant"], "relevant")


@pytest.mark.parametrize("change", [{"action": "note", "kind": "general"}, {"action": "abstract"}])
def test_text_that_the_page_has_not_seen_is_not_replaced(lead, change):
    [citation] = add_citations(lead.project, 1, abstract="")

    def save(text, **seen):
        return post(lead, "save", **change, citation=citation.pk, text=text, **seen)

    assert [save("First ", seen="").status_code for _ in range(2)] == [200, 200]
    assert save("Second", seen="").data["theirs"] == "First"
    assert save("Second", seen="First").status_code == 200
    assert save("Third").status_code == 200  # as release 1.0.0 sent it
    assert save("Fourth", seen="Second").data["theirs"] == "Third"


def test_only_its_own_seat_and_project_are_served(lead, reviewer, citations):
    (foreign,) = add_citations(create_project(reviewer.user, name="Other").project, 1)
    assert vote(lead, citations[0], "relevant", seat=owner_key(reviewer)).status_code == 403
    assert vote(lead, foreign, "relevant").data == {"detail": "The citation is no longer in this project."}
    assert foreign.pk not in [card["id"] for card in post(lead, "queue", also=[foreign.pk]).data["cards"]]
    assert not lead.decisions.exists()


@pytest.mark.parametrize(
    "change", [{"action": "burn"}, {"action": "skip", "citation": 2**70}, {"action": "note"}]
)
def test_a_malformed_change_is_refused(lead, change):
    assert post(lead, "save", **change).status_code == 400


def test_the_number_of_queries_is_bounded(lead, reviewer):
    citations = add_citations(lead.project, 80)
    for citation in citations[:20]:
        decide(ABSTRACTS, lead, citation, "irrelevant")
        label_term(lead, f"term {citation.pk}", 1)
    run_jobs()
    client = client_of(lead)

    def queries(request):
        with CaptureQueriesContext(connection) as made:
            assert request().status_code == 200
        return len(made)

    assert queries(lambda: client.get(f"/projects/{lead.project_id}/screen/")) <= 5
    assert queries(lambda: client.get(f"/projects/{lead.project_id}/terms/")) <= 13 + navigation_queries(lead)
    assert queries(lambda: post(lead, "queue", client, history=True)) <= 34
    assert queries(lambda: vote(lead, citations[30], "relevant", client=client)) <= 30
