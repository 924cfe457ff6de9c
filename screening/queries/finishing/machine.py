"""What the machine would exclude, and what a double-check of its exclusions has shown."""

from dataclasses import dataclass
from itertools import takewhile

import numpy as np
from django.db.models import Exists, OuterRef, Q

from learning.stopping.hypergeometric import recall_bound
from screening.errors import Refused
from screening.models.assignments import Assignment, AssignmentKind, PilotCitation
from screening.models.citations import CitationQuerySet
from screening.models.decisions import DecisionKind
from screening.models.imports import ImportState
from screening.models.projects import Project
from screening.models.stopping import DoubleCheck, RunState, Scope
from screening.queries.duplicates.clusters import clusters
from screening.queries.finishing.timeline import earlier_reviews
from screening.queries.ranking.predictions import freshness, predictions
from screening.rules.consensus import Label, Status

THRESHOLDS = (0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5)
UNREAD = (Status.UNSCREENED, Status.MACHINE_EXCLUDED)


def with_status(project: Project, status: Status) -> CitationQuerySet:
    return project.citations.in_pool().filter(status=status)


def ids_of(citations: CitationQuerySet) -> np.ndarray:
    return np.sort(np.fromiter(citations.values_list("pk", flat=True), np.int64))


def is_working(project: Project) -> bool:
    return project.machine_runs.filter(state__in=[RunState.EXCLUDING, RunState.UNDOING]).exists()


def unclaimed(citations: CitationQuerySet) -> CitationQuerySet:
    """Without those that a lead has asked people to read, in an open pilot or a fixed assignment."""
    assigned = Assignment.objects.filter(citation=OuterRef("pk"), kind=AssignmentKind.ASSIGNED)
    in_pilot = PilotCitation.objects.filter(citation=OuterRef("pk"), pilot__ended_at=None)
    return citations.filter(~Exists(assigned), ~Exists(in_pilot))


def _excludable(project: Project) -> CitationQuerySet:
    return unclaimed(with_status(project, Status.UNSCREENED))


def candidates(project: Project, scope: str, threshold: float | None = None) -> np.ndarray:
    """The ids that a run would exclude now. A citation that has any vote is never among them."""
    unscreened = _excludable(project)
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
    left = predicted.probability[np.isin(predicted.ids, ids_of(_excludable(project)))]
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

    def allows(self, may_miss: int) -> bool:
        return self.most_missed is not None and self.most_missed <= may_miss


def check_report(project: Project) -> CheckReport | None:
    check = project.double_checks.select_related("member__user").order_by("pk").last()
    if check is None:
        return None
    outcomes = _outcomes(project, check)
    sample = list(takewhile(lambda outcome: outcome is not None, outcomes))
    later = project.decisions.standing().filter(kind=DecisionKind.MACHINE, created_at__gt=check.created_at)
    unmerged = project.events.filter(action="merge undone", created_at__gt=check.created_at)
    undrawn = Q(pk__in=later.values("citation")) | (
        Q(pk__in=unmerged.values("citation")) & ~Q(pk__in=check.draws.values("citation"))
    )
    not_covered = (
        with_status(project, Status.UNSCREENED).count()
        + with_status(project, Status.MACHINE_EXCLUDED).filter(undrawn).count()
    )
    most_missed = least_recall = None
    if sample:
        # Settled finds alone count towards recall, and none from an earlier review.
        found = with_status(project, Status.RELEVANT).exclude(batch__in=earlier_reviews(project)).count()
        drawn_from = max(len(outcomes), _still_drawn_from(project, check))
        most_missed = recall_bound(found, drawn_from, len(sample), sample.count(True)).most_missed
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


def _outcomes(project: Project, check: DoubleCheck) -> list[bool | None]:
    """For each draw that can still be read or has been, whether it may be relevant, or None while unread."""
    doubts = project.decisions.votes().filter(label__in=[Label.RELEVANT, Label.MAYBE])
    doubted = set(doubts.values_list("citation", flat=True))

    def outcome(pk: int, status: str) -> bool | None:
        if status in UNREAD:
            return None
        return status == Status.RELEVANT or (status != Status.IRRELEVANT and pk in doubted)

    standing = set(project.imports.filter(state=ImportState.DONE).values_list("pk", flat=True))
    columns = ["citation", "citation__status", "citation__batch", "citation__duplicate_of"]
    drawn = list(check.draws.order_by("position").values_list(*columns))
    merged = clusters(pk for pk, _, _, duplicate_of in drawn if duplicate_of)
    primary_of = {copy.pk: primary for primary, *copies in merged for copy in copies}
    outcomes = []
    for pk, status, import_id, _ in drawn:
        if not (primary := primary_of.get(pk)):
            if import_id in standing:
                outcomes.append(outcome(pk, status))
        elif primary.batch_id in standing:
            # A merge never takes a find away. A copy that nobody read can no longer be served.
            either = {outcome(pk, status), outcome(primary.pk, primary.status)}
            if either != {None}:
                outcomes.append(True in either)
    return outcomes


def _still_drawn_from(project: Project, check: DoubleCheck) -> int:
    """At most how many of the exclusions that it drew from have not gone with an undone import."""
    if not (gone := list(project.imports.filter(state=ImportState.UNDONE).values_list("pk", flat=True))):
        return check.excluded
    before = project.decisions.filter(kind=DecisionKind.MACHINE, created_at__lte=check.created_at)
    kept = before.exclude(citation__batch__in=gone, citation__duplicate_of=None)
    return min(check.excluded, kept.values("citation").distinct().count())
