"""The citations that wait for a lead's ruling, and those that have had one."""

from django.db.models import Exists, OuterRef, Q, QuerySet, TextChoices

from screening import access
from screening.models.assignments import AssignmentKind
from screening.models.citations import StageStatus
from screening.models.decisions import DecisionKind
from screening.models.projects import Membership
from screening.queries.deciding.maybes import unrouted_maybes
from screening.rules.consensus import Status
from screening.stages import Stage


class ConflictList(TextChoices):
    CONFLICTS = "conflicts"
    MAYBES = "maybes", "Maybes for you"
    SHORT = "short", "Short of a reviewer"
    RULED = "ruled"


def conflict_list(stage: Stage, lead: Membership, which: str) -> QuerySet[StageStatus]:
    access.require_lead(lead)
    project, decisions = lead.project, stage.decisions.objects
    if which == ConflictList.MAYBES:
        return stage.statuses.objects.filter(pk__in=unrouted_maybes(stage, project).values("citation"))
    if which == ConflictList.RULED:
        rulings = decisions.standing().filter(project=project, kind=DecisionKind.RULING)
        return stage.pool().filter(pk__in=rulings.values("citation"))
    citations = stage.pool().filter(project=project)
    if which == ConflictList.SHORT:
        # It needs another vote, and everyone who screens has cast theirs or is to answer its maybe.
        theirs = Q(citation=OuterRef(OuterRef("pk")), member=OuterRef("pk"))
        answering = stage.assignments.objects.filter(theirs, kind=AssignmentKind.MAYBE)
        able = project.members.screening().filter(
            ~Exists(decisions.votes().filter(theirs)), ~Exists(answering)
        )
        return citations.filter(~Exists(able), status=Status.AWAITING_VOTE)
    return citations.filter(status=Status.CONFLICT)
