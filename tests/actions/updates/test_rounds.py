"""An update shows the previous version and the new searches apart, and counts no study twice."""

import pytest

from screening.actions.deciding.decisions import decide, decide_many
from screening.actions.deciding.reasons import add_reason
from screening.actions.finishing import machine
from screening.actions.finishing.report import fill_in
from screening.actions.full_text.seeking import set_state
from screening.actions.full_text.studies import link
from screening.actions.importing.imports import start_import, undo_import
from screening.actions.importing.searches import edit_search
from screening.actions.updates.earlier_reviews import start_from
from screening.actions.updates.new_searches import import_update
from screening.actions.updates.rounds import start_update, take_back
from screening.errors import Refused
from screening.models.full_texts import sought
from screening.queries.finishing.report import flow
from screening.stages import ABSTRACTS, FULL_TEXTS
from tests.finishing import screen, skip_the_wait
from tests.full_texts import send_on
from tests.prisma import numbers, pool, records_in, search_file, searched
from tests.support import api, client_of, run_jobs


def same_project(lead):
    start_update(lead)
    return lead


def new_project(lead):
    new = start_from([lead], "Update")
    skip_the_wait("carry_over")
    new.project.refresh_from_db()
    return new


either_project = pytest.mark.parametrize("updated", [same_project, new_project])


def include(lead, citations):
    decide_many(FULL_TEXTS, lead, [citation.pk for citation in citations], "relevant")


def typed(lead, assessed, included, **more):
    excluded = [{"name": "Wrong design", "count": assessed - included}]
    counts = {"reports_included": included, "studies_included": included}
    fill_in(lead, not_retrieved=0, assessed=assessed, excluded=excluded, **counts, **more)


def studies(lead):
    """Previous, new and in all."""
    counts = flow(lead)
    return counts.earlier_studies, counts.studies_included, counts.total_studies


@pytest.fixture
def assessed_here(lead):
    """Of ten records, four reports of three studies are included, one is excluded and one was not found."""
    searched(lead, 0, 10, "Embase")
    reports = send_on(lead, pool(lead, 0, 6))
    screen(lead, pool(lead, 6, 8), "irrelevant")
    machine.exclude(lead, "rest")
    run_jobs()
    include(lead, reports[:4])
    link(lead, [reports[0].pk, reports[1].pk])
    decide(FULL_TEXTS, lead, reports[4], "irrelevant", reason=add_reason(lead, "Wrong design"))
    set_state(lead, reports[5], "not_retrieved")
    assert (studies(lead), flow(lead).problems) == ((None, 3, 3), [])


@pytest.fixture
def assessed_elsewhere(lead):
    searched(lead, 0, 6, "Embase")
    send_on(lead, pool(lead, 0, 4))
    screen(lead, pool(lead, 4, 6), "irrelevant")
    typed(lead, 4, 3)


@pytest.mark.parametrize("in_new_project", [False, True])
def test_88_studies_and_18_new_ones_are_106_and_never_194(lead, in_new_project):
    searched(lead, 0, 160, "Embase")
    screen(lead, pool(lead, 0, 158), "relevant")
    screen(lead, pool(lead, 158, 160), "irrelevant")
    typed(lead, 158, 88)
    lead = new_project(lead) if in_new_project else lead
    lead.project.refresh_from_db()
    import_update(lead, search_file(150, 195), "new.csv", "Embase")
    run_jobs()
    screen(lead, pool(lead, 160, 190), "relevant")
    screen(lead, pool(lead, 190, 195), "irrelevant")

    typed(lead, 188, 106, earlier_studies=88)
    assert flow(lead).problems == ["0 not retrieved + 188 assessed = 188, but 30 were sought."]
    typed(lead, 30, 18)
    counts = flow(lead)
    assert (studies(lead), counts.problems) == ((88, 18, 106), [])
    assert (counts.sources, counts.duplicates) == ([{"name": "Embase", "count": 45}], 10)
    assert lead.project.full_texts.filter(sought()).count() == 30


@either_project
def test_a_new_report_of_an_old_study_is_no_new_study(lead, assessed_here, updated):
    lead = updated(lead)
    searched(lead, 2, 14, "Embase")
    new = send_on(lead, pool(lead, 10, 14))
    include(lead, new)
    link(lead, [new[0].pk, pool(lead, 1, 2)[0].pk])
    link(lead, [new[1].pk, new[2].pk])
    shown = numbers(lead)
    assert (studies(lead), flow(lead).problems) == ((3, 2, 5), [])
    assert (shown["earlier_reports"], shown["reports_included"], shown["total_reports"]) == (4, 4, 8)
    assert (shown["duplicates"], records_in(lead, "sought")) == (8, [10, 11, 12, 13])

    lead = updated(lead)
    searched(lead, 13, 15, "Embase")
    include(lead, send_on(lead, pool(lead, 14, 15)))
    assert (studies(lead), flow(lead).total_reports, flow(lead).problems) == ((5, 1, 6), 9, [])


@either_project
def test_what_the_previous_version_passed_over_counts_in_the_update(lead, assessed_here, updated):
    lead = updated(lead)
    searched(lead, 10, 11, "Embase")
    screen(lead, pool(lead, 10, 11), "irrelevant")
    [found_at_last], [rescued] = pool(lead, 5, 6), pool(lead, 9, 10)
    set_state(lead, found_at_last, "to_assess")
    decide(ABSTRACTS, lead, rescued, "relevant")
    include(lead, [found_at_last, rescued])
    assert (studies(lead), flow(lead).problems) == ((3, 2, 5), [])
    assert records_in(lead, "studies_included") == [5, 9]


def test_what_was_left_undecided_is_no_source_of_the_update(lead):
    searched(lead, 0, 4, "Embase")
    screen(lead, pool(lead, 0, 2), "irrelevant")
    lead = new_project(lead)
    searched(lead, 4, 6, "CINAHL")
    assert flow(lead).sources == [{"name": "CINAHL", "count": 2}]
    assert "Records of the previous version that are not screened: 2." in flow(lead).problems


def test_two_earlier_reviews_that_share_a_study_count_it_once(lead, assessed_here):
    other = new_project(lead)
    searched(other, 10, 11, "Embase")
    include(other, send_on(other, pool(other, 10, 11)))
    both = start_from([lead, other], "Both")
    skip_the_wait("carry_over")
    assert (flow(both).earlier_studies, flow(both).earlier_reports) == (4, 5)


@either_project
@pytest.mark.parametrize(("fixture", "reports"), [("assessed_here", 29), ("assessed_elsewhere", 28)])
def test_a_version_that_was_done_outside_winnow_stays_in_the_totals(lead, request, updated, fixture, reports):
    request.getfixturevalue(fixture)
    fill_in(lead, earlier_studies=20, earlier_reports=25)
    lead = updated(lead)
    assert (flow(lead).earlier_studies, flow(lead).earlier_reports) == (23, reports)


def test_an_update_is_taken_back_with_all_that_was_typed(lead, assessed_elsewhere):
    before = numbers(lead)
    round_ = start_update(lead)
    with pytest.raises(Refused, match="nothing to update"):
        start_update(lead)
    import_ = searched(lead, 4, 9, "CINAHL")
    with pytest.raises(Refused, match="This update has searches"):
        take_back(lead, round_)
    undo_import(lead, import_)
    run_jobs()
    take_back(lead, round_)
    assert (numbers(lead), lead.project.full_texts.filter(sought()).count()) == (before, 4)


def test_no_update_starts_in_the_middle_of_an_import(lead, assessed_elsewhere):
    start_import(lead, search_file(6, 8), "more.csv")
    with pytest.raises(Refused, match="still importing"):
        start_update(lead)


def test_a_search_whose_reports_were_counted_cannot_move_to_the_update(lead, project, assessed_here):
    with pytest.raises(Refused, match="sought reports that came from here"):
        edit_search(lead, project.searches.get(), round=start_update(lead))


@pytest.mark.parametrize("is_typed", [False, True])
def test_an_update_that_was_imported_as_any_search_is_noticed_and_put_right(lead, request, is_typed):
    request.getfixturevalue("assessed_elsewhere" if is_typed else "assessed_here")
    late = searched(lead, 20, 22, "Embase")
    new = send_on(lead, pool(lead, 20, 22))
    typed(lead, 6, 5) if is_typed else include(lead, new)
    fill_in(lead, earlier_studies=30, earlier_reports=30)
    assert flow(lead).problems == []
    fill_in(lead, earlier_studies=3, earlier_reports=3 if is_typed else 4)
    [problem] = flow(lead).problems
    assert "counted twice" in problem

    client, url = client_of(lead), f"/projects/{lead.project_id}/update/"
    form = client.get(url).context["start_form"]
    assert form["imports"].value() == [late.pk]
    client.post(f"{url}start/", {"after": 1, "imports": late.pk})
    assert lead.project.rounds.last().started_at == late.created_at
    if is_typed:
        typed(lead, 2, 2)
    assert (studies(lead), flow(lead).problems) == ((3, 2, 5), [])


def test_reports_that_were_assessed_elsewhere_stay_so_when_an_import_moves(lead, project):
    searched(lead, 0, 4, "Embase")
    screen(lead, pool(lead, 0, 1), "irrelevant")
    late = searched(lead, 4, 6, "CINAHL")
    send_on(lead, pool(lead, 1, 6))
    start_update(lead, imports=[late])
    assert (project.full_texts.filter(sought()).count(), records_in(lead, "sought")) == (2, [4, 5])


def test_a_second_tab_starts_no_second_update(lead, project, assessed_here):
    client, url = client_of(lead), f"/projects/{project.pk}/update/start/"
    assert "It now includes 3 studies in 4 reports." in client.get(f"/projects/{project.pk}/update/").text
    client.post(url, {"after": 1})
    searched(lead, 10, 11, "Embase")
    assert "has just been started" in client.post(url, {"after": 1}, follow=True).text
    assert project.rounds.count() == 2


def test_the_api_starts_lists_and_takes_back_an_update(lead, project, assessed_elsewhere):
    client, url = client_of(lead), api(project, "rounds/")
    assert client.post(url, {"previous_studies": 0, "previous_reports": 2}, format="json").status_code == 400
    made = client.post(url, {"previous_studies": 2}, format="json").json()
    assert (made["number"], made["previous_studies"], made["previous_reports"]) == (2, 2, 3)
    assert [each["number"] for each in client.get(url).json()["results"]] == [1, 2]
    assert [client.delete(f"{url}{number}/").status_code for number in (1, 2, 2)] == [400, 204, 404]
