import re

import pytest
from django.apps import apps
from django.test import Client

from screening.actions.deciding.decisions import decide
from screening.actions.team.erasure import delete_account
from screening.errors import Refused
from screening.models.projects import Membership
from screening.stages import ABSTRACTS
from tests.support import PASSWORD, make_user, status_of


def signed_in(user):
    client = Client()
    client.force_login(user)
    assert "/reauthenticate/" in client.get("/account/delete/").url
    client.post("/accounts/reauthenticate/", {"password": PASSWORD})
    return client


def test_a_token_is_shown_once_and_stops_working_when_revoked(outsider):
    client = signed_in(outsider)
    token = re.search(
        r"<code>(\w{64})</code>", client.post("/account/tokens/new/", {"name": "R script"}).text
    )[1]
    program = Client(headers={"Authorization": f"Token {token}"})
    assert program.get("/api/v1/projects/").status_code == 200
    assert token not in client.get("/account/").text
    revoke = f"/account/tokens/{outsider.api_tokens.get().pk}/revoke/"
    signed_in(make_user("other")).post(revoke)
    assert program.get("/api/v1/projects/").status_code == 200
    client.post(revoke)
    assert program.get("/api/v1/projects/").status_code == 401


def test_the_export_holds_ones_own_work_alone(lead, reviewer, citations):
    decide(ABSTRACTS, lead, citations[0], "relevant")
    decide(ABSTRACTS, reviewer, citations[1], "maybe", note="Age unclear")
    [project] = signed_in(reviewer.user).get("/account/export/").json()["projects"]
    assert [(decision["label"], decision["note"]) for decision in project["decisions"]] == [
        ("maybe", "Age unclear")
    ]


def test_a_deleted_account_leaves_its_decisions_and_its_name_nowhere(lead, citations):
    user = make_user("zebedee")
    member = Membership.objects.create(project=lead.project, user=user)
    decide(ABSTRACTS, member, citations[0], "relevant")
    client = signed_in(user)
    client.post("/account/delete/")
    assert status_of(citations[0]) == "relevant"
    assert client.get("/api/v1/projects/").status_code == 401
    assert "zebedee" not in str([list(model.objects.values()) for model in apps.get_models()]).lower()


def test_the_only_lead_and_the_only_admin_must_hand_over_first(lead):
    with pytest.raises(Refused, match="only lead of “Falls”"):
        delete_account(lead.user)
    with pytest.raises(Refused, match="only admin"):
        delete_account(make_user("admin", is_superuser=True))
