"""A lead's last word on a citation. It outranks every vote, and any lead can revise it."""

from screening import access
from screening.actions.deciding.decisions import check_reason
from screening.actions.duplicates import carried_work
from screening.actions.locking import locked
from screening.errors import Refused
from screening.models.citations import Citation
from screening.models.decisions import Decision, DecisionKind
from screening.models.projects import ExclusionReason, Membership
from screening.rules.consensus import SIGNS


def rule(
    lead: Membership, citation: Citation, label: str, *, reason: ExclusionReason | None = None, note: str = ""
) -> Decision:
    """Safe to repeat."""
    access.require_lead(lead)
    if label not in SIGNS:
        raise Refused("A ruling is either relevant or irrelevant.")
    check_reason(lead, label, reason)
    with locked(lead.project) as project:
        standing = citation.decisions.standing().filter(kind=DecisionKind.RULING)
        if same := standing.filter(label=label, reason=reason, note=note).first():
            return same
        standing.update(current=False)
        ruling = citation.decisions.create(
            project=project, member=lead, kind=DecisionKind.RULING, label=label, reason=reason, note=note
        )
        carried_work.decisions_changed(project, [citation.pk])
    return ruling


def withdraw_ruling(lead: Membership, citation: Citation) -> None:
    """Let the votes speak again. Safe to repeat."""
    access.require_lead(lead)
    with locked(lead.project) as project:
        if citation.decisions.standing().filter(kind=DecisionKind.RULING).update(current=False):
            citation.decisions.create(project=project, member=lead, kind=DecisionKind.RULING, current=False)
            carried_work.decisions_changed(project, [citation.pk])
