from contextlib import nullcontext
from datetime import timedelta
from io import BytesIO

import pytest
from django.utils import timezone

from screening import storage
from screening.actions import jobs
from screening.actions.full_text import files, open_access
from screening.jobs import fetch_copies
from screening.jobs.fetch_copies import finding
from screening.jobs.fetch_copies.finding import Finder
from screening.models.full_texts import FullTextStatus
from screening.models.jobs import Job, Queue
from screening.models.open_access import CopyLookup
from screening.models.pacing import Pace
from screening.outside import client
from screening.outside.errors import TimedOut
from screening.pdfs import Contents, Inspector
from screening.workers import turns
from screening.workers.leases import claim
from screening.workers.runner import MAX_ATTEMPTS
from tests.fake_open_access import THROTTLED, services
from tests.fake_web import LOOPBACK, Reply, redirect, web
from tests.full_texts import send_on
from tests.pdfs import made_up
from tests.support import add_citations, api, client_of, run_jobs

__all__ = ["services", "web"]

TITLES = [
    "Tai chi to prevent falls in older people living at home: a randomised trial",
    "Second-eye cataract surgery and the rate of fractures among elderly women",
    "Vitamin D supplements for residents of care homes in northern Scotland",
]


@pytest.fixture(scope="module")
def _inspector():
    with Inspector() as inspector:
        yield inspector


@pytest.fixture(autouse=True)
def _one_parser(_inspector, monkeypatch):
    monkeypatch.setattr(fetch_copies, "Inspector", lambda: nullcontext(_inspector))


@pytest.fixture
def sought(lead):
    """Three full texts, whose DOIs are 10.1000/0, 10.1000/1 and 10.1000/2."""
    made = [add_citations(lead.project, 1, title=t, doi=f"10.1000/{n}")[0] for n, t in enumerate(TITLES)]
    send_on(lead, made)
    Job.objects.all().delete()
    return made


def pdf(number, **options):
    return made_up.article(TITLES[number], doi=f"10.1000/{number}", **options)


def fetch(lead):
    assert client_of(lead).post(api(lead.project, "full-texts/open-access/")).status_code == 202
    run_jobs()


def progress(lead):
    return client_of(lead).get(api(lead.project, "full-texts/open-access/")).json()


def page(lead):
    return client_of(lead).get(f"/projects/{lead.project_id}/full-texts/missing/").text


def article(citation):
    return FullTextStatus.objects.get(pk=citation.pk).article


def lookup(citation):
    return CopyLookup.objects.get(pk=citation.pk)


def after_the_wait():
    Pace.objects.all().delete()
    CopyLookup.objects.update(not_before=timezone.now())
    Job.objects.update(not_before=timezone.now())
    run_jobs()


def test_copies_come_from_each_service_and_say_their_source_and_version(
    lead, sought, services, web, settings
):
    settings.UNPAYWALL_EMAIL = "library@example.org"
    preprint = services.location("repository.test/0", pdf(0, pages=3), version="submittedVersion")
    moved = redirect(web.serve("journal.test/0.pdf", pdf(0)))
    services.openalex("doi:10.1000/0", preprint, services.location("journal.test/0", moved))
    sought[1].pmid = "77"
    sought[1].save(update_fields=["pmid"])
    services.openalex("pmid:77", pmcid=123)
    services.pmc(123, pdf(1), manuscript=True)
    services.unpaywall("10.1000/2", web.serve("repository.test/2", pdf(2)))
    fetch(lead)
    copies = [article(citation).open_copy for citation in sought]
    assert [(copy.file.name, copy.found_by, copy.licence) for copy in copies] == [
        ("Published version from Made-up Trials.pdf", "OpenAlex", ""),
        ("Accepted manuscript from PubMed Central.pdf", "PubMed Central", "CC BY"),
        ("Published version from repository.test.pdf", "Unpaywall", "cc-by"),
    ]
    with storage.open(lead.project_id, copies[0].file.digest) as file:
        assert file.read() == pdf(0)
    assert "unpaywall.test/v2/10.1000/2?email=library@example.org" in web.requests
    assert progress(lead).items() >= {"total": 3, "waiting": 0, "attached": 3}.items()
    assert [title in page(lead) for title in TITLES] == [False, True, False]
    one = client_of(lead).get(f"/projects/{lead.project_id}/full-texts/{sought[1].pk}/").text
    assert "It may differ from the published report." in one


def test_nothing_but_the_right_article_is_attached_and_each_cause_is_kept(lead, sought, services, web):
    cites_it = made_up.article("A letter on hip protectors", body=f"See {TITLES[0]}. doi:10.1000/0")
    inside = redirect(web.serve(f"{LOOPBACK}/0.pdf", pdf(0)))
    cases = [
        (made_up.web_page(), "failed", "a web page in place of the PDF"),
        (b"", "failed", "an empty file"),
        (made_up.damaged(), "failed", "a damaged PDF"),
        (Reply(status=403), "failed", "refused the request (HTTP 403)"),
        (inside, "failed", "is on a private network"),
        (made_up.scanned(), "doubtful", "a scan"),
        (pdf(1), "doubtful", "may be another article"),
        (cites_it, "doubtful", "may be another article"),
    ]
    services.openalex("doi:10.1000/1")
    for reply, outcome, cause in cases:
        services.openalex("doi:10.1000/0", services.location("journal.test/0", reply))
        open_access.fetch_copies(lead)
        run_jobs()
        first = lookup(sought[0])
        assert (first.outcome, cause in first.cause, first.link) == (outcome, True, web.url("journal.test/0"))
    assert not lead.project.full_text_files.exists()
    assert not [place for place in web.requests if place.startswith(("unpaywall", LOOPBACK))]
    shown = page(lead)
    assert "No open-access copy is listed" in shown and "was not found" in shown and first.link in shown


def test_a_listed_address_that_is_no_web_address_is_neither_fetched_nor_linked(lead, sought, services):
    services.openalex("doi:10.1000/0", services.location("javascript:alert(1)"))
    services.openalex("doi:10.1000/1", {"landing_page_url": "javascript:alert(1)"})
    fetch(lead)
    assert ("javascript:" in page(lead), lookup(sought[0]).outcome) == (False, "failed")


def test_a_throttling_service_is_left_alone_and_no_worker_waits_for_it(lead, sought, services, web):
    services.openalex("doi:10.1000/0", services.location("journal.test/0", pdf(0)), first=[THROTTLED])
    fetch(lead)
    assert len(web.requests) == 1
    job = Job.objects.get(kind="fetch_copies")
    assert job.is_pending and job.not_before > timezone.now() + timedelta(hours=14)
    assert "OpenAlex is receiving too many requests" in page(lead)
    open_access.cancel(lead)
    fetch(lead)
    assert (len(web.requests), progress(lead)["waiting"], lookup(sought[1]).attempts) == (1, 3, 0)
    after_the_wait()
    assert progress(lead).items() >= {"waiting": 0, "attached": 1, "resumes_at": None}.items()


def test_failures_are_retried_and_a_preprint_is_the_last_resort(lead, sought, services, web):
    preprint = services.location("repository.test/0", pdf(0), version="submittedVersion")
    services.openalex("doi:10.1000/0", services.location("journal.test/0", Reply(status=500)), preprint)
    garbled = [b"", made_up.web_page(), {"ids": {}, "locations": 7}]
    services.openalex("doi:10.1000/1", services.location("journal.test/1", pdf(1)), first=garbled)
    web.serve("openalex.test/works/doi:10.1000/2", Reply(status=503))
    fetch(lead)
    for _ in fetch_copies.RETRY_SECONDS:
        assert progress(lead)["waiting"] == 3
        after_the_wait()
    assert [article(citation).open_copy.version for citation in sought[:2]] == ["preprint", "published"]
    assert (lookup(sought[2]).outcome, lookup(sought[2]).cause) == (
        "failed",
        "OpenAlex is unavailable (HTTP 503).",
    )
    assert not Job.objects.pending().filter(kind="fetch_copies")


def test_slow_sites_share_half_a_minute_and_the_next_copy_still_has_its_turn(
    lead, sought, services, monkeypatch
):
    slow = [services.location(f"journal.test/slow{number}", b"") for number in range(3)]
    services.openalex("doi:10.1000/0", *slow, services.location("repository.test/0", pdf(0)))
    waited, send = [], client.send

    def send_or_time_out(url, *, max_seconds, **options):
        if "slow" not in url:
            return send(url, max_seconds=30, **options)
        waited.append(max_seconds)
        raise TimedOut("It did not answer in time.")

    monkeypatch.setattr(client, "send", send_or_time_out)
    monkeypatch.setattr(finding, "monotonic", lambda: sum(waited))
    fetch(lead)
    assert (waited, lookup(sought[0]).outcome) == ([15, 7.5, 3.75], "attached")


@pytest.mark.parametrize("meanwhile", ["cancel", "upload"])
def test_what_people_do_during_a_download_wins(lead, sought, services, monkeypatch, meanwhile):
    services.openalex("doi:10.1000/0", services.location("journal.test/0", pdf(0)))
    find = Finder.find

    def interrupted(finder, citation, last_try):
        if meanwhile == "cancel":
            client_of(lead).delete(api(lead.project, "full-texts/open-access/"))
        elif citation == sought[0]:
            stored = storage.put(lead.project_id, BytesIO(pdf(0, pages=1)))
            files.attach_stored(lead.project, lead.user, citation, stored, "mine.pdf", contents=Contents(1))
        return find(finder, citation, last_try)

    monkeypatch.setattr(Finder, "find", interrupted)
    fetch(lead)
    names = [file.name for file in lead.project.full_text_files.all()]
    assert (names, progress(lead)["cancelled"]) == (([], 3) if meanwhile == "cancel" else (["mine.pdf"], 0))


def test_a_copy_that_someone_removed_does_not_come_back(lead, sought, services):
    services.openalex("doi:10.1000/0", services.location("journal.test/0", pdf(0)))
    fetch(lead)
    files.detach(lead.project, lead.user, article(sought[0]))
    fetch(lead)
    assert (article(sought[0]), "removed or discarded" in lookup(sought[0]).cause) == (None, True)


def test_the_search_gives_way_and_carries_on_without_repeating_itself(
    lead, sought, services, web, monkeypatch
):
    monkeypatch.setattr(turns, "SECONDS", 0)
    open_access.fetch_copies(lead)
    lease = claim(Queue.BACKGROUND)
    jobs.request(files.SWEEP, lead.project_id)
    fetch_copies.run(lease)
    assert progress(lead)["waiting"] == 2
    lease.update(lease=None, leased_until=None)
    fetch(lead)
    assert (progress(lead)["total"], progress(lead)["waiting"], len(web.requests)) == (3, 0, 3)


def test_a_refused_key_is_named_and_not_retried(lead, sought, services, web, settings):
    settings.OPENALEX_API_KEY = "mistyped"
    web.serve("openalex.test/works/doi:10.1000/0", Reply({"error": "Invalid key mistyped"}, 401))
    fetch(lead)
    assert web.headers[0]["Authorization"] == "Bearer mistyped"
    shown = page(lead)
    assert ("key or contact address" in shown, "mistyped" in shown, progress(lead)["waiting"]) == (
        True,
        False,
        0,
    )


def test_a_search_that_keeps_killing_its_worker_ends_and_says_so(lead, sought):
    open_access.fetch_copies(lead)
    Job.objects.update(attempts=MAX_ATTEMPTS)
    run_jobs(may_fail=True)
    assert (progress(lead)["waiting"], "stopped early" in lookup(sought[0]).cause) == (0, True)
