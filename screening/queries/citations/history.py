"""What has happened to one citation, as far as a member may know it."""

from dataclasses import dataclass, replace
from datetime import datetime

from screening import access
from screening.models.citations import Citation
from screening.models.decisions import BaseDecision, DecisionKind, Origin
from screening.models.events import Event
from screening.models.full_texts import FullTextDecision
from screening.models.projects import Membership
from screening.queries.citations.sources import source_names
from screening.stages import ABSTRACTS, STAGES

_HOW: dict[str, str] = {Origin.CONSENSUS: " by consensus", Origin.THIRD: " as third reviewer"}


@dataclass(frozen=True)
class Happening:
    at: datetime
    who: str
    what: str
    label: str = ""
    reason: str = ""
    note: str = ""
    current: bool = False  # a decision that still counts
    quotation: str = ""  # from a full text
    on_earlier_pdf: bool = False
    kind: str = ""  # of a decision
    of_full_text: bool = False


def history(member: Membership, citation: Citation) -> list[Happening]:
    """Newest first. A blind member gets only what they did themselves."""
    events = citation.events.select_related("actor", "subject")
    sees_others = access.sees_others(member)
    hidden = [stage for stage in STAGES if access.withheld_among(member, [citation.pk], stage)]
    if hidden or not sees_others:
        events = events.filter(actor=member.user, subject=None)
    import_ = citation.batch
    name = import_ if sees_others else source_names(member, undone=True)[import_.pk]
    found = [Happening(import_.created_at, str(import_.created_by or "Winnow"), f"imported from {name}")]
    for event in events.order_by("pk"):
        found.append(Happening(event.created_at, str(event.actor or "Winnow"), _event_wording(event)))
    for stage in STAGES:
        decisions = stage.decisions.objects.filter(citation=citation).order_by("pk")
        if stage in hidden or ABSTRACTS in hidden or not sees_others:
            decisions = decisions.filter(member=member, kind=DecisionKind.VOTE)
        for each in decisions.select_related("member__user", "stands_in_for__user", "reason"):
            each.citation = citation
            found.append(_of_decision(each, sees_others))
    return sorted(found, key=lambda happening: happening.at)[::-1]


def _of_decision(decision: BaseDecision, sees_others: bool) -> Happening:
    what = _wording(decision)
    # To a blind reviewer, it would say that a colleague excluded the citation.
    if decision.is_own_second_look or (decision.second_look and sees_others):
        what += " on a second look"
    if decision.stands_in_for and sees_others:
        what += f" in place of {decision.stands_in_for}"
    who, reason = str(decision.member), str(decision.reason or "")
    happening = Happening(
        decision.created_at,
        who,
        what,
        decision.word,
        reason,
        decision.note,
        decision.current,
        kind=decision.kind,
    )
    if isinstance(decision, FullTextDecision):
        return replace(
            happening, quotation=decision.quotation, on_earlier_pdf=decision.on_earlier_pdf, of_full_text=True
        )
    return happening


def _event_wording(event: Event) -> str:
    if "file" in event.details:
        return f"{event.action} ({event.details['file']})"
    if not event.subject:
        return f"{event.action} {event.details['state']}" if "state" in event.details else event.action
    if event.action.endswith("unassigned"):
        return f"{event.action} from {event.subject}"
    if event.action.endswith(("assigned", "routed")):
        return f"{event.action} to {event.subject}"
    return f"{event.subject}’s {event.action}"


def _wording(decision: BaseDecision) -> str:
    nouns: dict[str, str] = {DecisionKind.RULING: "ruling", DecisionKind.MACHINE: "exclusion by machine"}
    noun = nouns.get(decision.kind, "decision")
    if isinstance(decision, FullTextDecision):
        noun = f"full-text {noun}"
    if decision.label:
        noun += _HOW.get(decision.origin, "")
        return f"imported {noun}" if decision.origin == Origin.IMPORTED else noun
    undone = decision.origin == Origin.UNDO or decision.kind == DecisionKind.MACHINE
    return f"{noun} {'undone' if undone else 'withdrawn'}"
