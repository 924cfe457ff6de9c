"""Starting, cancelling and concluding any look-up. screening.jobs.lookups does the work."""

from collections.abc import Sequence
from typing import Any

from screening import access
from screening.actions import events, jobs
from screening.actions.locking import locked
from screening.errors import Refused
from screening.models.jobs import JobKind, Queue
from screening.models.lookups import Lookup, LookupKind
from screening.models.projects import Membership

LOOKUPS = JobKind("lookups", Queue.BACKGROUND)
CANCELLED = "It was cancelled."


def start(lead: Membership, kind: LookupKind, wanted: Sequence[object], **fields: Any) -> Lookup:
    """It takes the place of the last of its kind. `fields` are those of Lookup."""
    access.require_lead(lead)
    with locked(lead.project) as project:
        if last := project.lookups.defer("wanted").filter(kind=kind).first():
            if last.is_under_way:
                raise Refused(f"A {last} is under way. Wait for it, or cancel it.")
            if last.awaits_import:
                raise Refused(f"First import or discard what the last {last} found.")
            project.jobs.filter(kind=LOOKUPS.name, target=last.pk).delete()
            last.delete()
        lookup = project.lookups.create(
            kind=kind, asked_by=lead.user, wanted=list(wanted), total=len(wanted), **fields
        )
        events.record(project, lead.user, f"{lookup} started", papers=lookup.total)
        jobs.request(LOOKUPS, project.pk, lookup.pk)
    return lookup


def resume(lead: Membership, lookup: Lookup) -> None:
    """Try at once if it is waiting, or go on from where it stopped. Safe to repeat."""
    access.require_lead(lead)
    with locked(lead.project):
        _reload(lookup)
        if lookup.can_go_on:
            _run_now(lookup, stopped=False, error="")


def cancel(lead: Membership, lookup: Lookup) -> None:
    """What it has found so far is kept. Safe to repeat."""
    access.require_lead(lead)
    with locked(lead.project) as project:
        _reload(lookup)
        if lookup.is_under_way and lookup.done < lookup.total and not lookup.stopped:
            events.record(project, lead.user, f"{lookup} cancelled", left=lookup.total - lookup.done)
            stop(lookup, CANCELLED)


def stop(lookup: Lookup, cause: str) -> None:
    """Have the job conclude with what it has. Needs the project's lock."""
    _run_now(lookup, stopped=True, error=cause)


def import_found(lead: Membership, lookup: Lookup) -> None:
    """Safe to repeat."""
    access.require_lead(lead)
    with locked(lead.project):
        _reload(lookup)
        if lookup.awaits_import:
            _run_now(lookup, accepted=True, asked_by_id=lead.user_id)
        elif not lookup.accepted:
            raise Refused(f"This {lookup} has nothing to import.")


def discard(lead: Membership, lookup: Lookup) -> None:
    access.require_lead(lead)
    with locked(lead.project) as project:
        _reload(lookup)
        if lookup.is_under_way:
            raise Refused(f"This {lookup} is under way. Cancel it first.")
        project.jobs.filter(kind=LOOKUPS.name, target=lookup.pk).delete()
        lookup.delete()


def _reload(lookup: Lookup) -> None:
    try:
        lookup.refresh_from_db()
    except Lookup.DoesNotExist:
        raise Refused(f"This {lookup} has been discarded, or a newer one has taken its place.") from None


def _run_now(lookup: Lookup, **values: Any) -> None:
    vars(lookup).update(values, finished_at=None, resumes_at=None)
    lookup.save()
    jobs.request(LOOKUPS, lookup.project_id, lookup.pk)
    jobs.retry_now(lookup.project.jobs.get(kind=LOOKUPS.name, target=lookup.pk))
