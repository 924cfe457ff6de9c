from uuid import uuid4

import pytest

from screening.actions.abstracts.pilots import start_pilot
from screening.actions.deciding.decisions import decide, decide_many, undo, undo_many
from screening.actions.deciding.serving import serve
from screening.actions.team.projects import change_settings, create_project
from screening.errors import Refused
from screening.stages import ABSTRACTS
from tests.support import add_citations, status_of


def history(citation):
    return list(citation.decisions.order_by("pk").values_list("label", "current"))


def test_a_change_of_mind_adds_a_row_and_a_repeat_does_not(lead, citations):
    for label in ("relevant", "relevant", "irrelevant"):
        decide(ABSTRACTS, lead, citations[0], label)
    assert history(citations[0]) == [("relevant", False), ("irrelevant", True)]
    assert status_of(citations[0]) == "irrelevant"


def test_a_late_copy_of_a_request_does_not_overturn_a_later_decision(lead, citations):
    first, undoing = uuid4(), uuid4()
    decide(ABSTRACTS, lead, citations[0], "irrelevant", request_id=first)
    undo(ABSTRACTS, lead, citations[0], request_id=undoing)
    decide(ABSTRACTS, lead, citations[0], "relevant", request_id=uuid4())
    decide(ABSTRACTS, lead, citations[0], "irrelevant", request_id=first)
    undo(ABSTRACTS, lead, citations[0], request_id=undoing)
    assert history(citations[0]) == [("irrelevant", False), ("", False), ("relevant", True)]


def test_one_reviewer_never_overwrites_another(lead, reviewer, citations):
    decide(ABSTRACTS, lead, citations[0], "relevant")
    decide(ABSTRACTS, reviewer, citations[0], "irrelevant")
    assert status_of(citations[0]) == "conflict"
    undo(ABSTRACTS, reviewer, citations[0])
    assert status_of(citations[0]) == "relevant"


def test_an_undone_citation_stays_with_its_reviewer(lead, reviewer, citations):
    [citation] = serve(ABSTRACTS, lead)
    decide(ABSTRACTS, lead, citation, "relevant")
    undo(ABSTRACTS, lead, citation)
    assert status_of(citation) == "unscreened"
    assert citation not in serve(ABSTRACTS, reviewer, len(citations))
    assert serve(ABSTRACTS, lead) == [citation]


def test_time_and_origin_are_recorded(lead, citations):
    first, second = serve(ABSTRACTS, lead, 2)
    unserved = next(citation for citation in citations if citation not in (first, second))
    assert decide(ABSTRACTS, lead, first, "relevant", seconds=12.5).seconds == 12.5
    assert decide(ABSTRACTS, lead, second, "relevant").seconds > 0
    assert decide(ABSTRACTS, lead, second, "irrelevant").origin == "served"
    assert decide(ABSTRACTS, lead, unserved, "relevant").origin == "picked"


def test_statuses_follow_the_number_of_reviewers(lead, citations):
    decide(ABSTRACTS, lead, citations[0], "relevant")
    change_settings(lead, reviewers_per_citation=2)
    assert status_of(citations[0]) == "awaiting_vote"
    change_settings(lead, reviewers_per_citation=1)
    assert status_of(citations[0]) == "relevant"


def test_another_projects_reason_is_refused(lead, outsider, citations):
    foreign = create_project(outsider, name="Other").project.reasons.create(text="Wrong design")
    with pytest.raises(Refused, match="one of this project's"):
        decide(ABSTRACTS, lead, citations[0], "irrelevant", reason=foreign)


def test_adding_a_reason_keeps_the_time_spent(lead, citations):
    decide(ABSTRACTS, lead, citations[0], "irrelevant", seconds=9)
    reason = lead.project.reasons.create(text="Wrong design")
    assert decide(ABSTRACTS, lead, citations[0], "irrelevant", reason=reason).seconds == 9


def test_undoing_a_bulk_vote_brings_back_what_it_replaced(lead, outsider, citations):
    [foreign] = add_citations(create_project(outsider, name="Other").project, 1)
    replaced, same, new = citations[:3]
    decide(ABSTRACTS, lead, replaced, "relevant", note="Keep")
    decide(ABSTRACTS, lead, same, "irrelevant")
    cast = decide_many(ABSTRACTS, lead, [replaced.pk, same.pk, new.pk, foreign.pk], "irrelevant")
    assert cast == [each.decisions.votes().get().pk for each in (replaced, new)]
    assert undo_many(ABSTRACTS, lead, cast) == 2
    assert [status_of(each) for each in (replaced, same, new)] == ["relevant", "irrelevant", "unscreened"]
    assert replaced.decisions.votes().get().note == "Keep"


def test_undoing_a_bulk_decision_returns_a_pilots_citations_to_the_queue(lead, reviewer, citations):
    start_pilot(lead, 3)
    piloted = set(reviewer.assignments.values_list("citation", flat=True))
    undo_many(
        ABSTRACTS,
        reviewer,
        decide_many(ABSTRACTS, reviewer, [citation.pk for citation in citations], "irrelevant"),
    )
    assert set(reviewer.assignments.values_list("citation", "kind")) == {(pk, "pilot") for pk in piloted}
