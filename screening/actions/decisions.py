"""Casting and undoing votes."""

from uuid import UUID

from django.utils import timezone

from screening.actions import allocation, status
from screening.actions.locking import locked
from screening.errors import Refused
from screening.models.citations import Citation
from screening.models.decisions import Decision, DecisionKind, Origin
from screening.models.projects import ExclusionReason, Membership
from screening.rules.consensus import Label


def decide(
    member: Membership,
    citation: Citation,
    label: str,
    *,
    reason: ExclusionReason | None = None,
    note: str = "",
    seconds: float | None = None,
    request_id: UUID | None = None,
) -> Decision:
    """Record the member's vote. Safe to repeat.

    A vote is taken even when the citation has since gone to someone else: one too many is
    better than one lost.
    """
    if reason and (reason.project_id != member.project_id or label != Label.IRRELEVANT):
        raise Refused("An exclusion reason must be one of this project's, and goes only with Irrelevant.")
    with locked(member.project) as project:
        if request_id and (repeated := member.decisions.filter(request_id=request_id).first()):
            return repeated
        earlier = list(citation.decisions.filter(member=member, kind=DecisionKind.VOTE).order_by("pk"))
        standing = next((vote for vote in earlier if vote.current), None)
        if (
            standing
            and not request_id
            and (standing.label, standing.reason, standing.note) == (label, reason, note)
        ):
            return standing
        vote = Decision(
            project=project, citation=citation, member=member, label=label, reason=reason, note=note
        )
        vote.seconds, vote.request_id = seconds, request_id
        held = citation.assignments.filter(member=member).first()
        if earlier:
            vote.origin, vote.score = earlier[0].origin, earlier[0].score
        elif held:
            vote.origin, vote.score = Origin.SERVED, held.score
            if seconds is None:
                vote.seconds = (timezone.now() - held.created_at).total_seconds()
        if standing:
            Decision.objects.filter(pk=standing.pk).update(current=False)
        if held:
            held.delete()
        vote.save()
        status.refresh(project, [citation.pk])
    return vote


def undo(member: Membership, citation: Citation, *, request_id: UUID | None = None) -> None:
    """Take the member's vote back, and hold the citation for them again. Safe to repeat."""
    with locked(member.project) as project:
        if request_id and member.decisions.filter(request_id=request_id).exists():
            return
        if citation.decisions.votes().filter(member=member).update(current=False):
            Decision.objects.create(
                project=project, citation=citation, member=member, current=False, request_id=request_id
            )
            status.refresh(project, [citation.pk])
            allocation.hand_back(member, citation)
