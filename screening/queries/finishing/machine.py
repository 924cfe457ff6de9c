"""What the machine would exclude, and what the double-checks of its exclusions have shown."""

from dataclasses import dataclass, replace
from datetime import datetime
from enum import StrEnum
from itertools import pairwise

import numpy as np
from django.db.models import Q

from learning.stopping.hypergeometric import recall_bound
from screening.errors import Refused
from screening.models.assignments import AssignmentKind, PilotCitation
from screening.models.citations import CitationQuerySet
from screening.models.decisions import DecisionKind
from screening.models.imports import ImportState
from screening.models.projects import Project
from screening.models.stopping import DoubleCheck, MachineRun, RunState, Scope
from screening.queries.columns import ids_of
from screening.queries.deciding.in_bulk import decided_in_bulk
from screening.queries.finishing import draws
from screening.queries.finishing.runs import undone_at
from screening.queries.finishing.timeline import earlier_reviews
from screening.queries.ranking.predictions import freshness, predictions
from screening.rules.consensus import Status

THRESHOLDS = (0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5)
UNREAD = (Status.UNSCREENED, Status.MACHINE_EXCLUDED)


def with_status(project: Project, status: Status) -> CitationQuerySet:
    return project.citations.in_pool().filter(status=status)


def is_working(project: Project) -> bool:
    """Whether an exclusion is being made or undone, or a double-check drawn."""
    runs = project.machine_runs.filter(state__in=[RunState.EXCLUDING, RunState.UNDOING])
    return runs.exists() or being_drawn(project) is not None


def being_drawn(project: Project) -> DoubleCheck | None:
    return project.double_checks.filter(is_drawn=False).first()


def unclaimed(project: Project, citations: CitationQuerySet) -> CitationQuerySet:
    """Without those that a lead has asked people to read, in an open pilot or a fixed assignment."""
    assigned = project.assignments.filter(kind=AssignmentKind.ASSIGNED).values("citation")
    in_pilot = PilotCitation.objects.filter(pilot__project=project, pilot__ended_at=None).values("citation")
    return citations.exclude(pk__in=assigned).exclude(pk__in=in_pilot)


def _excludable(project: Project) -> CitationQuerySet:
    return unclaimed(project, with_status(project, Status.UNSCREENED))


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


class CheckState(StrEnum):
    UNDER_WAY = "under_way"
    FINISHED = "finished"
    ABANDONED = "abandoned"  # another check began, or a run that it drew from was undone, before its end


@dataclass(frozen=True)
class CheckReport:
    check: DoubleCheck
    read: int
    relevant: int  # among those read, with the maybes and conflicts
    counted: int  # the draws up to the first unread one: only those are still a random sample
    most_missed: int | None  # None too once it has been replaced, or a run that it drew from undone
    least_recall: float | None  # None too while there are unread citations that the check did not draw from
    not_covered: int
    is_complete: bool
    runs: tuple[MachineRun, ...] = ()  # whose exclusions it drew
    is_replaced: bool = False

    @property
    def is_undone(self) -> bool:
        return not all(run.stands for run in self.runs)

    @property
    def state(self) -> CheckState:
        if self.is_complete:
            return CheckState.FINISHED
        return CheckState.ABANDONED if self.is_replaced or self.is_undone else CheckState.UNDER_WAY

    def proves(self, recall_target: float) -> bool:
        """Only a finished check does: one that stops when its bound looks good has less confidence."""
        return self.is_complete and self.least_recall is not None and self.least_recall >= recall_target

    def allows(self, may_miss: int) -> bool:
        return self.most_missed is not None and self.most_missed <= may_miss

    def recall_in(self, found: int, unread: int) -> float | None:
        """The least recall in some searches, which can have missed no more than they left unread."""
        if self.most_missed is None or self.not_covered or not found:
            return None
        return found / (found + min(self.most_missed, unread))


def check_report(project: Project) -> CheckReport | None:
    """Of the latest check, which alone can bound recall."""
    check = project.double_checks.select_related("member__user").order_by("pk").last()
    return _with_bounds(project, *_findings(project, check, None)) if check else None


def check_reports(project: Project) -> list[CheckReport]:
    """Of every check, oldest first."""
    checks = project.double_checks.select_related("member__user").order_by("pk")
    replaced = [_findings(project, check, later.created_at)[0] for check, later in pairwise(checks)]
    return [*replaced, *filter(None, [check_report(project)])]


def _findings(
    project: Project, check: DoubleCheck, replaced_at: datetime | None
) -> tuple[CheckReport, list[bool | None]]:
    run_of = draws.runs_of_draws(check)
    runs = tuple(project.machine_runs.filter(pk__in=set(run_of.values())))
    ends = {run.pk: min(filter(None, [undone_at(run), replaced_at]), default=None) for run in runs}
    outcomes = draws.outcomes(project, check, {pk: ends[run] for pk, run in run_of.items()})
    if not check.is_drawn:
        outcomes += [None] * (check.size - len(outcomes))
    unread = outcomes.count(None)
    report = CheckReport(
        check,
        read=len(outcomes) - unread,
        relevant=outcomes.count(True),
        counted=outcomes.index(None) if unread else len(outcomes),
        most_missed=None,
        least_recall=None,
        not_covered=0,
        is_complete=not unread,
        runs=runs,
        is_replaced=bool(replaced_at),
    )
    return report, outcomes


def _with_bounds(project: Project, report: CheckReport, outcomes: list[bool | None]) -> CheckReport:
    if report.is_undone:
        return report
    report = replace(report, not_covered=_not_covered(project, report.check))
    if not report.counted:
        return report
    drawn_from = max(len(outcomes), _still_drawn_from(project, report.check))
    finds = outcomes[: report.counted].count(True)
    report = replace(report, most_missed=recall_bound(0, drawn_from, report.counted, finds).most_missed)
    # Recall is about this project's searches, so neither the finds nor the misses of an earlier review count.
    own = project.citations.in_pool().exclude(batch__in=earlier_reviews(project))
    in_bulk = Q(pk__in=decided_in_bulk(project).values("pk"))
    unread = own.filter(Q(status=Status.MACHINE_EXCLUDED) | in_bulk).count()
    if not unread and all(run.scope == Scope.EARLIER for run in report.runs):
        return report
    found = own.filter(~in_bulk, status=Status.RELEVANT).count()
    return replace(report, least_recall=report.recall_in(found, unread))


def _not_covered(project: Project, check: DoubleCheck) -> int:
    by_machine = project.decisions.standing().filter(kind=DecisionKind.MACHINE)
    later = by_machine.filter(created_at__gt=check.created_at)
    unmerged = project.events.filter(action="merge undone", created_at__gt=check.created_at)
    undrawn = Q(pk__in=later.values("citation")) | (
        Q(pk__in=unmerged.values("citation")) & ~Q(pk__in=check.draws.values("citation"))
    )
    undrawn |= Q(pk__in=check.outside.values("citation"))
    in_bulk = decided_in_bulk(project).exclude(status=Status.RELEVANT)
    return (
        with_status(project, Status.UNSCREENED).count()
        + with_status(project, Status.MACHINE_EXCLUDED).filter(undrawn).count()
        + in_bulk.filter(undrawn | ~Q(pk__in=by_machine.values("citation"))).count()
    )


def _still_drawn_from(project: Project, check: DoubleCheck) -> int:
    """At most how many of the exclusions that it drew from have not gone with an undone import."""
    if not (gone := list(project.imports.filter(state=ImportState.UNDONE).values_list("pk", flat=True))):
        return check.excluded
    before = project.decisions.filter(kind=DecisionKind.MACHINE, created_at__lte=check.created_at)
    kept = before.exclude(citation__batch__in=gone, citation__duplicate_of=None)
    return min(check.excluded, kept.values("citation").distinct().count())
