from datetime import timedelta

import pytest
from django.utils import timezone

from screening.actions.deciding.decisions import decide
from screening.actions.deciding.discussions import comment
from screening.actions.team import digests
from screening.actions.team.members import add_member, change_member
from screening.actions.team.projects import change_settings, create_project
from screening.models.accounts import User
from screening.models.events import Event
from screening.models.jobs import Job
from screening.stages import ABSTRACTS
from screening.workers.runner import run_due
from tests.support import add_citations, client_of


@pytest.fixture(autouse=True)
def _mail(settings, midday):
    settings.MAIL_IS_SET_UP, settings.PUBLIC_URL = True, "https://winnow.example.org"


def morning_comes():
    Job.objects.filter(kind="digest").update(not_before=timezone.now())
    run_due("background")


def test_one_mail_a_day_covers_all_of_a_persons_projects(lead, reviewer, citations, mailoutbox):
    second = create_project(lead.user, name="Sleep & <rest>")
    add_member(second, reviewer.user.email, "reviewer")
    add_citations(second.project, 1)
    for member in (lead, second):
        change_member(member, member, share=0)
    morning_comes()
    morning_comes()
    [message] = mailoutbox
    assert (message.to, message.subject) == (
        [reviewer.user.email],
        "[Winnow] Work waits for you in 2 projects",
    )
    assert message.body.strip().splitlines() == [
        "This work waits for you in Winnow.",
        "",
        "Falls",
        f"- 12 citations to screen: https://winnow.example.org/projects/{lead.project_id}/screen/",
        "",
        "Sleep & <rest>",
        f"- 1 citation to screen: https://winnow.example.org/projects/{second.project_id}/screen/",
        "",
        "You get this e-mail once a day at most. To turn it off, go to https://winnow.example.org/account/",
    ]
    for job in Job.objects.filter(kind="digest"):
        assert job.is_pending
        assert timezone.localtime(job.not_before).hour == 6
    User.objects.update(digest_sent_at=timezone.now() - timedelta(days=1))
    morning_comes()
    assert len(mailoutbox) == 2


def test_of_two_workers_that_both_found_it_due_one_sends(lead, citations, mailoutbox, monkeypatch):
    def while_counting(member):
        monkeypatch.undo()
        digests.send(lead.user)
        return digests.to_do(member)

    monkeypatch.setattr(digests, "to_do", while_counting)
    digests.send(lead.user)
    assert len(mailoutbox) == 1


def test_it_tells_a_blind_lead_of_no_maybe(lead, reviewer, citations, mailoutbox):
    change_settings(lead, reviewers_per_citation=2, blind_leads=True)
    decide(ABSTRACTS, reviewer, citations[0], "maybe")
    digests.send(lead.user)
    assert [line.partition(":")[0] for line in mailoutbox[0].body.splitlines() if line.startswith("- ")] == [
        "- 12 citations to screen"
    ]


def test_none_goes_when_it_is_turned_off_or_the_project_lies_idle(lead, reviewer, citations, mailoutbox):
    client_of(reviewer).post("/account/", {"name": "Reviewer", "reviews_done": 0})
    digests.send(reviewer.user)
    Event.objects.update(created_at=timezone.now() - timedelta(days=31))
    digests.send(lead.user)
    assert mailoutbox == []
    comment(ABSTRACTS, lead, citations[0], "Shall we go on?")
    digests.send(lead.user)
    assert len(mailoutbox) == 1


def test_projects_are_scheduled_only_once_mail_is_set_up(lead, settings):
    Job.objects.all().delete()
    for settings.MAIL_IS_SET_UP in (False, True):
        digests.schedule_all()
        assert Job.objects.filter(kind="digest").count() == settings.MAIL_IS_SET_UP


def test_the_api_turns_it_off_and_on_for_oneself_alone(lead, reviewer, citations, mailoutbox):
    client, url = client_of(reviewer), "/api/v1/account/"
    assert client.patch(url, {"wants_digest": "perhaps"}).status_code == 400
    client.patch(url, {"wants_digest": False, "email": "other@example.org"})
    user = reviewer.user
    assert client.patch(url, {}).json() == {"email": user.email, "name": user.name, "wants_digest": False}
    morning_comes()
    assert [mail.to for mail in mailoutbox] == [[lead.user.email]]
    client.patch(url, {"wants_digest": True}, format="json")
    assert client.get(url).json()["wants_digest"]
