"""Abstracts that a member could be served: by rank, at random, or to re-check."""

from datetime import datetime

from django.db.models import Exists, OuterRef, Q, QuerySet, Subquery
from django.db.models.lookups import In

from screening import prepared
from screening.models.assignments import Assignment, Suspect
from screening.models.citations import Citation, first_at_random
from screening.models.decisions import Decision, DecisionKind
from screening.models.projects import Membership
from screening.models.ranking import Priority
from screening.queries.deciding.open_to import OpenTo, open_to_arguments
from screening.queries.deciding.serving import Offer
from screening.rules.consensus import NEEDING_A_VOTE, SETTLED, Status
from screening.stages import ABSTRACTS


def ranked(member: Membership, passed: set[int], count: int) -> list[Offer]:
    return _by_position(count, member.project_id, passed, *open_to_arguments(ABSTRACTS, member))


@prepared.first
def _by_position(
    project_id: int, passed: set[int], member_id: int, needed: int, now: datetime
) -> QuerySet[Priority, Offer]:
    # A subquery for each row, so that the database walks the priority table and stops when it has enough.
    own_row = ABSTRACTS.pool().filter(OpenTo(ABSTRACTS, member_id, needed, now), pk=OuterRef("citation"))
    head = Priority.objects.filter(project=project_id).exclude(citation__in=passed)
    free = head.filter(In(Subquery(own_row.values("status")), NEEDING_A_VOTE))
    return free.order_by("position").values_list("citation", "score")


def unranked(member: Membership, passed: set[int], count: int) -> list[Offer]:
    """Any that are left, at random: screening never waits for a ranking."""
    voter = open_to_arguments(ABSTRACTS, member)
    found = first_at_random(count, lambda bound: _at_random(count, member.project_id, bound, passed, *voter))
    return [(pk, None) for (pk,) in found]


@prepared.first
def _at_random(
    project_id: int, bound: int, passed: set[int], member_id: int, needed: int, now: datetime
) -> QuerySet[Citation, tuple]:
    unscreened = Citation.objects.filter(project=project_id, status=Status.UNSCREENED, lot__lt=bound)
    free = unscreened.exclude(pk__in=passed).in_pool().filter(OpenTo(ABSTRACTS, member_id, needed, now))
    return free.order_by("lot").values_list("pk")


def recheck(member: Membership, passed: set[int], experts: set[int]) -> list[Offer]:
    """The first suspect that no expert has looked at since the list was made, and that is not assigned."""
    here = OuterRef("citation")
    trusted = Q(member__in=experts) | Q(kind=DecisionKind.RULING)
    suspects = Suspect.objects.filter(
        Exists(Citation.objects.filter(pk=here, status__in=SETTLED).in_pool()),
        ~Exists(Decision.objects.standing().filter(trusted, citation=here)),
        ~Exists(Assignment.objects.live().filter(citation=here)),
        project=member.project_id,
        second_look=False,
    ).exclude(citation__in=passed)
    return [(pk, None) for pk in suspects.order_by("pk").values_list("citation", flat=True)[:1]]
