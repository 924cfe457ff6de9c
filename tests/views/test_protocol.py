from django.urls import reverse

from screening.actions.deciding.reasons import STARTER_REASONS, add_reason
from screening.models.projects import Project
from screening.queries.finishing.stopping import recall_target
from tests.forms import form_with
from tests.support import api, client_of


def test_a_new_project_has_its_recall_target_and_the_starter_reasons(outsider):
    form_with(client_of(outsider), reverse("new_project"), "name").send(name="Falls", recall_target="98")
    project = Project.objects.get()
    assert recall_target(project) == 0.98
    assert [reason.text for reason in project.reasons.all()] == STARTER_REASONS


def test_each_change_is_recorded_with_the_old_and_the_new(lead, project):
    client, url = client_of(lead), reverse("protocol", args=[project.pk])
    form_with(client, url, "name").send(
        inclusion_criteria="1. Adults", registration="CRD42", recall_target="90"
    )
    form_with(client, url, "name").send(inclusion_criteria="Population:\n- Over 65")
    assert form_with(client, url, "name").send(name="Other", recall_target="20").status_code == 200
    changes = project.events.filter(action="setting changed").order_by("pk")
    assert [tuple(event.details[key] for key in ("setting", "old", "new")) for event in changes] == [
        ("recall_target", 0.95, 0.9),
        ("inclusion_criteria", "", "1. Adults"),
        ("registration", "", "CRD42"),
        ("inclusion_criteria", "1. Adults", "Population:\n- Over 65"),
    ]
    answer = client.get(api(project)).json()
    assert (answer["inclusion_criteria"], answer["registration"]) == ("Population:\n- Over 65", "CRD42")
    assert answer["criteria"] == [
        {"kind": "include", "heading": "Population", "text": "Over 65", "indented": False}
    ]


def test_starter_reasons_are_added_once_and_after_the_teams_own(lead, project):
    add_reason(lead, "wrong population")
    for _ in range(2):
        assert client_of(lead).post(api(project, "reasons/starter/")).status_code == 204
    others = [text for text in STARTER_REASONS if text != "Wrong population"]
    assert [reason.text for reason in project.reasons.all()] == ["wrong population", *others]
