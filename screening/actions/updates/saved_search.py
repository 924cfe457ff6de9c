"""A PubMed query that runs again by itself. screening.jobs.saved_search keeps its schedule."""

from datetime import timedelta

from django.utils import timezone

from screening import access
from screening.actions import events, jobs
from screening.actions.locking import locked
from screening.errors import Refused
from screening.models.jobs import JobKind, Queue
from screening.models.projects import Membership
from screening.models.updates import SavedSearch

SAVED_SEARCH = JobKind("saved_search", Queue.BACKGROUND)
MAX_INTERVAL_DAYS = 366


def save_search(lead: Membership, query: str, every_days: int) -> SavedSearch:
    """A new query runs at once, so that a mistake in it shows."""
    access.require_lead(lead)
    with locked(lead.project) as project:
        search = SavedSearch.objects.filter(project=project).first() or SavedSearch(project=project)
        if query == search.query:
            search.next_run_at += timedelta(days=every_days - search.every_days)
        else:
            search.next_run_at = timezone.now()
        search.query, search.every_days = query, every_days
        search.save()
        events.record(project, lead.user, "search scheduled", query=query, every_days=every_days)
        jobs.request(SAVED_SEARCH, project.pk)
    return search


def run_now(lead: Membership) -> None:
    access.require_lead(lead)
    with locked(lead.project) as project:
        if not SavedSearch.objects.filter(project=project).update(next_run_at=timezone.now()):
            raise Refused("No search is saved.")
        jobs.request(SAVED_SEARCH, project.pk)


def forget_search(lead: Membership) -> None:
    access.require_lead(lead)
    with locked(lead.project) as project:
        if SavedSearch.objects.filter(project=project).delete()[0]:
            events.record(project, lead.user, "scheduled search stopped")
