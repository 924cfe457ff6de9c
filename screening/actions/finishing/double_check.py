"""Having a person read what the machine excluded."""

from io import BytesIO

import numpy as np
from django.db.models import Q
from numpy.random import default_rng

from screening import access, arrays, blobs
from screening.actions import bulk_sql, events, jobs
from screening.actions.deciding.assignments import require_able
from screening.actions.finishing import machine
from screening.actions.locking import locked
from screening.errors import Refused
from screening.models.assignments import Assignment, AssignmentKind
from screening.models.citations import Citation
from screening.models.decisions import DecisionKind, Origin
from screening.models.jobs import JobKind, Queue
from screening.models.projects import Membership, Project, Role
from screening.models.stopping import DoubleCheck, Draw, OutsideCheck
from screening.queries.columns import ids_of
from screening.queries.finishing.machine import with_status
from screening.rules.consensus import Status

KIND = AssignmentKind.MACHINE_CHECK
DOUBLE_CHECK = JobKind("double_check", Queue.IMPORTS)
BATCH = 500


def start_check(lead: Membership, member: Membership, size: int | None = None) -> DoubleCheck:
    """Draw `size` of the machine's exclusions at random, or all, for the member. It replaces any other check.

    The member is served them in the order drawn, so the part that they have read is a random sample too.
    """
    access.require_lead(lead)
    excluded = ids_of(with_status(lead.project, Status.MACHINE_EXCLUDED))
    by_machine = lead.project.decisions.standing().filter(kind=DecisionKind.MACHINE)
    outside = np.setdiff1d(ids_of(by_machine, "citation"), excluded).tolist()
    drawn = default_rng().permutation(excluded)[: size or None]
    with locked(lead.project) as project:
        machine.require_idle(project)
        require_able(lead, member)
        if not len(excluded):
            raise Refused("No citation stands excluded by machine, so there is nothing to check.")
        check = project.double_checks.create(
            member=member, excluded=len(excluded), size=len(drawn), is_drawn=False
        )
        bulk_sql.insert(OutsideCheck, [{"double_check_id": check.pk, "citation_id": pk} for pk in outside])
        events.record(project, lead.user, "double-check started", subject=member.user, count=len(drawn))
        # Enough for a small check, so that its member can start at once.
        if not any(carry_on(check, drawn) for _ in range(2)):
            blobs.put(project.pk, check.blob_name, BytesIO(arrays.pack(ids=drawn)))
            jobs.request(DOUBLE_CHECK, project.pk, check.pk)
    return check


def carry_on(check: DoubleCheck, drawn: np.ndarray) -> bool:
    """Take back a batch of the earlier check's assignments, or store and assign a batch of this one's draws.

    True once nothing is left to do. Needs the project's lock.
    """
    last = check.draws.order_by("pk").last()
    earlier = Assignment.with_suspended.filter(project=check.project_id, kind=KIND)
    if not last and (stale := list(earlier.values_list("pk", flat=True)[:BATCH])):
        earlier.filter(pk__in=stale).delete()
        return False
    start = last.position + 1 if last else 0
    batch = drawn[start : start + BATCH].tolist()
    Draw.objects.bulk_create(
        Draw(double_check=check, citation_id=pk, position=position)
        for position, pk in enumerate(batch, start)
    )
    _assign(_reader(check), batch)
    check.is_drawn = start + len(batch) == len(drawn)
    check.save(update_fields=["is_drawn"])
    return check.is_drawn


def _reader(check: DoubleCheck) -> Membership:
    """A lead, if the member has left since the check began."""
    team = Membership.objects.filter(project=check.project_id, left_at=None)
    return team.filter(pk=check.member_id).first() or team.filter(role=Role.LEAD).earliest("pk")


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
