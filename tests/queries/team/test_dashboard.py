import re

from screening.actions.deciding.assignments import assign
from screening.actions.deciding.decisions import decide
from screening.actions.deciding.serving import serve
from screening.actions.team.members import change_member, remove_member
from screening.actions.team.projects import change_settings
from screening.queries.team.dashboard import dashboard
from screening.stages import ABSTRACTS
from tests.support import client_of
from tests.team import join


def screen(member, label, count=1):
    for _ in range(count):
        decide(ABSTRACTS, member, serve(ABSTRACTS, member)[0], label, seconds=5)


def page(lead):
    html = client_of(lead).get(f"/projects/{lead.project_id}/dashboard/").text
    return " ".join(re.sub("<[^>]+>", " ", html).split())


def test_it_names_the_only_member_who_can_still_vote_and_forecasts_nothing(lead, reviewer, citations, midday):
    change_settings(lead, reviewers_per_citation=2)
    change_member(lead, lead, expertise=0)
    expert = join(lead, "expert", 9)
    screen(reviewer, "maybe", 3)
    screen(expert, "relevant", 3)
    assert dashboard(lead).finish is None
    assert "3 wait for you Everyone else has voted" in page(lead)
    screen(lead, "relevant")
    assert dashboard(lead).finish


def test_it_names_whom_assigned_citations_wait_for(lead, reviewer, citations):
    change_settings(lead, reviewers_per_citation=2)
    screen(join(lead, "peer"), "relevant")
    for member in (reviewer, lead):
        assign(
            ABSTRACTS, lead, member, lead.project.citations.filter(votes=0).values_list("pk", flat=True)[:2]
        )
    screen(lead, "relevant")
    assert dashboard(lead).finish is None
    assert "2 wait for Reviewer Assigned" in page(lead)


def test_it_says_who_has_each_maybe_and_why_the_counts_differ(lead, reviewer, citations):
    screen(reviewer, "maybe", 3)
    assert dashboard(lead).maybes_for_leads == 3
    assert "3 maybes 3 in your own queue." in page(lead)
    change_settings(lead, reviewers_per_citation=2)
    decide(ABSTRACTS, join(lead, "peer"), reviewer.decisions.first().citation, "maybe")
    text = page(lead)
    assert "Maybe 1" in text
    assert "4 maybes on 3 citations" in text
    assert "2 of the citations also need another vote" in text


def test_votes_each_day_keeps_a_former_members_votes(lead, reviewer, citations, midday):
    screen(reviewer, "irrelevant", 2)
    remove_member(lead, reviewer)
    assert dashboard(lead).days[-1].votes == 2


def test_a_new_dual_project_asks_for_a_colleague_and_not_for_shares(lead, citations):
    change_settings(lead, reviewers_per_citation=2)
    text = page(lead)
    assert "Each citation needs 2 reviewers, and fewer are screening" in text
    assert "shares" not in text
    change_member(lead, lead, share=10)
    assert "21 votes are in no one's share" in page(lead)
