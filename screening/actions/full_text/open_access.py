"""Asking for open-access copies of the full texts that have no PDF."""

from django.utils import timezone

from screening import access
from screening.actions import events, jobs
from screening.actions.locking import locked
from screening.errors import Refused
from screening.models.jobs import JobKind, Queue
from screening.models.open_access import CopyLookup, Outcome
from screening.models.projects import Membership
from screening.queries.full_text.missing import to_look_up, waiting_lookups
from screening.rules.chunks import chunks

FETCH_COPIES = JobKind("fetch_copies", Queue.BACKGROUND)


def fetch_copies(lead: Membership) -> None:
    """Look for all of them again, or add those that are new to a search that is under way."""
    access.require_lead(lead)
    with locked(lead.project) as project:
        wanted = set(to_look_up(project).values_list("pk", flat=True))
        if under_way := waiting_lookups(project).first():
            asked_at = under_way.asked_at
            wanted -= set(project.copy_lookups.filter(asked_at=asked_at).values_list("pk", flat=True))
        elif wanted:
            asked_at = timezone.now()
        else:
            raise Refused("There is nothing to look for: no full text without a PDF has a DOI or PMID.")
        for chunk in chunks(sorted(wanted)):
            project.copy_lookups.filter(pk__in=chunk).delete()
            CopyLookup.objects.bulk_create(
                CopyLookup(project=project, citation_id=pk, asked_by=lead.user, asked_at=asked_at)
                for pk in chunk
            )
        if wanted:
            events.record(project, lead.user, "open-access copies requested", full_texts=len(wanted))
        jobs.request(FETCH_COPIES, project.pk)


def cancel(lead: Membership) -> None:
    """The copies that have come are kept."""
    access.require_lead(lead)
    with locked(lead.project) as project:
        cause = "The search was cancelled before this one was done."
        if left := waiting_lookups(project).update(outcome=Outcome.CANCELLED, cause=cause):
            events.record(project, lead.user, "open-access search cancelled", full_texts=left)
