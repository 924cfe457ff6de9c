"""The stopping rules, replayed on a project's own order of screening with its decisions as they are now."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from learning.options import Ordering
from learning.stopping.history import History
from learning.stopping.hypergeometric import SIGNIFICANCE, p_value
from learning.stopping.remaining import estimate_remaining
from screening.models.projects import Project
from screening.queries.columns import microseconds, plain_rows
from screening.queries.finishing.sequence import CautiousHistory, Sequence
from screening.queries.finishing.timeline import import_times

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


class Replay:
    """Its arrays have the screened citations first, in order, and then the others."""

    def __init__(self, project: Project, screening: Sequence, target: float) -> None:
        self.screened, self.target = screening.screened, target
        ids = np.concatenate([self.screened.citation, screening.waiting, screening.half_read])
        joined = _imported_at(project, ids)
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
        if rule == Rule.ESTIMATE:
            orderings = self.screened.ordering[:moment][self.screened.served[:moment]]
            if (orderings[len(orderings) // 2 :] != Ordering.RELEVANCE).any():
                return False
        histories = list(self._histories(moment))
        if not histories or not histories[0].found:
            return False
        return all(_passes(rule, history, self.target) for history in histories)

    def _histories(self, moment: int) -> Iterator[History]:
        """The pool as it was then, and the latest search alone. Each only while some of it was unread."""
        for among in self.searches:
            there = among & (self.arrived < moment)
            read = np.flatnonzero(there[:moment])
            if there[moment:].any():
                yield CautiousHistory(
                    citations=int(there.sum()),
                    relevant=self.relevant[read],
                    served=self.in_windows[read],
                    arrived=np.searchsorted(read, self.arrived[there]),
                    unsettled=int(self.screened.unsettled[read].sum()),
                )


def _passes(rule: Rule, history: History, target: float) -> bool:
    if rule == Rule.TEST:
        return p_value(history, target) < SIGNIFICANCE
    remaining = estimate_remaining(history)
    return remaining is not None and remaining.meets(history, target)


def _imported_at(project: Project, ids: np.ndarray) -> np.ndarray:
    times = {pk: microseconds(at) for pk, at in import_times(project).items()}
    import_of = dict(plain_rows(project.citations.all(), "pk", "batch"))
    return np.array([times.get(import_of.get(pk, 0), 0) for pk in ids.tolist()], np.int64)
