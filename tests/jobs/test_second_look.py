import pytest
from django.urls import reverse

from screening.actions.abstracts import choosing
from screening.actions.abstracts.second_looks import read_again, undo_reading
from screening.actions.deciding.decisions import decide, decide_many, undo, withdraw
from screening.actions.deciding.rulings import rule
from screening.actions.deciding.serving import serve, skip
from screening.actions.team.members import remove_member
from screening.actions.team.projects import change_settings
from screening.actions.updates.rounds import start_update
from screening.errors import Refused
from screening.jobs import rechecks
from screening.models.assignments import Assignment
from screening.models.citations import Citation
from screening.queries.abstracts.second_looks import findings, for_oneself, second_look
from screening.queries.citations.history import history
from screening.queries.deciding.agreement import team_agreement
from screening.queries.finishing.report import flow
from screening.queries.finishing.sequence import sequence
from screening.queries.team.next_action import next_action
from screening.queries.team.pipeline import Pipeline
from screening.queries.team.to_do import to_do
from screening.stages import ABSTRACTS
from tests.finishing import best_first, screen, skip_the_wait
from tests.methods import said
from tests.prisma import cast_blind
from tests.support import add_citations, api, client_of, run_jobs, status_of, truth
from tests.team import join, screen_all


def screened_with_a_slip(lead, member, unscreened=0):
    """Returns the relevant citation that the member excluded."""
    citations = best_first(add_citations(lead.project, 200))
    missed = citations[10]
    assert truth(missed.title) == "relevant"
    screen(member, citations[:10])
    screen(member, [missed], "irrelevant")
    screen(member, citations[11 : 200 - unscreened])
    change_settings(lead, second_look=True)
    run_jobs()
    for each in (lead, member):
        each.refresh_from_db()
        each.project.refresh_from_db()
    return missed


def waiting(member):
    return {each.kind: each.count for each in to_do(member) if each.stage is ABSTRACTS}


def test_a_colleague_finds_the_slip_unawares_and_looking_then_stops_paying(lead, reviewer):
    missed = screened_with_a_slip(lead, lead)
    due = second_look(lead).due
    assert 20 <= due < 100
    assert (waiting(reviewer), waiting(lead)) == ({"to_screen": due}, {"second_looks": due})
    assert f"Exclusions that await a second look: {due}." in [each.text for each in flow(lead).unfinished]
    assert not serve(ABSTRACTS, lead) and not Pipeline(lead).abstracts_are_done

    served = client_of(reviewer).post(api(lead.project, "next/")).json()
    assert served["why"] == {"kind": "lease", "note": "", "due": None}
    while found := serve(ABSTRACTS, reviewer):
        decide(ABSTRACTS, reviewer, found[0], truth(found[0].title))
    assert status_of(missed) == "conflict"
    assert second_look(lead).state == "settle"
    rule(ABSTRACTS, lead, missed, "relevant")
    assert second_look(lead).state == "listing"
    assert not Pipeline(lead).abstracts_are_done

    skip_the_wait("rechecks")
    more = screen_all(reviewer)
    run_jobs()  # with no wait, since the reviewer has run out
    status = client_of(lead).get(api(lead.project, "second-look/")).json()
    assert status["state"] == "stopped_paying"
    assert status["findings"] == {
        "looked_at": due + len(more),
        "by_colleague": due + len(more),
        "by_same_reviewer": 0,
        "questioned": 1,
        "mistakes": 1,
        "unsettled": 0,
    }
    assert Pipeline(lead).abstracts_are_done

    looked, excluded = due + len(more), lead.project.citations.filter(status="irrelevant").count()
    assert said(lead, "second_look") == [{"records": looked, "by_colleague": looked}]
    assert said(lead, "second_look_unmixed") == [{"records": looked}]
    assert said(lead, "second_look_found") == [{"questioned": 1, "outcomes": [{"mistakes": 1}]}]
    assert said(lead, "second_look_stopped")[0]["records"] >= 20
    assert said(lead, "second_look_others") == [{"records": excluded - (looked - 1)}]
    assert said(lead, "recheck") == said(lead, "agreement") == said(lead, "second_look_due") == []


def test_the_methods_count_a_doubt_that_was_given_up_but_not_one_that_was_undone(lead, reviewer):
    screened_with_a_slip(lead, lead, unscreened=1)
    assert said(lead, "second_look") == []
    due = second_look(lead).due
    served = serve(ABSTRACTS, reviewer, 4)
    [new] = [each for each in served if each.status == "unscreened"]
    undone, given_up, still_open = (each for each in served if each != new)
    decide(ABSTRACTS, reviewer, undone, "relevant")
    undo(ABSTRACTS, reviewer, undone)
    decide(ABSTRACTS, reviewer, undone, "irrelevant")
    assert said(lead, "second_look_agreed") == [{}]
    decide(ABSTRACTS, reviewer, given_up, "relevant")
    decide(ABSTRACTS, reviewer, new, "irrelevant")
    decide(ABSTRACTS, reviewer, given_up, "irrelevant")
    decide(ABSTRACTS, reviewer, still_open, "relevant")

    assert said(lead, "second_look_found") == [
        {"questioned": 2, "outcomes": [{"upheld": 1}, {"unsettled": 1}]}
    ]
    assert said(lead, "second_look_unmixed") == [{"records": 1}]
    assert said(lead, "second_look_due") == [{"records": due - 3}]


def test_a_blind_reviewer_is_not_told_afterwards_that_it_was_a_second_look(lead, reviewer):
    screened_with_a_slip(lead, lead)
    [citation] = serve(ABSTRACTS, reviewer)
    decide(ABSTRACTS, reviewer, citation, "relevant")
    assert history(lead, citation)[0].what == "decision on a second look"
    assert history(reviewer, citation)[0].what == "decision"
    page = client_of(reviewer).get(reverse("citation", args=[lead.project_id, citation.pk]))
    assert "second look" not in page.text.lower()


def test_an_update_leaves_the_previous_versions_exclusions_alone(lead):
    missed = screened_with_a_slip(lead, lead)
    read_again(lead, missed, "irrelevant")
    assert said(lead, "second_look") == [{"records": 1, "by_same_reviewer": 1}]
    start_update(lead)
    screen(lead, add_citations(lead.project, 3), "irrelevant")
    skip_the_wait("rechecks")
    status = second_look(lead)
    assert (status.due, status.excluded_once, status.findings.looked_at) == (3, 3, 0)


@pytest.mark.parametrize("alone", [False, True])
def test_second_looks_are_no_evidence_for_stopping_or_agreement(lead, alone):
    missed = screened_with_a_slip(lead, lead, unscreened=30)
    before, sought = sequence(lead.project), lead.project.full_texts.count()
    screened = flow(lead).screened
    if alone:
        for pk in list(for_oneself(lead).values_list("citation", flat=True)):
            citation = Citation.objects.get(pk=pk)
            read_again(lead, citation, truth(citation.title))
    else:
        colleague = join(lead, "colleague")
        for citation in serve(ABSTRACTS, colleague, 200):
            if citation.status == "irrelevant":
                decide(ABSTRACTS, colleague, citation, truth(citation.title))
    assert findings(lead.project).looked_at >= 20
    assert sequence(lead.project).history.unsettled == 1
    assert lead.project.full_texts.count() == sought
    rule(ABSTRACTS, lead, missed, "relevant")

    after = sequence(lead.project)
    assert after.screened.citation.tolist() == before.screened.citation.tolist()
    assert after.history.served.all()
    assert (after.history.relevant != before.history.relevant).nonzero()[0].tolist() == [10]
    assert team_agreement(ABSTRACTS, lead).pairs == []
    assert (flow(lead).screened, lead.project.full_texts.count()) == (screened, sought + 1)


def test_second_looks_are_mixed_with_new_citations_one_at_a_time(lead, reviewer, monkeypatch):
    screened_with_a_slip(lead, lead, unscreened=30)
    monkeypatch.setattr(choosing, "takes_second_look", lambda rng: False)
    assert {each.status for each in serve(ABSTRACTS, reviewer, 5)} == {"unscreened"}
    monkeypatch.setattr(choosing, "takes_second_look", lambda rng: True)
    for _ in range(2):
        statuses = [each.status for each in serve(ABSTRACTS, reviewer, 5, keep=[])]
        assert statuses == ["irrelevant", *["unscreened"] * 4]


def test_two_colleagues_never_hold_the_same_exclusion_and_a_skipped_one_comes_back(lead, reviewer):
    screened_with_a_slip(lead, lead)
    other = join(lead, "other")
    [first], [second] = serve(ABSTRACTS, reviewer), serve(ABSTRACTS, other)
    assert first != second
    decide(ABSTRACTS, other, second, "irrelevant")
    skip(ABSTRACTS, reviewer, first)
    assert screen_all(reviewer)[-1] == first.pk


def test_undo_serves_the_same_second_look_again(lead, reviewer):
    screened_with_a_slip(lead, lead)
    [citation] = serve(ABSTRACTS, reviewer)
    decide(ABSTRACTS, reviewer, citation, "relevant")
    undo(ABSTRACTS, reviewer, citation)
    assert (status_of(citation), findings(lead.project).looked_at) == ("irrelevant", 0)
    assert serve(ABSTRACTS, reviewer) == [citation]
    assert decide(ABSTRACTS, reviewer, citation, "maybe").second_look
    assert status_of(citation) == "maybe"


def test_a_vote_is_no_second_look_if_the_exclusion_has_gone_or_it_is_cast_in_bulk(lead, reviewer):
    screened_with_a_slip(lead, lead)
    changed, listed = serve(ABSTRACTS, reviewer, 2)
    decide(ABSTRACTS, lead, changed, "relevant")
    decide(ABSTRACTS, reviewer, changed, "relevant")
    decide_many(ABSTRACTS, reviewer, [listed.pk], "irrelevant")
    assert findings(lead.project).looked_at == 0


@pytest.mark.parametrize("setting", [{"second_look": False}, {"reviewers_per_citation": 2}])
def test_no_look_is_served_once_the_protocol_changes(lead, reviewer, setting):
    screened_with_a_slip(lead, lead)
    serve(ABSTRACTS, reviewer, 3)
    change_settings(lead, **setting)
    reviewer.project.refresh_from_db()
    serve(ABSTRACTS, reviewer, 3)
    assert not Assignment.objects.live().filter(kind="second_look").exists()
    assert second_look(lead).due == 0


def test_a_leads_second_look_is_not_called_blind(lead, reviewer):
    change_settings(lead, blind_leads=True, conflicts_resolved_by="third_reviewer")
    screened_with_a_slip(lead, join(lead, "first"))
    for member in (lead, reviewer):
        decide(ABSTRACTS, member, serve(ABSTRACTS, member)[0], "irrelevant")
    cast = cast_blind(lead)
    assert (cast.blind, cast.not_blind) == (3, {lead.pk: 1})


def test_more_are_due_than_are_listed(lead, reviewer, monkeypatch):
    monkeypatch.setattr(rechecks, "LISTED", 5)
    screened_with_a_slip(lead, lead)
    due = second_look(lead).due
    assert len(screen_all(reviewer)) == 5
    assert second_look(lead).due == due - 5
    run_jobs()
    assert len(screen_all(reviewer)) == 5


def test_alone_a_changed_vote_is_a_conflict_and_undo_brings_the_exclusion_back(lead):
    missed = screened_with_a_slip(lead, lead)
    assert next_action(Pipeline(lead)).page == "read_again"
    assert read_again(lead, missed, "relevant") == read_again(lead, missed, "relevant")
    assert (status_of(missed), waiting(lead)["conflicts"]) == ("conflict", 1)
    with pytest.raises(Refused, match="already"):
        read_again(lead, missed, "irrelevant")
    decide(ABSTRACTS, lead, missed, "relevant", note="It counts falls")
    assert status_of(missed) == "conflict"
    for _ in range(2):
        undo_reading(lead, missed)
        assert status_of(missed) == "irrelevant"
    assert for_oneself(lead).filter(citation=missed).exists()
    withdraw(ABSTRACTS, lead, missed)
    with pytest.raises(Refused, match="does not exclude"):
        read_again(lead, missed, "irrelevant")


def test_one_reads_ones_own_exclusions_only_while_no_colleague_screens(lead, reviewer):
    missed = screened_with_a_slip(lead, lead)
    with pytest.raises(Refused, match="A colleague"):
        read_again(lead, missed, "irrelevant")
    remove_member(lead, reviewer)
    decide(ABSTRACTS, lead, missed, "irrelevant", note="Too young")
    assert read_again(lead, missed, "irrelevant").note == "Too young"


def test_the_page_and_the_api_offer_the_same_exclusions_in_turn(lead):
    screened_with_a_slip(lead, lead)
    client, project = client_of(lead), lead.project
    first = client.post(api(project, "second-look/next/")).json()["id"]
    assert client.get(reverse("read_again", args=[project.pk])).context["citation"].pk == first
    page = client.post(
        reverse("save_second_look", args=[project.pk, first]), {"label": "irrelevant"}, follow=True
    )
    assert page.context["last"].citation_id == first
    second = page.context["citation"].pk
    own = api(project, f"citations/{second}/second-look/")
    assert client.put(own, {"label": "maybe"}).json()["label"] == "maybe"
    assert findings(project).by_same_reviewer == 2
    assert client.delete(own).status_code == 204
    assert client.post(api(project, "second-look/next/")).json()["id"] == second
