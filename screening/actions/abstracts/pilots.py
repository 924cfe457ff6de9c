"""Pilot rounds, in which everyone screens the same citations. Their votes count like any others."""

from django.utils import timezone

from screening import access
from screening.actions import events
from screening.actions.deciding import changes
from screening.actions.locking import locked
from screening.errors import Refused
from screening.models.assignments import QUEUED, Assignment, AssignmentKind, Pilot, PilotCitation
from screening.models.citations import first_at_random
from screening.models.decisions import Decision
from screening.models.projects import Membership
from screening.rules.consensus import Status
from screening.stages import ABSTRACTS

DEFAULT_SIZE = 30
MAX_SIZE = 200


def start_pilot(lead: Membership, size: int = DEFAULT_SIZE) -> Pilot:
    """Draw that many unscreened citations at random, and put them first in everyone's queue."""
    access.require_lead(lead)
    with locked(lead.project) as project:
        if project.pilots.filter(ended_at=None).exists():
            raise Refused("A pilot round is in progress. End it first.")
        assigned = project.assignments.filter(kind__in=QUEUED).values("citation")
        free = project.citations.in_pool().filter(status=Status.UNSCREENED).exclude(pk__in=assigned)
        in_order = free.order_by("lot").values_list("pk", flat=True)
        ids = first_at_random(size, lambda bound: list(in_order.filter(lot__lt=bound)[:size]))
        if not ids:
            raise Refused("A pilot round needs citations that no one has screened yet. Import some first.")
        pilot = project.pilots.create()
        PilotCitation.objects.bulk_create(PilotCitation(pilot=pilot, citation_id=pk) for pk in ids)
        for member in project.members.active():
            enrol(member)
        events.record(project, lead.user, "pilot started", count=len(ids))
    return pilot


def end_pilot(lead: Membership) -> None:
    """Release those who have not finished. Safe to repeat."""
    access.require_lead(lead)
    with locked(lead.project) as project:
        if pilot := project.pilots.filter(ended_at=None).first():
            pilot.ended_at = timezone.now()
            pilot.save()
            Assignment.with_suspended.filter(project=project, kind=AssignmentKind.PILOT).delete()
            changes.follow_up(ABSTRACTS, project, pilot.entries.values_list("citation", flat=True))
            events.record(project, lead.user, "pilot ended")


def enrol(member: Membership) -> None:
    """Give the member what they still owe to the open pilot, if they screen. Needs the project's lock."""
    own = Assignment.with_suspended.filter(member=member)
    if not member.screens:
        own.filter(kind=AssignmentKind.PILOT).delete()
        return
    entries = PilotCitation.objects.filter(pilot__project=member.project_id, pilot__ended_at=None)
    ids = list(entries.order_by("pk").values_list("citation", flat=True))
    own = own.filter(citation__in=ids)
    own.exclude(kind__in=QUEUED).delete()
    enrolled = set(own.filter(kind=AssignmentKind.PILOT).values_list("citation", flat=True))
    votes = Decision.objects.votes().filter(citation__in=ids, member=member)
    busy = {
        *own.filter(active=True).values_list("citation", flat=True),
        *votes.values_list("citation", flat=True),
    }
    Assignment.objects.bulk_create(
        Assignment(
            project_id=member.project_id,
            citation_id=pk,
            member=member,
            kind=AssignmentKind.PILOT,
            active=None if pk in busy else True,
        )
        for pk in ids
        if pk not in enrolled
    )
