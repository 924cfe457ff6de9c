"""What the machine would exclude, and what a double-check of its exclusions has shown."""

from dataclasses import dataclass
from itertools import takewhile

import numpy as np

from learning.stopping import recall_bound
from screening.errors import Refused
from screening.models.citations import CitationQuerySet
from screening.models.decisions import DecisionKind
from screening.models.projects import Project
from screening.models.stopping import DoubleCheck, RunState, Scope
from screening.queries.predictions import freshness, predictions
from screening.rules.consensus import Label, Status

THRESHOLDS = (0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5)
_UNREAD = (Status.UNSCREENED, Status.MACHINE_EXCLUDED)


def with_status(project: Project, status: Status) -> CitationQuerySet:
    return project.citations.in_pool().filter(status=status)


def ids_of(citations: CitationQuerySet) -> np.ndarray:
    return np.sort(np.fromiter(citations.values_list("pk", flat=True), np.int64))


def is_working(project: Project) -> bool:
    return project.machine_runs.filter(state__in=[RunState.EXCLUDING, RunState.UNDOING]).exists()


def candidates(project: Project, scope: str, threshold: float | None = None) -> np.ndarray:
    """The ids that a run would exclude now. A citation that has any vote is never among them."""
    unscreened = with_status(project, Status.UNSCREENED)
    if scope == Scope.COMMITTEE:
        return ids_of(unscreened.filter(committee_mark__needs_reading=False))
    if scope == Scope.REST:
        return ids_of(unscreened)
    if threshold is None or not 0 < threshold <= 1:
        raise Refused("Give a threshold above 0% and at most 100%.")
    fresh, predicted = freshness(project), predictions(project)
    if fresh is None or predicted is None:
        raise Refused("There are no probabilities yet to compare with a threshold.")
    if fresh.is_stale:
        raise Refused("The probabilities are out of date. Refresh them first.")
    return np.intersect1d(ids_of(unscreened), predicted.ids[predicted.probability < threshold])


def counts_under(project: Project) -> list[tuple[float, int]]:
    """How many unscreened citations lie under each of some thresholds."""
    if (predicted := predictions(project)) is None:
        return []
    left = predicted.probability[np.isin(predicted.ids, ids_of(with_status(project, Status.UNSCREENED)))]
    return [(threshold, int((left < threshold).sum())) for threshold in THRESHOLDS]


@dataclass(frozen=True)
class CheckReport:
    check: DoubleCheck
    read: int
    relevant: int  # among those read, with the maybes and conflicts
    counted: int  # the draws up to the first unread one: only those are still a random sample
    most_missed: int | None
    least_recall: float | None  # None too while there are unread citations that the check did not draw from
    not_covered: int
    is_complete: bool

    def proves(self, recall_target: float) -> bool:
        """Only a finished check does: one that stops when its bound looks good has less confidence."""
        return self.is_complete and self.least_recall is not None and self.least_recall >= recall_target


def check_report(project: Project) -> CheckReport | None:
    check = project.double_checks.select_related("member__user").order_by("pk").last()
    if check is None:
        return None
    doubts = project.decisions.votes().filter(label__in=[Label.RELEVANT, Label.MAYBE])
    doubted = set(doubts.values_list("citation", flat=True))
    drawn = check.draws.filter(citation__duplicate_of=None).order_by("position")
    # For each draw, whether it may be relevant, or None while it is unread.
    outcomes = [
        None
        if status in _UNREAD
        else status == Status.RELEVANT or (status != Status.IRRELEVANT and pk in doubted)
        for pk, status in drawn.values_list("citation", "citation__status")
    ]
    sample = list(takewhile(lambda outcome: outcome is not None, outcomes))
    later = project.decisions.standing().filter(kind=DecisionKind.MACHINE, created_at__gt=check.created_at)
    not_covered = (
        with_status(project, Status.UNSCREENED).count()
        + with_status(project, Status.MACHINE_EXCLUDED).filter(pk__in=later.values("citation")).count()
    )
    most_missed = least_recall = None
    if sample:
        # Settled finds alone count towards recall, wherever they were made.
        found, finds = with_status(project, Status.RELEVANT).count(), sample.count(True)
        most_missed = recall_bound(found, check.excluded, len(sample), finds).most_missed
        if not not_covered and found:
            least_recall = found / (found + most_missed)
    read = len(outcomes) - outcomes.count(None)
    return CheckReport(
        check,
        read,
        outcomes.count(True),
        len(sample),
        most_missed,
        least_recall,
        not_covered,
        None not in outcomes,
    )
