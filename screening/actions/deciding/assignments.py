"""A lead's say in who screens which citations."""

from collections.abc import Iterable
from datetime import date

from screening import access
from screening.actions import events
from screening.actions.batches import paced
from screening.actions.deciding import routing
from screening.actions.locking import locked
from screening.actions.team.members import reload_colleague
from screening.errors import Refused
from screening.models.assignments import Assignment, AssignmentKind
from screening.models.citations import Citation
from screening.models.decisions import Decision
from screening.models.projects import Membership
from screening.queries.deciding.maybes import open_maybes
from screening.queries.deciding.serving import open_to
from screening.rules.chunks import chunks
from screening.rules.consensus import Status


def assign(
    lead: Membership,
    member: Membership,
    citation_ids: Iterable[int],
    *,
    kind: str = AssignmentKind.ASSIGNED,
    due: date | None = None,
) -> list[int]:
    """Put citations in a member's queue, and return the ids of those that went there.

    ASSIGNED takes those that need a vote which the member could cast and no one else holds.
    MACHINE_CHECK takes machine exclusions that no one is checking yet.
    """
    access.require_lead(lead)
    assigned: list[int] = []
    for chunk in paced(dict.fromkeys(citation_ids)):
        with locked(lead.project) as project:
            reload_colleague(lead, member)
            rows = Citation.objects.filter(pk__in=chunk).in_pool().values_list("pk", "project", "status")
            statuses = {pk: status for pk, owner, status in rows if owner == project.pk}
            if kind == AssignmentKind.MACHINE_CHECK:
                checks = Assignment.objects.filter(citation__in=chunk, kind=kind)
                free = {pk for pk, status in statuses.items() if status == Status.MACHINE_EXCLUDED}
                free -= set(checks.values_list("citation", flat=True))
            else:
                member.project = project
                free = open_to(member, statuses)
            if ids := [pk for pk in chunk if pk in free]:
                Assignment.objects.filter(citation__in=ids, member=member).delete()
                Assignment.objects.bulk_create(
                    Assignment(project=project, citation_id=pk, member=member, kind=kind, due=due)
                    for pk in ids
                )
                action = f"{_in_the_trail(kind)} assigned"
                events.record(
                    project, lead.user, action, subject=member.user, count=len(ids), due=str(due or "")
                )
        assigned += ids
    return assigned


def unassign(
    lead: Membership,
    member: Membership,
    citation_ids: Iterable[int] | None = None,
    *,
    kind: str = AssignmentKind.ASSIGNED,
) -> int:
    """Take back what `assign` gave, or all of it when no ids are named. Returns how many."""
    access.require_lead(lead)
    if member.project_id != lead.project_id:
        raise Refused("That person is not in this project.")
    holds = member.assignments.filter(kind=kind)
    if citation_ids is None:
        citation_ids = list(holds.values_list("citation", flat=True))
    total = 0
    for chunk in paced(citation_ids):
        with locked(lead.project) as project:
            if count := holds.filter(citation__in=chunk).delete()[0]:
                action = f"{_in_the_trail(kind)} unassigned"
                events.record(project, lead.user, action, subject=member.user, count=count)
        total += count
    return total


def reassign_maybes(lead: Membership, member: Membership, vote_ids: Iterable[int]) -> list[int]:
    """Hand open maybes to a member of any expertise, and return the ids of those that went.

    One stays where it is if the member has voted on its citation, or holds it for another vote.
    """
    access.require_lead(lead)
    moved = []
    for chunk in chunks(dict.fromkeys(vote_ids), 50):
        with locked(lead.project) as project:
            reload_colleague(lead, member)
            for vote in open_maybes(project).filter(pk__in=chunk).order_by("pk"):
                holds = Assignment.objects.live().filter(citation=vote.citation_id)
                own_vote = Decision.objects.votes().filter(citation=vote.citation_id, member=member)
                if holds.filter(member=member).exists() or own_vote.exists():
                    continue
                holds.filter(stands_in_for=vote.seat).delete()
                routing.hand_maybe(member, vote.citation_id, vote.seat)
                citation = Citation(pk=vote.citation_id)
                events.record(project, lead.user, "maybe reassigned", citation=citation, subject=member.user)
                moved.append(vote.pk)
    return moved


def _in_the_trail(kind: str) -> str:
    """`queries.absences` counts the citations that were kept from the pool, and checks are none of them."""
    return "checks" if kind == AssignmentKind.MACHINE_CHECK else "citations"
