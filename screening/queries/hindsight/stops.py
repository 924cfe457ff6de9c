"""The stopping rules, replayed on a project's own order of screening with its decisions as they are now."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import partial
from typing import NamedTuple

import numpy as np
from django.core.cache import caches

from learning.stopping.history import History
from learning.stopping.hypergeometric import passes
from learning.stopping.remaining import estimate_remaining
from screening.models.projects import Project
from screening.queries.columns import microseconds, places_in
from screening.queries.finishing.sequence import CautiousHistory, Sequence
from screening.queries.finishing.timeline import import_times
from screening.queries.pool import Citations

# A rule is asked after every hundredth of the pool. It is likeliest to pass just before a find, so there too.
STEPS = 100
LAST_FINDS = 50


class Rule(StrEnum):
    ESTIMATE = "estimate"
    TEST = "test"


@dataclass(frozen=True)
class Stop:
    after: int | None  # how many had been screened when the rule first said stop
    spared: np.ndarray  # for each screened citation: the rule had said stop since it was imported


class _Pool(NamedTuple):
    size: int
    arrived: np.ndarray | None
    # Of those of its citations that were screened in the end:
    places: np.ndarray
    relevant: np.ndarray
    in_windows: np.ndarray
    unsettled: np.ndarray


class Replay:
    """Its arrays have the screened citations first, in order, and then the others."""

    def __init__(self, project: Project, pool: Citations, screening: Sequence, target: float) -> None:
        self.screened, self.target = screening.screened, target
        ids = np.concatenate([self.screened.citation, screening.waiting, screening.half_read])
        times = {pk: microseconds(at) for pk, at in import_times(project).items()}
        joined = pool.by_import(times, 0)[places_in(pool.ids, ids)]
        self.arrived = np.searchsorted(self.screened.at, joined)
        # A small first import must not pass for the review.
        self.begun = int(np.bincount(self.arrived, minlength=1).argmax())
        # Decisions that came with an import are older than it.
        self.count = len(self.screened.at)
        self.arrived[: self.count] = np.minimum(self.arrived[: self.count], np.arange(self.count))
        self.searches = [np.ones(len(ids), bool)]
        if screening.update:
            self.searches.append(joined >= np.sort(joined)[-screening.update.citations :][0])
        self.relevant = self.screened.found | self.screened.unsettled
        self.in_windows = self.screened.in_windows
        self.arrivals = np.flatnonzero(np.bincount(self.arrived))
        self._pools: dict[int, list[_Pool]] = {}

    def stop(self, rule: Rule) -> Stop:
        """A later import starts the screening again, until the rule says stop once more."""
        stops, last_import = [], self.arrived.max(initial=0)
        for moment in self._moments():
            if self._says_stop(rule, moment):
                stops.append(moment)
                if moment > last_import:
                    break
        next_stop = np.searchsorted(stops, self.arrived[: self.count], "right")
        spared = np.arange(self.count) >= np.append(stops, self.count)[next_stop]
        return Stop(stops[0] if stops else None, spared)

    def _moments(self) -> list[int]:
        """As numbers of citations screened."""
        steps = np.arange(0, self.count, max(1, len(self.arrived) // STEPS))
        moments = np.union1d([*steps, self.count], np.flatnonzero(self.relevant)[-LAST_FINDS:])
        return moments[moments > self.begun].tolist()

    def _says_stop(self, rule: Rule, moment: int) -> bool:
        if rule == Rule.ESTIMATE and not self.screened.in_order_of_relevance(moment):
            return False
        histories = list(self._histories(moment))
        if not histories or not histories[0].found:
            return False
        return all(_remembered(rule, history, self.target) for history in histories)

    def _histories(self, moment: int) -> Iterator[CautiousHistory]:
        """The pool as it was then, and the latest search alone. Each only while some of it was unread."""
        imports = int(np.searchsorted(self.arrivals, moment))
        if imports not in self._pools:  # which changes only with an import
            self._pools = {imports: [self._pool(among & (self.arrived < moment)) for among in self.searches]}
        for pool in self._pools[imports]:
            if (read := int(np.searchsorted(pool.places, moment))) < pool.size:
                unsettled = np.count_nonzero(pool.unsettled[:read])
                yield CautiousHistory(
                    pool.size, pool.relevant[:read], pool.in_windows[:read], pool.arrived, int(unsettled)
                )

    def _pool(self, there: np.ndarray) -> _Pool:
        read = np.flatnonzero(there[: self.count])
        arrived = np.searchsorted(read, self.arrived[there])
        marks = (each[read] for each in (self.relevant, self.in_windows, self.screened.unsettled))
        return _Pool(len(arrived), arrived if arrived.any() else None, read, *marks)


def _remembered(rule: Rule, history: CautiousHistory, target: float) -> bool:
    """Remembered under a digest of all that it depends on. New decisions leave most moments as they were."""
    digest = hashlib.sha256(
        f"{rule} {target} {history.citations} {history.screened} {history.found}".encode()
    )
    digest.update(np.packbits(np.append(history.relevant, np.asarray(history.served))).tobytes())
    if history.arrived is not None:
        digest.update(history.arrived.tobytes())
    work_out = partial(_passes, rule, history, target)
    return bool(caches["process"].get_or_set(f"stop:{digest.hexdigest()}", work_out, timeout=None))


def _passes(rule: Rule, history: History, target: float) -> bool:
    if rule == Rule.TEST:
        return passes(history, target)
    remaining = estimate_remaining(history)
    return remaining is not None and remaining.meets(history, target)
