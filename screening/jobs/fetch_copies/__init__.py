"""Fetch open-access copies, one full text at a time. One that must wait is put off, and the rest go on."""

from datetime import timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

from django.utils import timezone

from screening.actions import events
from screening.actions.full_text import files
from screening.actions.full_text.open_access import FETCH_COPIES
from screening.actions.locking import locked
from screening.jobs.fetch_copies.finding import Finder, Finding, safe_link
from screening.models.jobs import Job
from screening.models.open_access import MAX_NAME_LENGTH, CopyLookup, OpenCopy, Outcome
from screening.pdfs import Inspector
from screening.queries.full_text.missing import to_look_up, waiting_lookups
from screening.workers.leases import Lease
from screening.workers.turns import Turn

RETRY_SECONDS = (20, 120, 600)  # after each try, unless the host says how long


def run(lease: Lease) -> None:
    project = lease.job.project
    waiting = waiting_lookups(project)
    with Inspector() as inspector, TemporaryDirectory() as folder:
        finder, turn = Finder(project, inspector, Path(folder)), Turn(FETCH_COPIES, project)
        while lookup := waiting.filter(not_before__lte=timezone.now()).select_related("citation").first():
            _look(lease, finder, lookup)
            if turn.gives_way():
                return
    with locked(project):
        lease.confirm()
        if soonest := waiting.first():
            lease.run_again_after(max(soonest.not_before - timezone.now(), timedelta()))


def give_up(job: Job) -> None:
    cause = "The search stopped early, because of a fault on the server. Its log has the cause."
    waiting_lookups(job.project).update(outcome=Outcome.FAILED, cause=cause)


def _look(lease: Lease, finder: Finder, lookup: CopyLookup) -> None:
    project, sent_before = lease.job.project, finder.fetcher.requests_sent
    wanted, last_try = to_look_up(project).filter(pk=lookup.pk), lookup.attempts >= len(RETRY_SECONDS)
    finding = finder.find(lookup.citation, last_try) if wanted.exists() else None
    with locked(project):
        lease.made_progress()
        if not waiting_lookups(project).filter(pk=lookup.pk, asked_at=lookup.asked_at).exists():
            return  # cancelled meanwhile
        if not finding or not wanted.exists():
            lookup.delete()
            return
        lookup.outcome, lookup.cause, lookup.link = finding.outcome, " ".join(finding.causes), finding.link
        # It was no try if every host that it needs had asked to be left alone.
        held_back = finder.fetcher.requests_sent == sent_before and all(wait for _, wait in finding.passing)
        if finding.found:
            _attach(lookup, finding)
        elif finding.passing and (held_back or not last_try):
            seconds = min(wait or RETRY_SECONDS[lookup.attempts] for _, wait in finding.passing)
            lookup.outcome, lookup.not_before = Outcome.WAITING, timezone.now() + timedelta(seconds=seconds)
            lookup.attempts += not held_back
        lookup.save()


def _attach(lookup: CopyLookup, finding: Finding) -> None:
    assert finding.found
    (copy, stored, contents), project, citation = finding.found, lookup.project, lookup.citation
    about = OpenCopy(
        url=safe_link(copy.url),
        source=copy.source[:MAX_NAME_LENGTH],
        found_by=copy.found_by,
        version=copy.version,
        licence=copy.licence[:MAX_NAME_LENGTH],
    )
    # The name goes wherever the file does, so it carries the version.
    name = f"{about}.pdf".replace("/", " ").replace("\\", " ")
    about.file = files.attach_stored(project, None, citation, stored, name, contents=contents)
    about.save()
    events.record(
        project,
        lookup.asked_by,
        "open-access copy fetched",
        citation=citation,
        copy=str(about),
        link=about.url,
    )
    lookup.outcome, lookup.cause, lookup.link = Outcome.ATTACHED, "", ""
