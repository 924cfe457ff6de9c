"""Having a person read what the machine excluded."""

from django.db import transaction
from numpy.random import default_rng

from screening import access
from screening.actions import events
from screening.actions.batches import paced
from screening.actions.deciding import assignments
from screening.actions.finishing import machine
from screening.errors import Refused
from screening.models.assignments import AssignmentKind
from screening.models.projects import Membership
from screening.models.stopping import DoubleCheck, Draw
from screening.queries.finishing.machine import ids_of, with_status
from screening.rules.consensus import Status
from screening.stages import ABSTRACTS

KIND = AssignmentKind.MACHINE_CHECK


def start_check(lead: Membership, member: Membership, size: int | None = None) -> DoubleCheck:
    """Draw `size` of the machine's exclusions at random, or all, for the member. It replaces any other check.

    The member is served them in the order drawn, so the part that they have read is a random sample too.
    """
    access.require_lead(lead)
    project = lead.project
    machine.require_idle(project)
    if not project.members.active().filter(pk=member.pk).exists():
        raise Refused(f"{member} is not in this project.")
    excluded = ids_of(with_status(project, Status.MACHINE_EXCLUDED))
    if not len(excluded):
        raise Refused("No citation stands excluded by machine, so there is nothing to check.")
    drawn = default_rng().permutation(excluded)[: min(size or len(excluded), len(excluded))].tolist()
    for reader in project.members.filter(pk__in=project.assignments.filter(kind=KIND).values("member")):
        assignments.unassign(ABSTRACTS, lead, reader, kind=KIND)
    with transaction.atomic():
        check = DoubleCheck.objects.create(
            project=project, member=member, excluded=len(excluded), size=len(drawn)
        )
        events.record(project, lead.user, "double-check started", subject=member.user, count=len(drawn))
    for batch in paced(enumerate(drawn)):
        Draw.objects.bulk_create(
            Draw(double_check_id=check.pk, citation_id=pk, position=position) for position, pk in batch
        )
        assignments.assign(ABSTRACTS, lead, member, [pk for _, pk in batch], kind=KIND)
    return check
