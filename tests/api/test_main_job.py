import csv
import io

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from rest_framework.test import APIClient

from screening.actions.deciding.decisions import decide
from screening.actions.team.accounts import issue_token
from screening.stages import ABSTRACTS
from tests.support import api, client_of, make_user, run_jobs


def exported(client, project_url):
    content = b"".join(client.get(f"{project_url}export/?type=csv").streaming_content)
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"), newline="")))


def test_from_a_new_project_to_its_export(outsider):
    client = APIClient(headers={"Authorization": f"Token {issue_token(outsider, 'test')}"})
    created = client.post("/api/v1/projects/", {"name": "Falls", "reviewers_per_citation": 1}, "json")
    url = f"/api/v1/projects/{created.data['id']}/"
    assert client.post(f"{url}members/", {"email": make_user("new").email, "role": "lead"}).status_code == 201
    file = SimpleUploadedFile("search.csv", b"id,title,abstract\na,Tai chi,Falls\nb,=Statins,Mice\n")
    import_ = client.post(f"{url}imports/", {"file": file})
    run_jobs()
    assert client.get(f"{url}imports/{import_.data['id']}/").data["state"] == "done"
    while (served := client.post(f"{url}next/")).status_code == 200:
        label = {"a": "relevant", "b": "irrelevant"}[served.data["source_id"]]
        assert (
            client.put(f"{url}citations/{served.data['id']}/decision/", {"label": label}).status_code == 200
        )
    assert served.status_code == 204
    run_jobs()
    assert client.get(url).data["ranking"]["decisions_used"] == 2
    assert [(row["source_id"], row["title"], row["decision"]) for row in exported(client, url)] == [
        ("a", "Tai chi", "relevant"),
        ("b", "'=Statins", "irrelevant"),
    ]


def test_a_blind_reviewer_exports_only_their_own_decisions(lead, reviewer, citations):
    decide(ABSTRACTS, lead, citations[0], "relevant")
    decide(ABSTRACTS, reviewer, citations[1], "irrelevant")
    cells = {cell for row in exported(client_of(reviewer), api(lead.project)) for cell in row.values()}
    assert "irrelevant" in cells
    assert "relevant" not in cells


def test_strangers_outsiders_and_reviewers_are_turned_away(project, reviewer, outsider):
    assert APIClient().get(api(project)).status_code == 401
    assert APIClient(headers={"Authorization": "Token guess"}).get(api(project)).status_code == 401
    assert client_of(outsider).get(api(project)).status_code == 404
    assert client_of(reviewer).post(api(project, "members/"), {"email": outsider.email}).status_code == 403
    assert client_of(reviewer).get(f"/api/v1/projects/{10**30}/").status_code == 404


@pytest.mark.parametrize(
    ("sent", "field"),
    [
        ({"label": "perhaps"}, "label"),
        ({"label": "maybe", "seconds": "nan"}, "seconds"),
        ({"label": "maybe", "note": "a\0b"}, "note"),
        ({"label": "irrelevant", "reason": 10**30}, "reason"),
    ],
)
def test_a_bad_decision_names_its_field(lead, citations, sent, field):
    response = client_of(lead).put(api(lead.project, f"citations/{citations[0].pk}/decision/"), sent, "json")
    assert (response.status_code, list(response.data)) == (400, [field])
