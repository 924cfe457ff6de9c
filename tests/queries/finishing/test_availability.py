from functools import partial

import pytest

from screening.actions import events
from screening.actions.deciding import serving
from screening.actions.deciding.assignments import assign, unassign
from screening.actions.deciding.decisions import decide, decide_many, undo, undo_many
from screening.actions.duplicates.by_hand import mark_duplicate, unmerge
from screening.actions.finishing import machine
from screening.actions.finishing.double_check import start_check
from screening.actions.team.members import remove_member
from screening.actions.team.projects import change_settings
from screening.models.updates import CommitteeMark
from screening.queries.finishing.availability import MAX_PLACES
from screening.queries.finishing.sequence import sequence
from screening.queries.finishing.stopping import advice
from screening.stages import ABSTRACTS
from tests.finishing import arrive, screen, served
from tests.support import run_jobs


@pytest.fixture
def pool(project):
    return arrive(project, 40)


def irrelevant_streak(lead, pool):
    """Passes the test, and leaves the first three unread."""
    screen(lead, pool[3:23], "relevant")
    screen(lead, pool[23:], "irrelevant")


def late(project):
    history = sequence(project).history
    return sorted(place for place in history.arrived[history.screened :].tolist() if place)


def ids(citations):
    return [citation.pk for citation in citations]


def test_a_lease_and_a_vote_cast_again_spoil_nothing(lead, reviewer, project, pool):
    serving.serve(ABSTRACTS, reviewer)
    irrelevant_streak(lead, pool)
    undo(ABSTRACTS, lead, pool[30])
    assert late(project) == [36]
    decide(ABSTRACTS, lead, pool[30], "irrelevant")
    assert (late(project), advice(lead).verdict) == ([], "test_passed")


def test_a_first_vote_of_two_cast_again_spoils_nothing(lead, reviewer, project, pool):
    change_settings(lead, reviewers_per_citation=2)
    served(lead, pool[0], "relevant")
    served(lead, pool[1], "irrelevant")
    undo(ABSTRACTS, lead, pool[1])
    decide(ABSTRACTS, lead, pool[1], "irrelevant")
    assert late(project) == []


def test_withdrawn_finds_arrive_when_withdrawn(lead, reviewer, project, pool):
    screen(reviewer, pool[:3], "relevant")
    irrelevant_streak(lead, pool)
    remove_member(lead, reviewer, withdraw=True)
    assert (late(project), advice(lead).can_stop) == ([37] * 3, False)


@pytest.mark.parametrize("then", [None, partial(unassign, ABSTRACTS), remove_member])
def test_an_unread_assignment_is_not_covered_even_once_it_is_back(lead, reviewer, project, pool, then):
    assign(ABSTRACTS, lead, reviewer, ids(pool[:3]))
    irrelevant_streak(lead, pool)
    if then:
        then(lead, reviewer)
    assert (late(project), advice(lead).can_stop) == ([37] * 3, False)


def test_an_assignment_that_was_read_or_short_spoils_nothing(lead, reviewer, project, pool):
    assign(ABSTRACTS, lead, reviewer, ids(pool[:1]))
    decide(ABSTRACTS, reviewer, serving.serve(ABSTRACTS, reviewer)[0], "irrelevant")
    irrelevant_streak(lead, pool)
    remove_member(lead, reviewer)
    assign(ABSTRACTS, lead, lead, ids(pool[1:3]))
    assert late(project) == []
    unassign(ABSTRACTS, lead, lead)
    assert late(project) == []


def test_a_replaced_check_is_not_taken_for_an_assignment_that_came_back(lead, reviewer, project, pool):
    assign(ABSTRACTS, lead, reviewer, ids(pool[:3]))
    run = machine.exclude(lead, "rest")
    run_jobs()
    start_check(lead, reviewer, 3)
    start_check(lead, lead, 3)
    machine.undo(lead, run)
    run_jobs()
    irrelevant_streak(lead, pool)
    unassign(ABSTRACTS, lead, reviewer)
    assert (late(project), advice(lead).can_stop) == ([37] * 3, False)


def test_a_skipped_citation_is_not_covered(lead, project, pool):
    [skipped] = serving.serve(ABSTRACTS, lead)
    serving.skip(ABSTRACTS, lead, skipped)
    screen(lead, [citation for citation in pool if citation != skipped][:2], "irrelevant")
    assert late(project) == [2]


def test_unmerged_copies_arrive_late_at_few_places(lead, project, pool):
    for copy in pool[:8]:
        mark_duplicate(lead, copy, pool[8])
    for copy, other in zip(pool[:8], pool[10:], strict=False):
        served(lead, other, "irrelevant")
        unmerge(lead, copy)
    assert late(project) == [2, 2, 4, 4, 6, 6, 8, 8]
    assert len(set(late(project))) == MAX_PLACES


@pytest.mark.parametrize(("more", "arrivals"), [(0, []), (5, [42] * 3)])
def test_an_undone_exclusion_arrives_late_only_after_more_screening(lead, project, pool, more, arrivals):
    irrelevant_streak(lead, pool)
    run = machine.exclude(lead, "rest")
    run_jobs()
    if more:
        screen(lead, arrive(project, more), "irrelevant")
    machine.undo(lead, run)
    run_jobs()
    assert (late(project), advice(lead).can_stop) == (arrivals, not more)


def test_a_irrelevant_streak_does_not_cover_the_committees_exclusions(lead, project, pool):
    for citation in pool[:3]:
        CommitteeMark.objects.create(
            citation=citation, project=project, votes=0, voters=11, needs_reading=False
        )
    machine.exclude(lead, "committee")
    run_jobs()
    irrelevant_streak(lead, pool)
    assert (late(project), advice(lead).can_stop) == ([37] * 3, False)


def test_a_later_search_is_no_evidence_about_those_under_a_threshold(lead, project, pool):
    assign(ABSTRACTS, lead, lead, ids(pool[:1]))
    machine.exclude(lead, "rest")
    run_jobs()
    project.machine_runs.update(scope="threshold", threshold=0.1)
    unassign(ABSTRACTS, lead, lead)
    screen(lead, [pool[0], *arrive(project, 1)], "irrelevant")
    assert sequence(project).history.served.tolist() == [True, False]


def test_the_trail_of_the_first_release_which_gives_only_counts_is_still_read(lead, reviewer, project, pool):
    events.record(project, lead.user, "citations assigned", subject=reviewer.user, count=3)
    irrelevant_streak(lead, pool)
    events.record(project, lead.user, "citations unassigned", subject=reviewer.user, count=3)
    assert late(project) == [37] * 3


def test_an_undone_bulk_decision_does_not_hide_that_a_citation_was_assigned(lead, reviewer, project, pool):
    assign(ABSTRACTS, lead, reviewer, ids(pool[:3]))
    irrelevant_streak(lead, pool)
    votes = decide_many(ABSTRACTS, lead, ids(pool[:3]), "irrelevant")
    remove_member(lead, reviewer)
    undo_many(ABSTRACTS, lead, votes)
    assert (late(project), advice(lead).can_stop) == ([37] * 3, False)


def test_an_undone_bulk_decision_does_not_hide_that_a_citation_was_skipped(lead, project, pool):
    [skipped] = serving.serve(ABSTRACTS, lead)
    serving.skip(ABSTRACTS, lead, skipped)
    screen(lead, [citation for citation in pool if citation != skipped][:2], "irrelevant")
    undo_many(ABSTRACTS, lead, decide_many(ABSTRACTS, lead, [skipped.pk], "irrelevant"))
    assert late(project) == [2]


def test_nor_does_an_undone_vote_whose_assignment_the_first_release_deleted(lead, reviewer, project, pool):
    irrelevant_streak(lead, pool)
    decide(ABSTRACTS, reviewer, pool[0], "irrelevant", seconds=20)
    undo(ABSTRACTS, reviewer, pool[0])
    assert late(project) == [37]
