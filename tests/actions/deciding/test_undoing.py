from datetime import date
from uuid import uuid4

import numpy as np

from screening import arrays
from screening.actions.citations import bulk_changes
from screening.actions.deciding.assignments import assign
from screening.actions.deciding.decisions import decide, undo, withdraw
from screening.actions.deciding.outbox import vote_as_seen
from screening.actions.deciding.rulings import rule, undo_ruling, withdraw_ruling
from screening.actions.deciding.serving import serve
from screening.actions.duplicates.by_hand import mark_duplicate
from screening.queries.deciding.own_votes import latest_votes
from screening.queries.duplicates.carried import earlier_votes
from screening.queries.finishing.sequence import sequence
from screening.stages import ABSTRACTS
from tests.support import api, client_of, status_of


def in_bulk(member, label, **filters):
    return bulk_changes.apply(member, filters, "decide", label=label)


def test_undo_goes_back_one_act_at_a_time_as_foretold(lead, citations):
    [citation] = serve(ABSTRACTS, lead)
    first = decide(ABSTRACTS, lead, citation, "relevant", note="Keep")
    withdraw(ABSTRACTS, lead, citation)
    second = decide(ABSTRACTS, lead, citation, "maybe")
    decide(ABSTRACTS, lead, citation, "irrelevant")
    assert earlier_votes(ABSTRACTS, lead, [citation.pk]) == {citation.pk: [second, None, first, None]}
    for expected in (second, None, first, None, None):
        undo(ABSTRACTS, lead, citation)
        assert citation.decisions.votes().first() == expected
    assert serve(ABSTRACTS, lead) == [citation]


def test_two_tabs_that_undo_the_same_vote_go_back_once(lead, citations):
    decide(ABSTRACTS, lead, citations[0], "relevant")
    withdraw(ABSTRACTS, lead, citations[0])
    decide(ABSTRACTS, lead, citations[0], "irrelevant")
    for _ in range(2):
        vote_as_seen(ABSTRACTS, lead, citations[0], request_id=uuid4(), seen="irrelevant")
    assert status_of(citations[0]) == "unscreened"


def test_the_api_undoes_a_change_and_still_withdraws_with_delete(lead, citations):
    client, url = client_of(lead), api(lead.project, f"citations/{citations[0].pk}/")
    for part in ("decision", "ruling"):
        for label in ("irrelevant", "relevant", "irrelevant"):
            client.put(f"{url}{part}/", {"label": label})
        once = {"request_id": uuid4()}
        assert [client.post(f"{url}{part}/undo/", once).status_code for _ in range(2)] == [204, 204]
        assert status_of(citations[0]) == "relevant"
        client.delete(f"{url}{part}/")
        assert status_of(citations[0]) == "unscreened"


def test_undoing_a_withdrawn_ruling_brings_it_back(lead, citations):
    ruling = rule(ABSTRACTS, lead, citations[0], "irrelevant", note="Protocol only")
    withdraw_ruling(ABSTRACTS, lead, citations[0])
    undo_ruling(ABSTRACTS, lead, citations[0])
    assert citations[0].decisions.standing().get() == ruling


def test_two_bulk_decisions_undo_to_the_votes_made_by_hand_in_their_order(lead, citations):
    for label in ("relevant", "maybe", "irrelevant"):
        decide(ABSTRACTS, lead, serve(ABSTRACTS, lead)[0], label)
    before = latest_votes(ABSTRACTS, lead, 20)
    changes = [in_bulk(lead, "irrelevant"), in_bulk(lead, "relevant")]
    assert [bulk_changes.undo(lead, change) for change in reversed(changes)] == [12, 11]
    assert latest_votes(ABSTRACTS, lead, 20) == before


def test_a_bulk_undo_leaves_a_vote_that_was_undone_by_hand(lead, citations):
    decide(ABSTRACTS, lead, citations[0], "relevant")
    change = in_bulk(lead, "irrelevant")
    undo(ABSTRACTS, lead, citations[0])
    assert (bulk_changes.undo(lead, change), status_of(citations[0])) == (11, "relevant")


def test_a_bulk_change_stored_by_the_first_release_can_be_undone(lead, reviewer, citations):
    ids = [each.pk for each in citations]
    assigned = bulk_changes.apply(lead, {"id": ids[:2]}, "assign", assignee=reviewer.pk)
    decided = in_bulk(lead, "irrelevant", id=ids[2:])
    last = np.array(lead.decisions.latest("pk").pk)
    assigned.arrays = arrays.pack(ids=np.array(ids[:2]), last_decision=last)
    decided.arrays = arrays.pack(ids=np.array(ids[2:]), last_decision=last)
    decide(ABSTRACTS, lead, citations[2], "relevant")
    assert [bulk_changes.undo(lead, change) for change in (decided, assigned)] == [9, 2]


def test_an_undone_bulk_decision_costs_the_stopping_rules_nothing(lead, project, citations):
    decide(ABSTRACTS, lead, serve(ABSTRACTS, lead)[0], "irrelevant")
    bulk_changes.undo(lead, in_bulk(lead, "relevant"))
    decide(ABSTRACTS, lead, serve(ABSTRACTS, lead)[0], "irrelevant")
    history = sequence(project).history
    assert (history.served.tolist(), history.arrived.any()) == ([True, True], False)


def test_undo_brings_back_the_assignments_that_a_decision_ended(lead, reviewer, citations):
    assign(ABSTRACTS, lead, reviewer, [citations[0].pk], due=date(2031, 5, 1))
    change = in_bulk(lead, "irrelevant")
    assert not reviewer.assignments.exists()
    bulk_changes.undo(lead, change)
    assert list(reviewer.assignments.values_list("kind", "due")) == [("assigned", date(2031, 5, 1))]


def test_undoing_a_vote_on_a_primary_uncovers_the_one_that_a_merge_carried(lead, citations):
    primary, copy = citations[:2]
    decide(ABSTRACTS, lead, copy, "relevant")
    mark_duplicate(lead, copy, primary)
    decide(ABSTRACTS, lead, primary, "irrelevant")
    undo(ABSTRACTS, lead, primary)
    assert status_of(primary) == "relevant"


def test_undoing_a_bulk_tag_removes_the_tag_that_it_made(lead, citations):
    bulk_changes.undo(lead, bulk_changes.apply(lead, {}, "tag", tag="Typo"))
    assert not lead.project.tags.exists()


def test_a_vote_that_was_undone_in_the_first_release_never_comes_back(lead, citations):
    for label in ("irrelevant", ""):
        citations[0].decisions.create(project=lead.project, member=lead, label=label, current=False)
    decide(ABSTRACTS, lead, citations[0], "relevant")
    for _ in range(3):
        undo(ABSTRACTS, lead, citations[0])
        assert status_of(citations[0]) == "unscreened"


def test_undo_on_a_merged_citation_says_which_vote_of_a_copy_it_uncovers(lead, citations):
    primary, copy = citations[:2]

    def promised():
        return [vote and vote.label for vote in earlier_votes(ABSTRACTS, lead, [primary.pk])[primary.pk]]

    decide(ABSTRACTS, lead, primary, "irrelevant")
    decide(ABSTRACTS, lead, copy, "relevant")
    mark_duplicate(lead, copy, primary)
    assert promised() == [None]
    for label in ("maybe", "irrelevant"):
        decide(ABSTRACTS, lead, primary, label)
    assert promised() == ["maybe", "relevant", None]
    for label in promised():
        undo(ABSTRACTS, lead, primary)
        assert primary.decisions.standing().values_list("label", flat=True).first() == label
    assert promised() == ["relevant", None]
