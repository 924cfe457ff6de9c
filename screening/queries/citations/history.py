"""What has happened to one citation, as far as a member may know it."""

from dataclasses import dataclass
from datetime import datetime

from screening import access
from screening.models.citations import Citation
from screening.models.decisions import Decision, DecisionKind, Origin
from screening.models.events import Event
from screening.models.projects import Membership
from screening.queries.citations.sources import source_names


@dataclass(frozen=True)
class Happening:
    at: datetime
    who: str
    what: str
    label: str = ""
    reason: str = ""
    note: str = ""
    current: bool = False  # a decision that still counts


def history(member: Membership, citation: Citation) -> list[Happening]:
    """Newest first. A blind member gets only what they did themselves."""
    decisions = citation.decisions.select_related("member__user", "stands_in_for__user", "reason")
    events = citation.events.select_related("actor", "subject")
    sees_others = access.sees_others(member)
    if not sees_others:
        decisions = decisions.filter(member=member, kind=DecisionKind.VOTE)
        events = events.filter(actor=member.user, subject=None)
    import_ = citation.batch
    name = import_ if sees_others else source_names(member, undone=True)[import_.pk]
    found = [Happening(import_.created_at, str(import_.created_by or "Winnow"), f"imported from {name}")]
    for event in events.order_by("pk"):
        found.append(Happening(event.created_at, str(event.actor or "Winnow"), _event_wording(event)))
    for each in decisions.order_by("pk"):
        what = _wording(each)
        if each.stands_in_for and sees_others:
            what += f" in place of {each.stands_in_for}"
        reason = str(each.reason or "")
        found.append(
            Happening(each.created_at, str(each.member), what, each.label, reason, each.note, each.current)
        )
    return sorted(found, key=lambda happening: happening.at)[::-1]


def _event_wording(event: Event) -> str:
    if not event.subject:
        return event.action
    if event.action.endswith("unassigned"):
        return f"{event.action} from {event.subject}"
    if event.action.endswith(("assigned", "routed")):
        return f"{event.action} to {event.subject}"
    return f"{event.subject}’s {event.action}"


def _wording(decision: Decision) -> str:
    nouns: dict[str, str] = {DecisionKind.RULING: "ruling", DecisionKind.MACHINE: "exclusion by machine"}
    noun = nouns.get(decision.kind, "decision")
    if decision.label:
        return f"imported {noun}" if decision.origin == Origin.IMPORTED else noun
    undone = decision.origin == Origin.UNDO or decision.kind == DecisionKind.MACHINE
    return f"{noun} {'undone' if undone else 'withdrawn'}"
