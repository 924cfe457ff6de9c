"""Fetches and saved searches, from the request to the page, while PubMed fails."""

from datetime import timedelta

import pytest
from django.utils import timezone

from screening.actions.importing.imports import fetch_pmids, search_pubmed, undo_import
from screening.actions.importing.pubmed import MAX_ATTEMPTS
from screening.jobs import fetch_pubmed
from screening.jobs.lookups import abstracts
from screening.models.blobs import Blob
from screening.models.jobs import Job
from screening.pubmed import connection
from tests.fake_pubmed import Reply
from tests.searches import import_rows
from tests.support import api, client_of, run_jobs

OUTAGE = [Reply(status=503)] * 4  # outlasts the retries of one request
TITLES = ["Yoga and falls", "Falls after cataract surgery", "Vitamin D against falls in care homes"]


@pytest.fixture(autouse=True)
def pubmed(fake_pubmed, settings):
    settings.PUBMED_URL, settings.MAIL_IS_SET_UP = fake_pubmed.url, True
    for pmid, title in enumerate(TITLES, 1):
        fake_pubmed.add(pmid, title, abstract=f"Abstract {pmid}.")
    return fake_pubmed


@pytest.fixture
def later(monkeypatch):
    """Moves the clock on, and does what the workers would then."""
    now = [timezone.now() + timedelta(minutes=1)]
    monkeypatch.setattr(timezone, "now", lambda: now[0])

    def later(times=1, **duration):
        for _ in range(times):
            now[0] += timedelta(**duration)
            run_jobs(may_fail=True)

    return later


def asked_for(pubmed):
    return [request.parameters.get("id", "search") for request in pubmed.requests]


def imports_page(lead):
    return client_of(lead).get(f"/projects/{lead.project_id}/imports/").text


def kept():
    return Blob.objects.filter(name__startswith="downloads/").exists()


def test_a_fetch_goes_on_from_where_each_outage_stopped_it(lead, pubmed, later, monkeypatch):
    monkeypatch.setattr(fetch_pubmed, "FETCH_BATCH", 1)
    monkeypatch.setattr(fetch_pubmed, "MAX_ATTEMPTS", 2)
    pubmed.next_replies = [None, None, *OUTAGE, None, *OUTAGE]
    import_ = search_pubmed(lead.project, lead.user, "falls zzz")
    later(3, minutes=1)
    import_.refresh_from_db()
    assert asked_for(pubmed) == ["search", "1", *"22222", *"33333"]
    assert (import_.state, import_.added, "zzz" in import_.warnings[0], kept()) == ("done", 3, True, False)


def test_a_list_keeps_its_unknown_pmids_through_an_outage(lead, pubmed, later, monkeypatch):
    monkeypatch.setattr(fetch_pubmed, "FETCH_BATCH", 1)
    pubmed.next_replies = [None, None, *OUTAGE]
    import_ = fetch_pmids(lead, ["9", "1", "01"])
    later(2, minutes=1)
    import_.refresh_from_db()
    assert (import_.added, import_.merged) == (1, 0)
    assert import_.skipped == ["PubMed has no record with the PMID 9."]


def test_a_cancelled_fetch_leaves_nothing(lead, pubmed, later):
    pubmed.next_replies = [None, *OUTAGE]
    import_ = search_pubmed(lead.project, lead.user, "falls")
    later(minutes=1)
    assert kept()
    undo_import(lead, import_)
    later(minutes=1)
    assert (kept(), lead.project.citations.count()) == (False, 0)


def test_a_refused_key_ends_a_fetch_and_a_search_for_abstracts_at_once(lead, pubmed, settings):
    settings.PUBMED_API_KEY = "mistyped"
    import_rows(lead, {"title": TITLES[0], "pmid": "1"})
    search_pubmed(lead.project, lead.user, "falls")
    client_of(lead).post(api(lead.project, "missing-abstracts/"))
    run_jobs()
    page = imports_page(lead)
    assert (page.count("does not accept the API key"), "by itself" in page) == (2, False)
    assert len(pubmed.requests) == 2


def test_a_search_for_abstracts_resumes_gives_up_and_can_be_asked_for_again(lead, pubmed, later, monkeypatch):
    monkeypatch.setattr(abstracts, "CITATIONS_A_TURN", 1)
    unknown = {"title": "Sleep in night-shift nurses", "pmid": "9"}
    import_rows(lead, unknown, {"title": TITLES[0], "pmid": "1"}, {"title": TITLES[1], "pmid": "2"})
    client, route = client_of(lead), api(lead.project, "missing-abstracts/")
    pubmed.next_replies = [None] * 3 + OUTAGE * MAX_ATTEMPTS
    client.post(route)
    later(MAX_ATTEMPTS + 1, minutes=10)
    assert asked_for(pubmed) == [*"991", *"2222" * MAX_ATTEMPTS]
    assert "(HTTP 503). Winnow stopped after" in imports_page(lead)
    client.post(route)
    later(minutes=1)
    assert client.get(route).json()["error"] == ""
    assert not lead.project.citations.filter(abstract="").exclude(pmid="9")


def save_search(lead):
    search = {"query": "falls", "every_days": 7}
    assert client_of(lead).put(api(lead.project, "update/search/"), search, format="json").status_code == 200


@pytest.mark.parametrize("when", ["before", "during"])
def test_a_saved_search_that_hangs_frees_its_worker_and_is_tried_again(
    lead, pubmed, later, monkeypatch, when
):
    save_search(lead)
    pubmed.next_replies = [Reply(hangs=when)]
    with monkeypatch.context() as impatient:
        impatient.setattr(connection, "MAX_REPLY_SECONDS", 0.05)
        later(seconds=1)
    assert "did not answer in time" in imports_page(lead)
    later(minutes=1)
    assert (lead.project.imports.count(), lead.project.citations.count()) == (1, 3)


def test_a_saved_search_that_fails_for_good_says_why_and_keeps_its_schedule(lead, pubmed, later, mailoutbox):
    pubmed.offline = True
    save_search(lead)
    later(MAX_ATTEMPTS + 2, minutes=10)
    (failure,) = mailoutbox
    assert "failed: PubMed cannot be reached" in failure.body
    assert "Winnow stopped after" in client_of(lead).get(f"/projects/{lead.project_id}/update/").text
    assert not Job.objects.pending().filter(kind="fetch_pubmed")

    pubmed.offline = False
    later(days=6)
    assert not pubmed.requests
    later(days=1)
    later(minutes=1)
    assert "added 3 new citations" in mailoutbox[1].body

    pubmed.add(4, "Dancing prevents falls")
    later(days=30)  # as when the computer was off
    later(2, minutes=1)
    assert asked_for(pubmed) == ["search", "1,2,3", "search", "4"]
    assert len(mailoutbox) == 3
