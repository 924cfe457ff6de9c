import pytest

from screening.actions.abstracts.pilots import start_pilot
from screening.actions.citations.notes import save_note
from screening.actions.deciding import changes
from screening.actions.deciding.assignments import assign
from screening.actions.deciding.decisions import decide, decide_many
from screening.actions.deciding.serving import serve
from screening.actions.finishing.double_check import start_check
from screening.actions.team.members import add_member, change_member, leave, remove_member, withdraw_votes
from screening.actions.team.projects import change_settings, create_project, delete_project
from screening.errors import Refused
from screening.models.accounts import User
from screening.models.citations import Citation
from screening.models.decisions import Decision
from screening.models.projects import Membership, Project
from screening.models.search import SearchText
from screening.queries.deciding.serving import why_served
from screening.stages import ABSTRACTS
from tests.support import add_citations, api, at_once, client_of, run_jobs, status_of
from tests.team import join, screen_all


@pytest.mark.parametrize(("withdraw", "expected"), [(False, "conflict"), (True, "awaiting_vote")])
def test_a_removed_members_votes_are_kept_or_withdrawn(lead, reviewer, citations, withdraw, expected):
    change_settings(lead, reviewers_per_citation=2)
    decide(ABSTRACTS, lead, citations[0], "relevant")
    decide(ABSTRACTS, reviewer, citations[0], "irrelevant")
    assign(ABSTRACTS, lead, reviewer, [citation.pk for citation in citations])
    remove_member(lead, reviewer, withdraw=withdraw)
    assert status_of(citations[0]) == expected
    assert reviewer.decisions.filter(label="irrelevant").count() == 1
    assert client_of(reviewer).get(api(lead.project)).status_code == 404
    assert len(screen_all(join(lead, "heir"))) == len(citations) - (not withdraw)


def test_someone_who_left_keeps_their_votes_until_a_lead_withdraws_them(lead, reviewer, citations):
    decide(ABSTRACTS, reviewer, citations[0], "relevant")
    with pytest.raises(Refused, match="who has left"):
        withdraw_votes(lead, reviewer)
    leave(reviewer)
    assert add_member(lead, reviewer.user.email, "reviewer").decisions.votes().count() == 1
    leave(reviewer)
    assert withdraw_votes(lead, reviewer) == 1
    assert status_of(citations[0]) == "unscreened"


def test_a_leavers_checks_of_the_machine_go_to_a_lead(lead, reviewer, citations):
    first = citations[0]
    Decision.objects.create(
        project=lead.project, citation=first, member=lead, kind="machine", label="irrelevant"
    )
    changes.follow_up(ABSTRACTS, lead.project, [first.pk])
    start_check(lead, reviewer)
    assert why_served(ABSTRACTS, reviewer, [first.pk])[first.pk].kind == "assigned"
    leave(reviewer)
    assert serve(ABSTRACTS, lead) == [first]
    assert decide(ABSTRACTS, lead, first, "relevant").origin == "check"


def test_a_project_always_keeps_a_lead(lead, reviewer):
    for act in (leave, lambda it: remove_member(it, it), lambda it: change_member(it, it, role="reviewer")):
        with pytest.raises(Refused, match="needs a lead"):
            act(lead)
    change_member(lead, reviewer, role="lead")
    leave(lead)


def test_a_lead_whose_account_is_disabled_holds_back_another_lead_but_no_reviewer(lead, reviewer):
    deputy = join(lead, "deputy", role="lead")
    User.objects.filter(pk=lead.user_id).update(is_active=False)
    with pytest.raises(Refused, match="needs a lead"):
        leave(deputy)
    User.objects.filter(pk=deputy.user_id).update(is_active=False)
    leave(reviewer)
    assert reviewer.left_at


def test_two_leads_cannot_both_leave_at_once(transactional_db, lead):
    def try_leaving(pk):
        try:
            return leave(Membership.objects.get(pk=pk))
        except Refused:
            return "refused"

    assert set(at_once(try_leaving, [lead.pk, join(lead, "deputy", role="lead").pk])) == {None, "refused"}


def test_a_change_too_large_for_one_transaction_is_finished_by_a_job(lead, citations, monkeypatch):
    monkeypatch.setattr(changes, "MAX_AT_ONCE", 5)
    decide_many(ABSTRACTS, lead, [citation.pk for citation in citations], "relevant")
    change_settings(lead, reviewers_per_citation=2)
    run_jobs()
    assert set(lead.project.citations.values_list("status", flat=True)) == {"awaiting_vote"}


def test_deleting_a_project_asks_for_its_name_and_spares_the_others(lead, reviewer, citations):
    other = create_project(lead.user, name="Other")
    [kept] = add_citations(other.project, 1)
    decide(ABSTRACTS, other, kept, "relevant")
    start_pilot(lead, 2)
    decide(ABSTRACTS, reviewer, citations[0], "maybe")
    save_note(reviewer, citations[0], "general", "Unsure")
    Citation.objects.filter(pk=citations[1].pk).update(duplicate_of=citations[2])
    run_jobs()
    with pytest.raises(Refused, match="nothing was deleted"):
        delete_project(lead, "Other")
    delete_project(lead, "Falls")
    assert client_of(lead).get(api(lead.project)).status_code == 404
    run_jobs()
    assert (list(Project.objects.all()), list(Citation.objects.all())) == ([other.project], [kept])
    assert Decision.objects.get().citation == kept


def test_a_deleted_projects_search_index_is_not_left_to_one_long_transaction(lead, citations, monkeypatch):
    indexed = []

    def count_and_delete(project, delete=Project.delete):
        indexed.append(SearchText.objects.count())
        delete(project)

    run_jobs()
    indexed.append(SearchText.objects.count())
    monkeypatch.setattr(Project, "delete", count_and_delete)
    delete_project(lead, "Falls")
    run_jobs()
    assert indexed == [len(citations), 0]
