"""The last word on a citation. It outranks every vote, and any lead can revise it.

A reviewer makes one only as the third reviewer of a conflict, or by consensus (see `discussions`).
"""

from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet

from screening.actions.deciding import changes, undoing
from screening.actions.deciding.decisions import check_decision, made_by_request
from screening.actions.locking import locked
from screening.errors import Refused
from screening.models.citations import Citation
from screening.models.decisions import BaseDecision, DecisionKind, Origin
from screening.models.projects import ExclusionReason, Membership, Resolver
from screening.queries.deciding import resolvers
from screening.queries.deciding.discussions import require_sight
from screening.rules.consensus import SIGNS
from screening.stages import Stage


def rule(
    stage: Stage,
    member: Membership,
    citation: Citation,
    label: str,
    *,
    reason: ExclusionReason | None = None,
    note: str = "",
    **own_fields: object,
) -> BaseDecision:
    """Safe to repeat."""
    check_ruling(stage, member, label, reason)
    with locked(member.project):
        is_third = _is_third_reviewer(stage, member, citation)
        if not (is_third or member.is_lead):
            raise PermissionDenied("Only a lead, or the third reviewer of a conflict, can rule on it.")
        fields = {"label": label, "reason": reason, "note": note, **own_fields}
        if same := _standing(stage, citation).filter(**fields).first():
            return same
        return store(stage, member, citation, origin=Origin.THIRD if is_third else Origin.PICKED, **fields)


def check_ruling(stage: Stage, member: Membership, label: str, reason: ExclusionReason | None) -> None:
    resolvers.require_part(member)
    if label not in SIGNS:
        raise Refused("A ruling is either relevant or irrelevant.")
    check_decision(stage, member, label, reason)


def store(stage: Stage, member: Membership, citation: Citation, **fields: object) -> BaseDecision:
    """Needs the project's lock."""
    _standing(stage, citation).update(current=False)
    ruling = stage.decisions.objects.create(
        project=member.project, citation=citation, member=member, kind=DecisionKind.RULING, **fields
    )
    changes.follow_up(stage, member.project, [citation.pk])
    return ruling


def withdraw_ruling(stage: Stage, member: Membership, citation: Citation) -> None:
    """Let the votes speak again. Safe to repeat."""
    with locked(member.project) as project:
        if _may_take_back(stage, member, citation):
            undoing.withdraw(stage, member, _standing(stage, citation))
            changes.follow_up(stage, project, [citation.pk])


def undo_ruling(
    stage: Stage, member: Membership, citation: Citation, *, request_id: UUID | None = None
) -> None:
    """Cancel the latest ruling or withdrawal, so that the ruling which it replaced stands again.

    Each call goes one act further back, unless it repeats a `request_id`. A reviewer undoes only a ruling of
    their own that stands.
    """
    with locked(member.project) as project:
        if not made_by_request(stage, member, request_id) and _may_take_back(stage, member, citation):
            undoing.undo(stage, member, DecisionKind.RULING, [citation.pk], request_id)
            changes.follow_up(stage, project, [citation.pk])


def _is_third_reviewer(stage: Stage, member: Membership, citation: Citation) -> bool:
    lists = resolvers.open_to_reviewer, resolvers.resolved_by_reviewer
    return member.project.conflicts_resolved_by == Resolver.THIRD_REVIEWER and any(
        listed(stage, member).filter(pk=citation.pk).exists() for listed in lists
    )


def _may_take_back(stage: Stage, member: Membership, citation: Citation) -> bool:
    if member.is_lead:
        return True
    require_sight(stage, member, citation)
    return _standing(stage, citation).exists()


def _standing(stage: Stage, citation: Citation) -> QuerySet[BaseDecision]:
    return stage.decisions.objects.standing().filter(citation=citation, kind=DecisionKind.RULING)
