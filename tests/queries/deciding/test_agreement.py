from datetime import timedelta

import pytest
from django.db.models import F

from screening.actions.deciding.decisions import decide, decide_many, undo, undo_many, withdraw
from screening.queries.deciding.agreement import team_agreement
from screening.stages import ABSTRACTS


@pytest.fixture
def disputed(lead, reviewer, citations):
    decide(ABSTRACTS, lead, citations[0], "relevant")
    decide(ABSTRACTS, reviewer, citations[0], "irrelevant", seconds=5)
    return citations[0]


def agreed(lead):
    found = team_agreement(ABSTRACTS, lead)
    return found.overall.agreed, found.overall.compared, found.changed


def an_hour_passes(project):
    project.decisions.update(created_at=F("created_at") - timedelta(hours=1))


@pytest.mark.parametrize("take_back", [None, undo, withdraw])
def test_coming_round_to_a_colleagues_view_is_not_agreement(lead, reviewer, disputed, take_back):
    if take_back:
        an_hour_passes(lead.project)
        take_back(ABSTRACTS, reviewer, disputed)
    decide(ABSTRACTS, reviewer, disputed, "relevant")
    assert agreed(lead) == (0, 1, 1)


def test_a_slip_that_is_undone_at_once_is_no_first_vote(lead, reviewer, disputed):
    undo(ABSTRACTS, reviewer, disputed)
    assert agreed(lead) == (0, 0, 0)
    decide(ABSTRACTS, reviewer, disputed, "relevant")
    assert agreed(lead) == (1, 1, 0)


def test_a_vote_that_was_not_timed_is_a_first_vote_like_any_other(lead, reviewer, citations):
    assert decide(ABSTRACTS, reviewer, citations[0], "irrelevant").seconds is None
    an_hour_passes(lead.project)
    undo(ABSTRACTS, reviewer, citations[0])
    for member in (lead, reviewer):
        decide(ABSTRACTS, member, citations[0], "relevant")
    assert agreed(lead) == (0, 1, 1)


def test_a_bulk_decision_that_was_undone_is_no_first_vote(lead, reviewer, citations):
    cast = decide_many(ABSTRACTS, reviewer, [citations[0].pk], "irrelevant")
    an_hour_passes(lead.project)
    undo_many(ABSTRACTS, reviewer, cast)
    for member in (lead, reviewer):
        decide(ABSTRACTS, member, citations[0], "relevant")
    assert agreed(lead) == (1, 1, 0)
