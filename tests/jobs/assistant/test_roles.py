"""What the model may do, and who may see it."""

import csv
import io

import pytest

from screening.actions.abstracts.pilots import start_pilot
from screening.actions.assistant import control, voting
from screening.actions.deciding.decisions import decide, decide_many, undo
from screening.actions.team.projects import change_settings, delete_project
from screening.models.assignments import Suspect
from screening.models.assistant import Answer, Confirmation, PassageSearch
from screening.models.jobs import Job
from screening.models.projects import Project
from screening.queries.archives.writing import archive
from screening.queries.assistant.overview import Overview
from screening.queries.deciding.agreement import team_agreement
from screening.queries.finishing.methods import methods
from screening.queries.finishing.sequence import sequence
from screening.stages import ABSTRACTS
from screening.training import corpus, evidence
from screening.views.screen.cards import FullTextCards
from tests.fake_chat import completion, judged, settled_review, voting_review, wait_out
from tests.full_texts import add_pdf
from tests.jobs.test_restore import restored
from tests.methods import FULL_TEXTS_SECTION, said
from tests.prisma import cast_blind
from tests.round_trip import round_trip
from tests.support import api, client_of, run_jobs, status_of, truth


def exported(member):
    data = b"".join(client_of(member).get(api(member.project, "export/?type=csv")).streaming_content)
    return {row["title"]: row for row in csv.DictReader(io.StringIO(data.decode("utf-8-sig")))}


def test_it_settles_only_by_agreeing_with_a_person(lead, reviewer, chat):
    (kept, disputed, unread), (excluded, unsure, in_bulk) = voting_review(lead)
    chat.reply = lambda title: judged(title, "unclear" if title == unsure.title else truth(title))
    decide(ABSTRACTS, reviewer, kept, "relevant")
    for citation in (disputed, excluded, unsure):
        decide(ABSTRACTS, reviewer, citation, "irrelevant")
    decide_many(ABSTRACTS, reviewer, [in_bulk.pk], "irrelevant")
    run_jobs()
    assert [status_of(each) for each in (kept, excluded, unread)] == ["relevant", "irrelevant", "unscreened"]
    assert {status_of(each) for each in (disputed, unsure, in_bulk)} == {"awaiting_vote"}
    assert lead.project.full_texts.filter(pk=kept.pk).exists()
    assert team_agreement(ABSTRACTS, lead).overall.compared == 0
    assert said(lead, "model_votes") == [{"threshold": 70, "records": 2, "excluded": 1, "kept": 1}]
    assert "took the place of the second reviewer for 2 records" in methods(lead).automation.text


def test_what_only_the_model_has_read_counts_for_nothing_in_stopping(lead, chat):
    relevant, irrelevant = voting_review(lead, reads_all=True)
    assert Overview(lead).unread == 0
    assert set(sequence(lead.project).unread) == {each.pk for each in relevant + irrelevant}
    assert sequence(lead.project).history.screened == 24


def test_its_vote_follows_the_persons_through_changes_and_undos(lead, reviewer, chat):
    _, (citation, *_) = voting_review(lead, reads_all=True)
    seen = []
    for act in ("irrelevant", "relevant", undo, undo, "irrelevant"):
        decide(ABSTRACTS, reviewer, citation, act) if isinstance(act, str) else act(
            ABSTRACTS, reviewer, citation
        )
        seen.append(status_of(citation))
    assert seen == ["irrelevant", "awaiting_vote", "irrelevant", "unscreened", "irrelevant"]
    decide(ABSTRACTS, lead, citation, "relevant")
    assert (status_of(citation), Overview(lead).settled) == ("conflict", 0)


def test_changing_a_vote_to_match_the_model_settles_nothing(lead, reviewer, chat):
    _, (citation, *_) = voting_review(lead, reads_all=True)
    decide(ABSTRACTS, reviewer, citation, "relevant")
    decide(ABSTRACTS, reviewer, citation, "irrelevant")
    run_jobs()
    assert status_of(citation) == "awaiting_vote"


def test_it_takes_no_ones_place_in_a_pilot(lead, reviewer, chat):
    _, (citation, *_) = voting_review(lead, reads_all=True)
    start_pilot(lead, 6)
    decide(ABSTRACTS, reviewer, citation, "irrelevant")
    assert status_of(citation) == "awaiting_vote"


@pytest.mark.parametrize(
    "change",
    [
        control.pause,
        control.turn_off,
        lambda lead: control.configure(lead, votes=False),
        lambda lead: control.configure(lead, threshold=80),
        lambda lead: change_settings(lead, exclusion_criteria="Mice"),
    ],
)
def test_these_end_its_voting_and_leave_the_votes_so_far(lead, reviewer, chat, change):
    _, (before, after, _) = voting_review(lead, reads_all=True)
    decide(ABSTRACTS, reviewer, before, "irrelevant")
    change(lead)
    decide(ABSTRACTS, reviewer, after, "irrelevant")
    run_jobs()
    assert (status_of(before), status_of(after)) == ("irrelevant", "awaiting_vote")


def test_all_its_votes_can_be_withdrawn_and_cast_again_at_no_cost(lead, reviewer, chat):
    (kept, *_), (excluded, *_) = voting_review(lead)
    for citation in (kept, excluded):
        decide(ABSTRACTS, reviewer, citation, truth(citation.title))
    run_jobs()
    asked = len(chat.titles)
    assert [voting.withdraw_votes(lead) for _ in range(2)] == [2, 0]
    run_jobs()
    assert (status_of(kept), status_of(excluded)) == ("awaiting_vote", "awaiting_vote")
    assert (said(lead, "model_votes"), said(lead, "model_no_vote")) == ([], [{}])
    control.configure(lead, votes=True)
    run_jobs()
    assert (status_of(kept), status_of(excluded), len(chat.titles)) == ("relevant", "irrelevant", asked)


def test_a_lead_who_could_see_a_vote_that_it_had_confirmed_is_not_called_blind(lead, reviewer, chat):
    change_settings(lead, blind_leads=True)
    _, (citation, *_) = voting_review(lead, reads_all=True)
    decide(ABSTRACTS, reviewer, citation, "irrelevant")
    voting.withdraw_votes(lead)
    decide(ABSTRACTS, lead, citation, "irrelevant")
    assert cast_blind(lead).not_blind == {lead.pk: 1}


def test_a_threshold_that_was_lowered_after_the_trial_is_reported(lead, reviewer, chat):
    _, (citation, *_) = voting_review(lead, reads_all=True)
    control.configure(lead, threshold=60)
    decide(ABSTRACTS, reviewer, citation, "irrelevant")
    assert said(lead, "model_threshold") == [{"planned": 70}]


@pytest.mark.parametrize("blind", [True, False])
def test_no_one_sees_an_answer_before_voting(lead, reviewer, chat, blind):
    change_settings(lead, blind=blind)
    (citation, *_), _ = voting_review(lead, reads_all=True)

    def sees(member):
        client = client_of(member)
        page = client.get(f"/projects/{lead.project_id}/citations/{citation.pk}/").text
        return {
            "Model-labelled" in page,
            client.get(api(lead.project, f"citations/{citation.pk}/model-answer/")).status_code == 200,
            bool(exported(member)[citation.title]["language_model"]),
        }

    assert sees(lead) == sees(reviewer) == {False}
    decide(ABSTRACTS, reviewer, citation, "irrelevant")
    assert (sees(lead), sees(reviewer)) == ({False}, {True})
    undo(ABSTRACTS, reviewer, citation)
    decide(ABSTRACTS, lead, citation, "relevant")
    assert (sees(lead), sees(reviewer)) == ({True}, {False})


def test_exports_say_model_labelled_and_bring_back_no_vote_of_its(lead, reviewer, chat):
    _, (citation, *_) = voting_review(lead, reads_all=True)
    decide(ABSTRACTS, reviewer, citation, "irrelevant")
    row = exported(lead)[citation.title]
    assert row["language_model"] == "model-labelled: irrelevant, as second reviewer (stand-in, prompt 1)"
    assert citation.title in row["language_model_grounds"]
    copy = round_trip(lead)
    assert copy.project.decisions.votes().count() == lead.project.decisions.votes().count()
    assert copy.project.citations.get(title=citation.title).status == "awaiting_vote"


def test_an_archive_keeps_its_answers_and_votes_but_not_the_consent(lead, reviewer, chat):
    _, (citation, *_) = voting_review(lead, reads_all=True)
    decide(ABSTRACTS, reviewer, citation, "irrelevant")
    copy = restored(lead.user, b"".join(archive(lead.project))).project.members.get(user=lead.user)
    overview = Overview(copy)
    assert (overview.is_current, overview.settled, overview.unread) == (False, 1, 0)
    assert said(copy, "model_votes") == said(lead, "model_votes")
    delete_project(copy, copy.project.name)
    run_jobs()
    assert (Project.objects.count(), Confirmation.objects.count(), Answer.objects.count()) == (1, 1, 30)


def test_the_ranking_has_its_answers_until_it_is_turned_off(lead, chat):
    settled_review(lead)
    control.turn_on(lead, reads_all=True)
    run_jobs()
    known = evidence.gather(lead.project, corpus.for_fitting(lead.project_id))
    assert sorted(known.answers) == [-1] * 15 + [1] * 15
    control.turn_off(lead)
    assert not evidence.gather(lead.project, corpus.for_fitting(lead.project_id)).answers.any()


def test_an_exclusion_that_it_disputes_comes_first_in_the_second_look(lead, chat):
    settled_review(lead, irrelevant=40)
    change_settings(lead, second_look=True)
    run_jobs()
    listed = Suspect.objects.filter(second_look=True).order_by("pk").values_list("citation", flat=True)
    disputed = lead.project.citations.filter(status="irrelevant").exclude(pk__in=listed).first()
    chat.reply = lambda title: judged(title, "relevant" if title == disputed.title else truth(title))
    control.turn_on(lead, reads_all=True)
    run_jobs()
    Job.objects.filter(kind="rechecks").update(not_before=disputed.project.created_at)
    run_jobs()
    assert (listed.first(), [each.citation for each in Overview(lead).disputed]) == (disputed.pk, [disputed])
    assert said(lead, "model_second_look") == [{}]


def test_it_points_to_passages_only_while_a_lead_lets_it(lead, reviewer, chat):
    settled_review(lead, relevant=1, irrelevant=0)
    citation = lead.project.citations.get(status="relevant")
    add_pdf(lead, citation, citation.title)
    chat.reply = lambda text: completion({"c1": "Page 2 Adults were recruited from twelve clinics"})
    control.turn_on(lead)
    run_jobs()
    assert chat.titles == []
    control.configure(lead, points_to_passages=True)
    run_jobs()
    wait_out()
    [[found]] = [card["passages"] for card in FullTextCards(reviewer).of([citation])]
    assert found["passages"] == [{"page": 2, "quote": "Page 2 Adults were recruited from twelve clinics"}]
    assert (len(chat.titles), PassageSearch.objects.count()) == (1, 1)
    assert said(lead, "model_passages", FULL_TEXTS_SECTION)[0]["reports"] == 1
    control.configure(lead, points_to_passages=False)
    assert FullTextCards(reviewer).of([citation])[0]["passages"] == []
