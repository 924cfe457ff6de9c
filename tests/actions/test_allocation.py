from collections import Counter

import pytest
from django.utils import timezone

from screening.actions import priority
from screening.actions.allocation import serve
from screening.actions.decisions import decide
from screening.actions.members import add_member
from screening.actions.projects import change_settings
from screening.models.projects import Membership
from screening.queries.ranking import full_order
from tests.support import add_citations, at_once, make_user, run_jobs, status_of


def screen_all(member):
    seen = []
    while served := serve(member):
        decide(member, served[0], "irrelevant")
        seen.append(served[0].pk)
    return seen


def test_the_next_citation_is_the_same_until_it_is_decided(lead, citations):
    first, second = serve(lead, 2)
    run_jobs()
    assert serve(lead) == [first]
    decide(lead, first, "relevant")
    assert serve(lead) == [second]


def test_an_abandoned_citation_returns_to_the_pool_and_a_late_decision_still_counts(lead, reviewer):
    [citation] = add_citations(lead.project, 1)
    assert serve(reviewer) == [citation]
    assert serve(lead) == []
    reviewer.assignments.update(expires_at=timezone.now())
    assert serve(lead) == [citation]
    assert decide(reviewer, citation, "relevant").origin == "served"
    assert status_of(citation) == "relevant"
    assert serve(lead) == []


def test_the_priority_table_is_refilled_in_order_while_no_worker_runs(lead, citations, monkeypatch):
    monkeypatch.setattr(priority, "HEAD", 5)
    run_jobs()
    assert screen_all(lead) == full_order(lead.project).ids.tolist()


def test_citations_that_are_not_ranked_yet_are_served_too(lead, citations):
    run_jobs()
    later = add_citations(lead.project, 3)
    assert set(screen_all(lead)[-3:]) == {citation.pk for citation in later}


def test_second_opinions_come_first_and_oldest_first(lead, reviewer, citations):
    change_settings(lead, reviewers_per_citation=2)
    for citation in (citations[7], citations[2]):
        decide(lead, citation, "relevant")
    assert serve(reviewer, 2) == [citations[7], citations[2]]


@pytest.mark.parametrize("required", [1, 2])
def test_people_screening_at_once_get_each_citation_the_right_number_of_times(
    transactional_db, lead, required
):
    citations = add_citations(lead.project, 25)
    change_settings(lead, reviewers_per_citation=required)
    run_jobs()
    team = [add_member(lead, make_user(f"reviewer{n}").email, "reviewer").pk for n in range(4)]
    seen = at_once(lambda pk: screen_all(Membership.objects.get(pk=pk)), team)
    assert all(len(own) == len(set(own)) for own in seen)
    assert Counter(pk for own in seen for pk in own) == {citation.pk: required for citation in citations}
