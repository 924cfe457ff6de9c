"""A project as the stopping rules see it: one entry for each citation, in the order first decided.

Whatever is unsettled is taken in the way that errs against stopping. docs/finishing.md lists the cases.
"""

from bisect import bisect_left
from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

import numpy as np

from learning.options import Ordering
from learning.stopping_history import History
from screening.models.decisions import DecisionKind, Origin
from screening.models.projects import Project
from screening.models.stopping import Scope
from screening.queries.history import Period, import_times, orderings, value_at
from screening.rules.consensus import SETTLED, Label, Status

# These serve citations that are no less likely to be relevant than the rest, as the test assumes.
SOUND_ORDERINGS = (Ordering.RELEVANCE, Ordering.RANDOM)


@dataclass(frozen=True)
class CautiousHistory(History):
    """An unsettled citation breaks a dry run as a relevant one does, but earns no credit as a find."""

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
        """A dry run under another ordering proves nothing, but a find there still speaks against stopping."""
        return self.served and (self.may_be_relevant or self.ordering in SOUND_ORDERINGS)


@dataclass(frozen=True)
class Sequence:
    entries: list[Entry]
    history: CautiousHistory
    unread: np.ndarray  # ids that no person has voted on, those excluded by machine among them
    half_read: np.ndarray  # ids with only irrelevant votes, but too few. They count as not screened yet.
    by_machine: int


class _Row(NamedTuple):
    at: datetime
    pk: int
    citation: int
    member: int
    kind: str
    label: str
    current: bool
    origin: str


def sequence(project: Project) -> Sequence:
    pool = list(project.citations.in_pool().values_list("pk", "status", "batch"))
    trails = _trails(project)
    periods, rest_excluded_at = orderings(project), _rest_excluded_at(project)
    entries, unread, half_read = [], [], []
    for citation, status, _ in pool:
        trail = trails.get(citation, [])
        standing = [row for row in trail if row.current]
        if status in (Status.UNSCREENED, Status.MACHINE_EXCLUDED) or not standing:
            unread.append(citation)
        elif status == Status.AWAITING_VOTE and all(row.label == Label.IRRELEVANT for row in standing):
            half_read.append(citation)
        else:
            entries.append(_entry(status, trail, periods, rest_excluded_at))
    entries.sort()

    times = [entry.at for entry in entries]
    arrivals = {batch: bisect_left(times, at) for batch, at in import_times(project).items()}
    arrived = {citation: arrivals.get(batch, len(times)) for citation, _, batch in pool}
    in_order = [*(entry.citation for entry in entries), *unread, *half_read]
    history = CautiousHistory(
        citations=len(pool),
        relevant=np.array([entry.may_be_relevant for entry in entries], bool),
        served=np.array([entry.in_windows for entry in entries], bool),
        arrived=np.array([arrived[citation] for citation in in_order], int),
        unsettled=sum(entry.unsettled for entry in entries),
    )
    by_machine = sum(status == Status.MACHINE_EXCLUDED for _, status, _ in pool)
    return Sequence(entries, history, np.array(unread, np.int64), np.array(half_read, np.int64), by_machine)


def _trails(project: Project) -> dict[int, list[_Row]]:
    """Every vote and ruling ever made on each citation, oldest first. A merge keeps a decision's time."""
    decisions = project.decisions.exclude(kind=DecisionKind.MACHINE).exclude(label="")
    rows = decisions.values_list(
        "created_at", "pk", "citation", "member", "kind", "label", "current", "origin"
    )
    trails = defaultdict(list)
    for row in sorted(map(_Row._make, rows)):
        trails[row.citation].append(row)
    return trails


def _rest_excluded_at(project: Project) -> datetime | None:
    """Whatever is served after that was not drawn from the citations that were excluded."""
    runs = project.machine_runs.filter(scope__in=[Scope.REST, Scope.EARLIER])
    return next((run.created_at for run in runs if run.stands), None)


def _entry(status: str, trail: list[_Row], periods: list[Period], rest_excluded_at: datetime | None) -> Entry:
    """A citation keeps its place when a decision is revised, but not that of a vote which is gone."""
    deciders = {(row.member, row.kind) for row in trail if row.current}
    place, first = next((i, row) for i, row in enumerate(trail) if (row.member, row.kind) in deciders)
    if status == Status.IRRELEVANT:
        served = all(row.origin == Origin.SERVED for row in trail[: place + 1])
        served &= rest_excluded_at is None or first.at < rest_excluded_at
    else:
        # A check may draw from the least likely citations alone: only its finds speak of the others.
        served = first.origin in (Origin.SERVED, Origin.CHECK)
    found, unsettled = status == Status.RELEVANT, status not in SETTLED
    return Entry(first.at, first.pk, first.citation, found, unsettled, served, value_at(periods, first.at))
