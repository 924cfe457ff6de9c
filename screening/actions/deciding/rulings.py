"""A lead's last word on a citation. It outranks every vote, and any lead can revise it."""

from uuid import UUID

from django.db.models import QuerySet

from screening import access
from screening.actions.deciding import changes, undoing
from screening.actions.deciding.decisions import check_decision, made_by_request
from screening.actions.locking import locked
from screening.errors import Refused
from screening.models.citations import Citation
from screening.models.decisions import BaseDecision, DecisionKind
from screening.models.projects import ExclusionReason, Membership
from screening.rules.consensus import SIGNS
from screening.stages import Stage


def rule(
    stage: Stage,
    lead: Membership,
    citation: Citation,
    label: str,
    *,
    reason: ExclusionReason | None = None,
    note: str = "",
    **own_fields: object,
) -> BaseDecision:
    """Safe to repeat."""
    access.require_lead(lead)
    if label not in SIGNS:
        raise Refused("A ruling is either relevant or irrelevant.")
    check_decision(stage, lead, label, reason)
    with locked(lead.project) as project:
        standing = _standing(stage, citation)
        if same := standing.filter(label=label, reason=reason, note=note, **own_fields).first():
            return same
        standing.update(current=False)
        ruling = stage.decisions.objects.create(
            project=project,
            citation=citation,
            member=lead,
            kind=DecisionKind.RULING,
            label=label,
            reason=reason,
            note=note,
            **own_fields,
        )
        changes.follow_up(stage, project, [citation.pk])
    return ruling


def withdraw_ruling(stage: Stage, lead: Membership, citation: Citation) -> None:
    """Let the votes speak again. Safe to repeat."""
    access.require_lead(lead)
    with locked(lead.project) as project:
        undoing.withdraw(stage, lead, _standing(stage, citation))
        changes.follow_up(stage, project, [citation.pk])


def undo_ruling(
    stage: Stage, lead: Membership, citation: Citation, *, request_id: UUID | None = None
) -> None:
    """Cancel the latest ruling or withdrawal, so that the ruling which it replaced stands again.

    Each call goes one act further back, unless it repeats a `request_id`.
    """
    access.require_lead(lead)
    with locked(lead.project) as project:
        if not made_by_request(stage, lead, request_id):
            undoing.undo(stage, lead, DecisionKind.RULING, [citation.pk], request_id)
            changes.follow_up(stage, project, [citation.pk])


def _standing(stage: Stage, citation: Citation) -> QuerySet[BaseDecision]:
    return stage.decisions.objects.standing().filter(citation=citation, kind=DecisionKind.RULING)
