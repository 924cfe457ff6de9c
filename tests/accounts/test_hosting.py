import json
import logging.config
import re
import stat

import pytest

from screening.actions.team.accounts import first_admin_code
from screening.actions.team.invitations import invite
from screening.config import logs
from screening.models.accounts import User
from tests.install import Install
from tests.support import PASSWORD

ANSWERS = {"name": "New", "email": "new@example.org", "password1": PASSWORD, "reviews_done": 0}


def test_the_hosted_configuration_passes_djangos_checks_with_a_private_secret(tmp_path):
    checked = Install(tmp_path, WINNOW_URL="https://winnow.example.org").run(
        "check", "--deploy", "--fail-level=WARNING"
    )
    assert checked.returncode == 0, checked.stderr
    assert stat.S_IMODE((tmp_path / "secret-key").stat().st_mode) == 0o600


def test_a_misspelt_setting_stops_the_start_and_is_named(tmp_path):
    checked = Install(tmp_path, WINNOW_SIGN_UP="invite").run("check")
    assert checked.stderr == "WINNOW_SIGN_UP must be one of open, invitation, closed, not 'invite'.\n"


@pytest.mark.parametrize(
    ("address", "public_url"), [("192.0.2.1", ""), ("127.0.0.1", "https://winnow.example.org")]
)
def test_off_loopback_the_first_admin_needs_the_code_from_the_log(db, client, settings, address, public_url):
    settings.PUBLIC_URL = public_url
    for code in ("", "0" * 16):
        client.post("/accounts/signup/", ANSWERS | {"code": code}, REMOTE_ADDR=address)
    assert not User.objects.exists()
    client.post("/accounts/signup/", ANSWERS | {"code": first_admin_code()}, REMOTE_ADDR=address)
    assert User.objects.get().is_superuser


@pytest.mark.parametrize(
    ("mode", "invited", "admitted"),
    [
        ("open", False, True),
        ("invitation", False, False),
        ("invitation", True, True),
        ("closed", True, False),
    ],
)
def test_who_may_sign_up(client, settings, lead, mode, invited, admitted):
    settings.SIGN_UP = mode
    if invited:
        client.get(invite(lead, "").link)
    client.post("/accounts/signup/", ANSWERS)
    assert User.objects.filter(email=ANSWERS["email"]).exists() == admitted


@pytest.mark.parametrize(
    ("page", "field", "limit"),
    [("login", "login", "Too many failed"), ("password/reset", "email", "Too many requests")],
)
def test_sign_in_and_reset_answer_alike_for_any_address_and_are_rate_limited(
    client, outsider, page, field, limit
):
    def answer(address):
        response = client.post(f"/accounts/{page}/", {field: address, "password": "wrong"}, follow=True)
        return re.sub(r'value="[^"]*"', "", response.text)

    assert answer(outsider.email) == answer("nobody@example.org")
    assert limit not in answer(outsider.email)
    assert limit in [answer(outsider.email) for _ in range(6)][-1]


def test_a_reset_link_points_at_the_public_address_whatever_the_request_says(
    client, outsider, settings, mailoutbox
):
    settings.PUBLIC_URL = "https://winnow.example.org"
    client.post("/accounts/password/reset/", {"email": outsider.email}, HTTP_HOST="localhost:666")
    assert "https://winnow.example.org/accounts/password/reset/key/" in mailoutbox[0].body


def test_a_request_is_logged_as_json_without_the_secret_in_its_path(db, client, caplog):
    with caplog.at_level("INFO", "screening"):
        client.get("/accounts/password/reset/key/1-secret/")
    formatter = logging.config.DictConfigurator({}).configure_formatter(
        logs.configuration("json", "info")["formatters"]["json"]
    )
    line = formatter.format(caplog.records[-1])
    assert json.loads(line).items() >= {"levelname": "INFO", "method": "GET", "status": 200}.items()
    assert "secret" not in line
