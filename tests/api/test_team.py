import csv
import io
from datetime import timedelta

import pytest
from django.utils import timezone

from screening.actions.abstracts.pilots import start_pilot
from screening.actions.deciding.decisions import decide, decide_many, undo
from screening.actions.deciding.rulings import rule
from screening.actions.team.members import change_member
from screening.actions.team.projects import change_settings, create_project
from screening.models.citations import Citation
from screening.stages import ABSTRACTS
from tests.support import add_citations, api, client_of, status_of
from tests.team import join, screen_all

PAGES = ["dashboard", "conflicts", "maybes", "team", "trail", "protocol"]


@pytest.fixture
def call(lead):
    client = client_of(lead)

    def call(method, route, body=None, status=None):
        answer = getattr(client, method)(api(lead.project, route), body, format="json")
        assert answer.status_code == status if status else answer.status_code < 300, answer.content
        return answer.json() if answer.content else None

    return call


def test_a_form_encoded_project_is_blind_by_default(outsider):
    assert client_of(outsider).post("/api/v1/projects/", {"name": "New"}).json()["blind"] is True


def test_members_assignments_maybes_and_rulings(call, lead, reviewer, citations):
    first, second = citations[:2]
    changed = call("patch", f"members/{reviewer.pk}/", {"expertise": 3, "share": 40, "due": "2031-05-01"})
    assert (changed["expertise"], changed["share"], changed["due"]) == (3, 40, "2031-05-01")
    call("patch", f"members/{reviewer.pk}/", {"share": 40, "quota": 3}, status=400)
    queue = f"members/{reviewer.pk}/assignments/"
    assert call("post", queue, {"citations": [first.pk, second.pk]}) == {"ids": [first.pk, second.pk]}
    call("delete", f"{queue}?citations={second.pk}", status=400)
    call("delete", queue, {"citations": [second.pk]}, status=400)
    call("delete", f"{queue}?citation={second.pk}")
    assert [row["citation"] for row in call("get", queue)["results"]] == [first.pk]
    call("delete", queue)
    assert call("get", queue)["count"] == 0

    vote, peer = decide(ABSTRACTS, reviewer, first, "maybe", note="Unsure"), join(lead, "peer")
    [maybe] = call("get", "maybes/")["results"]
    assert (maybe["holder"], maybe["note"]) == (lead.pk, "Unsure")
    assert call("post", "maybes/", {"votes": [vote.pk], "member": peer.pk}) == {"ids": [vote.pk]}
    decide(ABSTRACTS, peer, first, "maybe")
    call("put", f"citations/{first.pk}/ruling/", {"label": "relevant"})
    [case] = call("get", "conflicts/?show=ruled")["results"]
    assert (len(case["votes"]), case["ruling"]["decision"]["label"]) == (2, "relevant")
    call("delete", f"citations/{first.pk}/ruling/")
    call("delete", f"members/{peer.pk}/")
    assert [row["id"] for row in call("get", "members/?former=true")["results"]] == [peer.pk]
    call("delete", f"members/{peer.pk}/votes/")
    call("delete", f"members/{reviewer.pk}/?withdraw=true")
    assert status_of(first) == "unscreened"


def test_a_reviewer_learns_only_the_names_and_roles_of_the_others(call, lead, reviewer):
    change_member(lead, lead, expertise=7, share=50)
    first, second = call("get", "members/")["results"]
    assert (first["email"], first["expertise"], first["share"]) == (lead.user.email, 7, 50)
    hidden = {"email": None, "expertise": None, "share": None}
    assert client_of(reviewer).get(api(lead.project, "members/")).json()["results"] == [
        first | hidden,
        second,
    ]


def test_reasons_are_added_moved_and_retired(call, lead, citations):
    design, people = (call("post", "reasons/", {"text": text}) for text in ("Design", "People"))
    call("post", "reasons/", {"text": " design "}, status=400)
    call("patch", f"reasons/{people['id']}/", {"text": "Population", "position": 0})
    assert [row["text"] for row in call("get", "reasons/")["results"]] == ["Population", "Design"]
    call("delete", f"reasons/{design['id']}/")
    late = {"label": "irrelevant", "reason": design["id"]}
    assert call("put", f"citations/{citations[0].pk}/decision/", late)["reason"] == design["id"]
    assert call("get", "reasons/")["count"] == 1


def test_the_dashboards_figures(midday, call, lead, reviewer, citations):
    change_settings(lead, reviewers_per_citation=2)
    today = timezone.localdate()
    change_member(lead, reviewer, quota=12, due=today)
    for citation, own, other in zip(citations, "rriir", "riiii", strict=False):
        for member, label in ((lead, own), (reviewer, other)):
            decide(ABSTRACTS, member, citation, {"r": "relevant", "i": "irrelevant"}[label], seconds=20)
    Citation.objects.filter(pk=citations[4].pk).update(duplicate_of=citations[0])
    decide_many(ABSTRACTS, lead, [citations[5].pk], "irrelevant")
    board = call("get", "dashboard/")
    assert board["agreement"]["overall"] == {"compared": 4, "percent": 75, "kappa": 0.5}
    assert (board["progress"]["by_status"]["conflict"], board["days"][-1]["votes"]) == (1, 10)
    work = board["team"][1]
    assert (work["votes"], work["inclusion_percent"], work["seconds"], work["per_day"]) == (4, 25, 20, 5)
    assert (work["finish"], work["late"]) == (str(today + timedelta(days=2)), True)
    waiting = client_of(reviewer).get(api(lead.project, "awaiting/")).json()
    assert (waiting["second_votes"], waiting["share_left"], waiting["conflicts"]) == (1, 8, None)


def test_the_trail_has_everything_in_order_and_exports_as_text(call, lead, reviewer, citations):
    decide(ABSTRACTS, reviewer, citations[0], "maybe", note="=1+1")
    undo(ABSTRACTS, reviewer, citations[0])
    rule(ABSTRACTS, lead, citations[0], "irrelevant")
    change_settings(lead, blind=False)
    export = b"".join(client_of(lead).get(api(lead.project, "trail/export/")).streaming_content)
    rows = list(csv.DictReader(io.StringIO(export.decode("utf-8-sig"))))
    assert [(row["who"], row["action"], row["details"]) for row in rows[2:]] == [
        ("Reviewer", "voted maybe", "note: =1+1; since changed"),
        ("Winnow", "maybe routed", ""),
        ("Reviewer", "vote undone", ""),
        ("Lead", "ruled irrelevant", ""),
        ("Lead", "setting changed", "setting: blind; old: yes; new: no"),
    ]
    page = call("get", "trail/?page_size=3&page=2")
    assert [line["action"] for line in page["results"]] == [row["action"] for row in rows[::-1][3:6]]
    assert call("get", f"trail/?part=votes&member={reviewer.pk}")["count"] == 2
    with pytest.raises(TypeError, match="never edited"):
        lead.project.events.first().save()


def test_a_pilots_differences_show_only_to_those_who_have_finished_it(call, lead, reviewer, citations):
    route = f"pilots/{call('post', 'pilots/', {'size': 3})['id']}/"
    call("post", "pilots/", {}, status=400)
    late = join(lead, "late")
    change_member(lead, lead, quota=3)
    change_member(lead, reviewer, quota=1)
    assert screen_all(lead, "relevant") == screen_all(reviewer, "irrelevant")

    def differences(member):
        return client_of(member).get(api(lead.project, route)).json()["differences"]

    assert (len(differences(reviewer)), differences(late)) == (3, None)
    call("post", "pilots/end/")
    assert differences(late) == []


def test_a_blind_reviewer_finds_no_one_elses_vote_here(lead, reviewer, citations):
    change_settings(lead, reviewers_per_citation=2)
    pilot = start_pilot(lead, 2)
    for citation in citations:
        decide(ABSTRACTS, lead, citation, "irrelevant", note="SECRET")
    client = client_of(reviewer)
    for route in ["dashboard/", "conflicts/", "maybes/", "trail/", "trail/export/", "invitations/"]:
        assert client.get(api(lead.project, route)).status_code == 403
    for page in PAGES:
        assert client.get(f"/projects/{lead.project_id}/{page}/").status_code == 403
    answers = [
        client.get(api(lead.project, route)) for route in ("", "awaiting/", "members/", f"pilots/{pilot.pk}/")
    ]
    answers += [client.post(api(lead.project, "next/")), client.get(f"/projects/{lead.project_id}/pilot/")]
    for answer in answers:
        assert answer.status_code == 200
        assert "SECRET" not in answer.text
        assert "irrelevant" not in answer.text.lower()


def test_other_projects_ids_and_odd_numbers_are_refused(call, lead, outsider, citations):
    stranger = create_project(outsider, name="Other")
    [foreign] = add_citations(stranger.project, 1)
    vote = decide(ABSTRACTS, stranger, foreign, "maybe")
    assert call("post", f"members/{lead.pk}/assignments/", {"citations": [foreign.pk]}) == {"ids": []}
    assert call("post", "maybes/", {"votes": [vote.pk], "member": lead.pk}) == {"ids": []}
    client = client_of(lead)
    for member, citation in ((stranger.pk, foreign.pk), (10**30, 10**30)):
        call("patch", f"members/{member}/", {"expertise": 1}, status=404)
        call("put", f"citations/{citation}/ruling/", {"label": "relevant"}, status=404)
        assert client.get(f"/projects/{lead.project_id}/conflicts/?at={citation}").status_code == 404
        assert (
            client.get(f"/projects/{lead.project_id}/trail/?member={member}&citation={citation}").status_code
            == 200
        )


@pytest.mark.parametrize("page", PAGES)
def test_a_leads_page_takes_no_more_queries_as_the_team_works(
    lead, citations, page, django_assert_max_num_queries
):
    change_settings(lead, reviewers_per_citation=2)
    client, url = client_of(lead), f"/projects/{lead.project_id}/{page}/"

    def work(names, ids):
        for number, label in enumerate(
            ["relevant", "irrelevant", "maybe", "maybe", "relevant", "irrelevant"]
        ):
            decide_many(ABSTRACTS, join(lead, f"{names}{number}"), ids[number // 2 :: 3], label)

    work("first", [citation.pk for citation in citations[:3]])
    with django_assert_max_num_queries(60) as before:
        client.get(url)
    limit = len(before)
    work("later", [citation.pk for citation in citations[3:]])
    with django_assert_max_num_queries(limit):
        assert client.get(url).status_code == 200
