"""Which citations a member could be given, and why they were."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, datetime

from django.db.models import Case, Exists, F, OuterRef, QuerySet, Subquery, When

from screening import access, prepared
from screening.models.assignments import QUEUED, AssignmentKind, BaseAssignment
from screening.models.citations import Citation, StageStatus
from screening.models.projects import Membership
from screening.queries.deciding.cases import remarks
from screening.queries.deciding.maybes import open_maybes
from screening.queries.deciding.open_to import OpenTo, open_to_arguments
from screening.rules.consensus import NEEDING_A_VOTE, Status
from screening.stages import Stage

Offer = tuple[int, float | None]  # a citation's id, and the model's score for it


@dataclass(frozen=True)
class Why:
    kind: str  # an AssignmentKind, but never one that would give away a decision
    note: str = ""  # from whoever passed a maybe on
    due: date | None = None


@prepared.select
def assignments_of(stage: Stage, member_id: int, citation_ids: list[int]) -> QuerySet[BaseAssignment]:
    return stage.assignments.objects.filter(citation__in=citation_ids, member=member_id)


def in_order(member: Membership, ids: list[int]) -> list[Citation]:
    """Those of these citations that are the project's."""
    found = {c.pk: c for c in _citations(ids) if c.project_id == member.project_id}
    return [found[pk] for pk in ids if pk in found]


@prepared.select
def _citations(ids: list[int]) -> QuerySet[Citation]:
    """By id alone, so that no planner's choice can read the whole project."""
    return Citation.objects.filter(pk__in=ids)


def why_served(stage: Stage, member: Membership, citation_ids: Iterable[int]) -> dict[int, Why]:
    """For those of these citations that are assigned to the member. Safe to show to a blind member."""
    # To name a check would give away what was decided, and sway the checker.
    disguise: dict[str, str] = {
        AssignmentKind.RECHECK: AssignmentKind.RESERVATION,
        AssignmentKind.SECOND_LOOK: AssignmentKind.RESERVATION,
        AssignmentKind.CONFLICT: AssignmentKind.ASSIGNED,
    }
    if member.project.blind:
        disguise[AssignmentKind.MACHINE_CHECK] = AssignmentKind.ASSIGNED
    own = assignments_of(stage, member.pk, list(citation_ids))
    routed = {(each.citation_id, each.stands_in_for_id) for each in own if each.stands_in_for_id}
    notes, hidden = {}, set()
    if routed:
        hidden = access.withheld_among(member, [pk for pk, _ in routed], stage)  # given to them by hand
        waiting = open_maybes(stage, member.project).filter(citation__in=[pk for pk, _ in routed])
        sent = [vote for vote in waiting if (vote.citation_id, vote.counts_for) in routed]
        said = remarks(sent)
        notes = {vote.citation_id: said[vote.pk] for vote in sent}
    return {
        each.citation_id: Why(AssignmentKind.RESERVATION)
        if each.citation_id in hidden
        else Why(disguise.get(each.kind, each.kind), notes.get(each.citation_id, ""), each.due)
        for each in own
    }


def open_to(stage: Stage, member: Membership, among: Iterable[int]) -> set[int]:
    """Those of these citations that need a vote which this member could cast, and no one else is to."""
    found = _open_statuses(stage, list(among), *open_to_arguments(stage, member))
    return {pk for pk, status in found if status in NEEDING_A_VOTE}


@prepared.select
def _open_statuses(
    stage: Stage, ids: list[int], member_id: int, needed: int, now: datetime
) -> QuerySet[StageStatus, tuple]:
    # By id alone, and judged afterwards, so that no planner's choice can make this read more than these rows.
    return stage.pool().filter(OpenTo(stage, member_id, needed, now), pk__in=ids).values_list("pk", "status")


def own_queue(stage: Stage, member: Membership, passed: set[int], count: int) -> list[BaseAssignment]:
    if not _first_queued(stage, member.pk):
        return []  # the usual case, and far cheaper to ask
    urgency = Case(*(When(kind=kind, then=place) for place, kind in enumerate(QUEUED)))
    waiting = stage.queued().filter(member=member, served_at=None).exclude(citation__in=passed)
    return list(waiting.order_by(urgency, F("due").asc(nulls_last=True), "pk")[:count])


def queue_size(stage: Stage, member: Membership) -> int:
    """From the index alone, so it counts those whose citation is no longer eligible too."""
    return stage.assignments.objects.filter(member=member, kind__in=QUEUED).count()


@prepared.select
def _first_queued(stage: Stage, member_id: int) -> QuerySet[BaseAssignment, tuple]:
    waiting = stage.assignments.objects.filter(member=member_id, served_at=None, kind__in=QUEUED)
    return waiting.values_list("pk")[:1]


def awaiting_my_vote(
    stage: Stage, member: Membership, voted_by: Iterable[Membership] = ()
) -> QuerySet[StageStatus]:
    """Citations that others have begun, and that this member could be served."""
    begun = stage.pool().filter(project=member.project_id, status=Status.AWAITING_VOTE)
    for voter in voted_by:
        begun = begun.filter(
            Exists(stage.decisions.objects.votes().filter(citation=OuterRef("pk"), member=voter))
        )
    return begun.filter(OpenTo(stage, *open_to_arguments(stage, member)))


def second_opinions(
    stage: Stage, member: Membership, passed: set[int], count: int, voted_by: Iterable[Membership] = ()
) -> list[Offer]:
    """Longest waiting first."""
    if stage.votes_needed(member.project) == 1:
        return []
    citations, decisions = awaiting_my_vote(stage, member, voted_by), stage.decisions.objects
    first_vote = decisions.filter(citation=OuterRef("pk")).order_by("pk").values("pk")[:1]
    waiting = citations.exclude(pk__in=passed).order_by(Subquery(first_vote))
    return [(pk, None) for pk in waiting.values_list("pk", flat=True)[:count]]
