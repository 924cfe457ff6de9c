"""Two-factor codes, single sign-on against a local fake provider, and verified addresses."""

import json
import re
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qs, urlsplit

import pytest
from django.test import Client

from screening.models.accounts import User
from tests.support import PASSWORD


def is_signed_in(client):
    return client.get("/api/v1/projects/").status_code == 200


class Provider(BaseHTTPRequestHandler):
    def do_GET(self):
        root = f"http://127.0.0.1:{self.server.server_port}"
        answers = {
            "/.well-known/openid-configuration": {
                f"{name}_endpoint": f"{root}/{name}" for name in ("authorization", "token", "userinfo")
            },
            "/token": {"access_token": "made-up"},
            "/userinfo": {"sub": "42", "email": "staff@example.org", "email_verified": True},
        }
        self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(answers[self.path]).encode())

    do_POST = do_GET


@pytest.fixture
def provider(settings, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), Provider) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        app = {"provider_id": "sso", "name": "Campus", "client_id": "winnow", "secret": "made-up"}
        app["settings"] = {"server_url": f"http://127.0.0.1:{server.server_port}"}
        settings.SOCIALACCOUNT_PROVIDERS = {"openid_connect": {"APPS": [app]}}
        yield
        server.shutdown()


@pytest.mark.parametrize(("mode", "admitted"), [("open", True), ("closed", False)])
def test_single_sign_on_follows_the_sign_up_setting(client, outsider, provider, settings, mode, admitted):
    settings.SIGN_UP = mode
    assert "Sign in with Campus" in client.get("/accounts/login/").text
    state = parse_qs(urlsplit(client.post("/accounts/oidc/sso/login/").url).query)["state"]
    client.get("/accounts/oidc/sso/login/callback/", {"code": "made-up", "state": state})
    client.post(
        "/accounts/3rdparty/signup/", {"name": "Staff", "email": "staff@example.org", "reviews_done": 4}
    )
    assert is_signed_in(client) == admitted
    assert (client.get("/account/tokens/new/").status_code == 200) == admitted
    assert (
        User.objects.filter(email="staff@example.org", reviews_done=4, is_superuser=False).exists()
        == admitted
    )


def test_with_mail_an_address_must_be_proved_and_sign_up_reveals_no_account(
    client, outsider, settings, mailoutbox
):
    settings.ACCOUNT_EMAIL_VERIFICATION, settings.ACCOUNT_EMAIL_VERIFICATION_BY_CODE_ENABLED = (
        "mandatory",
        True,
    )
    answers = {"name": "New", "password1": PASSWORD, "reviews_done": 0}
    taken = Client().post("/accounts/signup/", answers | {"email": outsider.email}).url
    new = client.post("/accounts/signup/", answers | {"email": "new@example.org"}).url
    assert taken == new
    assert not is_signed_in(client)
    client.post(new, {"code": re.search(r"(?m)^[A-Z0-9-]{6,}$", mailoutbox[-1].body)[0]})
    assert is_signed_in(client)
