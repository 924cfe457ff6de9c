from copy import deepcopy

import pytest
from django.contrib import admin
from django.contrib.messages import ERROR, get_messages
from django.urls import reverse

from screening.actions.team import invitations
from screening.models.bulk import BulkKind
from screening.stages import ABSTRACTS, FULL_TEXTS
from screening.views.screen.changes import ACTIONS
from screening.views.screen.owner import owner_key
from tests.site.review import furnish
from tests.site.routes import ACCOUNT, ANYONE, LEAD, MEMBER, OWNER, PAGES, STATED, pages, routes
from tests.site.valid_requests import Request, valid_requests
from tests.site.visitor import Visitor
from tests.support import api, client_of, make_user

SIGN_IN = "sign in"
ASKS_PASSWORD = "/accounts/reauthenticate/"


@pytest.fixture
def review(furnished):
    return furnished


def outcome(response):
    to_sign_in = response.get("Location", "").startswith(reverse("account_login"))
    return SIGN_IN if to_sign_in or response.status_code == 401 else response.status_code


def refusal(standing, needed):
    """How someone is turned away, if they are. No one learns that another's project or object exists."""
    if standing >= needed:
        return None
    return SIGN_IN if standing == ANYONE else 403 if (standing, needed) == (MEMBER, LEAD) else 404


def test_every_url_has_a_stated_expectation():
    assert sorted(route.name for route in routes()) == sorted(STATED)


def complaint(response):
    """Why a request came to nothing, if it did. A page says so in a message or beside a field."""
    if response.status_code >= 400 or outcome(response) == SIGN_IN:
        return f"{outcome(response)} {response.body[:100] if response.status_code == 400 else ''}"
    if b'aria-invalid="true"' in response.body:
        return "a field is invalid"
    return next((str(said) for said in get_messages(response.wsgi_request) if said.level == ERROR), None)


@pytest.mark.parametrize("in_api", [False, True], ids=["pages", "api"])
def test_every_url_admits_those_that_it_should_and_no_one_else(review, in_api):
    """Being told that a request is invalid shows nothing of a check that comes after validation.

    So the least of those admitted must succeed. Only where the others are refused the very same request for
    their role may a lead be told that it is invalid.
    """
    people = {
        "lead": (review.lead, OWNER),
        "reviewer": (review.reviewer, MEMBER),
        "outsider": (make_user("outsider"), ACCOUNT),
        "admin": (make_user("admin", is_superuser=True), ACCOUNT),
        "anonymous": (None, ANYONE),
    }
    visitors = {name: Visitor(who) for name, (who, _) in people.items()}
    shown, valid, wrong = pages(review, PAGES), valid_requests(review), []

    def attempt(route, method, request, *, is_valid):
        needed, unserved = request.needs or route.admits(method), False
        for name, (who, standing) in people.items():
            url = shown.get(route.name) or route.url(review.arguments | request.own.get(who, {}))
            stage = FULL_TEXTS if "full_texts" in route.name else ABSTRACTS
            owner = (
                {"seat": owner_key(who, stage)}
                if route.name.startswith("screen_") and standing >= MEMBER
                else {}
            )
            response = visitors[name].send(method, url + request.query, deepcopy(request.body) | owner)
            got, refused = outcome(response), refusal(standing, needed)
            unserved |= name == "lead" and got == 405 and not is_valid
            if unserved and got == 405:
                right = True
            elif refused:
                right = got == refused and not response.writes
            elif method == "GET" and route.name in shown:
                right = got == 200 or response.get("Location", "").startswith(ASKS_PASSWORD)
            elif is_valid or standing == needed:
                right = not complaint(response)
            else:
                right = got in (200, 201, 202, 204, 302, 400)
            if not right:
                wrong.append(f"{method} {url} {request.body} as {name}: {complaint(response) or got}")

    for route in routes():
        for method in route.methods if route.name.startswith("api:") == in_api else []:
            for request in valid.get((route.name, method), [Request()]):
                attempt(route, method, request, is_valid=(route.name, method) in valid)
    assert not wrong, "\n".join([*wrong, "If a request was invalid, add one to valid_requests.py."])


def test_every_valid_request_is_for_a_route_and_every_action_has_one(review):
    valid = valid_requests(review)
    assert valid.keys() <= {(route.name, method) for route in routes() for method in route.methods}
    saved = {"screen_save": ACTIONS[ABSTRACTS], "screen_full_texts_save": ACTIONS[FULL_TEXTS]}
    for name, actions in {**saved, "bulk_change": BulkKind.values}.items():
        assert {request.body["action"] for request in valid[name, "POST"]} == set(actions)


def test_an_object_of_another_project_is_not_found_even_by_the_lead_of_both(review):
    other, lead, tried = furnish(), Visitor(review.lead), 0
    for route in routes():
        if route.parameters[:1] != ("project_id",):
            continue
        for parameter in (name for name in route.parameters[1:] if name.endswith("_id")):
            url = route.url(review.arguments | {parameter: other.arguments[parameter]})
            # That page cannot tell a stranger's change from one that a double click has just undone.
            expected = 302 if route.name == "undo_bulk_change" else 404
            for method in route.methods:
                response = lead.send(method, url)
                assert response.status_code in (expected, 405) and not response.writes, f"{method} {url}"
                tried += response.status_code == expected
    assert tried > 50


def test_no_one_undoes_a_colleagues_bulk_change(review):
    url = reverse("undo_bulk_change", args=[review.lead.project_id, review.arguments["change_id"]])
    response = Visitor(review.reviewer).send("POST", url)
    assert complaint(response) and not response.writes


def test_the_site_admin_is_for_admins_alone(lead):
    lists = [
        f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist" for model in admin.site._registry
    ]
    site_admin, others = Visitor(make_user("admin", is_superuser=True)), [Visitor(lead), Visitor(None)]
    for url in map(reverse, ["admin:index", *lists]):
        assert site_admin.send("GET", url).status_code == 200
        for visitor in others:
            for method in ("GET", "POST"):
                assert visitor.send(method, url)["Location"].startswith(reverse("admin:login"))


def test_adding_members_cannot_be_used_to_find_out_who_has_an_account(lead, outsider, monkeypatch):
    monkeypatch.setattr(invitations, "MAX_ADDRESSES_A_DAY", 2)
    client, members = client_of(lead), api(lead.project, "members/")
    guesses = ["one@example.org", "two@example.org", "three@example.org", outsider.email]
    answers = [client.post(members, {"email": email}).json()["detail"] for email in guesses]
    assert ["No account" in answer for answer in answers] == [True, True, False, False]
    assert answers[2] == answers[3]
    assert not lead.project.invitations.open().exists()
