from datetime import timedelta

from django.urls import reverse
from django.utils import timezone
from lxml import html

from screening.actions.deciding.decisions import decide, decide_many
from screening.actions.deciding.serving import serve
from screening.actions.team.projects import change_settings
from screening.models.assignments import Assignment
from screening.models.decisions import Decision
from screening.models.imports import Import
from screening.models.projects import Membership
from screening.models.report import FullText
from screening.queries.team.to_do import to_do
from screening.stages import ABSTRACTS, FULL_TEXTS
from tests.full_texts import add_pdf, send_on
from tests.support import client_of, navigation_queries
from tests.team import join, screen_all


def said(member):
    return [each.wording for each in to_do(Membership.objects.get(pk=member.pk))]


def assign(member, citations):
    for citation in citations:
        Assignment.objects.create(project=member.project, member=member, citation=citation, kind="assigned")


def test_a_lead_hears_of_everything_and_a_reviewer_of_their_own_work(lead, reviewer, project, citations):
    change_settings(lead, reviewers_per_citation=2)
    Import.objects.create(project=project, file_name="table.csv", state="needs_mapping")
    project.doubtful_pairs.create(first=citations[10], second=citations[11], reason="Alike.")
    for citation, label in zip(citations, ["irrelevant", "maybe", "relevant"], strict=False):
        decide(ABSTRACTS, reviewer, citation, "relevant")
        decide(ABSTRACTS, lead, citation, label)
    decide(ABSTRACTS, lead, citations[3], "irrelevant")
    assign(reviewer, citations[4:6])
    second_stage = ["1 full text to screen", "1 full text without a PDF"]
    assert said(lead) == [
        "1 file with columns to name",
        "1 possible duplicate to check",
        "1 citation in conflict",
        "1 citation marked maybe, for a lead to decide",
        "8 citations to screen",
        *second_stage,
    ]
    assert said(reviewer) == ["2 citations in your own queue", "7 citations to screen", *second_stage]


def test_the_count_to_screen_is_what_screening_then_serves(lead, reviewer, citations):
    assign(lead, citations[:3])
    assert len(serve(ABSTRACTS, lead, 5)) == 5
    assert said(reviewer) == ["7 citations to screen"]
    Membership.objects.filter(pk=reviewer.pk).update(quota=4)
    reviewer.refresh_from_db()
    assert said(reviewer) == ["4 citations to screen"]
    assert len(screen_all(reviewer)) == 4
    assert said(reviewer) == []
    assert said(lead) == ["3 citations in your own queue", "5 citations to screen"]


def test_votes_that_no_one_or_only_an_absent_colleague_can_cast(lead, citations):
    change_settings(lead, reviewers_per_citation=2)
    decide_many(ABSTRACTS, lead, [citation.pk for citation in citations], "irrelevant")
    assert said(lead) == ["12 citations with no one left to vote"]
    colleague = join(lead, "colleague")
    decide(ABSTRACTS, colleague, citations[0], "irrelevant")
    assign(colleague, citations[1:3])
    long_ago = timezone.now() - timedelta(days=15)
    Membership.objects.update(joined_at=long_ago)
    assert said(lead) == []
    Decision.objects.update(created_at=long_ago)
    assert said(lead) == ["11 citations waiting for a colleague who has not screened for 14 days"]
    join(lead, "newcomer")
    assert said(lead) == ["2 citations waiting for a colleague who has not screened for 14 days"]


def test_no_pdf_is_asked_for_once_the_full_texts_are_assessed(lead, project, citations):
    first, second = send_on(lead, citations[:2])
    screen_all(lead)
    add_pdf(lead, first, "First")
    assert said(lead) == ["2 full texts to screen", "1 full text without a PDF"]
    FullText.objects.create(project=project, studies_included=1)
    assert said(lead) == []
    decide(FULL_TEXTS, lead, second, "relevant")
    assert said(lead) == ["1 full text to screen"]


def test_a_review_that_uses_every_feature_needs_few_queries(furnished):
    assert navigation_queries(furnished.lead) <= 22
    assert navigation_queries(furnished.reviewer) <= 14


def test_the_navigation_counts_what_waits_and_marks_the_page(lead, reviewer, citations):
    send_on(lead, citations[:2])

    def shown(member, name):
        page = html.fromstring(client_of(member).get(reverse(name, args=[lead.project_id])).content)
        counted = page.xpath("//nav[@id='navigation']//*[span[@class='count']]")
        current = page.xpath("//nav[@id='navigation']//a[@aria-current]/span[1]/text()")
        return {each[0].text: int(each[1].text) for each in counted}, current

    second_stage = {"Full texts": 2, "Missing PDFs": 2, "Screen full texts": 2}
    assert shown(lead, "project") == ({"Screen": 10, **second_stage}, ["Overview"])
    assert shown(reviewer, "missing_full_texts") == ({"Screen": 10, **second_stage}, ["Missing PDFs"])
    assert shown(reviewer, "screen") == ({}, ["Screen"])
