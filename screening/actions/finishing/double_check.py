"""Having a person read what the machine excluded."""

from django.db import transaction
from django.db.models import Q
from numpy.random import default_rng

from screening import access
from screening.actions import events
from screening.actions.batches import paced
from screening.actions.deciding.assignments import require_able
from screening.actions.finishing import machine
from screening.actions.locking import locked
from screening.errors import Refused
from screening.models.assignments import Assignment, AssignmentKind
from screening.models.citations import Citation
from screening.models.decisions import Origin
from screening.models.projects import Membership, Project
from screening.models.stopping import DoubleCheck, Draw
from screening.queries.finishing.machine import ids_of, with_status
from screening.rules.consensus import Status

KIND = AssignmentKind.MACHINE_CHECK


def start_check(lead: Membership, member: Membership, size: int | None = None) -> DoubleCheck:
    """Draw `size` of the machine's exclusions at random, or all, for the member. It replaces any other check.

    The member is served them in the order drawn, so the part that they have read is a random sample too.
    """
    access.require_lead(lead)
    project = lead.project
    machine.require_idle(project)
    require_able(lead, member)
    excluded = ids_of(with_status(project, Status.MACHINE_EXCLUDED))
    if not len(excluded):
        raise Refused("No citation stands excluded by machine, so there is nothing to check.")
    drawn = default_rng().permutation(excluded)[: min(size or len(excluded), len(excluded))].tolist()
    for chunk in paced(
        list(Assignment.with_suspended.filter(project=project, kind=KIND).values_list("pk", flat=True))
    ):
        Assignment.with_suspended.filter(pk__in=chunk).delete()
    with transaction.atomic():
        check = DoubleCheck.objects.create(
            project=project, member=member, excluded=len(excluded), size=len(drawn)
        )
        events.record(project, lead.user, "double-check started", subject=member.user, count=len(drawn))
    for batch in paced(enumerate(drawn)):
        with locked(project):
            require_able(lead, member)
            Draw.objects.bulk_create(
                Draw(double_check_id=check.pk, citation_id=pk, position=position) for position, pk in batch
            )
            _assign(member, [pk for _, pk in batch])
    return check


def suspend_for_earlier_votes(project: Project) -> None:
    """In an archive of release 1.0.0 a vote has deleted its assignment, which its undoing would need."""
    if check := project.double_checks.order_by("pk").last():
        kept = Assignment.with_suspended.filter(project=project, kind=KIND).values("citation")
        votes = project.decisions.votes().filter(origin=Origin.CHECK, member__left_at=None)
        votes = votes.filter(citation__in=check.draws.values("citation")).exclude(citation__in=kept)
        Assignment.objects.bulk_create(
            Assignment(project=project, citation_id=pk, member_id=member, kind=KIND, active=None)
            for pk, member in votes.values_list("citation", "member")
        )


def _assign(member: Membership, citation_ids: list[int]) -> None:
    """One that someone has decided since the draw is suspended, to be read if that decision is undone."""
    statuses = dict(Citation.objects.filter(pk__in=citation_ids).values_list("pk", "status"))
    Assignment.with_suspended.filter(Q(kind=KIND) | Q(member=member), citation__in=citation_ids).delete()
    Assignment.objects.bulk_create(
        Assignment(
            project_id=member.project_id,
            citation_id=pk,
            member=member,
            kind=KIND,
            active=statuses[pk] == Status.MACHINE_EXCLUDED or None,
        )
        for pk in citation_ids
    )
