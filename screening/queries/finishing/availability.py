"""Since when each unread citation has been available to serve.

The stopping rules take a streak of irrelevant decisions as evidence that few relevant citations are left.
That is true only of citations that could have been served during the streak. One that was assigned, skipped,
merged or excluded by machine at the time is therefore treated as if it had been imported when it came back.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Iterator
from datetime import datetime
from functools import cache

import numpy as np
from django.db.models import Count, Max, Min, Q
from django.utils import timezone

from screening.models.assignments import QUEUED
from screening.models.decisions import DecisionKind, Origin
from screening.models.imports import ImportState
from screening.models.projects import Project
from screening.models.stopping import Scope

# The stopping rules make one pass for each distinct arrival, so later arrivals are rounded up to this many.
MAX_PLACES = 4


def arrivals(
    project: Project, imported: dict[int, int], times: list[datetime], irrelevant_at: list[datetime]
) -> np.ndarray:
    """For each unscreened citation, how many had been screened when it last became servable.

    `imported` has the number screened when each was imported. `times` dates every screened citation, and
    `irrelevant_at` the irrelevant ones that count as evidence. The result is in no particular order.
    """
    back: dict[int, int] = {}
    for at, citations in (
        *_reopened(project, irrelevant_at),
        *_unavailable(project, irrelevant_at),
        *_unassigned(project, irrelevant_at),
    ):
        place = bisect_left(times, at)
        back.update({pk: place for pk in citations if pk in imported and place > back.get(pk, imported[pk])})
    first = np.array(list(imported.values()), int)
    places = np.array([back.get(pk, place) for pk, place in imported.items()], int)
    returned = Counter[int]()
    for at, count in _unassigned_by_count(project, irrelevant_at):
        returned[bisect_left(times, at)] += count
    for place, count in returned.items():
        # Where it is not known which came back, delaying the earliest is the cautious choice.
        earliest = np.argsort(places)[:count]
        places[earliest] = np.maximum(places[earliest], place)
    late = places > first
    places[late] = _rounded_up(places[late])
    return places


def _reopened(project: Project, irrelevant_at: list[datetime]) -> Iterator[tuple[datetime, Iterable[int]]]:
    """Those whose decision or merge was taken back, unless someone has decided on them since."""
    by_people = project.decisions.exclude(kind=DecisionKind.MACHINE)
    undone = by_people.filter(current=False, label="").values("citation")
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
        if at == undone_at and (lasting or _any_between(irrelevant_at, since, at)):
            yield at, [pk]
    for pk, at in project.events.filter(action="merge undone").values_list("citation", "created_at"):
        yield at, [pk]
    if gone := list(project.imports.filter(state=ImportState.UNDONE).values_list("pk", flat=True)):
        # When an import is undone, a copy becomes the primary, and the file's decisions no longer count.
        replaced = project.citations.started().filter(batch__in=gone).exclude(duplicate_of=None)
        for primary, merged_at in replaced.values_list("duplicate_of", "merged_at"):
            if primary and merged_at:
                yield merged_at, [primary]


def _unavailable(project: Project, irrelevant_at: list[datetime]) -> Iterator[tuple[datetime, Iterable[int]]]:
    """Those that were in a queue, skipped or excluded by machine while an irrelevant streak grew."""
    if not irrelevant_at:
        return
    now = timezone.now()
    waiting = Q(kind__in=QUEUED, created_at__lt=irrelevant_at[-1]) | Q(skipped_at__lt=irrelevant_at[-1])
    yield now, project.assignments.filter(waiting).values_list("citation", flat=True)
    for pilot in project.pilots.all():
        if pilot.ended_at and _any_between(irrelevant_at, pilot.started_at, pilot.ended_at):
            yield pilot.ended_at, pilot.entries.values_list("citation", flat=True)
    for run in project.machine_runs.filter(created_at__lt=irrelevant_at[-1]):
        excluded = run.exclusions.values_list("decision__citation", flat=True)
        if not run.stands:
            undoings = project.decisions.filter(kind=DecisionKind.MACHINE, label="", citation__in=excluded)
            until = undoings.aggregate(at=Max("created_at"))["at"] or now
            if _any_between(irrelevant_at, run.created_at, until):
                yield until, excluded
        elif run.scope == Scope.COMMITTEE:  # which does not follow the ranking
            yield now, excluded


def _unassigned(project: Project, irrelevant_at: list[datetime]) -> Iterator[tuple[datetime, Iterable[int]]]:
    """Those that were taken back from a member, or that they left behind."""
    since: dict[tuple[int, int], datetime] = {}
    events = project.events.filter(action__in=["citation assigned", "citation unassigned"]).order_by("pk")
    for action, pk, user, at in events.values_list("action", "citation", "subject", "created_at"):
        if action == "citation assigned":
            since.setdefault((pk, user), at)
        elif (assigned_at := since.pop((pk, user), None)) is None or _any_between(
            irrelevant_at, assigned_at, at
        ):
            yield at, [pk]


def _unassigned_by_count(project: Project, irrelevant_at: list[datetime]) -> Iterator[tuple[datetime, int]]:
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
            if count and _any_between(irrelevant_at, since[user], at):
                yield at, count
            if count == unread:
                del assigned[user], since[user]


def _any_between(times: list[datetime], since: datetime, until: datetime) -> bool:
    return bisect_left(times, since) < bisect_left(times, until)


def _rounded_up(places: np.ndarray) -> np.ndarray:
    distinct = np.unique(places)
    if len(distinct) <= MAX_PLACES:
        return places
    kept = np.array([part[-1] for part in np.array_split(distinct, MAX_PLACES)])
    return kept[np.searchsorted(kept, places)]
