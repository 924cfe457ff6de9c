from screening.models.events import Event
from tests.support import api, client_of


def tag(member, citation, name, **more):
    route = api(member.project, f"citations/{citation.pk}/tags/")
    return client_of(member).post(route, {"name": name, **more}, format="json").json()


def listed(member, route, *fields):
    rows = client_of(member).get(api(member.project, route)).json()["results"]
    return [tuple(row[field] for field in fields) for row in rows]


def test_tagging_and_untagging_can_be_replayed(reviewer, citations):
    route = f"citations/{citations[0].pk}/tags/"
    assert tag(reviewer, citations[0], "Needs  PDF") == tag(reviewer, citations[0], "needs pdf")
    assert listed(reviewer, route, "name") == [("Needs PDF",)]
    for _ in range(2):
        assert client_of(reviewer).delete(api(reviewer.project, route + "?name=NEEDS+pdf")).status_code == 204
    assert listed(reviewer, route, "name") == []


def test_a_private_tag_is_hidden_even_from_a_lead(lead, reviewer, citations):
    private = tag(reviewer, citations[0], "hunch", private=True)["id"]
    assert listed(lead, "tags/", "name") == listed(lead, f"citations/{citations[0].pk}/tags/", "name") == []
    assert client_of(lead).delete(api(lead.project, f"tags/{private}/")).status_code == 404
    assert (
        client_of(reviewer).patch(api(lead.project, f"tags/{private}/"), {"name": "guess"}).status_code == 200
    )
    assert not Event.objects.filter(action__startswith="tag")


def test_a_blind_reviewer_sees_only_their_own_tagging_and_notes(lead, reviewer, citations):
    route = f"citations/{citations[0].pk}/"
    tag(lead, citations[0], "trial")
    for member in (lead, reviewer):
        client_of(member).put(api(lead.project, route + "notes/outcome/"), {"text": member.role})
    assert listed(reviewer, "tags/", "name", "citations") == [("trial", 0)]
    assert listed(reviewer, route + "tags/", "name") == []
    assert listed(reviewer, route + "notes/", "text") == [("reviewer",)]
    assert listed(lead, route + "notes/", "text") == [("lead",), ("reviewer",)]


def test_each_kind_of_note_saves_by_itself(lead, citations):
    route = f"citations/{citations[0].pk}/notes/"
    for kind, text in [("general", "one"), ("population", "two"), ("population", "two"), ("general", "")]:
        assert client_of(lead).put(api(lead.project, f"{route}{kind}/"), {"text": text}).status_code == 204
    assert listed(lead, route, "kind", "text") == [("population", "two")]
    assert client_of(lead).put(api(lead.project, route + "other/"), {"text": "x"}).status_code == 400


def test_only_a_lead_renames_or_merges_shared_tags(lead, reviewer, citations):
    old = tag(reviewer, citations[0], "RCT")["id"]
    tag(reviewer, citations[1], "RCT")
    kept = tag(reviewer, citations[1], "trial")["id"]
    route = api(lead.project, f"tags/{old}/")
    assert client_of(reviewer).post(route + "merge/", {"into": kept}).status_code == 403
    assert "merge the two" in client_of(lead).patch(route, {"name": "Trial"}).json()["detail"]
    assert client_of(lead).post(route + "merge/", {"into": 2**70}).status_code == 400
    assert client_of(lead).post(route + "merge/", {"into": kept}).status_code == 200
    assert listed(reviewer, "tags/", "name", "citations") == [("trial", 2)]
