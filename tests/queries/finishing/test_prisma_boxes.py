"""Each number of a new review's diagram, its list, and what keeps the diagram a draft."""

import re
from html import unescape

import pytest

from screening.actions.abstracts.pilots import start_pilot
from screening.actions.deciding.decisions import decide
from screening.actions.deciding.reasons import add_reason
from screening.actions.duplicates.by_hand import judge_pair, mark_duplicate, unmerge
from screening.actions.finishing import machine
from screening.actions.finishing.double_check import start_check
from screening.actions.finishing.report import fill_in
from screening.actions.full_text.seeking import set_state
from screening.actions.full_text.studies import link
from screening.actions.importing.imports import start_import, undo_import
from screening.actions.team.projects import change_settings
from screening.models.searches import Search
from screening.queries.finishing.report import flow
from screening.stages import ABSTRACTS, FULL_TEXTS
from tests.finishing import screen
from tests.full_texts import send_on
from tests.prisma import numbers, pool, records_in, search_file, searched
from tests.support import api, client_of, run_jobs


@pytest.fixture
def finished(lead):
    """Ten records, of which four were sought and assessed elsewhere."""
    searched(lead, 0, 10, "Embase")
    send_on(lead, pool(lead, 0, 4))
    screen(lead, pool(lead, 4, 10), "irrelevant")
    fill_in(lead, not_retrieved=0, assessed=4, reports_included=4, studies_included=3)
    assert open_points(lead) == {}


@pytest.fixture
def both_columns(lead):
    """Citation searching came first, and found two records that Embase has too."""
    searched(lead, 18, 26, "", kind="citation_searching")
    searched(lead, 0, 12, "MEDLINE", duplicates_removed=5, removed_for_other_reasons=2)
    searched(lead, 8, 20, "Embase")
    searched(lead, 30, 33, "ClinicalTrials.gov", kind="register")
    searched(lead, 25, 28, "WHO", kind="website")
    send_on(lead, [*pool(lead, 0, 5), *pool(lead, 18, 24)])
    screen(lead, [*pool(lead, 5, 18), *pool(lead, 24, 27)], "irrelevant")
    machine.exclude(lead, "rest")
    run_jobs()


def open_points(lead):
    """As the page shows them: each one's text, and the page that it links to."""
    client, start = client_of(lead), f"/projects/{lead.project_id}/"
    notice = re.search(r'id="sums">(.*)', client.get(f"{start}report/").text)[1]
    links = {f"{unescape(text)}.": url for url, text in re.findall(r'<a href="(.*?)">(.*?)</a>', notice)}
    assert ("ready to publish" in notice) == (not links)
    assert all(client.get(url, follow=True).status_code == 200 for url in links.values())
    return {text: url.removeprefix(start) for text, url in links.items()}


def test_a_record_counts_once_and_in_its_own_column(lead, both_columns):
    reason, reports = add_reason(lead, "Wrong design"), [*pool(lead, 0, 5), *pool(lead, 18, 24)]
    for report in (*reports[:3], *reports[5:9]):
        decide(FULL_TEXTS, lead, report, "relevant")
    for report in (reports[3], reports[9]):
        decide(FULL_TEXTS, lead, report, "irrelevant", reason=reason)
    set_state(lead, reports[4], "ongoing")
    set_state(lead, reports[10], "not_retrieved")
    link(lead, [reports[0].pk, reports[8].pk])
    assert numbers(lead) == {
        "identified": 34,
        "databases": 31,
        "databases:MEDLINE": 19,
        "databases:Embase": 12,
        "registers": 3,
        "registers:ClinicalTrials.gov": 3,
        "removed": 11,
        "duplicates": 9,
        "removed_for_other_reasons": 2,
        "screened": 23,
        "screened_out": 16,
        "excluded_by_people": 13,
        "excluded_by_machine": 3,
        "sought": 7,
        "assessed": 7,
        "excluded": 1,
        "excluded:Wrong design": 1,
        "ongoing": 1,
        "other_identified": 11,
        "other_sources:Citation searching": 8,
        "other_sources:Website: WHO": 3,
        "other_removed": 3,
        "other_duplicates": 3,
        "other_screened": 8,
        "other_screened_out": 4,
        "other_excluded_by_people": 3,
        "other_excluded_by_machine": 1,
        "other_sought": 4,
        "other_not_retrieved": 1,
        "other_assessed": 3,
        "other_excluded": 1,
        "other_excluded:Wrong design": 1,
        "studies_included": 6,
        "reports_included": 7,
    }
    assert records_in(lead, "other_duplicates") == [18, 19, 25]
    assert records_in(lead, "sought") == [0, 1, 2, 3, 4, 18, 19]
    assert records_in(lead, "studies_included") == [0, 1, 2, 18, 19, 20]
    assert flow(lead).problems == []


def test_typed_counts_fill_both_columns(lead, project, both_columns):
    typed = {"not_retrieved": 1, "assessed": 6, "excluded": "Age: 1\nAge: 1", "other_not_retrieved": 0}
    typed |= {"reports_included": 7, "studies_included": 5}
    client, page = client_of(lead), f"/projects/{project.pk}/report/"
    client.post(page, typed)
    assert open_points(lead) == {"The full-text boxes are not all filled in.": "report/#typed-counts"}
    client.post(page, {"other_assessed": 4, "other_excluded": "Dose: 1"})
    found = numbers(lead)
    assert (found["excluded:Age"], found["other_excluded:Dose"], open_points(lead)) == (2, 1, {})
    assert "Typed by a lead." in client.get(f"{page}records/", {"box": "other_excluded:Dose"}).text


def test_the_page_and_the_api_list_the_records_of_every_number(
    lead, project, both_columns, django_assert_max_num_queries
):
    Search.objects.filter(source="Embase").update(source="<b>Emb&se #1/? 中文")
    client = client_of(lead)
    shown = client.get(api(project, "report/")).json()["numbers"]
    page = client.get(f"/projects/{project.pk}/report/").text
    assert "<b>Emb" not in page
    links = [unescape(url) for url in re.findall(r'<a href="([^"]*)" aria-label="[^"]*\(n = ', page)]
    assert len(set(links)) == len(shown)
    [embase] = [url for url in links if "Emb" in url]
    assert client.get(embase).text.count(f'href="/projects/{project.pk}/citations/') >= 12
    for number in shown[:8]:
        with django_assert_max_num_queries(30):
            listed = client.get(api(project, "report/records/"), {"box": number["box"]}).json()
        assert listed["count"] == len(listed["results"]) == number["listed"]
    assert (shown[2]["count"], shown[2]["listed"], shown[2]["note"]) == (
        19,
        12,
        "Includes 7 stated in the search log",
    )
    assert client.get(api(project, "report/records/?box=nothing")).status_code == 404
    assert client.get(f"/projects/{project.pk}/report/records/?box=nothing").status_code == 302


def test_no_list_tells_a_blind_lead_how_a_pilot_citation_was_decided(lead, reviewer, project):
    searched(lead, 0, 4, "Embase")
    change_settings(lead, blind_leads=True)
    citation, client = start_pilot(lead, 1).entries.get().citation, client_of(lead)
    decide(ABSTRACTS, reviewer, citation, "irrelevant")
    box = "report/records/?box=excluded_by_people"
    assert client.get(api(project, box)).json()["results"] == []
    assert "This box has 1." in client.get(f"/projects/{project.pk}/{box}").text
    decide(ABSTRACTS, lead, citation, "irrelevant")
    assert [row["id"] for row in client.get(api(project, box)).json()["results"]] == [citation.pk]


def test_a_merge_and_an_undone_import_move_the_numbers_and_give_them_back(lead, both_columns):
    before = numbers(lead)
    [by_citation], [by_database] = pool(lead, 20, 21), pool(lead, 0, 1)
    mark_duplicate(lead, by_database, by_citation)
    merged = numbers(lead)
    assert (merged["sought"], merged["other_sought"], merged["other_duplicates"]) == (7, 3, 4)
    unmerge(lead, by_database)
    undo_import(lead, searched(lead, 0, 40, "Scopus"))
    run_jobs()
    assert numbers(lead) == before


def test_a_search_that_is_imported_again_counts_once(lead):
    searched(lead, 0, 10, "Embase")
    once = numbers(lead)
    searched(lead, 0, 10, "Embase")
    assert numbers(lead) == once
    assert (once["identified"], once["not_screened"], "duplicates" in once) == (10, 10, False)


def test_missing_boxes_and_more_studies_than_reports_are_open(lead, finished):
    fill_in(lead, studies_included=880)
    assert list(open_points(lead)) == ["Included studies (880) outnumber their reports (4)."]
    fill_in(lead, studies_included=3, earlier_studies=12)
    assert list(open_points(lead)) == ["The previous version's studies and reports are not both filled in."]
    fill_in(lead, earlier_reports=15)
    assert (open_points(lead), numbers(lead)["total_studies"], numbers(lead)["total_reports"]) == ({}, 15, 19)


def test_doubtful_duplicates_and_unnamed_sources_are_open(lead, project, finished):
    first, second = pool(lead, 4, 6)
    pair = project.doubtful_pairs.create(first=first, second=second, reason="Alike")
    assert open_points(lead) == {"Possible duplicates that await a judgement: 1.": "duplicates/"}
    judge_pair(lead, pair, distinct=True)
    project.searches.update(source="")
    assert list(open_points(lead)) == ["Searches whose source is not named: 1."]


def test_work_under_way_is_open(lead, finished):
    start_import(lead, search_file(10, 14), "more.csv")
    assert flow(lead).problems == ["An import is under way."]
    run_jobs()
    lead.project.searches.update(source="Embase")
    unscreened = "Records neither screened nor excluded by machine: 4."
    assert open_points(lead) == {unscreened: "citations/?status=unscreened"}
    machine.exclude(lead, "rest")
    assert flow(lead).problems == ["An exclusion by machine, or its undo, is under way.", unscreened]
    run_jobs()
    start_check(lead, lead, 4)
    assert open_points(lead) == {"A double-check of the machine's exclusions is not finished.": "machine/"}
    *others, last = pool(lead, 10, 14)
    screen(lead, others, "irrelevant")
    decide(ABSTRACTS, lead, last, "maybe")
    assert open_points(lead)["Records that await a vote or a ruling: 1."] == "maybes/"
