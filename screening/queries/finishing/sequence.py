"""A project as the stopping rules see it: one entry for each citation, in the order first decided.

Whatever is unsettled is taken in the way that errs against stopping. docs/finishing.md lists the cases.
"""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from itertools import compress, groupby
from operator import attrgetter, itemgetter
from typing import NamedTuple

import numpy as np

from learning.options import Ordering
from learning.stopping.history import History
from screening.models.decisions import Decision, DecisionKind, Origin
from screening.models.projects import Project
from screening.models.stopping import MachineRun, Scope
from screening.queries.deciding.acts import standing_acts
from screening.queries.finishing.availability import arrivals
from screening.queries.finishing.machine import UNREAD
from screening.queries.finishing.timeline import Period, earlier_reviews, import_times, orderings, value_at
from screening.rules.consensus import SETTLED, Label, Status

# These serve citations that are no less likely to be relevant than the rest, as the test assumes.
SOUND_ORDERINGS = (Ordering.RELEVANCE, Ordering.RANDOM)


@dataclass(frozen=True)
class CautiousHistory(History):
    """An unsettled citation ends an irrelevant streak, as a relevant one does, but is not a find."""

    unsettled: int = 0

    @property
    def found(self) -> int:
        return super().found - self.unsettled


class Entry(NamedTuple):
    at: datetime
    decision: int
    citation: int
    found: bool
    unsettled: bool
    served: bool
    ordering: str

    @property
    def may_be_relevant(self) -> bool:
        return self.found or self.unsettled

    @property
    def in_windows(self) -> bool:
        """Whether the test may use it. Under other orderings it uses only what speaks against stopping."""
        return self.served and (self.may_be_relevant or self.ordering in SOUND_ORDERINGS)


@dataclass(frozen=True)
class Sequence:
    entries: list[Entry]
    history: CautiousHistory
    unread: np.ndarray  # ids that no person has voted on, those excluded by machine among them
    half_read: np.ndarray  # ids with only irrelevant votes, but too few. They count as not screened yet.
    by_machine: int
    inherited: int  # left out of the history, as decided in an earlier review
    inherited_unread: (
        int  # those of them that its machine excluded. They are among `unread` and `by_machine`.
    )
    update: CautiousHistory | None  # the searches since the review was last finished, taken by themselves


class _Row(NamedTuple):
    at: datetime
    pk: int
    citation: int
    member: int
    kind: str
    label: str
    current: bool
    origin: str


def sequence(project: Project, *, with_inherited: bool = True) -> Sequence:
    pool = list(project.citations.in_pool().values_list("pk", "status", "batch"))
    trails, periods, imported_at = _trails(project), orderings(project), import_times(project)
    runs = [run for run in project.machine_runs.all() if run.stands]
    earlier = [] if with_inherited else earlier_reviews(project)
    inherited = _inherited(pool, trails, runs, earlier)
    evidence_until = {import_id: _evidence_until(runs, at) for import_id, at in imported_at.items()}
    entries, unread, half_read = [], [], []
    for citation, status, import_id in pool:
        trail = trails.get(citation, [])
        if status in UNREAD or not (standing := [row for row in trail if row.current]):
            unread.append(citation)
        elif status == Status.AWAITING_VOTE and all(row.label == Label.IRRELEVANT for row in standing):
            half_read.append(citation)
        elif citation not in inherited:
            entries.append(_entry(status, trail, periods, evidence_until.get(import_id)))
    entries.sort()

    relevant = np.array([entry.may_be_relevant for entry in entries], bool)
    served = np.array([entry.in_windows for entry in entries], bool)
    irrelevant_at = [entry.at for entry in compress(entries, served & ~relevant)]
    import_of = {citation: import_id for citation, _, import_id in pool}
    left = [citation for citation in (*unread, *half_read) if citation not in inherited]

    def history_of(import_ids: Collection[int]) -> CautiousHistory:
        among = np.array([import_of[entry.citation] in import_ids for entry in entries], bool)
        own = list(compress(entries, among))
        own_times = [entry.at for entry in own]
        starts = {import_id: bisect_left(own_times, at) for import_id, at in imported_at.items()}
        imported = {pk: starts.get(import_of[pk], len(own)) for pk in left if import_of[pk] in import_ids}
        arrived = np.array([starts.get(import_of[entry.citation], len(own)) for entry in own], int)
        return CautiousHistory(
            citations=len(own) + len(imported),
            relevant=relevant[among],
            served=served[among],
            arrived=np.concatenate([arrived, arrivals(project, imported, own_times, irrelevant_at)]),
            unsettled=sum(entry.unsettled for entry in own),
        )

    everything = {import_id for citation, import_id in import_of.items() if citation not in inherited}
    last_read = {import_of[entry.citation]: entry.at for entry in entries}
    tally = Counter(map(itemgetter(1, 2), pool))
    unfinished = {import_id for status, import_id in tally if status == Status.UNSCREENED}
    searches = {
        import_id: at
        for import_id, at in imported_at.items()
        if import_id in everything and import_id not in earlier
    }
    latest = _since_last_finished(searches, last_read, unfinished)
    return Sequence(
        entries,
        history_of(everything),
        np.array(unread, np.int64),
        np.array(half_read, np.int64),
        by_machine=sum(count for (status, _), count in tally.items() if status == Status.MACHINE_EXCLUDED),
        inherited=len(inherited),
        inherited_unread=len(unread) + len(half_read) - len(left),
        update=history_of(latest) if latest and latest != everything else None,
    )


def _inherited(
    pool: list[tuple[int, str, int]],
    trails: dict[int, list[_Row]],
    runs: list[MachineRun],
    earlier: list[int],
) -> set[int]:
    """Those on which an earlier review's decision still stands. One that is reopened must be screened."""
    if not earlier:
        return set()
    excluded = {
        pk
        for run in runs
        if run.scope == Scope.EARLIER
        for pk in run.exclusions.values_list("decision__citation", flat=True)
    }
    return {
        pk
        for pk, status, import_id in pool
        if import_id in earlier
        and (
            (status == Status.MACHINE_EXCLUDED and pk in excluded)
            or (
                status in SETTLED
                and any(r.current and r.origin == Origin.IMPORTED for r in trails.get(pk, []))
            )
        )
    }


def _since_last_finished(
    searches: dict[int, datetime], last_read: dict[int, datetime], unfinished: set[int]
) -> set[int]:
    """The searches from the latest one that found nothing left to screen, or else all of them."""
    in_order = sorted(searches, key=searches.__getitem__)
    start, read_until = 0, None
    for place, import_id in enumerate(in_order):
        if read_until and read_until < searches[import_id]:
            start = place
        if import_id in unfinished:
            break
        read_until = max(filter(None, [read_until, last_read.get(import_id)]), default=None)
    return set(in_order[start:])


def _trails(project: Project) -> dict[int, list[_Row]]:
    """Every vote and ruling ever made on each citation, oldest first. A merge keeps a decision's time.

    A hand-picked one that was undone is left out. A served one keeps its place, or undoing old decisions and
    making them again would lengthen the irrelevant streak.
    """
    decisions = project.decisions.exclude(kind=DecisionKind.MACHINE)
    with_undo = decisions.filter(citation__in=decisions.filter(origin=Origin.UNDO).values("citation"))
    revised = groupby(with_undo.uncarried().order_by("citation_id", "pk"), attrgetter("citation_id"))
    undone = {pk for _, rows in revised for pk in _undone_picks(list(rows))}
    rows = decisions.exclude(label="").values_list(
        "created_at", "pk", "citation", "member", "kind", "label", "current", "origin"
    )
    trails = defaultdict(list)
    for row in map(_Row._make, sorted(rows)):
        if row.pk not in undone:
            trails[row.citation].append(row)
    return trails


def _undone_picks(rows: list[Decision]) -> set[int]:
    """Of one citation. Not one that stood when a vote was served: it, and not the ranking, led to that."""
    moments = [*(place for place, row in enumerate(rows) if row.origin == Origin.SERVED), len(rows)]
    stood = {act.pk for place in moments for acts in standing_acts(rows[:place]).values() for act in acts}
    return {row.pk for row in rows if row.origin == Origin.PICKED and not row.current} - stood


def _evidence_until(runs: list[MachineRun], imported_at: datetime) -> datetime | None:
    """From when an import's citations were served without being likelier than those that stand excluded."""
    for run in runs:
        if run.scope == Scope.REST or (run.scope == Scope.THRESHOLD and run.created_at < imported_at):
            return run.created_at
    return None


def _entry(status: str, trail: list[_Row], periods: list[Period], evidence_until: datetime | None) -> Entry:
    """A citation keeps its place when a decision is revised, but not that of a vote which is gone."""
    place, first = 0, trail[0]
    if not first.current:
        deciders = {(row.member, row.kind) for row in trail if row.current}
        place, first = next((i, row) for i, row in enumerate(trail) if (row.member, row.kind) in deciders)
    if status == Status.IRRELEVANT:
        served = all(row.origin == Origin.SERVED for row in trail[: place + 1])
        served &= evidence_until is None or first.at < evidence_until
    else:
        # A check may draw from the least likely citations alone: only its finds speak of the others.
        served = first.origin in (Origin.SERVED, Origin.CHECK)
    found, unsettled = status == Status.RELEVANT, status not in SETTLED
    return Entry(first.at, first.pk, first.citation, found, unsettled, served, value_at(periods, first.at))
