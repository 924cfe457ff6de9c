"""The paper trail: decisions and events as one list."""

import heapq
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db.models import Q, QuerySet, TextChoices, Value
from django.utils import timezone

from screening import access
from screening.models.accounts import User
from screening.models.citations import Citation
from screening.models.decisions import BaseDecision, DecisionKind, Origin
from screening.models.events import Event
from screening.models.full_texts import FullTextDecision
from screening.models.projects import Membership
from screening.queries.deciding.withheld import withheld_count
from screening.rules.chunks import chunks
from screening.rules.wording import counted
from screening.stages import ABSTRACTS, FULL_TEXTS, STAGES, Stage

COLUMNS = ["time", "who", "action", "citation_id", "source_id", "title", "concerning", "details"]

_WITHHELD = (
    "Colleagues' work on {} that you have yet to vote on. "
    "Vote, or turn off 'Leads are blind too' in the protocol, and export again."
)
_ACTIONS: dict[str, tuple[str, str]] = {
    DecisionKind.VOTE: ("voted {}", "vote withdrawn"),
    DecisionKind.RULING: ("ruled {}", "ruling withdrawn"),
    DecisionKind.MACHINE: ("excluded by machine", "machine exclusion undone"),
}
_ORIGINS: dict[str, str] = {
    Origin.IMPORTED: "imported",
    Origin.RECHECK: "a re-check",
    Origin.CHECK: "a check of the machine",
    Origin.WITHDRAWN: "by a lead",
    Origin.CONSENSUS: "by consensus",
    Origin.THIRD: "as third reviewer",
}


class Part(TextChoices):
    VOTES = "votes"
    RULINGS = "rulings"
    MACHINE = "machine", "Machine exclusions"
    FULL_TEXTS = "full_texts", "Votes and rulings on full texts"
    EVENTS = "events", "Team, settings and the rest"


_KINDS: dict[str, str] = {
    Part.VOTES: DecisionKind.VOTE,
    Part.RULINGS: DecisionKind.RULING,
    Part.MACHINE: DecisionKind.MACHINE,
}


@dataclass(frozen=True)
class Line:
    time: datetime
    who: User | None  # None for Winnow itself
    action: str
    citation: Citation | None
    concerning: User | None
    details: str


def _visible(stage: Stage, lead: Membership) -> QuerySet:
    """Naming the few that are hidden lets an index count and sort the others."""
    decisions = stage.decisions.objects.all()
    for each in dict.fromkeys((ABSTRACTS, stage)) if access.is_blind_lead(lead) else ():
        hidden = stage.decisions.objects.filter(citation__in=access.withheld(each, lead).values("pk"))
        decisions = decisions.exclude(pk__in=hidden.exclude(member=lead).values("pk"))
    return decisions


class Trail:
    def __init__(
        self, lead: Membership, part: str = "", member: int | None = None, citation: int | None = None
    ) -> None:
        access.require_lead(lead)
        self.lead = lead
        stages = (FULL_TEXTS,) if part == Part.FULL_TEXTS else () if part == Part.EVENTS else STAGES
        wanted = {"project": lead.project, "member": member, "citation": citation, "kind": _KINDS.get(part)}
        filters = {name: value for name, value in wanted.items() if value}
        self.sources: list[QuerySet] = [_visible(stage, lead).filter(**filters) for stage in stages]
        if part in ("", Part.EVENTS):
            events = lead.project.events.all()
            if access.is_blind_lead(lead):
                events = events.filter(Q(citation=None) | Q(actor=lead.user) | access.not_withheld(lead))
            if member:
                user = lead.project.members.filter(pk=member).values("user")
                events = events.filter(Q(actor__in=user) | Q(subject__in=user))
            self.sources.append(events.filter(citation=citation) if citation else events)

    def __len__(self) -> int:
        return sum(rows.count() for rows in self.sources)

    def __getitem__(self, page: slice) -> list[Line]:
        """Newest first."""
        newest = heapq.merge(*(keys[: page.stop] for keys in self._keys("-")), reverse=True)
        return self._lines(list(newest)[page])

    def rows(self) -> Iterator[list[object]]:
        """Oldest first, under `COLUMNS`."""
        for chunk in chunks(heapq.merge(*self._keys(""))):
            for line in self._lines(chunk):
                citation = line.citation
                cited = [citation.pk, citation.source_id, citation.title] if citation else [""] * 3
                when = line.time.isoformat(timespec="seconds")
                yield [
                    when,
                    str(line.who or "Winnow"),
                    line.action,
                    *cited,
                    str(line.concerning or ""),
                    line.details,
                ]
        if count := withheld_count(self.lead):
            now, action = timezone.now().isoformat(timespec="seconds"), "left out of this export"
            yield [now, "Winnow", action, "", "", "", "", _WITHHELD.format(counted(count, "citation"))]

    def _keys(self, direction: str) -> Iterator[QuerySet]:
        for place, rows in enumerate(self.sources):
            ordered = rows.annotate(source=Value(place)).order_by(f"{direction}created_at", f"{direction}pk")
            yield ordered.values_list("created_at", "source", "pk")

    def _lines(self, keys: list[tuple[datetime, int, int]]) -> list[Line]:
        found = [
            _read(rows.model, [pk for _, source, pk in keys if source == place])
            for place, rows in enumerate(self.sources)
        ]
        return [found[source][pk] for _, source, pk in keys]


def _read(model: Any, ids: list[int]) -> dict[int, Line]:
    rows = model.objects.filter(pk__in=ids).defer("citation__abstract", "citation__original")
    if model is Event:
        return {each.pk: _of_event(each) for each in rows.select_related("actor", "subject", "citation")}
    rows = rows.select_related("member__user", "stands_in_for__user", "reason", "citation__full_text")
    return {each.pk: _of_decision(each) for each in rows}


def _of_event(event: Event) -> Line:
    # Sorted, because PostgreSQL does not keep a JSON object's order.
    first = {"setting": 0, "old": 1, "new": 2}
    parts = sorted(event.details.items(), key=lambda item: (first.get(item[0], 3), item[0]))
    details = "; ".join(f"{name.replace('_', ' ')}: {_worded(name, value)}" for name, value in parts)
    return Line(event.created_at, event.actor, event.action, event.citation, event.subject, details)


def _worded(name: str, value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if name == "setting":
        return str(value).replace("_", " ")
    return "none" if value in (None, "") else str(value)


def _of_decision(decision: BaseDecision) -> Line:
    made, taken_back = _ACTIONS[decision.kind]
    if decision.origin == Origin.UNDO:
        taken_back = f"{decision.kind} undone"
    details = [
        "a second look" if decision.second_look else _ORIGINS.get(decision.origin),
        "in answer to a maybe" if decision.stands_in_for else "",
        f"reason: {decision.reason}" if decision.reason else "",
        f"note: {decision.note}" if decision.note else "",
        "since changed" if decision.label and not decision.current else "",
    ]
    if isinstance(decision, FullTextDecision):
        made, taken_back = made.format("to {} the full text"), f"full-text {taken_back}"
        details += [decision.quotation, "made on an earlier PDF" if decision.on_earlier_pdf else ""]
    return Line(
        decision.created_at,
        decision.member.user,
        made.format(decision.word) if decision.label else taken_back,
        decision.citation,
        decision.stands_in_for.user if decision.stands_in_for else None,
        "; ".join(filter(None, details)),
    )
