import pytest

from screening.actions.citations.notes import save_note
from screening.actions.deciding.assignments import reassign_maybes
from screening.actions.deciding.decisions import decide, undo
from screening.actions.deciding.rulings import rule, withdraw_ruling
from screening.actions.deciding.serving import serve
from screening.actions.team.members import change_member, remove_member
from screening.actions.team.projects import change_settings
from screening.errors import Refused
from screening.queries.deciding.conflicts import conflict_list
from screening.queries.deciding.serving import Why, why_served
from screening.queries.team.progress import awaiting
from screening.stages import ABSTRACTS
from tests.support import status_of
from tests.team import join, maybe_assignees


def test_a_maybe_goes_up_with_its_note_and_the_answer_stands_in(lead, reviewer, citations):
    join(lead, "peer", 0)
    hard = citations[5]
    decide(ABSTRACTS, reviewer, hard, "maybe", note="Is 64 old enough?")
    save_note(reviewer, hard, "outcome", "Falls are secondary")
    assert serve(ABSTRACTS, lead) == [hard]
    note = "Is 64 old enough?\nOutcome: Falls are secondary"
    assert why_served(ABSTRACTS, lead, [hard.pk]) == {hard.pk: Why("maybe", note)}
    answer = decide(ABSTRACTS, lead, hard, "relevant")
    hard.refresh_from_db()
    assert (answer.stands_in_for, answer.origin) == (reviewer, "routed")
    assert (hard.status, hard.votes, hard.training_label) == ("relevant", 1, 1)


def test_a_maybe_climbs_until_no_one_is_higher_and_then_waits_for_a_lead(lead, reviewer, citations):
    hard = citations[0]
    decide(ABSTRACTS, reviewer, hard, "maybe")
    expert = join(lead, "expert", 20)
    decide(ABSTRACTS, lead, hard, "maybe")
    assert maybe_assignees(hard) == [expert]
    decide(ABSTRACTS, expert, hard, "maybe")
    assert (maybe_assignees(hard), list(conflict_list(ABSTRACTS, lead, "maybes"))) == ([], [hard])
    hard.refresh_from_db()
    assert (hard.votes, hard.training_label) == (1, 0)


def test_in_dual_screening_the_receiver_holds_no_other_vote(lead, reviewer, citations):
    change_settings(lead, reviewers_per_citation=2)
    peer, hard = join(lead, "peer", 0), citations[0]
    decide(ABSTRACTS, lead, hard, "relevant")
    decide(ABSTRACTS, reviewer, hard, "maybe")
    assert maybe_assignees(hard) == []
    change_member(lead, peer, expertise=3)
    assert maybe_assignees(hard) == [peer]


def test_a_maybe_does_not_use_up_the_only_person_who_could_give_the_second_vote(lead, reviewer, citations):
    change_settings(lead, reviewers_per_citation=2)
    decide(ABSTRACTS, reviewer, citations[0], "maybe")
    assert serve(ABSTRACTS, lead) == [citations[0]]
    assert decide(ABSTRACTS, lead, citations[0], "relevant").stands_in_for is None
    assert list(conflict_list(ABSTRACTS, lead, "maybes")) == [citations[0]]


def test_undoing_the_maybe_or_its_answer_moves_the_citation_back(lead, reviewer, citations):
    hard = citations[3]
    decide(ABSTRACTS, reviewer, hard, "maybe")
    decide(ABSTRACTS, lead, hard, "irrelevant")
    join(lead, "expert", 1000)
    undo(ABSTRACTS, lead, hard)
    assert (status_of(hard), maybe_assignees(hard)) == ("maybe", [lead])
    undo(ABSTRACTS, reviewer, hard)
    assert (maybe_assignees(hard), status_of(hard)) == ([], "unscreened")


def test_a_lead_reassigns_and_a_leavers_maybes_are_handed_on(lead, reviewer, citations):
    peer = join(lead, "peer", 0)
    votes = [decide(ABSTRACTS, reviewer, citation, "maybe").pk for citation in citations[:2]]
    assert reassign_maybes(ABSTRACTS, lead, reviewer, votes) == []
    assert reassign_maybes(ABSTRACTS, lead, peer, votes) == votes
    assert (awaiting(peer).queue, awaiting(lead).queue) == (2, 0)
    remove_member(lead, peer)
    assert awaiting(lead).queue == 2
    with pytest.raises(Refused, match="not in this project"):
        reassign_maybes(ABSTRACTS, lead, peer, votes)


def test_a_ruling_is_final_until_a_lead_revises_it(lead, reviewer, citations):
    first, second = citations[:2]
    peer = join(lead, "peer")
    for citation in (first, second):
        decide(ABSTRACTS, reviewer, citation, "relevant")
        decide(ABSTRACTS, peer, citation, "irrelevant")
    rule(ABSTRACTS, lead, first, "irrelevant")
    decide(ABSTRACTS, peer, first, "relevant")
    assert (status_of(first), status_of(second)) == ("irrelevant", "conflict")
    rule(ABSTRACTS, join(lead, "deputy", role="lead"), first, "relevant")
    assert status_of(first) == "relevant"
    decide(ABSTRACTS, peer, first, "irrelevant")
    withdraw_ruling(ABSTRACTS, lead, first)
    assert status_of(first) == "conflict"
    with pytest.raises(Refused, match="either relevant or irrelevant"):
        rule(ABSTRACTS, lead, first, "maybe")
