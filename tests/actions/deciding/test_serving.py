from collections import Counter
from datetime import date

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from screening.actions.deciding.assignments import assign, unassign
from screening.actions.deciding.decisions import decide
from screening.actions.deciding.serving import serve, skip
from screening.actions.ranking import priority
from screening.actions.team.members import change_member
from screening.actions.team.projects import change_settings
from screening.models.citations import INDEXED_KEYS, Citation
from screening.models.projects import Membership
from screening.queries.abstracts.offers import unranked
from screening.queries.ranking.state import Order, full_order
from screening.queries.team.progress import awaiting
from screening.stages import ABSTRACTS
from tests.support import add_citations, api, at_once, client_of, run_jobs, status_of
from tests.team import join, screen_all


def test_the_next_citation_is_the_same_until_it_is_decided(lead, citations):
    first, second = serve(ABSTRACTS, lead, 2)
    run_jobs()
    assert serve(ABSTRACTS, lead) == [first]
    decide(ABSTRACTS, lead, first, "relevant")
    assert serve(ABSTRACTS, lead) == [second]


def test_an_abandoned_citation_returns_to_the_pool_and_a_late_decision_still_counts(lead, reviewer):
    [citation] = add_citations(lead.project, 1)
    assert serve(ABSTRACTS, reviewer) == [citation]
    assert serve(ABSTRACTS, lead) == []
    reviewer.assignments.update(expires_at=timezone.now())
    assert serve(ABSTRACTS, lead) == [citation]
    assert decide(ABSTRACTS, reviewer, citation, "relevant").origin == "served"
    assert status_of(citation) == "relevant"
    assert serve(ABSTRACTS, lead) == []


def test_the_priority_table_is_refilled_in_order_while_no_worker_runs(lead, citations, monkeypatch):
    monkeypatch.setattr(priority, "HEAD", 5)
    run_jobs()
    assert screen_all(lead) == full_order(lead.project).ids.tolist()


def test_citations_that_are_not_ranked_yet_are_served_too(lead, citations):
    run_jobs()
    later = add_citations(lead.project, 3)
    assert set(screen_all(lead)[-3:]) == {citation.pk for citation in later}


@pytest.mark.parametrize("early", [0, 2, 4])
def test_unranked_citations_come_by_lot_whether_or_not_their_lots_are_indexed(lead, early):
    ids = [citation.pk for citation in add_citations(lead.project, 8)][::-1]
    for place, pk in enumerate(ids):
        Citation.objects.filter(pk=pk).update(lot=INDEXED_KEYS - early + place)
    assert [citation.pk for citation in serve(ABSTRACTS, lead, 3)] == ids[:3]
    assert screen_all(lead) == ids


def test_an_early_lot_is_found_without_sorting_the_project(lead):
    if connection.vendor != "sqlite":
        pytest.skip("PostgreSQL would rightly scan so small a table.")
    add_citations(lead.project, 2, lot=0)
    with CaptureQueriesContext(connection) as queries:
        unranked(lead, set(), 1)
    (query,) = queries
    plan = str(connection.cursor().execute(f"EXPLAIN QUERY PLAN {query['sql']}").fetchall())
    assert ("early_lots" in plan, "TEMP B-TREE" in plan) == (True, False)


def test_second_opinions_come_first_and_oldest_first(lead, reviewer, citations):
    change_settings(lead, reviewers_per_citation=2)
    for citation in (citations[7], citations[2]):
        decide(ABSTRACTS, lead, citation, "relevant")
    assert serve(ABSTRACTS, reviewer, 2) == [citations[7], citations[2]]


@pytest.mark.parametrize("required", [1, 2])
def test_people_screening_at_once_get_each_citation_the_right_number_of_times(
    transactional_db, lead, required
):
    citations = add_citations(lead.project, 25)
    change_settings(lead, reviewers_per_citation=required)
    run_jobs()
    team = [join(lead, f"reviewer{n}").pk for n in range(4)]
    seen = at_once(lambda pk: screen_all(Membership.objects.get(pk=pk)), team)
    assert all(len(own) == len(set(own)) for own in seen)
    assert Counter(pk for own in seen for pk in own) == {citation.pk: required for citation in citations}


def test_a_reserve_is_chosen_afresh_and_a_decision_on_a_released_citation_counts_as_served(lead, citations):
    run_jobs()
    first, second, _ = serve(ABSTRACTS, lead, 3)
    order = full_order(lead.project)
    priority.swap(lead.project, Order(order.ids[::-1], order.scores), "random", 0)
    again = serve(ABSTRACTS, lead, 3, keep=[first.pk])
    assert [citation.pk for citation in again] == [first.pk, *order.ids[::-1][:2]]
    assert decide(ABSTRACTS, lead, second, "relevant").origin == "served"


def test_a_skipped_citation_is_free_for_others_and_comes_back_last(lead, reviewer, citations):
    first, second = serve(ABSTRACTS, lead, 2)
    skip(ABSTRACTS, lead, first)
    skip(ABSTRACTS, lead, second)
    assert serve(ABSTRACTS, reviewer) == [first]
    seen = screen_all(lead)
    assert (seen[-1], first.pk in seen) == (second.pk, False)


def test_a_skipped_citation_stays_last_in_a_reserve_that_holds_all_that_is_left(lead, citations):
    first, second, *_ = serve(ABSTRACTS, lead, 15)
    skip(ABSTRACTS, lead, first)
    for _ in range(3):
        assert serve(ABSTRACTS, lead, 15, keep=[second.pk])[-1] == first
    served = serve(ABSTRACTS, lead, 15)
    assert (len(served), served[-1]) == (12, first)


def test_the_own_queue_comes_first_but_never_swaps_the_citation_on_screen(lead, reviewer, citations):
    [on_screen] = serve(ABSTRACTS, reviewer)
    [taken] = serve(ABSTRACTS, lead)
    later, sooner, returned = [each.pk for each in citations if each not in (on_screen, taken)][:3]
    assign(ABSTRACTS, lead, reviewer, [later, returned])
    assign(ABSTRACTS, lead, reviewer, [sooner], due=date(2031, 5, 1))
    assert unassign(ABSTRACTS, lead, reviewer, [returned]) == 1
    assert (awaiting(reviewer).queue, awaiting(reviewer).due) == (2, date(2031, 5, 1))
    assert [citation.pk for citation in serve(ABSTRACTS, reviewer, 3)] == [on_screen.pk, sooner, later]
    assert not {sooner, later} & set(screen_all(lead))


def test_a_member_stops_at_their_share_or_quota(lead, reviewer, citations):
    change_member(lead, reviewer, share=25)
    assert len(serve(ABSTRACTS, reviewer, 10)) == len(screen_all(reviewer)) == 3
    change_member(lead, reviewer, quota=5)
    change_member(lead, lead, share=0)
    assert (len(screen_all(reviewer)), screen_all(lead)) == (2, [])


def test_shares_that_add_up_finish_the_project_whoever_screens_first(lead, citations):
    change_settings(lead, reviewers_per_citation=2)
    team = [lead, join(lead, "second"), join(lead, "third")]
    for member in team:
        change_member(lead, member, quota=8)
    counts = [len(screen_all(member)) for member in team * 2]
    assert counts[:3] == [8, 8, 4]
    assert set(lead.project.citations.values_list("status", flat=True)) == {"irrelevant"}


def test_a_decision_and_the_next_citation_take_few_queries(
    lead, reviewer, citations, django_assert_max_num_queries
):
    change_settings(lead, reviewers_per_citation=2)
    run_jobs()
    client = client_of(reviewer)
    served = client.post(api(lead.project, "next/")).json()
    with django_assert_max_num_queries(32):
        client.put(api(lead.project, f"citations/{served['id']}/decision/"), {"label": "relevant"})
        assert client.post(api(lead.project, "next/")).json()["why"]["kind"] == "lease"
