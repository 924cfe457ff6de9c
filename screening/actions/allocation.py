"""Handing citations to reviewers."""

from datetime import timedelta

from django.utils import timezone

from screening.actions import priority
from screening.actions.locking import locked
from screening.models.assignments import Assignment
from screening.models.citations import Citation
from screening.models.projects import Membership
from screening.queries import allocation as offers

# A reviewer who has asked for nothing in this long has left, and what they held returns to the pool.
LEASE = timedelta(minutes=30)


def serve(member: Membership, count: int = 1) -> list[Citation]:
    """The member's next citations. They stay the same, and no one else's, until decided or abandoned."""
    with locked(member.project):
        holding = set(member.assignments.values_list("citation", flat=True))
        held = offers.open_to(member, holding) if holding else set()
        if holding:
            member.assignments.filter(citation__in=holding - held).delete()
            member.assignments.update(expires_at=timezone.now() + LEASE)
        for source in (offers.second_opinions, _ranked_with_refill, offers.unranked):
            if len(held) < count:
                held |= _lease(member, source(member, held, count - len(held)))
        return [
            hold.citation for hold in member.assignments.select_related("citation").order_by("pk")[:count]
        ]


def hand_back(member: Membership, citation: Citation) -> None:
    """Hold a citation for the member who undid their vote on it. Needs the project's lock."""
    if offers.open_to(member, [citation.pk]):
        _lease(member, [(citation.pk, None)])


def _ranked_with_refill(member: Membership, held: set[int], count: int) -> list[offers.Offer]:
    found = offers.ranked(member, held, count)
    while len(found) < count and priority.refill(member.project):
        found = offers.ranked(member, held, count)
    return found


def _lease(member: Membership, citations: list[offers.Offer]) -> set[int]:
    until = timezone.now() + LEASE
    Assignment.objects.bulk_create(
        Assignment(project_id=member.project_id, member=member, citation_id=pk, score=score, expires_at=until)
        for pk, score in citations
    )
    return {pk for pk, _ in citations}
