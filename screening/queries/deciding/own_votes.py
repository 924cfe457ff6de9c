"""What the screening page needs to know. All of it is the member's own, whatever their role."""

from collections.abc import Iterable

from screening.models.decisions import Decision
from screening.models.projects import Membership
from screening.rules.consensus import NEEDING_A_VOTE

FULL_RESERVE = 15  # the citation on screen, and enough to go on with through a dropped connection
MIN_RESERVE = 2


def reserve_size(member: Membership) -> int:
    """Smaller towards the end of a review, so that one reserve does not leave colleagues with nothing."""
    team = member.project.members.screening().count()
    if team <= 1:
        return FULL_RESERVE
    left = member.project.citations.in_pool().filter(status__in=NEEDING_A_VOTE)
    return max(MIN_RESERVE, left.values("pk")[: FULL_RESERVE * team].count() // team)


def own_votes(member: Membership, citation_ids: Iterable[int]) -> dict[int, Decision]:
    votes = member.decisions.votes().filter(citation__in=citation_ids)
    return {vote.citation_id: vote for vote in votes}


def latest_votes(member: Membership, count: int, before: int | None = None) -> list[Decision]:
    """Newest first, starting below the decision whose id is `before`."""
    votes = member.decisions.votes().order_by("-pk")
    return list((votes.filter(pk__lt=before) if before else votes)[:count])
