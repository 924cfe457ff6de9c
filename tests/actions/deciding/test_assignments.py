from datetime import date

import pytest

from screening.actions.citations import bulk_changes
from screening.actions.deciding.assignments import Move, assign, reassign_maybes, unassign
from screening.actions.deciding.decisions import decide
from screening.actions.deciding.serving import serve, skip
from screening.actions.team.members import account_changed
from screening.actions.team.projects import change_settings
from screening.errors import Refused
from screening.queries.citations.citation_filter import matching
from screening.queries.deciding.agreement import team_agreement
from screening.queries.deciding.serving import why_served
from screening.queries.team.trail import Trail
from screening.stages import ABSTRACTS
from tests.support import client_of, status_of
from tests.team import join, maybe_assignees

DUE = date(2031, 5, 1)


@pytest.fixture
def expert(lead):
    return join(lead, "expert", 0)


def queue(lead, member):
    return list(matching(lead, {"queue": member.pk}).order_by("pk"))


def set_active(member, active):
    member.user.is_active = active
    member.user.save()
    account_changed(member.user)


def test_a_citation_moves_from_one_colleague_to_another_and_back_on_undo(lead, reviewer, expert, citations):
    hard = citations[0]
    assign(ABSTRACTS, lead, reviewer, [hard.pk], due=DUE)
    change = bulk_changes.apply(lead, {"id": [hard.pk]}, "assign", assignee=expert.pk)
    assert (queue(lead, reviewer), queue(lead, expert)) == ([], [hard])
    assert bulk_changes.undo(lead, change) == 1
    assert list(hard.assignments.values_list("member", "due")) == [(reviewer.pk, DUE)]


def test_in_dual_screening_a_second_assignee_takes_the_other_vote(lead, reviewer, expert, citations):
    change_settings(lead, reviewers_per_citation=2)
    for member in (reviewer, expert):
        assert assign(ABSTRACTS, lead, member, [citations[0].pk]) == [Move(citations[0].pk)]
    assert assign(ABSTRACTS, lead, expert, [citations[0].pk]) == []


def test_assigning_from_a_members_queue_relieves_that_member(lead, reviewer, expert, citations):
    change_settings(lead, reviewers_per_citation=2)
    for member in (reviewer, expert):
        assign(ABSTRACTS, lead, member, [citations[0].pk])
    sent = {"id": citations[0].pk, "action": "assign", "assignee": lead.pk}
    client_of(lead).post(f"/projects/{lead.project_id}/citations/bulk/?queue={reviewer.pk}", sent)
    assert [queue(lead, each) for each in (lead, reviewer, expert)] == [citations[:1], [], citations[:1]]


def test_it_is_taken_out_of_a_colleagues_reserve_but_their_late_vote_counts(
    lead, reviewer, expert, citations
):
    *_, unseen = serve(ABSTRACTS, reviewer, 5)
    assign(ABSTRACTS, lead, expert, [unseen.pk])
    assert unseen not in serve(ABSTRACTS, reviewer, 12)
    assert serve(ABSTRACTS, expert) == [unseen]
    assert decide(ABSTRACTS, reviewer, unseen, "relevant").origin == "served"


def test_assigning_a_maybe_asks_for_its_answer(lead, reviewer, expert, citations):
    decide(ABSTRACTS, reviewer, citations[0], "maybe")
    assert assign(ABSTRACTS, lead, expert, [citations[0].pk]) == [Move(citations[0].pk, lead.pk)]
    assert decide(ABSTRACTS, expert, citations[0], "relevant").stands_in_for == reviewer
    assert status_of(citations[0]) == "relevant"


def test_assigning_a_conflict_adds_an_opinion_that_stays_out_of_kappa(lead, reviewer, expert, citations):
    disputed, settled = citations[:2]
    decide(ABSTRACTS, reviewer, disputed, "relevant")
    for citation in (disputed, settled):
        decide(ABSTRACTS, lead, citation, "irrelevant")
    assert assign(ABSTRACTS, lead, reviewer, [disputed.pk]) == []
    assert assign(ABSTRACTS, lead, expert, [disputed.pk, settled.pk]) == [Move(disputed.pk)]
    assert serve(ABSTRACTS, expert) == [disputed]
    assert why_served(ABSTRACTS, expert, [disputed.pk])[disputed.pk].kind == "assigned"
    decide(ABSTRACTS, expert, disputed, "relevant")
    assert (status_of(disputed), team_agreement(ABSTRACTS, lead).overall.compared) == ("conflict", 1)


@pytest.mark.parametrize("how", ["moved", "changed"])
def test_a_maybe_that_is_taken_off_someones_screen_is_still_answered_by_them(
    lead, reviewer, expert, citations, how
):
    maybe = decide(ABSTRACTS, reviewer, citations[0], "maybe")
    assert serve(ABSTRACTS, lead) == [citations[0]]
    if how == "moved":
        assert reassign_maybes(ABSTRACTS, lead, expert, [maybe.pk]) == [maybe.pk]
    else:
        decide(ABSTRACTS, reviewer, citations[0], "relevant")
    serve(ABSTRACTS, lead, 3, keep=[citations[0].pk])
    answer = decide(ABSTRACTS, lead, citations[0], "relevant")
    assert (answer.stands_in_for, status_of(citations[0])) == (reviewer, "relevant")
    assert (queue(lead, expert), team_agreement(ABSTRACTS, lead).pairs) == ([], [])


def test_a_skipped_maybe_can_be_moved(lead, reviewer, expert, citations):
    decide(ABSTRACTS, reviewer, citations[0], "maybe")
    skip(ABSTRACTS, lead, citations[0])
    assign(ABSTRACTS, lead, expert, [citations[0].pk])
    assert serve(ABSTRACTS, expert) == [citations[0]]


def test_nothing_waits_for_someone_who_is_locked_out(lead, reviewer, citations):
    senior = join(lead, "senior", 10_000)
    decide(ABSTRACTS, reviewer, citations[0], "maybe")
    assign(ABSTRACTS, lead, senior, [each.pk for each in citations[:2]])
    assert queue(lead, senior) == citations[:2]
    set_active(senior, False)
    decide(ABSTRACTS, reviewer, citations[2], "maybe")
    assert (queue(lead, senior), queue(lead, lead)) == ([], [citations[0], citations[2]])
    with pytest.raises(Refused, match="locked out"):
        assign(ABSTRACTS, lead, senior, [citations[1].pk])
    decide(ABSTRACTS, lead, citations[0], "maybe")
    set_active(senior, True)
    assert maybe_assignees(citations[0]) == [senior]


def test_the_trail_names_each_citation(lead, reviewer, expert, citations):
    assign(ABSTRACTS, lead, reviewer, [each.pk for each in citations[:2]], due=DUE)
    assign(ABSTRACTS, lead, expert, [citations[0].pk])
    unassign(ABSTRACTS, lead, expert)
    lines = Trail(lead, citation=citations[0].pk)[:10]
    assert [(line.action, line.concerning, line.details) for line in reversed(lines)] == [
        ("citation assigned", reviewer.user, "due: 2031-05-01"),
        ("citation unassigned", reviewer.user, ""),
        ("citation assigned", expert.user, ""),
        ("citation unassigned", expert.user, ""),
    ]


def test_only_a_lead_sees_whose_queue_a_citation_is_in(reviewer):
    with pytest.raises(Refused, match="Only a lead"):
        matching(reviewer, {"queue": reviewer.pk})
