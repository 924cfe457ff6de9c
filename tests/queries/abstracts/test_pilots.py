import pytest

from screening.actions.abstracts.pilots import end_pilot, start_pilot
from screening.actions.citations.notes import save_note
from screening.actions.deciding.decisions import decide, withdraw
from screening.actions.deciding.rulings import rule
from screening.actions.deciding.serving import serve
from screening.queries.abstracts.pilots import pilot_report
from screening.queries.deciding.agreement import team_agreement
from screening.stages import ABSTRACTS


@pytest.fixture
def pilot(lead, reviewer, citations):
    return start_pilot(lead, 4)


def screen(member, *labels):
    served = serve(ABSTRACTS, member, len(labels))
    for citation, label in zip(served, labels, strict=True):
        decide(ABSTRACTS, member, citation, label)
    return served


def test_a_round_that_ended_shows_nothing_that_was_done_since(lead, reviewer, pilot):
    end_pilot(lead)
    before = pilot_report(reviewer, lead.project.pilots.get())
    for entry in pilot.entries.all():
        decide(ABSTRACTS, lead, entry.citation, "relevant")
        decide(ABSTRACTS, reviewer, entry.citation, "irrelevant")
    assert pilot_report(reviewer, lead.project.pilots.get()) == before


def test_later_changes_notes_and_rulings_leave_the_round_as_it_was(lead, reviewer, pilot):
    screen(lead, "relevant", "relevant", "irrelevant", "irrelevant")
    _, first, _, second = screen(reviewer, "relevant", "irrelevant", "irrelevant", "relevant")
    save_note(lead, first, "general", "Said in the round")
    end_pilot(lead)
    pilot.refresh_from_db()
    before = pilot_report(reviewer, pilot)

    decide(ABSTRACTS, reviewer, first, "relevant")
    withdraw(ABSTRACTS, reviewer, second)
    decide(ABSTRACTS, reviewer, second, "irrelevant")
    save_note(lead, second, "general", "Said afterwards")
    ruling = rule(ABSTRACTS, lead, first, "relevant")

    after = pilot_report(reviewer, pilot)
    assert after == before
    assert {vote.note for case in after.differences for vote in case.votes} == {"", "Said in the round"}
    assert after.agreement.overall == team_agreement(ABSTRACTS, lead).overall
    assert after.agreement.overall.agreed == 2
    assert [case.ruling.decision for case in pilot_report(lead, pilot).differences if case.ruling] == [ruling]
