"""A lead's say in who screens which citations."""

from collections.abc import Iterable
from datetime import date

from screening import access
from screening.actions import events
from screening.actions.batches import paced
from screening.actions.deciding import routing
from screening.actions.locking import locked
from screening.errors import Refused
from screening.models.assignments import AssignmentKind
from screening.models.citations import Citation
from screening.models.projects import Membership
from screening.queries.deciding.maybes import open_maybes
from screening.queries.deciding.serving import open_to
from screening.rules.chunks import chunks
from screening.rules.consensus import Status
from screening.stages import Stage


def assign(
    stage: Stage,
    lead: Membership,
    member: Membership,
    citation_ids: Iterable[int],
    *,
    kind: str = AssignmentKind.ASSIGNED,
    due: date | None = None,
) -> list[int]:
    """Put citations in a member's queue, and return the ids of those that went there.

    ASSIGNED takes those that need a vote which the member could cast and no one else is to.
    MACHINE_CHECK takes machine exclusions that no one is checking yet.
    """
    access.require_lead(lead)
    assigned: list[int] = []
    for chunk in paced(dict.fromkeys(citation_ids)):
        with locked(lead.project) as project:
            access.reload_colleague(lead, member)
            rows = stage.pool().filter(pk__in=chunk).values_list("pk", "project", "status")
            statuses = {pk: status for pk, owner, status in rows if owner == project.pk}
            if kind == AssignmentKind.MACHINE_CHECK:
                checks = stage.assignments.objects.filter(citation__in=chunk, kind=kind)
                free = {pk for pk, status in statuses.items() if status == Status.MACHINE_EXCLUDED}
                free -= set(checks.values_list("citation", flat=True))
            else:
                member.project = project
                free = open_to(stage, member, statuses)
            if ids := [pk for pk in chunk if pk in free]:
                stage.assignments.objects.filter(citation__in=ids, member=member).delete()
                stage.assignments.objects.bulk_create(
                    stage.assignments(project=project, citation_id=pk, member=member, kind=kind, due=due)
                    for pk in ids
                )
                action = f"{_in_the_trail(stage, kind)} assigned"
                events.record(
                    project, lead.user, action, subject=member.user, count=len(ids), due=str(due or "")
                )
        assigned += ids
    return assigned


def unassign(
    stage: Stage,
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
    given = stage.assignments.objects.filter(member=member, kind=kind)
    if citation_ids is None:
        citation_ids = list(given.values_list("citation", flat=True))
    total = 0
    for chunk in paced(citation_ids):
        with locked(lead.project) as project:
            if count := given.filter(citation__in=chunk).delete()[0]:
                action = f"{_in_the_trail(stage, kind)} unassigned"
                events.record(project, lead.user, action, subject=member.user, count=count)
        total += count
    return total


def reassign_maybes(stage: Stage, lead: Membership, member: Membership, vote_ids: Iterable[int]) -> list[int]:
    """Hand open maybes to a member of any expertise, and return the ids of those that went.

    One stays where it is if the member has voted on its citation, or has it for another vote.
    """
    access.require_lead(lead)
    moved = []
    for chunk in chunks(dict.fromkeys(vote_ids), 50):
        with locked(lead.project) as project:
            access.reload_colleague(lead, member)
            for vote in open_maybes(stage, project).filter(pk__in=chunk).order_by("pk"):
                given = stage.assignments.objects.live().filter(citation=vote.citation_id)
                own_vote = stage.decisions.objects.votes().filter(citation=vote.citation_id, member=member)
                if given.filter(member=member).exists() or own_vote.exists():
                    continue
                given.filter(stands_in_for=vote.counts_for).delete()
                routing.route_maybe(stage, member, vote.citation_id, vote.counts_for)
                citation = Citation(pk=vote.citation_id)
                events.record(project, lead.user, "maybe reassigned", citation=citation, subject=member.user)
                moved.append(vote.pk)
    return moved


def _in_the_trail(stage: Stage, kind: str) -> str:
    """Checks are named apart, since the stopping rules count what “citations assigned” kept from the pool."""
    return "checks" if kind == AssignmentKind.MACHINE_CHECK else stage.noun
