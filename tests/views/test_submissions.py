"""A form that is sent twice acts once."""

import re
from copy import deepcopy
from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone
from rest_framework.test import APIClient

from screening.models.accounts import User
from screening.models.projects import Project
from screening.models.submissions import Submission
from screening.views import projects, submissions
from tests.forms import form_with, forms_on
from tests.support import PASSWORD, at_once, client_of, make_user


def link_on(page):
    return re.search(r"/join/([\w-]+)/", page.text)[1]


def test_requests_that_arrive_together_act_once_and_get_one_answer(transactional_db):
    client = client_of(make_user("ada"))
    form = form_with(client, reverse("new_project"), "name")

    def send(_):
        twin = APIClient()
        twin.cookies = deepcopy(client.cookies)
        return twin.post(form.action, form.values | {"name": "Falls"})["Location"]

    assert set(at_once(send, range(3))) == {reverse("imports", args=[Project.objects.get().pk])}
    form_with(client, reverse("new_project"), "name").send(name="Falls")
    assert Project.objects.count() == 2


def test_a_reload_shows_the_same_secret_for_a_while_and_never_makes_another(lead, monkeypatch):
    form = form_with(client_of(lead), reverse("team", args=[lead.project_id]), "link-days")
    secret = link_on(form.send())
    assert link_on(form.send()) == secret
    assert secret.encode() not in bytes(Submission.objects.get().response)
    monkeypatch.setattr(submissions, "REPLAY_SECONDS", -1)
    late = form.send()
    assert (late.status_code, "sent already" in late.text, secret in late.text) == (409, True, False)
    assert lead.project.invitations.count() == 1


def test_the_demo_and_a_bulk_change_are_made_once(lead, citations, outsider):
    [demo] = [form for form in forms_on(client_of(outsider), "/") if form.action == reverse("demo")]
    bulk = form_with(client_of(lead), reverse("citations", args=[lead.project_id]), "action")
    for _ in range(2):
        demo.send(follow=False)
        page = bulk.send(id=citations[0].pk, tag="Trial")
    assert (outsider.memberships.count(), page.context["last_change"].changed) == (1, 1)


def test_a_repeated_sign_up_is_signed_in_though_the_first_answer_was_lost(db):
    client = APIClient()
    form = form_with(client, reverse("account_signup"), "email")
    cookies = deepcopy(client.cookies)
    answers = {"email": "ada@example.org", "name": "Ada", "reviews_done": 1, "password1": PASSWORD}
    form.send(follow=False, **answers)
    client.cookies = cookies
    assert form.send(follow=False, **answers).status_code == 302
    assert client.get("/").wsgi_request.user == User.objects.get()


def test_a_request_that_failed_can_be_sent_again(lead, monkeypatch):
    form = form_with(client_of(lead), reverse("new_project"), "name")
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(projects, "create_project", lambda *_, **__: 1 / 0)
        form.send(name="Second")
    form.send(name="Second")
    assert Project.objects.filter(name="Second").count() == 1


def test_a_request_whose_process_died_is_not_run_again_and_is_forgotten_in_time(lead):
    form = form_with(client_of(lead), reverse("new_project"), "name")
    form.send(name="Second")
    Submission.objects.update(response=None, created_at=timezone.now() - timedelta(days=15))
    assert form.send(name="Second").status_code == 409
    form.send(name="Third")
    assert (Project.objects.count(), Submission.objects.count()) == (3, 1)
