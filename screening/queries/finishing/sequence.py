"""A project as the stopping rules see it: one entry for each citation, in the order first decided.

Whatever is unsettled is taken in the way that errs against stopping. docs/finishing.md lists the cases.
"""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property
from typing import NamedTuple

import numpy as np

from learning.options import Ordering
from learning.stopping.history import History, Stretch
from screening.models.projects import Project
from screening.models.stopping import MachineRun, Scope
from screening.queries.columns import distinct, microseconds, time_of
from screening.queries.finishing.availability import Moments, returns
from screening.queries.finishing.first_decisions import NEVER, FirstDecisions, first_decisions
from screening.queries.finishing.inherited import previous_version
from screening.queries.finishing.timeline import earlier_reviews, import_times, orderings
from screening.rules.consensus import SETTLED, Status

# These serve citations that are no less likely to be relevant than the rest, as the test assumes.
SOUND_ORDERINGS = (Ordering.RELEVANCE, Ordering.RANDOM)
ORDERINGS = list(Ordering)


@dataclass(frozen=True)
class CautiousHistory(History):
    # An unsettled citation ends an irrelevant streak, as a relevant one does, but is not a find.
    unsettled: int = 0
    # Where screening went on after an exclusion in bulk: the evidence from before it, which covers those too.
    before_bulk: History | None = None

    @property
    def found(self) -> int:
        return super().found - self.unsettled

    def stretches(self) -> Iterator[Stretch]:
        yield from self.before_bulk.stretches() if self.before_bulk else ()
        yield from super().stretches()


class Entry(NamedTuple):
    at: datetime
    decision: int
    citation: int
    found: bool
    unsettled: bool
    served: bool
    ordering: str

    @property
    def in_windows(self) -> bool:
        """Whether the test may use it. Under other orderings it uses only what speaks against stopping."""
        return self.served and (self.found or self.unsettled or self.ordering in SOUND_ORDERINGS)


class Screened(NamedTuple):
    """The same as columns, which is all that a page should read."""

    at: np.ndarray  # in microseconds
    decision: np.ndarray
    citation: np.ndarray
    found: np.ndarray
    unsettled: np.ndarray
    served: np.ndarray
    ordering: np.ndarray  # its place in ORDERINGS

    @property
    def in_windows(self) -> np.ndarray:
        return self.served & (self.found | self.unsettled | self.ordered_by(*SOUND_ORDERINGS))

    def in_order_of_relevance(self, until: int | None = None) -> bool:
        """The estimate reads the tail of the finds, and has a record under that ordering only."""
        orderings = self.ordering[:until][self.served[:until]]
        return bool((orderings[len(orderings) // 2 :] == ORDERINGS.index(Ordering.RELEVANCE)).all())

    def ordered_by(self, *orderings: Ordering) -> np.ndarray:
        return np.array([each in orderings for each in ORDERINGS]).take(self.ordering)


@dataclass(frozen=True)
class Sequence:
    screened: Screened
    history: CautiousHistory
    unread: np.ndarray  # ids that no person has read, those excluded by machine or in bulk among them
    half_read: (
        np.ndarray
    )  # ids with too few votes, all irrelevant or withheld. They count as not screened yet.
    withheld: int  # of those
    waiting: np.ndarray  # those of `unread` that are not inherited
    by_machine: int
    excluded_in_bulk: int
    kept_in_bulk: int  # left out of the history: they cannot be missed, but must not raise the finds
    inherited: int  # left out of the history, as decided in an earlier review or round
    inherited_unread: int  # those of them excluded by machine. They are among `unread` and `by_machine`.
    update: CautiousHistory | None  # the searches since screening was last finished, taken by themselves
    apart_from_bulk: CautiousHistory | None  # without the exclusions in bulk, if screening went on after them

    @cached_property
    def entries(self) -> list[Entry]:
        rows = zip(*(column.tolist() for column in self.screened), strict=True)
        return [Entry._make((time_of(at), *rest, ORDERINGS[ordering])) for at, *rest, ordering in rows]

    @property
    def own_by_machine(self) -> int:
        return self.by_machine - self.inherited_unread

    @property
    def to_serve(self) -> int:
        """Unread citations that nothing has excluded."""
        return len(self.waiting) - self.own_by_machine - self.excluded_in_bulk


def sequence(
    project: Project,
    *,
    with_inherited: bool = True,
    withheld: Collection[int] = (),
    first: FirstDecisions | None = None,
) -> Sequence:
    """No figure depends on the label of a waiting vote on a `withheld` citation."""
    first = first or first_decisions(project)
    pool, imported_at = first.pool, import_times(project)
    runs = [run for run in project.machine_runs.all() if run.stands]
    inherited = np.zeros(len(pool.ids), bool)
    if not with_inherited:
        inherited, earlier_runs = previous_version(project, first, runs, imported_at)
        runs = [run for run in runs if run not in earlier_runs]

    by_machine = pool.having(Status.MACHINE_EXCLUDED)
    excluded_in_bulk = first.all_in_bulk & pool.having(Status.IRRELEVANT) & ~inherited
    is_withheld = np.isin(pool.ids, list(withheld))
    lacks_a_vote = pool.having(Status.AWAITING_VOTE) & (first.all_irrelevant | is_withheld)
    unread = pool.having(Status.UNSCREENED) | by_machine | (first.at == NEVER) | excluded_in_bulk
    unread |= lacks_a_vote & first.all_in_bulk
    half_read = lacks_a_vote & ~unread
    kept_in_bulk = first.all_in_bulk & ~unread & ~inherited
    left = (unread | half_read) & ~inherited
    read = np.flatnonzero(~(unread | half_read | inherited | kept_in_bulk))
    read = read[np.argsort(first.order[read])]

    # NEVER is for an import that has only just finished.
    joined = pool.by_import({pk: microseconds(at) for pk, at in imported_at.items()}, NEVER)
    until = pool.by_import({pk: _evidence_until(runs, at) for pk, at in imported_at.items()}, NEVER)
    screened = _screened(project, first, read, until[read])
    relevant, served = screened.found | screened.unsettled, screened.in_windows
    streak = Moments(screened.at[served & ~relevant])
    # That a withheld citation waits in someone's queue would tell that its vote is a maybe.
    returned = returns(project, streak).without(pool.ids[half_read & is_withheld])
    # Screening says nothing of citations that stood excluded in bulk while it went on.
    passed_over = excluded_in_bulk & (first.at < streak.last)

    def history_of(among: np.ndarray) -> CautiousHistory:
        own, unscreened = among[read], among & left
        times = Moments(screened.at[own])
        arrived = returned.arrivals(pool.ids[unscreened], times.before_each(joined[unscreened]), times)
        history = CautiousHistory(
            citations=len(times) + len(arrived),
            relevant=relevant[own],
            served=served[own],
            arrived=np.concatenate([times.before_each(joined[read][own]), arrived]),
            unsettled=int(screened.unsettled[own].sum()),
        )
        if not passed_over[unscreened].any():
            return history
        in_time = screened.at < first.at[among & passed_over].min()
        late = np.append(np.zeros(len(times), bool), passed_over[unscreened])
        return replace(
            history,
            arrived=np.where(late, len(times), np.asarray(history.arrived)),
            before_bulk=replace(history, served=(served & (relevant | in_time))[own]),
        )

    earlier = [] if with_inherited else earlier_reviews(project)
    searches = ~inherited & ~np.isin(pool.imports, earlier)
    latest = searches & (joined >= _last_finished(first, searches, joined, read))
    return Sequence(
        screened,
        history_of(~inherited),
        unread=pool.ids[unread],
        half_read=pool.ids[half_read],
        withheld=int((half_read & is_withheld).sum()),
        waiting=pool.ids[unread & ~inherited],
        by_machine=int(by_machine.sum()),
        excluded_in_bulk=int(excluded_in_bulk.sum()),
        kept_in_bulk=int(kept_in_bulk.sum()),
        inherited=int(inherited.sum()),
        inherited_unread=int((unread & inherited).sum()),
        update=history_of(latest) if 0 < latest.sum() < (~inherited).sum() else None,
        apart_from_bulk=history_of(~inherited & ~excluded_in_bulk) if passed_over.any() else None,
    )


def _evidence_until(runs: list[MachineRun], imported_at: datetime) -> int:
    """From when an import's citations were served without being likelier than those that stand excluded."""
    for run in runs:
        if run.scope == Scope.REST or (run.scope == Scope.THRESHOLD and run.created_at < imported_at):
            return microseconds(run.created_at)
    return NEVER


def _screened(project: Project, first: FirstDecisions, read: np.ndarray, until: np.ndarray) -> Screened:
    pool, at, periods = first.pool, first.at[read], orderings(project)
    changes = np.array([microseconds(period.since) for period in periods[1:]], np.int64)
    # A check may draw from the least likely citations alone: only its finds speak of the others.
    served = np.where(
        pool.having(Status.IRRELEVANT)[read], first.only_served[read] & (at < until), first.drawn[read]
    )
    return Screened(
        at,
        first.decisions[read],
        pool.ids[read],
        found=pool.having(Status.RELEVANT)[read],
        unsettled=~pool.having(*SETTLED)[read],
        served=served,
        ordering=np.array([ORDERINGS.index(period.value) for period in periods])[
            np.searchsorted(changes, at, "right")
        ],
    )


def _last_finished(first: FirstDecisions, searches: np.ndarray, joined: np.ndarray, read: np.ndarray) -> int:
    """When the latest search arrived that found nothing left to screen, or 0."""
    moments = distinct(joined[searches])
    places = np.searchsorted(moments, joined[searches])
    read_at = np.zeros(len(joined), np.int64)
    read_at[read] = first.at[read]
    read_at[first.pool.having(Status.UNSCREENED)] = NEVER
    read_until = np.zeros(len(moments), np.int64)
    np.maximum.at(read_until, places, read_at[searches])
    before = np.maximum.accumulate(read_until)[:-1]
    return int(moments[1:][(before > 0) & (before < moments[1:])].max(initial=0))
