"""The project's list of exclusion reasons."""

from screening import access
from screening.actions import events
from screening.actions.locking import locked
from screening.errors import Refused
from screening.models.projects import ExclusionReason, Membership, Project

MAX_REASONS = 100
# In order of precedence: of several that apply, the first is given.
STARTER_REASONS = [
    "Wrong study design",
    "Wrong population",
    "Wrong intervention",
    "Wrong comparator",
    "Wrong outcome",
]


def add_reason(lead: Membership, text: str) -> ExclusionReason:
    """Adding one that was removed brings it back, with the votes that gave it."""
    access.require_lead(lead)
    with locked(lead.project) as project:
        text, listed = _checked(project, text), _listed(project)
        if len(listed) >= MAX_REASONS:
            raise Refused(f"A project can have at most {MAX_REASONS} exclusion reasons.")
        reason = project.reasons.filter(text=text).first() or ExclusionReason(project=project, text=text)
        reason.retired = False
        reason.save()
        _number([*listed, reason])
        events.record(project, lead.user, "reason added", text=text)
    return reason


def add_starter_reasons(lead: Membership) -> None:
    """Those that the list lacks go at its end."""
    access.require_lead(lead)
    with locked(lead.project) as project:
        listed = {reason.text.casefold() for reason in _listed(project)}
        for text in STARTER_REASONS:
            if text.casefold() not in listed:
                add_reason(lead, text)


def change_reason(
    lead: Membership, reason: ExclusionReason, *, text: str | None = None, position: int | None = None
) -> None:
    """Reword it, or move it; the first position is 0."""
    access.require_lead(lead)
    with locked(lead.project) as project:
        reason.refresh_from_db()
        if text is not None and (text := _checked(project, text, reason)) != reason.text:
            events.record(project, lead.user, "reason reworded", old=reason.text, new=text)
            reason.text = text
            reason.save()
        if position is not None and position != reason.position:
            listed = [other for other in _listed(project) if other != reason]
            listed.insert(position, reason)
            _number(listed)
            events.record(project, lead.user, "reason moved", text=reason.text, place=reason.position + 1)


def remove_reason(lead: Membership, reason: ExclusionReason) -> None:
    """It is no longer offered, but votes keep it, even those that are still on their way."""
    access.require_lead(lead)
    with locked(lead.project) as project:
        if project.reasons.filter(pk=reason.pk, retired=False).update(retired=True):
            _number(_listed(project))
            events.record(project, lead.user, "reason removed", text=reason.text)


def _listed(project: Project) -> list[ExclusionReason]:
    return list(project.reasons.filter(retired=False))


def _checked(project: Project, text: str, own: ExclusionReason | None = None) -> str:
    text = " ".join(text.split())
    if any(other != own and other.text.casefold() == text.casefold() for other in _listed(project)):
        raise Refused(f"“{text}” is on the list already.")
    return text


def _number(reasons: list[ExclusionReason]) -> None:
    for position, reason in enumerate(reasons):
        reason.position = position
    ExclusionReason.objects.bulk_update(reasons, ["position"])
