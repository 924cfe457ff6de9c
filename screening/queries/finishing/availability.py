"""Since when each unread citation has been available to serve.

The stopping rules take a streak of irrelevant decisions as evidence that few relevant citations are left.
That is true only of citations that could have been served during the streak. One that was assigned, skipped,
merged or excluded by machine at the time is therefore treated as if it had been imported when it came back.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime
from functools import cache

import numpy as np
from django.db.models import Count, Max, Min, Q
from django.utils import timezone

from screening.models.assignments import QUEUED
from screening.models.decisions import Decision, DecisionKind, Origin
from screening.models.imports import ImportState
from screening.models.projects import Project
from screening.models.stopping import Scope
from screening.queries.columns import microseconds, places_in, time_of

# The stopping rules make one pass for each distinct arrival, so later arrivals are rounded up to this many.
MAX_PLACES = 4


@dataclass(frozen=True)
class Moments:
    at: np.ndarray  # ascending, in microseconds

    def __len__(self) -> int:
        return len(self.at)

    @property
    def last(self) -> int:
        return int(self.at[-1]) if len(self) else 0

    def before(self, time: datetime) -> int:
        return int(np.searchsorted(self.at, microseconds(time)))

    def before_each(self, times: np.ndarray) -> np.ndarray:
        return np.searchsorted(self.at, times)

    def any_between(self, since: datetime, until: datetime) -> bool:
        return self.before(since) < self.before(until)


@dataclass(frozen=True)
class Returns:
    """When citations became servable again."""

    citations: np.ndarray  # one may come back more than once
    at: np.ndarray  # in microseconds
    unnamed: list[tuple[datetime, int]]  # how many, where it is not known which

    def without(self, ids: np.ndarray) -> "Returns":
        kept = ~np.isin(self.citations, ids)
        return Returns(self.citations[kept], self.at[kept], self.unnamed)

    def arrivals(self, ids: np.ndarray, imported: np.ndarray, screened: Moments) -> np.ndarray:
        """For each of these ascending ids, how many had been screened when it last became servable.

        `imported` has the number screened when each was imported.
        """
        places, rows = imported.copy(), places_in(ids, self.citations)
        np.maximum.at(places, rows[rows >= 0], screened.before_each(self.at[rows >= 0]))
        returned = Counter[int]()
        for at, count in self.unnamed:
            returned[screened.before(at)] += count
        for place, count in returned.items():
            # Delaying the earliest is the cautious choice.
            earliest = np.argsort(places)[:count]
            places[earliest] = np.maximum(places[earliest], place)
        late = places > imported
        places[late] = _rounded_up(places[late])
        return places


def returns(project: Project, streak: Moments) -> Returns:
    """`streak` dates the irrelevant decisions that count as evidence."""
    citations: list[int] = []
    times: list[int] = []
    for at, ids in (
        *_reopened(project, streak),
        *_unavailable(project, streak),
        *_unassigned(project, streak),
    ):
        citations += ids
        times += [microseconds(at)] * (len(citations) - len(times))
    unnamed = list(_unassigned_by_count(project, streak))
    return Returns(np.array(citations, np.int64), np.array(times, np.int64), unnamed)


def _reopened(project: Project, streak: Moments) -> Iterator[tuple[datetime, Iterable[int]]]:
    """Those whose decision or merge was taken back, unless someone has decided on them since."""
    by_people = Decision.objects.exclude(kind=DecisionKind.MACHINE)
    undone = by_people.past().filter(project=project, label="").values("citation")
    latest = by_people.filter(citation__in=undone).values_list("citation")
    unread = Q(origin=Origin.PICKED, seconds=None)
    assigned = project.events.filter(action="citation assigned", citation__in=undone)
    assigned_at = dict(assigned.values_list("citation").annotate(Min("created_at")))
    for pk, first_at, at, undone_at, lasting in latest.annotate(
        first_at=Min("created_at"),
        at=Max("created_at"),
        undone_at=Max("created_at", filter=Q(label="")),
        lasting=Count("pk", filter=~Q(origin=Origin.UNDO) & (Q(label="") | ~unread)),
    ):
        # An undone bulk decision leaves no mark, unless screening went on while it stood. An assignment
        # that it suspended can go with no line in the trail, so the time since that began counts too.
        since = min(first_at, assigned_at.get(pk, first_at))
        if at == undone_at and (lasting or streak.any_between(since, at)):
            yield at, [pk]
    for pk, at in project.events.filter(action="merge undone").values_list("citation", "created_at"):
        yield at, [pk]
    if gone := list(project.imports.filter(state=ImportState.UNDONE).values_list("pk", flat=True)):
        # When an import is undone, a copy becomes the primary, and the file's decisions no longer count.
        replaced = project.citations.started().filter(batch__in=gone).exclude(duplicate_of=None)
        for primary, merged_at in replaced.values_list("duplicate_of", "merged_at"):
            if primary and merged_at:
                yield merged_at, [primary]


def _unavailable(project: Project, streak: Moments) -> Iterator[tuple[datetime, Iterable[int]]]:
    """Those that were in a queue, skipped or excluded by machine while an irrelevant streak grew."""
    if not streak:
        return
    now, last = timezone.now(), time_of(streak.last)
    waiting = Q(kind__in=QUEUED, created_at__lt=last) | Q(skipped_at__lt=last)
    yield now, project.assignments.filter(waiting).values_list("citation", flat=True)
    for pilot in project.pilots.all():
        if pilot.ended_at and streak.any_between(pilot.started_at, pilot.ended_at):
            yield pilot.ended_at, pilot.entries.values_list("citation", flat=True)
    for run in project.machine_runs.filter(created_at__lt=last):
        excluded = run.exclusions.values_list("decision__citation", flat=True)
        if not run.stands:
            undoings = project.decisions.filter(kind=DecisionKind.MACHINE, label="", citation__in=excluded)
            until = undoings.aggregate(at=Max("created_at"))["at"] or now
            if streak.any_between(run.created_at, until):
                yield until, excluded
        elif run.scope == Scope.COMMITTEE:  # which does not follow the ranking
            yield now, excluded


def _unassigned(project: Project, streak: Moments) -> Iterator[tuple[datetime, Iterable[int]]]:
    """Those that were taken back from a member, or that they left behind."""
    since: dict[tuple[int, int], datetime] = {}
    events = project.events.filter(action__in=["citation assigned", "citation unassigned"]).order_by("pk")
    for action, pk, user, at in events.values_list("action", "citation", "subject", "created_at"):
        if action == "citation assigned":
            since.setdefault((pk, user), at)
        elif (assigned_at := since.pop((pk, user), None)) is None or streak.any_between(assigned_at, at):
            yield at, [pk]


def _unassigned_by_count(project: Project, streak: Moments) -> Iterator[tuple[datetime, int]]:
    """The same from the trail of release 1.0.0, which says how many citations and not which."""
    actions = ["citations assigned", "citations unassigned", "member removed", "member left"]
    since: dict[int | None, datetime] = {}
    assigned = Counter[int | None]()

    @cache
    def read_by(user: int | None) -> list[tuple[datetime, int]]:
        # Votes on assigned and on hand-picked citations have the same origin, but only the first are timed.
        timed = project.decisions.filter(member__user=user, origin=Origin.PICKED).exclude(seconds=None)
        return list(timed.values_list("created_at", "citation"))

    for event in project.events.filter(action__in=actions).order_by("pk"):
        user, at = event.subject_id or event.actor_id, event.created_at
        if event.action == "citations assigned":
            since.setdefault(user, at)
            assigned[user] += event.details["count"]
        elif assigned[user]:
            read = {pk for read_at, pk in read_by(user) if since[user] <= read_at <= at}
            unread = max(0, assigned[user] - len(read))
            count = min(unread, event.details.get("count", unread))
            assigned[user] -= count
            if count and streak.any_between(since[user], at):
                yield at, count
            if count == unread:
                del assigned[user], since[user]


def _rounded_up(places: np.ndarray) -> np.ndarray:
    distinct = np.unique(places)
    if len(distinct) <= MAX_PLACES:
        return places
    kept = np.array([part[-1] for part in np.array_split(distinct, MAX_PLACES)])
    return kept[np.searchsorted(kept, places)]
