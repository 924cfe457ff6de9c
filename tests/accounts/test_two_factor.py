"""Every way in asks for the code."""

import re
from types import SimpleNamespace

import pytest
from allauth.mfa.totp.internal import auth as totp

from screening.actions.team.invitations import invite
from tests.support import PASSWORD, client_of, make_user

STEP = 60_000_000


@pytest.fixture
def guarded(db, monkeypatch):
    monkeypatch.setattr(totp, "time", SimpleNamespace(time=lambda: 30 * STEP))  # or the code could expire
    user, secret = make_user("guarded", is_superuser=True), totp.generate_totp_secret()
    totp.TOTP.activate(user, secret)
    user.code = totp.format_hotp_value(totp.hotp_value(secret, STEP))
    return user


def sign_in(client, user):
    return client.post("/accounts/login/", {"login": user.email, "password": PASSWORD})


def assert_needs_the_code(client, user):
    for page in ("/api/v1/projects/", "/admin/"):
        assert client.get(page).status_code != 200
    client.post("/accounts/2fa/authenticate/", {"code": user.code})
    assert client.get("/admin/").status_code == 200


def test_a_password(client, guarded):
    sign_in(client, guarded)
    assert_needs_the_code(client, guarded)


@pytest.mark.parametrize(("is_admin", "status"), [(False, 403), (True, 302)])
def test_the_admins_own_form_takes_no_password(client, guarded, is_admin, status):
    other, credentials = (
        make_user("other", is_superuser=is_admin),
        {"username": guarded.email, "password": PASSWORD},
    )
    signed_in = client_of(other)
    assert signed_in.post("/admin/login/", credentials).status_code == status
    assert signed_in.session["_auth_user_id"] == str(other.pk)
    assert client.post("/admin/login/", credentials).url.startswith("/accounts/login/")
    assert "_auth_user_id" not in client.session


def test_a_password_reset(client, guarded, mailoutbox):
    client.post("/accounts/password/reset/", {"email": guarded.email})
    link = re.search(r"http://\S+/key/\S+", mailoutbox[0].body)[0]
    client.post(client.get(link).url, {"password1": PASSWORD, "password2": PASSWORD})
    assert_needs_the_code(client, guarded)


def test_an_invitation(client, guarded, lead):
    issued = invite(lead, "", email=guarded.email)
    client.get(issued.link)
    sign_in(client, guarded)
    client.post("/join/", {"invitation": issued.invitation.pk})
    assert not guarded.memberships.exists()
    assert_needs_the_code(client, guarded)


def test_proving_an_address(client, guarded, settings, mailoutbox):
    settings.ACCOUNT_EMAIL_VERIFICATION = "mandatory"
    settings.ACCOUNT_EMAIL_VERIFICATION_BY_CODE_ENABLED = True
    page = sign_in(client, guarded).url
    client.post(page, {"code": re.search(r"(?m)^[A-Z0-9-]{6,}$", mailoutbox[0].body)[0]})
    assert_needs_the_code(client, guarded)
