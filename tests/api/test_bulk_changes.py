from screening.actions.citations import tags
from screening.actions.deciding.decisions import decide
from screening.models.notes import Tagging
from screening.stages import ABSTRACTS
from tests.support import api, client_of, status_of


def bulk(member, query, **body):
    return client_of(member).post(api(member.project, f"bulk-changes/?{query}"), body, format="json")


def undo(member, change):
    return client_of(member).post(api(member.project, f"bulk-changes/{change.json()['id']}/undo/"))


def test_undoing_a_bulk_decision_restores_earlier_votes_and_keeps_later_ones(lead, citations):
    decide(ABSTRACTS, lead, citations[0], "relevant")
    decide(ABSTRACTS, lead, citations[1], "irrelevant")
    change = bulk(lead, "", action="decide", label="irrelevant")
    assert (change.json()["selected"], change.json()["changed"]) == (12, 11)
    decide(ABSTRACTS, lead, citations[2], "relevant")
    assert undo(lead, change).json() == {"undone": 10}
    assert [status_of(c) for c in citations[:4]] == ["relevant", "irrelevant", "relevant", "unscreened"]
    assert undo(lead, change).status_code == 404


def test_undoing_a_bulk_tag_leaves_tags_that_were_there_before(lead, reviewer, citations):
    tags.apply_tag(reviewer, tags.make_tag(reviewer, "pdf"), [citations[0].pk])
    change = bulk(reviewer, "mine=none", action="tag", tag="PDF")
    assert (Tagging.objects.count(), undo(lead, change).status_code) == (12, 404)
    undo(reviewer, change)
    change = bulk(reviewer, "", action="untag", tag="pdf")
    assert not Tagging.objects.exists()
    undo(reviewer, change)
    assert Tagging.objects.get().citation == citations[0]


def test_only_a_lead_assigns(lead, reviewer, citations):
    ticked = f"id={citations[3].pk}&id={citations[5].pk}"
    assert bulk(reviewer, ticked, action="assign", assignee=lead.pk).status_code == 403
    change = bulk(lead, ticked, action="assign", assignee=reviewer.pk, due="2040-01-31")
    assert {held.citation for held in reviewer.assignments.all()} == {citations[3], citations[5]}
    undo(lead, change)
    assert not reviewer.assignments.exists()


def test_nothing_changes_unless_the_request_is_clear(lead, citations):
    for query, body in [
        ("", {"action": "decide", "label": "irrelevant", "expected": 11}),
        ("q=falls", {"action": "decide", "label": "irrelevant"}),  # the index is behind
        ("", {"action": "decide"}),
        ("", {"action": "decide", "label": "irrelevant", "reason": 999}),
        ("", {"action": "tag"}),
        ("", {"action": "assign"}),
        ("staus=maybe", {"action": "decide", "label": "irrelevant"}),
        ("", {"action": "decide", "label": "irrelevant", "id": [citations[0].pk]}),  # belongs in the query
        ("", {"action": "decide", "label": "irrelevant", "expect": 1}),
        ("id=", {"action": "decide", "label": "irrelevant"}),
    ]:
        assert bulk(lead, query, **body).status_code == 400, (query, body)
    assert not lead.decisions.exists()
