"""The second stage over the API."""

from io import BytesIO

import pytest

from screening.actions.archives import stand_ins
from screening.actions.deciding.assignments import assign
from screening.actions.deciding.decisions import decide
from screening.actions.deciding.reasons import add_reason
from screening.actions.full_text.files import attach
from screening.actions.team.projects import change_settings, delete_project
from screening.models.projects import Project
from screening.queries.team.personal_data import personal_data
from screening.stages import ABSTRACTS, FULL_TEXTS
from tests.full_texts import send_on
from tests.pdfs import made_up
from tests.support import api, client_of, run_jobs


@pytest.fixture
def sought(lead, reviewer, citations):
    change_settings(lead, reviewers_per_full_text=2)
    return send_on(lead, citations[:4])


@pytest.fixture
def reasons(lead):
    return [add_reason(lead, text).pk for text in ("Wrong population", "Wrong design")]


def call(member, method, route="", status=200, **body):
    response = getattr(client_of(member), method)(api(member.project, route), body or None, "json")
    assert response.status_code == status, response.content
    return response.json() if response.content else None


def put(member, citation, what="decision", **body):
    return call(member, "put", f"full-texts/{citation.pk}/{what}/", **body)


def listed(member, query):
    return [row["id"] for row in call(member, "get", f"full-texts/?{query}")["results"]]


def test_two_reasons_are_a_conflict_until_a_lead_rules(lead, reviewer, sought, reasons):
    one, url = sought[0], f"full-texts/{sought[0].pk}/"
    assert call(reviewer, "post", "full-texts/next/")["id"] == one.pk
    vote = put(reviewer, one, label="exclude", reason=reasons[1], passage="A cohort", page=3)
    assert (vote["label"], vote["passage"], vote["page"]) == ("exclude", "A cohort", 3)
    assert put(reviewer, one, label="exclude", reason=reasons[1], passage="A cohort", page=3) == vote
    assert call(lead, "get", "full-texts/awaiting/")["second_votes"] == 1
    put(lead, one, label="exclude", reason=reasons[0])
    assert listed(lead, "status=conflict") == [one.pk] and not listed(lead, f"reason={reasons[0]}")
    [case] = call(lead, "get", "full-texts/conflicts/")["results"]
    assert [each["decision"]["passage"] for each in case["votes"]] == ["A cohort", ""]

    put(lead, one, "ruling", label="exclude", reason=reasons[1])
    assert [listed(lead, f"reason={reason}") for reason in reasons] == [[], [one.pk]]
    assert [call(who, "get", url)["status"] for who in (lead, reviewer)] == ["excluded", None]
    assert call(lead, "get", url)["reason"] == reasons[1]
    assert call(lead, "get", "full-texts/dashboard/")["progress"]["by_status"]["excluded"] == 1

    call(lead, "post", f"{url}ruling/undo/", 204)
    call(reviewer, "delete", f"{url}decision/", 204)
    assert listed(lead, "status=awaiting_vote") == [one.pk]
    call(reviewer, "post", f"{url}decision/undo/", 204)
    assert call(reviewer, "get", url)["vote"] == vote


def test_a_bad_decision_names_its_field(reviewer, sought, citations, reasons):
    for field, body in [
        ("reason", {"label": "exclude"}),
        ("reason", {"label": "include", "reason": reasons[0]}),
        ("label", {"label": "maybe"}),
        ("page", {"label": "include", "page": 0}),
    ]:
        assert list(put(reviewer, sought[0], status=400, **body)) == [field]
    put(reviewer, citations[-1], status=404, label="include")


def test_one_that_is_set_aside_is_not_served_or_counted(lead, reviewer, sought):
    missing, ongoing, skipped, last = (f"full-texts/{citation.pk}/" for citation in sought)
    put(reviewer, sought[1], label="include")
    assert call(reviewer, "patch", missing, not_retrieved=True)["status"] == "not_retrieved"
    call(reviewer, "patch", ongoing, state="ongoing")
    assert call(reviewer, "patch", ongoing, not_retrieved=False)["state"] == "ongoing"
    call(reviewer, "patch", last, 400, state="ongoing", not_retrieved=True)
    assert call(reviewer, "post", "full-texts/next/")["id"] == sought[2].pk
    call(reviewer, "post", f"{skipped}skip/", 204)
    assert call(reviewer, "post", "full-texts/next/")["id"] == sought[3].pk
    board = call(lead, "get", "full-texts/dashboard/")
    assert (board["votes_left"], board["retrieval"]["sought"], board["team"][1]["votes"]) == (4, 4, 0)
    assert (board["progress"]["screened"], board["progress"]["citations"]) == (0, 2)
    for page in ("/", f"/projects/{lead.project_id}/"):
        assert "0 of 2 screened" in client_of(lead).get(page).text
    assert call(reviewer, "patch", missing, not_retrieved=False)["state"] == "to_assess"


def test_a_reversed_abstract_takes_its_full_text_out_of_every_figure(lead, reviewer, sought):
    for member in (lead, reviewer):
        put(member, sought[0], label="include")
    for label, count in [("irrelevant", 0), ("relevant", 1)]:
        decide(ABSTRACTS, lead, sought[0], label)
        board = call(lead, "get", "full-texts/dashboard/")
        figures = [board["progress"]["mine"], board["agreement"]["overall"]["compared"]]
        assert [len(listed(lead, "status=included")), *figures] == [count] * 3


def test_assigned_full_texts_come_first_and_leave_the_abstracts_alone(lead, reviewer, sought):
    route = f"members/{reviewer.pk}/assignments/"
    assert call(lead, "post", f"full-texts/{route}", citations=[sought[3].pk])["ids"] == [sought[3].pk]
    assert call(reviewer, "post", "full-texts/next/")["id"] == sought[3].pk
    assert (call(lead, "get", route)["count"], listed(lead, f"queue={reviewer.pk}")) == (0, [sought[3].pk])
    call(lead, "delete", f"full-texts/{route}", 204)
    assert not listed(lead, f"queue={reviewer.pk}")


def test_the_records_hold_a_vote_and_say_that_its_pdf_was_replaced(lead, reviewer, sought, reasons):
    one = sought[0]
    attach(lead.project, lead.user, one, BytesIO(made_up.article("Preprint")), "a.pdf")
    put(reviewer, one, label="exclude", reason=reasons[0], passage="Aged 40", page=2)
    attach(lead.project, lead.user, one, BytesIO(made_up.article("Article")), "b.pdf")
    run_jobs()  # it replaces the other once it has been inspected
    put(lead, one, label="include")
    lines = call(lead, "get", "trail/?part=full_texts")["results"]
    assert [(line["action"], line["details"]) for line in lines] == [
        ("voted to include the full text", ""),
        (
            "voted to exclude the full text",
            "reason: Wrong population; “Aged 40”, page 2; made on an earlier PDF",
        ),
    ]
    assert call(lead, "get", "trail/?part=votes")["count"] == len(sought) + 2
    history = call(lead, "get", f"citations/{one.pk}/history/")["results"]
    votes = [(each["label"], each["on_earlier_pdf"]) for each in history if each["label"]]
    assert votes == [("include", False), ("exclude", True), ("relevant", False)]
    [own] = personal_data(reviewer.user)["projects"][0]["full_text_decisions"]
    assert (own["label"], own["passage"]) == ("exclude", "Aged 40")

    delete_project(lead, lead.project.name)
    run_jobs()
    assert not Project.objects.exists()


def test_taking_over_a_stand_in_brings_its_votes_and_ends_ones_own_assignment(lead, reviewer, sought):
    stand_in = stand_ins.named(lead.project, "Earlier")
    decide(FULL_TEXTS, stand_in, sought[0], "relevant")
    assign(FULL_TEXTS, lead, reviewer, [sought[0].pk])
    member = stand_ins.take_over(reviewer.user, stand_ins.hand_over_token(lead, stand_in))
    assert listed(member, "mine=include") == [sought[0].pk]
    assert call(member, "get", "full-texts/awaiting/")["queue"] == 0
