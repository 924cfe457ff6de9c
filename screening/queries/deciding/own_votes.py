"""What the screening page needs to know. All of it is the member's own, whatever their role."""

from collections.abc import Iterable

from screening.models.decisions import BaseDecision, DecisionKind
from screening.models.projects import Membership
from screening.queries.deciding.acts import undoable
from screening.rules.consensus import NEEDING_A_VOTE
from screening.stages import Stage

MAX_RESERVE = 15  # the citation on screen, and enough to go on with through a dropped connection
MIN_RESERVE = 2


def reserve_size(stage: Stage, member: Membership) -> int:
    """Smaller towards the end of a review, so that one reserve does not leave colleagues with nothing."""
    team = member.project.members.screening().count()
    if team <= 1:
        return MAX_RESERVE
    left = stage.pool().filter(project=member.project_id, status__in=NEEDING_A_VOTE)
    return max(MIN_RESERVE, left.values("pk")[: MAX_RESERVE * team].count() // team)


def own_votes(stage: Stage, member: Membership, citation_ids: Iterable[int]) -> dict[int, BaseDecision]:
    votes = stage.decisions.objects.votes().filter(member=member, citation__in=citation_ids)
    return {vote.citation_id: vote for vote in votes}


def earlier_acts(
    stage: Stage, member: Membership, citation_ids: Iterable[int]
) -> dict[int, list[BaseDecision | None]]:
    """For each citation, the member's act that each undo would go back to, the next first, and then None."""
    ids = list(citation_ids)
    current, to_undo = undoable(stage, DecisionKind.VOTE, member.pk, ids)
    found = {}
    for pk, latest in to_undo.items():
        found[pk] = [*latest[1:], None] if latest or pk in current else []
    return found


def latest_votes(
    stage: Stage, member: Membership, count: int, before: int | None = None
) -> list[BaseDecision]:
    """Newest first, starting below the decision whose id is `before`."""
    votes = stage.decisions.objects.votes().filter(member=member).order_by("-pk")
    return list((votes.filter(pk__lt=before) if before else votes)[:count])
