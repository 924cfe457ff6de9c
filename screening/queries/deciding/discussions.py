"""What has been said about a conflict."""

from django.core.exceptions import PermissionDenied

from screening.models.citations import Citation
from screening.models.discussions import Comment
from screening.models.projects import Membership
from screening.queries.deciding.resolvers import may_see
from screening.stages import FULL_TEXTS, Stage


def require_sight(stage: Stage, member: Membership, citation: Citation) -> None:
    if not may_see(stage, member, citation.pk):
        raise PermissionDenied(
            "Vote on this citation first." if member.is_lead else "This is not a conflict for you to resolve."
        )


def discussion(stage: Stage, member: Membership, citation: Citation) -> list[Comment]:
    """Oldest first, with what was said on the copies that have been merged into it."""
    require_sight(stage, member, citation)
    ids = copies = [citation.pk]
    while copies := list(Citation.objects.filter(duplicate_of__in=copies).values_list("pk", flat=True)):
        ids = ids + copies
    comments = Comment.objects.filter(citation__in=ids, on_full_text=stage is FULL_TEXTS)
    return list(comments.select_related("member__user", "reason").order_by("created_at", "pk"))
