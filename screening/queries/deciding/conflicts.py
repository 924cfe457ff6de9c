"""The citations that wait for a lead's ruling, and those that have had one."""

from django.db.models import Exists, OuterRef, TextChoices

from screening import access
from screening.models.citations import Citation, CitationQuerySet
from screening.models.decisions import Decision, DecisionKind
from screening.models.projects import Membership
from screening.queries.deciding.maybes import unheld_maybes
from screening.rules.consensus import Status


class ConflictList(TextChoices):
    CONFLICTS = "conflicts"
    MAYBES = "maybes", "Maybes for you"
    SHORT = "short", "Short of a reviewer"
    RULED = "ruled"


def conflict_list(lead: Membership, which: str) -> CitationQuerySet:
    access.require_lead(lead)
    project = lead.project
    citations = project.citations.in_pool()
    if which == ConflictList.MAYBES:
        return Citation.objects.filter(pk__in=unheld_maybes(project).values("citation"))
    if which == ConflictList.RULED:
        rulings = project.decisions.standing().filter(kind=DecisionKind.RULING)
        return Citation.objects.in_pool().filter(pk__in=rulings.values("citation"))
    if which == ConflictList.SHORT:
        # It needs another vote, and everyone who screens has cast theirs.
        vote = Decision.objects.votes().filter(citation=OuterRef(OuterRef("pk")), member=OuterRef("pk"))
        able = project.members.screening().filter(~Exists(vote))
        return citations.filter(~Exists(able), status=Status.AWAITING_VOTE)
    return citations.filter(status=Status.CONFLICT)
