"""Which citations a member could be given."""

from collections.abc import Iterable

from django.db.models import Count, F, OuterRef, Subquery
from django.db.models.functions import Coalesce

from screening.models.assignments import Assignment
from screening.models.citations import Citation, CitationQuerySet
from screening.models.decisions import Decision
from screening.models.projects import Membership
from screening.models.ranking import Priority
from screening.rules.chunks import chunks
from screening.rules.consensus import Status

NEEDING_A_VOTE = (Status.UNSCREENED, Status.AWAITING_VOTE)

Offer = tuple[int, float | None]  # a citation's id, and the model's score for it


def open_to(member: Membership, among: Iterable[int]) -> set[int]:
    """Those of these citations that need a vote which this member could cast, and that no one else holds."""
    # By id alone, and judged here, so that no planner's choice can make this read more than these rows.
    citations = _with_room(member, Citation.objects.filter(pk__in=among))
    return {pk for pk, status in citations.values_list("pk", "status") if status in NEEDING_A_VOTE}


def second_opinions(member: Membership, held: set[int], count: int) -> list[Offer]:
    """Citations that others have begun, longest waiting first."""
    if member.project.reviewers_per_citation == 1:
        return []
    first_vote = Decision.objects.filter(citation=OuterRef("pk")).order_by("pk").values("pk")[:1]
    return _first(member, Status.AWAITING_VOTE, held, Subquery(first_vote), count)


def ranked(member: Membership, held: set[int], count: int) -> list[Offer]:
    head = (
        Priority.objects.filter(project=member.project_id)
        .order_by("position")
        .values_list("citation", "score")
    )
    found: list[Offer] = []
    for window in chunks(head, 60):
        available = open_to(member, [pk for pk, _ in window]) - held
        found += [offer for offer in window if offer[0] in available]
        if len(found) >= count:
            break
    return found[:count]


def unranked(member: Membership, held: set[int], count: int) -> list[Offer]:
    """Any that are left, at random: screening never waits for a ranking."""
    return _first(member, Status.UNSCREENED, held, "lot", count)


def _first(
    member: Membership, status: Status, held: set[int], order: Subquery | str, count: int
) -> list[Offer]:
    citations = _with_room(member, Citation.objects.filter(project=member.project_id, status=status))
    return [
        (pk, None)
        for pk in citations.exclude(pk__in=held).order_by(order).values_list("pk", flat=True)[:count]
    ]


def _with_room(member: Membership, citations: CitationQuerySet) -> CitationQuerySet:
    holds = Assignment.objects.live().filter(citation=OuterRef("pk")).exclude(member=member)
    held = Coalesce(Subquery(holds.values("citation").annotate(count=Count("*")).values("count")), 0)
    own_vote = Decision.objects.votes().filter(citation=OuterRef("pk"), member=member)
    return (
        citations.in_pool()
        .alias(taken=F("votes") + held, voted=Subquery(own_vote.values("pk")))
        .filter(voted__isnull=True, taken__lt=member.project.reviewers_per_citation)
    )
