"""Conflicts that reviewers resolve, by consensus or as the third reviewer."""

import pytest
from django.core.exceptions import PermissionDenied

from screening.actions.citations.notes import save_note
from screening.actions.deciding.decisions import decide
from screening.actions.deciding.discussions import agree, comment, propose, withdraw_proposal
from screening.actions.deciding.reasons import add_reason
from screening.actions.deciding.rulings import rule, undo_ruling, withdraw_ruling
from screening.actions.duplicates.by_hand import mark_duplicate, unmerge
from screening.actions.team.erasure import delete_account
from screening.actions.team.members import leave
from screening.actions.team.projects import change_settings, delete_project
from screening.errors import Refused
from screening.models.projects import Project
from screening.queries.deciding.agreement import team_agreement
from screening.queries.deciding.cases import conflict_cases
from screening.queries.deciding.conflicts import conflict_list, waited_on
from screening.queries.deciding.discussions import discussion
from screening.queries.deciding.resolutions import Resolutions, resolutions
from screening.queries.team.to_do import Kind, to_do
from screening.stages import ABSTRACTS, FULL_TEXTS
from tests.full_texts import full_text_status, send_on
from tests.support import api, client_of, run_jobs, status_of
from tests.team import join


@pytest.fixture
def ann(lead):
    return join(lead, "ann")


@pytest.fixture
def bo(lead):
    return join(lead, "bo")


@pytest.fixture
def disputed(lead, ann, bo, citations):
    change_settings(lead, reviewers_per_citation=2, conflicts_resolved_by="consensus")
    decide(ABSTRACTS, ann, citations[0], "relevant")
    decide(ABSTRACTS, bo, citations[0], "irrelevant")
    return citations[0]


def waits_for(lead, stage=ABSTRACTS):
    """Both ways of asking must give the same people."""
    team = lead.project.members.able().order_by("pk")
    own = [member for member in team if conflict_list(stage, member, "mine").exists()]
    assert {member or lead for member, _ in waited_on(stage, lead)} == set(own)
    return own


def test_one_proposes_and_the_other_agrees(lead, ann, bo, disputed):
    assert waits_for(lead) == [ann, bo]
    for _ in range(2):
        propose(ABSTRACTS, ann, disputed, "relevant", note="It counts falls")
    assert (status_of(disputed), waits_for(lead)) == ("conflict", [bo])
    for _ in range(2):
        propose(ABSTRACTS, bo, disputed, "relevant")
    assert (status_of(disputed), waits_for(lead)) == ("relevant", [])
    assert [(each.member, each.label) for each in discussion(ABSTRACTS, lead, disputed)] == [
        (ann, "relevant"),
        (bo, "relevant"),
    ]
    assert resolutions(ABSTRACTS, lead.project) == Resolutions(1, 0, 0, 0, 0)
    assert team_agreement(ABSTRACTS, lead).overall.percent == 0


def test_a_proposal_ends_when_it_is_replaced_withdrawn_or_overtaken(lead, ann, bo, disputed):
    def standing():
        return conflict_cases(ABSTRACTS, lead, [disputed])[0].proposal

    propose(ABSTRACTS, ann, disputed, "relevant")
    first = standing()
    propose(ABSTRACTS, bo, disputed, "irrelevant")
    assert waits_for(lead) == [ann]
    with pytest.raises(Refused, match="withdrawn or replaced"):
        agree(ABSTRACTS, bo, disputed, first.pk)
    withdraw_proposal(ABSTRACTS, bo, disputed)
    assert (standing(), waits_for(lead)) == (None, [ann, bo])
    propose(ABSTRACTS, bo, disputed, "irrelevant")
    decide(ABSTRACTS, bo, disputed, "irrelevant", note="On second thoughts")
    propose(ABSTRACTS, ann, disputed, "irrelevant")
    assert (status_of(disputed), waits_for(lead)) == ("conflict", [bo])


def test_a_comment_brings_the_conflict_back_to_its_proposer(lead, ann, bo, disputed):
    propose(ABSTRACTS, ann, disputed, "relevant")
    comment(ABSTRACTS, bo, disputed, "Why?")
    assert waits_for(lead) == [ann, bo]
    comment(ABSTRACTS, ann, disputed, "See the aims.")
    assert waits_for(lead) == [bo]


def test_either_voter_reopens_a_consensus_but_not_a_leads_ruling(lead, ann, bo, disputed):
    for take_back, member in ((undo_ruling, bo), (withdraw_ruling, ann)):
        for voter in (ann, bo):
            propose(ABSTRACTS, voter, disputed, "irrelevant")
        assert status_of(disputed) == "irrelevant"
        for _ in range(2):
            take_back(ABSTRACTS, member, disputed)
        assert (status_of(disputed), waits_for(lead)) == ("conflict", [ann, bo])
    with pytest.raises(PermissionDenied):
        rule(ABSTRACTS, ann, disputed, "relevant")
    rule(ABSTRACTS, lead, disputed, "relevant")
    with pytest.raises(PermissionDenied):
        undo_ruling(ABSTRACTS, ann, disputed)
    assert resolutions(ABSTRACTS, lead.project) == Resolutions(0, 0, 1, 0, 0)


def test_it_goes_to_the_leads_when_a_voter_leaves(lead, ann, bo, disputed):
    assert [each.kind for each in to_do(lead) if "conflict" in each.wording] == [Kind.OTHERS_CONFLICTS]
    propose(ABSTRACTS, bo, disputed, "irrelevant")
    leave(bo)
    assert waits_for(lead) == [lead]
    with pytest.raises(PermissionDenied):
        propose(ABSTRACTS, ann, disputed, "irrelevant")


def test_the_third_reviewer_is_the_most_expert_who_has_not_voted(lead, ann, bo, disputed):
    change_settings(lead, conflicts_resolved_by="third_reviewer")
    assert waits_for(lead) == [lead]
    expert = join(lead, "expert", 50)
    assert waits_for(lead) == [expert]
    ann.project.refresh_from_db()
    with pytest.raises(PermissionDenied):
        discussion(ABSTRACTS, ann, disputed)
    rule(ABSTRACTS, expert, disputed, "relevant")
    rule(ABSTRACTS, expert, disputed, "irrelevant")
    assert resolutions(ABSTRACTS, lead.project) == Resolutions(0, 1, 0, 0, 0)
    undo_ruling(ABSTRACTS, expert, disputed)
    assert status_of(disputed) == "relevant"
    undo_ruling(ABSTRACTS, expert, disputed)
    leave(expert)
    decide(ABSTRACTS, lead, disputed, "relevant")
    assert waited_on(ABSTRACTS, lead) == [(None, 1)]
    rule(ABSTRACTS, lead, disputed, "relevant")
    assert resolutions(ABSTRACTS, lead.project) == Resolutions(0, 0, 1, 0, 0)


def test_a_conflict_of_reasons_needs_agreement_on_the_reason(lead, ann, bo, citations):
    [report] = send_on(lead, citations[:1])
    change_settings(lead, reviewers_per_full_text=2, conflicts_resolved_by="consensus")
    age, design = add_reason(lead, "Age"), add_reason(lead, "Design")
    decide(FULL_TEXTS, ann, report, "irrelevant", reason=age)
    decide(FULL_TEXTS, bo, report, "irrelevant", reason=design)

    def send(member, reason):
        route = api(lead.project, f"full-texts/{report.pk}/proposal/")
        return client_of(member).put(route, {"label": "exclude", "reason": reason.pk}).json()

    assert send(ann, age)["waiting_for"] == [bo.pk]
    assert send(bo, design)["proposal"]["label"] == "exclude"
    assert waits_for(lead, FULL_TEXTS) == [ann]
    case = send(ann, design)
    assert (case["resolution"], case["ruling"]["decision"]["reason"]) == ("consensus", design.pk)
    assert full_text_status(report) == "irrelevant"
    assert discussion(ABSTRACTS, lead, report) == []
    rule(FULL_TEXTS, lead, report, "irrelevant", reason=age)
    assert resolutions(FULL_TEXTS, lead.project) == Resolutions(0, 0, 1, 0, 0)


def test_a_reviewer_sees_no_other_conflict_and_no_note_on_the_full_text(lead, ann, bo, disputed):
    stranger = client_of(join(lead, "stranger"))
    assert stranger.get(api(lead.project, "conflicts/")).json()["count"] == 0
    assert stranger.get(api(lead.project, f"citations/{disputed.pk}/comments/")).status_code == 403
    assert disputed.title not in stranger.get(f"/projects/{lead.project_id}/conflicts/?at={disputed.pk}").text
    save_note(bo, disputed, "general", "Too young")
    assert conflict_cases(ABSTRACTS, ann, [disputed])[0].votes[1].note == "Too young"
    for voter in (ann, bo):
        propose(ABSTRACTS, voter, disputed, "relevant")
    save_note(bo, disputed, "general", "I exclude the full text")
    assert conflict_cases(ABSTRACTS, ann, [disputed])[0].votes[1].note == ""


def test_a_merge_carries_the_consensus_and_its_discussion(lead, ann, bo, disputed, citations):
    for voter in (ann, bo):
        propose(ABSTRACTS, voter, disputed, "irrelevant")
    mark_duplicate(lead, disputed, citations[1])
    assert resolutions(ABSTRACTS, lead.project) == Resolutions(1, 0, 0, 0, 0)
    assert len(discussion(ABSTRACTS, ann, citations[1])) == 2
    unmerge(lead, disputed)
    assert discussion(ABSTRACTS, lead, citations[1]) == []
    assert status_of(disputed) == "irrelevant"


def test_comments_stay_text_and_go_with_their_authors_account(lead, ann, bo, disputed):
    route, text = api(lead.project, f"citations/{disputed.pk}/comments/"), "<b>Over 65</b>?"
    for _ in range(2):
        assert client_of(ann).post(route, {"text": text}).status_code == 201
    propose(ABSTRACTS, ann, disputed, "relevant", note="I think so")
    assert [each["text"] for each in client_of(bo).get(route).json()["results"]] == [text, "I think so"]
    assert "&lt;b&gt;Over 65" in client_of(bo).get(f"/projects/{lead.project_id}/conflicts/").text
    delete_account(ann.user)
    assert [(each.text, each.label) for each in discussion(ABSTRACTS, lead, disputed)] == [("", "relevant")]


def test_a_third_reviewer_resolves_a_full_text_from_two_tabs_while_the_setting_changes(
    lead, ann, bo, citations
):
    [report] = send_on(lead, citations[:1])
    change_settings(lead, reviewers_per_full_text=2, conflicts_resolved_by="third_reviewer")
    age, expert = add_reason(lead, "Age"), join(lead, "expert", 50)
    decide(FULL_TEXTS, ann, report, "relevant")
    decide(FULL_TEXTS, bo, report, "irrelevant", reason=age)
    client, page = client_of(expert), f"/projects/{lead.project_id}/full-texts/conflicts/"

    def send(**fields):
        return client.post(f"{page}{report.pk}/", {"seen": "", **fields}, follow=True)

    assert waits_for(lead, FULL_TEXTS) == [expert]
    assert "Choose a reason" in send(label="irrelevant").text
    ruling = send(label="irrelevant", reason=age.pk).context["last"].ruling.decision
    assert "just ruled" in send(label="relevant").text
    assert resolutions(FULL_TEXTS, lead.project) == Resolutions(0, 1, 0, 0, 0)
    for _ in range(2):
        send(undo="", seen=ruling.pk)
        assert full_text_status(report) == "conflict"

    change_settings(lead, conflicts_resolved_by="consensus")
    assert "Nothing was changed" in send(label="relevant").text
    assert waits_for(lead, FULL_TEXTS) == [ann, bo]
    change_settings(lead, conflicts_resolved_by="leads")
    assert send(label="relevant").status_code == 403
    assert full_text_status(report) == "conflict"


def test_a_project_with_a_discussion_can_be_deleted(lead, ann, disputed):
    propose(ABSTRACTS, ann, disputed, "irrelevant", reason=add_reason(lead, "Age"))
    delete_project(lead, lead.project.name)
    run_jobs()
    assert not Project.objects.exists()
