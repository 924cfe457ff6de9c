"""The overview, from an empty project to a finished one."""

import re
from datetime import date

import pytest
from django.urls import reverse
from lxml import html

from screening.actions.abstracts.pilots import end_pilot, start_pilot
from screening.actions.deciding.decisions import decide
from screening.actions.deciding.reasons import add_reason
from screening.actions.deciding.rulings import rule
from screening.actions.team.members import add_member
from screening.actions.team.projects import change_settings
from screening.models.imports import Import
from screening.models.projects import Membership
from screening.models.report import FullText
from screening.queries.team.next_action import next_action
from screening.queries.team.pipeline import Pipeline
from screening.stages import ABSTRACTS, FULL_TEXTS
from tests.full_texts import add_pdf, send_on
from tests.support import add_citations, api, client_of, import_text, make_user
from tests.team import join, screen_all


def pipeline_of(member):
    return Pipeline(Membership.objects.get(pk=member.pk))


def told(member):
    action = next_action(pipeline_of(member))
    return f"{action.name} {action.page}".strip()


def test_a_lead_is_led_from_an_empty_project_to_the_report(lead, project):
    assert told(lead) == "criteria protocol"
    change_settings(lead, inclusion_criteria="Trials", reviewers_per_citation=2)
    assert told(lead) == "import imports"
    table = Import.objects.create(project=project, file_name="table.csv")
    assert told(lead) == "importing"
    table.change(state="needs_mapping")
    assert told(lead) == "mapping imports"
    table.delete()
    first, second, third, *_ = add_citations(project, 5)
    pair = project.doubtful_pairs.create(first=first, second=second, reason="Alike.")
    assert told(lead) == "duplicates duplicates"
    pair.delete()
    assert told(lead) == "invite team"
    colleague = join(lead, "colleague")
    assert (told(lead), told(colleague)) == ("to_screen screen", "to_screen screen")

    for citation in (first, second, third):
        decide(ABSTRACTS, lead, citation, "relevant")
    screen_all(lead)
    assert told(lead) == "follow dashboard"
    decide(ABSTRACTS, colleague, third, "irrelevant")
    assert told(lead) == "conflicts conflicts"
    rule(ABSTRACTS, lead, third, "irrelevant")
    for citation in (first, second):
        decide(ABSTRACTS, colleague, citation, "relevant")
    assert (told(lead), told(colleague)) == ("reasons protocol", "to_screen screen")
    screen_all(colleague)
    reason = add_reason(lead, "Wrong design")
    assert told(lead) == "missing_pdfs missing_full_texts"
    add_pdf(lead, first, "First")
    assert told(lead) == told(colleague) == "to_screen screen_full_texts"
    decide(FULL_TEXTS, colleague, first, "relevant")
    assert told(lead) == "missing_pdfs missing_full_texts"
    decide(FULL_TEXTS, lead, second, "irrelevant", reason=reason)
    assert (told(lead), told(colleague)) == ("report report", "nothing")

    answer = client_of(lead).get(api(project, "overview/")).json()
    assert (answer["next_action"]["name"], answer["to_do"]) == ("report", [])
    assert [step["state"] for step in answer["steps"]] == ["done"] * 6 + ["under_way"]
    assert answer["steps"][5]["figures"] == [{"count": 1, "wording": "report"}]
    assert "Keep screening" not in client_of(lead).get(reverse("project", args=[project.pk])).text


def test_a_pilot_comes_first_and_is_then_discussed(lead, reviewer, citations):
    change_settings(lead, inclusion_criteria="Trials")
    Membership.objects.filter(pk=reviewer.pk).update(due=date(2031, 5, 1))
    entries = start_pilot(lead, 2).entries.all()
    assert next_action(pipeline_of(reviewer)).why == "2 citations in your own queue. Due on 1 May 2031."
    for member in (lead, reviewer):
        for entry in entries:
            decide(ABSTRACTS, member, entry.citation, "irrelevant")
    assert told(lead) == "pilot pilot"
    end_pilot(lead)
    assert told(lead) == "to_screen screen"


def test_a_member_stays_in_the_stage_that_they_last_worked_in(lead, reviewer, citations):
    first, second = send_on(lead, citations[:2])
    add_pdf(lead, second, "Second")
    assert told(reviewer) == "to_screen screen"
    decide(FULL_TEXTS, reviewer, first, "relevant")
    assert told(reviewer) == "to_screen screen_full_texts"
    decide(FULL_TEXTS, reviewer, second, "relevant")
    assert told(reviewer) == "to_screen screen"


def test_a_review_whose_full_texts_were_assessed_elsewhere_is_finished(lead, project, citations):
    send_on(lead, citations)
    FullText.objects.create(project=project, studies_included=3)
    assert told(lead) == "report report"


@pytest.mark.parametrize("who", ["lead", "reviewer"])
def test_each_count_is_the_length_of_the_list_that_it_opens(furnished, who):
    member = getattr(furnished, who)
    client = client_of(member)
    page = html.fromstring(client.get(reverse("project", args=[member.project_id])).content)
    shown = {
        link.get("href"): int(link[0].text) for link in page.xpath("//ul[contains(@class, 'counts')]//a[b]")
    }
    lists = {url: count for url, count in shown.items() if "/protocol/" not in url and "/imports/" not in url}
    assert len(lists) >= (12 if member.is_lead else 5)
    assert {url: client.get(url).context["page"].paginator.count for url in lists} == lists


def test_the_pages_of_setting_up_lead_on_to_the_next_action(lead):
    def next_step(route):
        page = client_of(lead).get(f"/projects/{lead.project_id}/{route}/").text
        return "".join(re.findall(r"<b>Next: (.*?)\.</b>", page))

    import_text(lead, "title,abstract\nTai chi and falls,A trial\n", "search.csv")
    assert (next_step("imports"), next_step("protocol")) == ("Write the criteria", "")
    change_settings(lead, inclusion_criteria="Trials", reviewers_per_citation=2)
    assert (next_step("protocol"), next_step("team")) == ("Invite a colleague", "")
    add_member(lead, make_user("colleague").email, "reviewer")
    assert next_step("team") == "Screen the abstracts"
