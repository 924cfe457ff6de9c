import pytest

from screening.actions.deciding import assignments, decisions, rulings, serving
from screening.actions.deciding.reasons import add_reason
from screening.actions.duplicates.by_hand import mark_duplicate, unmerge
from screening.actions.full_text.seeking import set_state
from screening.actions.team.members import remove_member
from screening.actions.team.projects import change_settings
from screening.errors import Refused
from screening.queries.deciding.agreement import team_agreement
from screening.queries.deciding.conflicts import conflict_list
from screening.queries.finishing.sequence import sequence
from screening.stages import ABSTRACTS, FULL_TEXTS
from tests.full_texts import full_text_status, send_on


@pytest.fixture
def sought(lead, citations):
    change_settings(lead, reviewers_per_full_text=2)
    return send_on(lead, citations[:3])


@pytest.fixture
def reasons(lead):
    return [add_reason(lead, text) for text in ("Wrong population", "Wrong design")]


def first_stage(lead):
    project = lead.project
    return (
        list(project.citations.order_by("pk").values_list("status", "votes")),
        project.decisions.count(),
        project.assignments.count(),
        list(project.jobs.exclude(kind="rank").order_by("pk").values_list("wanted")),  # it learns from both
        team_agreement(ABSTRACTS, lead).overall,
        sequence(project).entries,
    )


def test_it_is_served_disputed_and_ruled_on_without_touching_the_first_stage(lead, reviewer, sought, reasons):
    before, (first, second, third) = first_stage(lead), sought
    assignments.assign(FULL_TEXTS, lead, reviewer, [second.pk])
    assert lead.project.events.latest("pk").action == "full text assigned"
    assert serving.serve(FULL_TEXTS, reviewer, 5) == [second, first, third]
    decisions.decide(FULL_TEXTS, reviewer, first, "relevant")
    assert full_text_status(first) == "awaiting_vote"
    decisions.decide(FULL_TEXTS, lead, first, "irrelevant", reason=reasons[0], passage="Aged 40", page=2)
    assert [row.pk for row in conflict_list(FULL_TEXTS, lead, "conflicts")] == [first.pk]
    rulings.rule(FULL_TEXTS, lead, first, "relevant")
    assert full_text_status(first) == "relevant"
    assert team_agreement(FULL_TEXTS, lead).overall.compared == 1
    assert first_stage(lead) == before


def test_it_takes_no_maybe_and_no_exclusion_without_a_reason(lead, sought):
    with pytest.raises(Refused, match="one of"):
        decisions.decide(FULL_TEXTS, lead, sought[0], "maybe")
    for act in (decisions.decide, rulings.rule):
        with pytest.raises(Refused, match="Choose a reason"):
            act(FULL_TEXTS, lead, sought[0], "irrelevant")


def test_different_reasons_are_a_conflict(lead, reviewer, sought, reasons):
    for member, reason in zip((lead, reviewer), reasons, strict=True):
        decisions.decide(FULL_TEXTS, member, sought[0], "irrelevant", reason=reason)
    assert full_text_status(sought[0]) == "conflict"
    decisions.decide(FULL_TEXTS, reviewer, sought[0], "irrelevant", reason=reasons[0])
    assert full_text_status(sought[0]) == "irrelevant"


def test_work_returns_with_a_citation_whose_abstract_decision_was_reversed(lead, reviewer, sought):
    first, second, third = sought
    decisions.decide(FULL_TEXTS, reviewer, third, "relevant")
    decisions.decide(ABSTRACTS, lead, third, "irrelevant")
    set_state(lead, second, "not_retrieved")
    assert serving.serve(FULL_TEXTS, lead, 5) == [first]
    decisions.undo(ABSTRACTS, lead, third)
    assert serving.serve(FULL_TEXTS, lead, 5, keep=[]) == [third, first]


def test_a_merge_carries_votes_even_to_a_citation_that_was_not_sought(lead, reviewer, sought, citations):
    copy, primary = sought[0], citations[5]
    for member in (lead, reviewer):
        decisions.decide(FULL_TEXTS, member, copy, "relevant")
    mark_duplicate(lead, copy, primary)
    assert full_text_status(primary) == "relevant"
    unmerge(lead, copy)
    assert [full_text_status(each) for each in (copy, primary)] == ["relevant", "unscreened"]


def test_a_leavers_votes_stay_unless_withdrawn(lead, reviewer, sought):
    decisions.decide(FULL_TEXTS, reviewer, sought[0], "relevant")
    remove_member(lead, reviewer, withdraw=True)
    assert full_text_status(sought[0]) == "unscreened"
