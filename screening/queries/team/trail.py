"""The paper trail: decisions and events as one list."""

import heapq
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

from django.db.models import Q, QuerySet, TextChoices, Value

from screening import access
from screening.models.accounts import User
from screening.models.citations import Citation
from screening.models.decisions import Decision, DecisionKind, Origin
from screening.models.events import Event
from screening.models.projects import Membership
from screening.rules.chunks import chunks

COLUMNS = ["time", "who", "action", "citation_id", "source_id", "title", "concerning", "details"]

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
}


class Part(TextChoices):
    VOTES = "votes"
    RULINGS = "rulings"
    MACHINE = "machine", "Machine exclusions"
    EVENTS = "events", "Team, settings and the rest"


@dataclass(frozen=True)
class Line:
    time: datetime
    who: User | None  # None for Winnow itself
    action: str
    citation: Citation | None
    concerning: User | None
    details: str


class Trail:
    def __init__(
        self, lead: Membership, part: str = "", member: int | None = None, citation: int | None = None
    ) -> None:
        access.require_lead(lead)
        self.decisions, self.events = lead.project.decisions.all(), lead.project.events.all()
        if part == Part.EVENTS:
            self.decisions = self.decisions.none()
        elif part:
            kinds = {Part.VOTES: DecisionKind.VOTE, Part.RULINGS: DecisionKind.RULING}
            self.decisions = self.decisions.filter(kind=kinds.get(Part(part), DecisionKind.MACHINE))
            self.events = self.events.none()
        if member:
            user = lead.project.members.filter(pk=member).values("user")
            self.decisions = self.decisions.filter(member=member)
            self.events = self.events.filter(Q(actor__in=user) | Q(subject__in=user))
        if citation:
            self.decisions = self.decisions.filter(citation=citation)
            self.events = self.events.filter(citation=citation)

    def __len__(self) -> int:
        return self.decisions.count() + self.events.count()

    def __getitem__(self, page: slice) -> list[Line]:
        """Newest first."""
        newest = heapq.merge(*(_keys(rows, "-")[: page.stop] for rows in self._sources), reverse=True)
        return _lines(list(newest)[page])

    def rows(self) -> Iterator[list[object]]:
        """Oldest first, under `COLUMNS`."""
        for chunk in chunks(heapq.merge(*(_keys(rows, "") for rows in self._sources))):
            for line in _lines(chunk):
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

    @property
    def _sources(self) -> tuple[QuerySet, QuerySet]:
        return self.decisions, self.events


def _keys(rows: QuerySet, direction: str) -> QuerySet:
    keyed = rows.annotate(is_event=Value(rows.model is Event))
    return keyed.order_by(f"{direction}created_at", f"{direction}pk").values_list(
        "created_at", "is_event", "pk"
    )


def _lines(keys: list[tuple[datetime, bool, int]]) -> list[Line]:
    unread = ("citation__abstract", "citation__original")
    events = Event.objects.select_related("actor", "subject", "citation").defer(*unread)
    decisions = Decision.objects.select_related("member__user", "stands_in_for__user", "reason", "citation")
    event = events.in_bulk([pk for _, is_event, pk in keys if is_event])
    decision = decisions.defer(*unread).in_bulk([pk for _, is_event, pk in keys if not is_event])
    return [_of_event(event[pk]) if is_event else _of_decision(decision[pk]) for _, is_event, pk in keys]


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


def _of_decision(decision: Decision) -> Line:
    made, taken_back = _ACTIONS[decision.kind]
    if decision.origin == Origin.UNDO:
        taken_back = f"{decision.kind} undone"
    details = [
        _ORIGINS.get(decision.origin),
        "in answer to a maybe" if decision.stands_in_for else "",
        f"reason: {decision.reason}" if decision.reason else "",
        f"note: {decision.note}" if decision.note else "",
        "since changed" if decision.label and not decision.current else "",
    ]
    return Line(
        decision.created_at,
        decision.member.user,
        made.format(decision.label) if decision.label else taken_back,
        decision.citation,
        decision.stands_in_for.user if decision.stands_in_for else None,
        "; ".join(filter(None, details)),
    )
