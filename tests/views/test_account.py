import re

from allauth.account.models import EmailAddress
from django.test import Client

from tests.support import PASSWORD, client_of


def signs_in(email):
    return Client().post("/accounts/login/", {"login": email, "password": PASSWORD}).status_code == 302


def change_address(client, email):
    client.post("/accounts/reauthenticate/", {"password": PASSWORD})
    return client.post("/accounts/email/", {"email": email, "action_add": ""}, follow=True)


def test_with_no_mail_server_an_address_changes_at_once(outsider, lead):
    client = client_of(outsider)
    assert "style=" not in client.get("/accounts/email/").text  # the Content-Security-Policy would block it
    client.post("/accounts/email/", {"email": "unasked@example.org", "action_add": ""})
    assert not signs_in("unasked@example.org")
    assert "Another account has" in change_address(client, lead.user.email.upper()).text
    assert "You sign in as new@example.org" in change_address(client, "New@example.org").text
    assert (signs_in("outsider@example.org"), signs_in("new@example.org")) == (False, True)


def test_with_a_mail_server_the_new_address_must_be_proved(outsider, settings, mailoutbox):
    settings.MAIL_IS_SET_UP = settings.ACCOUNT_EMAIL_VERIFICATION_BY_CODE_ENABLED = True
    settings.ACCOUNT_EMAIL_VERIFICATION = "mandatory"
    EmailAddress.objects.create(user=outsider, email=outsider.email, verified=True, primary=True)
    client = client_of(outsider)
    asking = change_address(client, "new@example.org").request["PATH_INFO"]
    assert not signs_in("new@example.org")
    client.post(asking, {"code": re.search(r"(?m)^[A-Z0-9-]{6,}$", mailoutbox[0].body)[0]})
    outsider.refresh_from_db()
    assert outsider.email == "new@example.org"


def test_experience_has_the_same_limit_as_at_sign_up(outsider):
    client = client_of(outsider)
    for count in (1000, 1001):
        client.post("/account/", {"name": "Ann", "reviews_done": count})
    outsider.refresh_from_db()
    assert outsider.reviews_done == 1000
