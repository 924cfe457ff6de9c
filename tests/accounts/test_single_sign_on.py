"""Single sign-on, from the settings to the session, against a local provider."""

import json
import runpy
import threading
import time
from base64 import urlsafe_b64encode
from hashlib import sha256
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qsl, urlsplit

import jwt
import pytest
from django.core.cache import cache
from django.test import Client

from screening.actions.team.invitations import invite
from screening.config import settings as real_settings
from screening.models.accounts import User
from tests.accounts.test_two_factor import assert_needs_the_code, guarded, sign_in
from tests.support import PASSWORD

__all__ = ["guarded"]

DISCOVERY = "/realm/.well-known/openid-configuration"
CLIENT = {"client_id": "winnow", "client_secret": "made-up"}


class Provider(HTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.issuer = f"http://127.0.0.1:{self.server_port}/realm/"
        self.person = {"sub": "42", "email": "staff@example.org", "email_verified": True}
        self.claims = {"iss": self.issuer, "aud": "winnow", "exp": time.time() + 600}
        self.broken = {}  # a status and a body, by path
        self.asked = {}  # the query of the latest visit to its sign-in page

    def answer(self, path, form):
        if path == DISCOVERY:
            found = {
                f"{name}_endpoint": self.issuer + name for name in ("authorization", "token", "userinfo")
            }
            return 200, found | {"issuer": self.issuer, "jwks_uri": f"{self.issuer}keys"}
        if path == "/realm/token":
            challenge = (
                urlsafe_b64encode(sha256(form["code_verifier"].encode()).digest()).decode().rstrip("=")
            )
            if challenge != self.asked["code_challenge"] or not CLIENT.items() <= form.items():
                return 400, {"error": "invalid_grant"}
            return 200, {
                "access_token": "made-up",
                "id_token": jwt.encode(self.person | self.claims, "k" * 32),
            }
        return (200, self.person) if path == "/realm/userinfo" else (404, {})


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        form = dict(parse_qsl(self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()))
        status, body = self.server.broken.get(self.path) or self.server.answer(self.path, form)
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write((body if isinstance(body, str) else json.dumps(body)).encode())

    do_POST = do_GET


@pytest.fixture
def provider(db, settings, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with Provider() as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        for name, value in (CLIENT | {"url": server.issuer, "name": "Campus"}).items():
            monkeypatch.setenv(f"WINNOW_OIDC_{name.upper()}", value)
        settings.SOCIALACCOUNT_PROVIDERS = runpy.run_path(real_settings.__file__)["SOCIALACCOUNT_PROVIDERS"]
        yield server
        server.shutdown()


def leave(client, provider, **query):
    provider.asked = dict(parse_qsl(urlsplit(client.post("/accounts/oidc/sso/login/", query).url).query))


def come_back(client, provider):
    reply = {"code": "made-up", "state": provider.asked["state"]}
    return client.get(urlsplit(provider.asked["redirect_uri"]).path, reply, follow=True)


def visit(client, provider, **query):
    leave(client, provider, **query)
    return come_back(client, provider)


def sign_up(client, address="staff@example.org"):
    answers = {"name": "Staff", "email": address, "reviews_done": 4}
    return client.post("/accounts/3rdparty/signup/", answers, follow=True)


def is_signed_in(client):
    return client.get("/api/v1/projects/").status_code == 200


@pytest.mark.parametrize(
    ("mode", "invited", "admitted"),
    [
        ("open", False, True),
        ("invitation", False, False),
        ("invitation", True, True),
        ("closed", True, False),
    ],
)
def test_newcomers_follow_the_sign_up_setting(client, lead, provider, settings, mode, invited, admitted):
    settings.SIGN_UP = mode
    assert "Sign in with Campus" in client.get("/accounts/login/").text
    if invited:
        client.get(invite(lead, "").link)
    visit(client, provider)
    sign_up(client)
    assert is_signed_in(client) == admitted
    assert (client.get("/account/tokens/new/").status_code == 200) == admitted
    assert (
        User.objects.filter(email="staff@example.org", reviews_done=4, is_superuser=False).exists()
        == admitted
    )


def test_someone_returns_to_their_account_until_it_is_locked(client, provider):
    visit(client, provider)
    sign_up(client)
    assert User.objects.get().is_superuser
    for active in (True, False):
        User.objects.update(is_active=active)
        visit(again := Client(), provider)
        assert is_signed_in(again) == active


def test_the_providers_word_for_an_address_opens_no_account_that_has_it(client, outsider, provider):
    provider.person["email"] = outsider.email
    visit(client, provider)
    sign_up(client, outsider.email)
    assert (is_signed_in(client), User.objects.count()) == (False, 1)


def test_a_connected_account_still_needs_its_two_factor_code(client, provider, guarded):
    sign_in(client, guarded)
    assert_needs_the_code(client, guarded)
    client.post("/accounts/reauthenticate/", {"password": PASSWORD})
    visit(client, provider, process="connect")
    cache.clear()  # a code is taken only once
    visit(again := Client(), provider)
    assert_needs_the_code(again, guarded)


@pytest.mark.parametrize("answer", [(503, ""), (200, "<html>"), (200, {}), (200, [])], ids=str)
def test_a_failed_discovery_is_explained_on_the_way_out_and_back(client, outsider, provider, answer):
    leave(client, provider)
    provider.broken[DISCOVERY] = answer
    for page in (come_back(client, provider), client.post("/accounts/oidc/sso/login/", follow=True)):
        assert "The sign-in service cannot be reached" in page.text


@pytest.mark.parametrize("claim", [{"aud": "another"}, {"iss": "another"}, {"exp": 1}], ids=str)
def test_a_token_that_is_not_for_us_signs_no_one_in(client, outsider, provider, claim):
    provider.claims |= claim
    assert visit(client, provider).status_code == 401
    sign_up(client)
    assert not is_signed_in(client)
