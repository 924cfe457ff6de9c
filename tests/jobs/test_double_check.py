import pytest

from screening.actions.citations.bulk_changes import apply, undo
from screening.actions.finishing import double_check, machine
from screening.actions.team.members import leave
from screening.errors import Refused
from screening.queries.finishing.machine import _not_covered
from tests.finishing import arrive
from tests.support import client_of, run_jobs


@pytest.fixture
def excluded(lead):
    citations = arrive(lead.project, 12)
    machine.exclude(lead, "rest")
    run_jobs()
    return citations


def test_a_large_check_is_drawn_by_a_job_and_survives_its_readers_leaving(
    lead, reviewer, excluded, monkeypatch
):
    monkeypatch.setattr(double_check, "BATCH", 2)
    check = double_check.start_check(lead, reviewer)
    assert (check.draws.count(), reviewer.assignments.count()) == (4, 4)
    assert "<progress" in client_of(lead).get(f"/projects/{lead.project_id}/machine/").text
    with pytest.raises(Refused, match="still working"):
        double_check.start_check(lead, lead)
    leave(reviewer)
    run_jobs()
    assert sorted(check.draws.values_list("position", flat=True)) == list(range(12))
    assert set(lead.assignments.values_list("citation", flat=True)) == {each.pk for each in excluded}


def test_a_check_does_not_cover_an_exclusion_that_an_undo_brings_back(lead, excluded):
    change = apply(lead, {"id": [excluded[0].pk]}, "decide", label="relevant")
    check = double_check.start_check(lead, lead)
    assert _not_covered(lead.project, check) == 0
    undo(lead, change)
    assert _not_covered(lead.project, check) == 1
