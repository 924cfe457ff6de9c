"""What a process keeps of a project's decisions must never differ from what it would read afresh."""

from contextlib import suppress
from datetime import timedelta
from unittest import mock

import pytest
from django.db import transaction

from screening.actions.archives import stand_ins
from screening.actions.deciding.decisions import decide, undo
from screening.models.decisions import Decision
from screening.queries.deciding import history
from screening.stages import ABSTRACTS

FIELDS = ("created_at", "pk", "citation_id", "member_id", "label", "origin", "current")


def kept(project):
    rows = history.by_people(ABSTRACTS, project).rows()
    return [tuple(getattr(row, name) for name in FIELDS) for row in rows]


def stored(project):
    return list(project.decisions.order_by("created_at", "pk").values_list(*FIELDS))


@pytest.fixture
def votes(lead, reviewer, citations):
    for citation in citations[:4]:
        decide(ABSTRACTS, lead, citation, "relevant")
    assert kept(lead.project) == stored(lead.project)
    return list(lead.project.decisions.order_by("pk"))


def test_only_new_decisions_are_read_and_an_undo_shows_at_once(lead, reviewer, citations, votes):
    decide(ABSTRACTS, reviewer, citations[0], "maybe")
    undo(ABSTRACTS, lead, citations[1])
    with mock.patch.object(history, "_read", wraps=history._read) as read:
        assert kept(lead.project) == stored(lead.project)
    # With the last that was known, to see that it is still the same.
    assert [call.args[0].count() for call in read.call_args_list] == [3]


def test_a_new_row_with_an_old_time_takes_its_place(project, reviewer, citations, votes):
    at = votes[0].created_at - timedelta(days=1)
    Decision.objects.create(
        project=project, citation=citations[5], member=reviewer, label="maybe", created_at=at
    )
    assert kept(project) == stored(project)


@pytest.mark.parametrize("place", [0, -1])
def test_a_deleted_row_goes(project, votes, place):
    votes[place].delete()
    assert kept(project) == stored(project)


def test_a_row_that_is_committed_after_a_later_one_comes(project, votes):
    Decision.objects.filter(pk=votes[1].pk).delete()
    kept(project)
    Decision.objects.filter(pk=votes[0].pk).delete()  # so that their number stays the same
    votes[1].save()
    assert kept(project) == stored(project)


def test_a_row_that_was_rolled_back_goes_though_its_id_comes_again(lead, citations, votes):
    with suppress(InterruptedError), transaction.atomic():
        decide(ABSTRACTS, lead, citations[5], "relevant")
        kept(lead.project)
        raise InterruptedError
    decide(ABSTRACTS, lead, citations[6], "irrelevant")
    assert kept(lead.project) == stored(lead.project)


def test_decisions_follow_their_maker_into_another_membership(lead, reviewer, citations, votes):
    decide(ABSTRACTS, reviewer, citations[5], "relevant")
    decide(ABSTRACTS, lead, citations[6], "relevant")
    kept(lead.project)
    stand_ins._fold_in(reviewer, lead)
    assert kept(lead.project) == stored(lead.project)
