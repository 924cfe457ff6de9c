"""Invitations, proofs of address and password resets, through a real SMTP server."""

import email
import email.policy
import re

import environ
import pytest
from aiosmtpd.controller import Controller
from django.core.cache import cache
from django.test import Client

from screening.models.accounts import User
from tests.accounts.test_site_admin import edit
from tests.install import free_port
from tests.support import PASSWORD, api, client_of, make_user

SITE = "http://testserver"
NEW_PASSWORD = "another long passphrase"


class Mailbox:
    def __init__(self):
        self.messages, self.answer = {}, "250 OK"

    async def handle_DATA(self, server, session, envelope):
        if self.answer == "250 OK":
            (address,) = envelope.rcpt_tos
            self.messages[address] = email.message_from_bytes(envelope.content, policy=email.policy.default)
        return self.answer

    def link_for(self, address):
        return re.search(rf"{SITE}\S+", self.messages.pop(address).get_content())[0]

    def code_for(self, address):
        return re.search(r"(?m)^([A-Z0-9-]{6,})\r?$", self.messages.pop(address).get_content())[1]


@pytest.fixture
def mailbox(db, settings):
    mailbox, port = Mailbox(), free_port()
    server = Controller(mailbox, "127.0.0.1", port, server_hostname="localhost")
    server.start()
    for name, value in environ.Env.email_url_config(f"smtp://127.0.0.1:{port}").items():
        setattr(settings, name, value)
    settings.PUBLIC_URL, settings.SIGN_UP = SITE, "invitation"
    settings.MAIL_IS_SET_UP = settings.ACCOUNT_EMAIL_VERIFICATION_BY_CODE_ENABLED = True
    settings.ACCOUNT_EMAIL_VERIFICATION, settings.MFA_ALLOW_UNVERIFIED_EMAIL = "mandatory", False
    yield mailbox
    server.stop()


def is_signed_in(client):
    return client.get("/api/v1/projects/").status_code == 200


def sign_in(address, password=PASSWORD):
    client = Client()
    client.post("/accounts/login/", {"login": address, "password": password})
    return client


def prove(client, code):
    return client.post("/accounts/confirm-email/", {"code": code}, follow=True)


def invite(lead, address):
    return client_of(lead).post(api(lead.project, "invitations/"), {"email": address}, format="json")


def test_an_invited_newcomer_signs_up_proves_their_address_and_joins(mailbox, lead, client):
    lead.project.name = "Падения & <falls>"
    lead.project.save()
    invite(lead, "new@example.org")
    message = mailbox.messages["new@example.org"]
    assert message["Subject"] == "[Winnow] Join Падения & <falls>"
    assert "Падения & <falls>" in message.get_content()
    link = mailbox.link_for("new@example.org")
    client.get(link)
    answers = {"name": "New", "email": "new@example.org", "password1": PASSWORD, "reviews_done": 0}
    client.post("/accounts/signup/", answers | {"next": "/join/"})
    prove(client, "WRONG")
    assert not is_signed_in(client)
    page = prove(client, mailbox.code_for("new@example.org"))
    client.post("/join/", {"invitation": page.context["invitation"].pk})
    assert lead.project.members.filter(user__email="new@example.org").exists()
    assert Client().get(link, follow=True).context["invitation"] is None


def test_a_reset_link_works_once_and_signs_its_user_in(mailbox, outsider, client):
    prove(sign_in(outsider.email), mailbox.code_for(outsider.email))
    client.post("/accounts/password/reset/", {"email": outsider.email})
    link = mailbox.link_for(outsider.email)
    client.post(client.get(link).url, {"password1": NEW_PASSWORD, "password2": NEW_PASSWORD})
    assert is_signed_in(client)
    assert (is_signed_in(sign_in(outsider.email, NEW_PASSWORD)), is_signed_in(sign_in(outsider.email))) == (
        True,
        False,
    )
    assert Client().get(link).context["token_fail"]


def test_a_new_address_replaces_the_old_once_it_is_proved(mailbox, outsider):
    old, client = outsider.email, sign_in(outsider.email)
    prove(client, mailbox.code_for(old))
    client.post("/accounts/reauthenticate/", {"password": PASSWORD})
    client.post("/accounts/email/", {"email": "new@example.org", "action_add": ""})
    assert User.objects.get().email == old
    prove(client, mailbox.code_for("new@example.org"))
    assert (is_signed_in(sign_in(old)), is_signed_in(sign_in("new@example.org"))) == (False, True)


def test_an_address_from_an_admin_is_proved_at_the_next_sign_in(mailbox, outsider):
    waiting = sign_in(outsider.email)
    edit(make_user("admin", is_superuser=True), outsider, email="new@example.org")
    prove(waiting, mailbox.code_for(outsider.email))
    assert not is_signed_in(sign_in(outsider.email))
    client = sign_in("new@example.org")
    assert not is_signed_in(client)
    prove(client, mailbox.code_for("new@example.org"))
    assert is_signed_in(client)


def test_when_the_server_refuses_mail_people_are_told_and_can_ask_again(mailbox, lead, client):
    mailbox.answer = "451 Try later"
    assert invite(lead, "new@example.org").json()["mailed"] is False
    credentials = {"login": lead.user.email, "password": PASSWORD}
    page = client.post("/accounts/login/", credentials, follow=True).text
    assert ("could not be sent" in page, "Confirmation email sent" in page) == (True, False)
    mailbox.answer = "250 OK"
    cache.clear()  # of the ten seconds between two codes
    client.post("/accounts/confirm-email/", {"action": "resend"})
    prove(client, mailbox.code_for(lead.user.email))
    assert is_signed_in(client)


def test_sign_up_reveals_no_account(mailbox, outsider, settings):
    settings.SIGN_UP = "open"
    answers = {"name": "New", "password1": PASSWORD, "reviews_done": 0}
    addresses = {outsider.email, "new@example.org"}
    assert len({Client().post("/accounts/signup/", answers | {"email": each}).url for each in addresses}) == 1
    assert mailbox.messages.keys() == addresses
