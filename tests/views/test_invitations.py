from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from screening.actions.team import invitations
from screening.actions.team.invitations import accept, invite, revoke
from screening.actions.team.members import remove_member
from screening.errors import Refused
from screening.models.invitations import Invitation
from screening.queries.team.invitations import pending_invitation
from tests.install import free_port
from tests.support import PASSWORD, api, client_of, make_user
from tests.team import join

SITE = "http://testserver/"


def test_a_link_takes_a_newcomer_through_sign_up_into_the_project(lead):
    page = client_of(lead).post(f"/projects/{lead.project_id}/team/", {"link-role": "lead", "link-days": 3})
    link, visitor = page.context["issued"].link, Client()
    assert link in page.text
    assert link.split("/")[-2] not in str(list(Invitation.objects.values()))
    assert "Join Falls" in visitor.get(link, follow=True).text
    invitation = pending_invitation(visitor.session)
    answers = {"name": "New", "email": "new@example.org", "password1": PASSWORD, "reviews_done": 4}
    assert "Join the project" in visitor.post("/accounts/signup/?next=/join/", answers, follow=True).text
    assert visitor.post("/join/", {"invitation": invitation.pk}).url == f"/projects/{lead.project_id}/"
    member = lead.project.members.get(user__name="New")
    assert (member.role, member.expertise, pending_invitation(visitor.session)) == ("lead", 4, None)


def test_an_address_gets_the_same_answer_with_or_without_an_account(lead, outsider, settings, mailoutbox):
    settings.MAIL_IS_SET_UP, settings.PUBLIC_URL = True, "https://winnow.example.org"
    for email in (outsider.email, "nobody@example.org"):
        answer = client_of(lead).post(api(lead.project, "invitations/"), {"email": email})
        assert (answer.status_code, answer.json()["mailed"]) == (201, True)
        assert answer.json()["link"].startswith("https://winnow.example.org/join/")
        assert (mailoutbox[-1].to, answer.json()["link"] in mailoutbox[-1].body) == ([email], True)
    assert lead.project.members.count() == 1
    secret = {"secret": answer.json()["link"].split("/")[-2]}
    assert client_of(outsider).post("/api/v1/join/", secret).json()["name"] == "Falls"
    assert client_of(make_user("second")).post("/api/v1/join/", secret).status_code == 400


def test_the_add_button_adds_an_account_or_else_invites(lead, outsider):
    for email in (outsider.email.upper(), "nobody@example.org"):
        page = client_of(lead).post(
            f"/projects/{lead.project_id}/team/", {"email": email, "role": "reviewer"}, follow=True
        )
        is_invited = email == "nobody@example.org"
        assert (" is invited" in page.text, "/join/" in page.text) == (is_invited, is_invited)
        assert ("is now in the project" in page.text) != is_invited
    assert lead.project.members.filter(user=outsider).exists()
    assert [each.email for each in Invitation.objects.open()] == ["nobody@example.org"]


def test_a_mail_server_that_is_down_loses_nothing(lead, outsider, settings):
    settings.MAIL_IS_SET_UP, settings.EMAIL_BACKEND = True, "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", free_port()
    issued = invite(lead, SITE, email=outsider.email)
    assert not issued.mailed
    assert accept(outsider, issued.invitation).project == lead.project


def test_closed_links_let_no_one_in(lead, outsider):
    deputy = join(lead, "deputy", role="lead")
    expired, revoked, orphaned = (invite(by, SITE) for by in (lead, lead, deputy))
    Invitation.objects.filter(pk=expired.invitation.pk).update(expires_at=timezone.now())
    revoke(lead, revoked.invitation)
    remove_member(lead, deputy)
    for issued in (expired, revoked, orphaned):
        assert "invitation is closed" in client_of(outsider).get(issued.link, follow=True).text
        with pytest.raises(Refused, match="Ask for a new one"):
            accept(outsider, issued.invitation)


def test_a_removed_member_needs_a_new_link(lead, outsider):
    issued = invite(lead, SITE)
    old = issued.invitation
    remove_member(lead, accept(outsider, old))
    page = client_of(outsider).get(issued.link, follow=True)
    assert "invitation is closed" in page.text and "invites you" not in page.text
    with pytest.raises(Refused):
        accept(outsider, old)
    assert accept(outsider, invite(lead, SITE).invitation).left_at is None


def test_addresses_are_limited_for_each_day(lead, monkeypatch):
    monkeypatch.setattr(invitations, "MAX_ADDRESSES_A_DAY", 1)
    invite(lead, SITE, email="one@example.org")
    with pytest.raises(Refused, match="Share a link instead"):
        invite(lead, SITE, email="two@example.org")
    invite(lead, SITE)
    Invitation.objects.update(created_at=timezone.now() - timedelta(days=2))
    invite(lead, SITE, email="two@example.org")


@pytest.mark.parametrize(
    ("public_url", "host", "warned"),
    [
        ("", "127.0.0.1:8000", True),
        ("", "localhost", True),
        ("", "[::1]:8000", True),
        ("http://localhost:8000", "localhost", True),
        ("http://ward-pc:8000", "127.0.0.1:8000", False),
    ],
)
def test_the_lead_is_told_when_no_colleague_can_open_a_link(lead, settings, public_url, host, warned):
    settings.PUBLIC_URL = public_url
    sent = {"link-role": "reviewer", "link-days": 3}
    page = client_of(lead).post(f"/projects/{lead.project_id}/team/", sent, headers={"Host": host}).text
    assert ("This link opens only on this computer" in page, "How to share it" in page) == (warned, warned)
