import pytest
from django.urls import reverse

from screening.actions.deciding.decisions import decide, decide_many
from screening.actions.full_text.studies import link
from screening.actions.team.projects import change_settings
from screening.actions.updates.rounds import start_update
from screening.models.decisions import Decision
from screening.queries.finishing.stopping import advice
from screening.queries.hindsight.losses import hindsight
from screening.stages import ABSTRACTS, FULL_TEXTS
from tests.finishing import arrive, screen
from tests.support import api, client_of, run_jobs

FINDS, LATE = 40, 390


@pytest.fixture
def pool(project):
    return arrive(project, 400)


def screen_until(lead, pool, end):
    """Forty finds, and then none."""
    screen(lead, pool[:FINDS], "relevant")
    screen(lead, pool[FINDS:end], "irrelevant")
    Decision.objects.update(score=0.5)


def with_a_late_find(lead, pool):
    screen_until(lead, pool, LATE)
    screen(lead, [pool[LATE]], "relevant")
    screen(lead, pool[LATE + 1 :], "irrelevant")
    Decision.objects.update(score=0.5)
    return pool[LATE]


def include(lead, *citations):
    for citation in citations:
        decide(FULL_TEXTS, lead, citation, "relevant")


def list_as_key(*citations):
    for citation in citations:
        citation.doi = f"10.1000/{citation.pk}"
        citation.save(update_fields=["doi"])
        citation.project.key_papers.create(text=citation.doi, doi=citation.doi)


def by_test(lead):
    return next(each for each in hindsight(lead).losses if each.rule == "test")


def places(lead):
    return {each.citation_id: tuple(each.place) for each in hindsight(lead).papers}


def test_a_late_find_is_a_loss_once_it_is_included(lead, pool):
    late = with_a_late_find(lead, pool)
    include(lead, pool[3])
    assert (hindsight(lead).verdict, by_test(lead).uncertain) == ("uncertain", 1)

    include(lead, late)
    seen = client_of(lead).get(api(lead.project, "stopping/hindsight/")).json()
    assert seen["verdict"] == "lost"
    for loss in seen["losses"]:
        assert FINDS < loss["stop_after"] == 400 - loss["screened_later"] <= LATE
        assert (loss["relevant"], loss["studies"], loss["reports"], loss["uncertain"]) == (1, 1, 1, 0)
    assert [(each["screened_as"], each["how"], each["after_stop"]) for each in seen["papers"]] == [
        (LATE + 1, "ranked", ["estimate", "test"]),
        (4, "ranked", []),
    ]
    page = client_of(lead).get(reverse("hindsight", args=[lead.project_id]))
    assert "You would have lost 1 included study by the estimate" in page.text

    reason = lead.project.reasons.create(text="Wrong population")
    decide(FULL_TEXTS, lead, late, "irrelevant", reason=reason)
    assert hindsight(lead).answer == "No"


def test_a_study_is_not_lost_if_another_of_its_reports_came_in_time(lead, pool):
    late = with_a_late_find(lead, pool)
    include(lead, pool[3], late)
    link(lead, [pool[3].pk, late.pk])
    assert (by_test(lead).studies, by_test(lead).reports, hindsight(lead).verdict) == (0, 1, "none_lost")


def test_the_replay_stops_where_the_advice_did_and_knows_nothing_beyond(lead, pool):
    screen_until(lead, pool, 60)
    assert hindsight(lead).verdict == "no_stop"
    end = 60 + advice(lead).test.irrelevant_needed
    screen(lead, pool[60 : end - 1], "irrelevant")
    assert by_test(lead).stop_after is None
    screen(lead, [pool[end - 1]], "irrelevant")
    assert (by_test(lead).stop_after, by_test(lead).screened_later) == (end, 0)
    assert hindsight(lead).answer != "No"


def test_a_study_that_was_hand_picked_after_the_stop_is_not_called_lost(lead, pool):
    screen_until(lead, pool, LATE)
    decide(ABSTRACTS, lead, pool[LATE], "relevant")
    include(lead, pool[LATE])
    assert (by_test(lead).studies, by_test(lead).uncertain) == (0, 1)
    assert places(lead) == {pool[LATE].pk: ("picked", LATE + 1, None)}
    assert hindsight(lead).ranked == []


def test_a_later_import_starts_the_screening_again(lead, pool):
    screen_until(lead, pool, 400)
    before = by_test(lead)
    later = arrive(lead.project, 30)
    screen(lead, later[:5], "relevant")
    include(lead, *later[:5])
    assert by_test(lead) == before
    assert places(lead)[later[4].pk] == ("untrained", 405, None)


def test_key_papers_have_a_place_only_if_someone_read_them(lead, pool):
    ranked, in_bulk, unread = pool[5], pool[300], pool[301]
    list_as_key(ranked, in_bulk, unread)
    lead.project.key_papers.create(text="10.1000/elsewhere", doi="10.1000/elsewhere")
    decide_many(ABSTRACTS, lead, [in_bulk.pk], "relevant")
    screen_until(lead, pool, 100)
    run_jobs()
    found, seen = places(lead), hindsight(lead)
    assert (found[ranked.pk], found[in_bulk.pk]) == (("ranked", 6, None), ("in_bulk", None, None))
    assert found[unread.pk][:2] == ("unread", None) and 1 <= found[unread.pk][2] <= 299
    assert (seen.key_papers_unread, seen.key_papers_missed) == (1, 1)


def test_a_blind_lead_is_not_told_how_a_colleague_voted_on_a_key_paper(lead, reviewer, pool):
    change_settings(lead, blind_leads=True, reviewers_per_citation=2)
    lead.project.refresh_from_db()
    list_as_key(*pool[:2])
    screen(reviewer, pool[:1], "relevant")
    screen(reviewer, pool[1:2], "irrelevant")
    assert set(places(lead).values()) == {("withheld", None, None)}


def test_an_update_is_judged_without_the_previous_version(lead, pool):
    include(lead, with_a_late_find(lead, pool))
    list_as_key(pool[0])
    start_update(lead)
    assert places(lead) == {pool[0].pk: ("inherited", None, None)}
    assert hindsight(lead).verdict == "no_stop"


def test_an_empty_project_has_nothing_to_show(lead):
    assert "No rule has said stop" in client_of(lead).get(reverse("hindsight", args=[lead.project_id])).text
