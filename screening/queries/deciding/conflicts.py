"""The citations that wait for a ruling, and those that have had one."""

from collections import Counter

from django.db.models import Exists, OuterRef, Q, QuerySet, TextChoices

from screening import access
from screening.models.assignments import AssignmentKind
from screening.models.citations import StageStatus
from screening.models.decisions import DecisionKind
from screening.models.projects import Membership, Resolver
from screening.queries.deciding import resolvers
from screening.queries.deciding.maybes import maybes_for_leads
from screening.rules.consensus import Status
from screening.stages import Stage


class ConflictList(TextChoices):
    MINE = "mine", "Waiting for you"
    CONFLICTS = "conflicts"
    MAYBES = "maybes", "Maybes for you"
    SHORT = "short", "Need another reviewer"
    RULED = "ruled", "Resolved"


def conflict_list(stage: Stage, member: Membership, which: str) -> QuerySet[StageStatus]:
    """A reviewer's lists hold only the conflicts that they resolve."""
    resolvers.require_part(member)
    if which == ConflictList.MINE:
        return resolvers.for_member(stage, member)
    if member.is_lead:
        return _of_a_lead(stage, member, which)
    if which == ConflictList.CONFLICTS:
        return resolvers.open_to_reviewer(stage, member)
    if which == ConflictList.RULED:
        return resolvers.resolved_by_reviewer(stage, member)
    return stage.statuses.objects.none()


def waited_on(stage: Stage, lead: Membership) -> list[tuple[Membership | None, int]]:
    """How many conflicts wait for each member, or None for the leads. Empty where leads resolve all."""
    if not lead.is_lead or lead.project.conflicts_resolved_by == Resolver.LEADS:
        return []
    hidden = set(access.withheld(stage, lead).filter(status=Status.CONFLICT).values_list("pk", flat=True))
    waits = resolvers.waiting_for(stage, lead.project)
    counts = Counter(each for pk, members in waits.items() if pk not in hidden for each in members or [0])
    team = lead.project.members.select_related("user").in_bulk()
    return [(team.get(pk), count) for pk, count in counts.most_common()]


def _of_a_lead(stage: Stage, lead: Membership, which: str) -> QuerySet[StageStatus]:
    project, decisions = lead.project, stage.decisions.objects
    if which == ConflictList.MAYBES:
        return stage.statuses.objects.filter(pk__in=maybes_for_leads(stage, lead).values("citation"))
    if which == ConflictList.SHORT:
        # It needs another vote, and everyone who screens has cast theirs or is to answer its maybe.
        theirs = Q(citation=OuterRef(OuterRef("pk")), member=OuterRef("pk"))
        answering = stage.assignments.objects.filter(theirs, kind=AssignmentKind.MAYBE)
        able = project.members.screening().filter(
            ~Exists(decisions.votes().filter(theirs)), ~Exists(answering)
        )
        return stage.pool().filter(~Exists(able), project=project, status=Status.AWAITING_VOTE)
    seen = access.not_withheld(lead, stage, field="pk")
    if which == ConflictList.RULED:
        rulings = decisions.standing().filter(project=project, kind=DecisionKind.RULING)
        return stage.pool().filter(seen, pk__in=rulings.values("citation"))
    return resolvers.open_conflicts(stage, project).filter(seen)
