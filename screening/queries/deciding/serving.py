"""Which citations a member could be given, and why they were."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, datetime
from typing import Any

from django.db.models import Case, Exists, F, OuterRef, Q, QuerySet, Subquery, When
from django.db.models.lookups import In
from django.utils import timezone

from screening import prepared
from screening.models.assignments import QUEUED, Assignment, AssignmentKind, Suspect
from screening.models.citations import Citation, CitationQuerySet, first_at_random
from screening.models.decisions import Decision, DecisionKind
from screening.models.projects import Membership
from screening.models.ranking import Priority
from screening.queries.deciding.cases import remarks
from screening.queries.deciding.maybes import open_maybes
from screening.queries.deciding.vacancies import HasRoomFor
from screening.rules.consensus import NEEDING_A_VOTE, SETTLED, Status

Offer = tuple[int, float | None]  # a citation's id, and the model's score for it


@dataclass(frozen=True)
class Why:
    kind: str  # lease, assigned, pilot or maybe; machine_check too, where the project is not blind
    note: str = ""  # from whoever passed a maybe on
    due: date | None = None


@prepared.select
def holds_of(member_id: int, citation_ids: list[int]) -> QuerySet[Assignment]:
    return Assignment.objects.filter(citation__in=citation_ids, member=member_id)


def in_order(member: Membership, ids: list[int]) -> list[Citation]:
    """Those of these citations that are the project's."""
    found = {c.pk: c for c in _citations(ids) if c.project_id == member.project_id}
    return [found[pk] for pk in ids if pk in found]


@prepared.select
def _citations(ids: list[int]) -> QuerySet[Citation]:
    """By id alone, so that no planner's choice can read the whole project."""
    return Citation.objects.filter(pk__in=ids)


def why_served(member: Membership, citation_ids: Iterable[int]) -> dict[int, Why]:
    """For those of these citations that the member holds. Safe to show to a blind member."""
    # To name a check would give away what was decided, and sway the checker.
    disguise: dict[str, str] = {AssignmentKind.RECHECK: AssignmentKind.LEASE}
    if member.project.blind:
        disguise[AssignmentKind.MACHINE_CHECK] = AssignmentKind.ASSIGNED
    holds = holds_of(member.pk, list(citation_ids))
    routed = {(hold.citation_id, hold.stands_in_for_id) for hold in holds if hold.stands_in_for_id}
    notes = {}
    if routed:
        waiting = open_maybes(member.project).filter(citation__in=[pk for pk, _ in routed])
        sent = [vote for vote in waiting if (vote.citation_id, vote.seat) in routed]
        said = remarks(sent)
        notes = {vote.citation_id: said[vote.pk] for vote in sent}
    return {
        hold.citation_id: Why(disguise.get(hold.kind, hold.kind), notes.get(hold.citation_id, ""), hold.due)
        for hold in holds
    }


def open_to(member: Membership, among: Iterable[int]) -> set[int]:
    """Those of these citations that need a vote which this member could cast, and that no one else holds."""
    found = _statuses_with_room(list(among), *_room(member))
    return {pk for pk, status in found if status in NEEDING_A_VOTE}


@prepared.select
def _statuses_with_room(ids: list[int], *room: int | datetime) -> QuerySet[Citation, tuple]:
    # By id alone, and judged afterwards, so that no planner's choice can make this read more than these rows.
    return _with_room(Citation.objects.filter(pk__in=ids), *room).values_list("pk", "status")


def own_queue(member: Membership, passed: set[int], count: int) -> list[Assignment]:
    if not _first_queued(member.pk):
        return []  # the usual case, and far cheaper to ask
    urgency = Case(*(When(kind=kind, then=place) for place, kind in enumerate(QUEUED)))
    waiting = member.assignments.queued().filter(served_at=None).exclude(citation__in=passed)
    return list(waiting.order_by(urgency, F("due").asc(nulls_last=True), "pk")[:count])


@prepared.select
def _first_queued(member_id: int) -> QuerySet[Assignment, tuple]:
    return Assignment.objects.filter(member=member_id, served_at=None, kind__in=QUEUED).values_list("pk")[:1]


def awaiting_my_vote(member: Membership) -> CitationQuerySet:
    """Citations that others have begun, and that this member could be served."""
    begun = Citation.objects.filter(project=member.project_id, status=Status.AWAITING_VOTE)
    return _with_room(begun, *_room(member))


def second_opinions(
    member: Membership, passed: set[int], count: int, voted_by: Iterable[Membership] = ()
) -> list[Offer]:
    """Longest waiting first."""
    if member.project.reviewers_per_citation == 1:
        return []
    citations = awaiting_my_vote(member)
    for voter in voted_by:
        citations = citations.filter(
            Exists(Decision.objects.votes().filter(citation=OuterRef("pk"), member=voter))
        )
    first_vote = Decision.objects.filter(citation=OuterRef("pk")).order_by("pk").values("pk")[:1]
    waiting = citations.exclude(pk__in=passed).order_by(Subquery(first_vote))
    return [(pk, None) for pk in waiting.values_list("pk", flat=True)[:count]]


def ranked(member: Membership, passed: set[int], count: int) -> list[Offer]:
    return _free_by_position(count, member.project_id, passed, *_room(member))


@prepared.first
def _free_by_position(project_id: int, passed: set[int], *room: int | datetime) -> QuerySet[Priority, Offer]:
    # A subquery for each row, so that the database walks the priority table and stops when it has enough.
    status = _with_room(Citation.objects.filter(pk=OuterRef("citation")), *room).values("status")
    head = Priority.objects.filter(project=project_id).exclude(citation__in=passed)
    free = head.filter(In(Subquery(status), NEEDING_A_VOTE))
    return free.order_by("position").values_list("citation", "score")


def unranked(member: Membership, passed: set[int], count: int) -> list[Offer]:
    """Any that are left, at random: screening never waits for a ranking."""
    room = _room(member)
    found = first_at_random(
        count, lambda bound: _open_at_random(count, member.project_id, bound, passed, *room)
    )
    return [(pk, None) for (pk,) in found]


@prepared.first
def _open_at_random(
    project_id: int, bound: int, passed: set[int], *room: int | datetime
) -> QuerySet[Citation, tuple]:
    unscreened = Citation.objects.filter(project=project_id, status=Status.UNSCREENED, lot__lt=bound)
    return _with_room(unscreened.exclude(pk__in=passed), *room).order_by("lot").values_list("pk")


def recheck(member: Membership, passed: set[int], experts: set[int]) -> list[Offer]:
    """The first suspect that no expert has looked at since the list was made, and that no one holds."""
    here = OuterRef("citation")
    trusted = Q(member__in=experts) | Q(kind=DecisionKind.RULING)
    suspects = Suspect.objects.filter(
        Exists(Citation.objects.filter(pk=here, status__in=SETTLED).in_pool()),
        ~Exists(Decision.objects.standing().filter(trusted, citation=here)),
        ~Exists(Assignment.objects.live().filter(citation=here)),
        project=member.project_id,
    ).exclude(citation__in=passed)
    return [(pk, None) for pk in suspects.order_by("pk").values_list("citation", flat=True)[:1]]


def _room(member: Membership) -> tuple[int, int, datetime]:
    return member.pk, member.project.reviewers_per_citation, timezone.now()


def _with_room(citations: CitationQuerySet, *room: Any) -> CitationQuerySet:
    return citations.in_pool().filter(HasRoomFor(*room))
