"""Serving citations to reviewers: their own queue first, then what the stage chooses from its pool."""

from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from itertools import islice
from operator import attrgetter

from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.module_loading import import_string

from screening import prepared
from screening.actions.locking import locked
from screening.models.assignments import CHECKING_A_COLLEAGUE, QUEUED, AssignmentKind, BaseAssignment
from screening.models.citations import Citation
from screening.models.decisions import BaseDecision, Origin
from screening.models.projects import Membership
from screening.queries.deciding.second_looks import still_open_to_look
from screening.queries.deciding.serving import Offer, in_order, open_to, own_queue
from screening.stages import Stage

# A reviewer who has asked for nothing in this long has left, and their reservations return to the pool.
RESERVED_FOR = timedelta(minutes=30)
# How long a skipped citation stays away, unless nothing else is left.
SKIPPED_FOR = timedelta(hours=1)
# A decision that waited in a browser for this long after its reservation ended still counts as served.
REMEMBERED_FOR = timedelta(days=3)


def serve(
    stage: Stage, member: Membership, count: int = 1, keep: Sequence[int] | None = None
) -> list[Citation]:
    """The member's next citations. They stay the same, and no one else's, until decided or abandoned.

    With `keep`, only those ids stay, first and in that order, and the rest are chosen afresh: so a
    page's reserve never makes the order stale.
    """
    with locked(member.project):
        served, skipped = _renew(stage, member, keep)
        if (wanted := count - len(served)) > 0:
            passed = {each.citation_id for each in (*served, *skipped)}
            added = own_queue(stage, member, passed, wanted)
            if len(added) < wanted:
                added += import_string(stage.choose)(member, served + added, passed, wanted - len(added))
            added += islice(_still_open(stage, member, skipped), wanted - len(added))
            served += _mark_served(stage, added)
    return in_order(member, [each.citation_id for each in served[:count]])


def skip(stage: Stage, member: Membership, citation: Citation) -> None:
    """Put a citation aside for now. One from the pool is free for others meanwhile. Safe to repeat."""
    with locked(member.project):
        own = stage.assignments.objects.filter(citation=citation, member=member)
        own.update(skipped_at=timezone.now(), served_at=None)
        own.exclude(kind__in=QUEUED).update(expires_at=timezone.now())


def serve_again(stage: Stage, member: Membership, vote: BaseDecision) -> None:
    """Reserve a citation from the pool again for the member who took this vote back.

    Needs the project's lock, and `changes.follow_up` afterwards, which resumes any queued assignment.
    """
    if vote.origin in (Origin.SERVED, Origin.RECHECK):
        check = AssignmentKind.SECOND_LOOK if vote.second_look else AssignmentKind.RECHECK
        kind = check if vote.origin == Origin.RECHECK else AssignmentKind.RESERVATION
        _mark_served(stage, [reservation(stage, member, (vote.citation_id, vote.score), kind)])


def reservation(
    stage: Stage, member: Membership, offer: Offer, kind: str = AssignmentKind.RESERVATION
) -> BaseAssignment:
    """Unsaved."""
    pk, score = offer
    return stage.assignments(
        project_id=member.project_id, member=member, citation_id=pk, score=score, kind=kind
    )


def _renew(
    stage: Stage, member: Membership, keep: Sequence[int] | None
) -> tuple[list[BaseAssignment], list[BaseAssignment]]:
    """What stays served to the member, with its time extended, and what they have lately skipped."""
    now = timezone.now()
    own = _served_or_skipped(stage, member.pk, now - SKIPPED_FOR, keep or ())
    skipped = [each for each in own if each.skipped_at and each.citation_id not in (keep or ())]
    if keep is None:
        pinned = sorted((each for each in own if each.served_at), key=lambda each: each.served_at or now)
    else:
        by_citation = {each.citation_id: each for each in own}
        # A re-check or a second look stays too, or the draw that chose it would be made again.
        rechecks = [a.citation_id for a in own if a.served_at and a.kind in CHECKING_A_COLLEAGUE]
        pinned = [by_citation[pk] for pk in dict.fromkeys([*keep, *rechecks]) if pk in by_citation]
    served = list(_still_open(stage, member, pinned))
    if released := [each for each in own if each.served_at and each not in served]:
        for each in released:
            each.served_at, each.expires_at = None, each.expires_at and now
        _save(stage, released)
        lapsed = stage.assignments.objects.filter(served_at=None, expires_at__lt=now - REMEMBERED_FOR)
        lapsed.filter(member=member).delete()
    for each in served:
        each.served_at, each.skipped_at = each.served_at or now, None
        each.expires_at = each.expires_at and now + RESERVED_FOR
    _save(stage, served)
    return served, sorted((each for each in skipped if each.skipped_at), key=attrgetter("skipped_at"))


@prepared.select
def _served_or_skipped(
    stage: Stage, member_id: int, since: datetime, also: Sequence[int]
) -> QuerySet[BaseAssignment]:
    wanted = Q(served_at__isnull=False) | Q(skipped_at__gt=since) | Q(citation__in=also)
    return stage.assignments.objects.filter(wanted, member=member_id)


def _still_open(stage: Stage, member: Membership, own: list[BaseAssignment]) -> Iterator[BaseAssignment]:
    reserved = [each.citation_id for each in own if each.kind == AssignmentKind.RESERVATION]
    valid = open_to(stage, member, reserved) if reserved else set()
    if looks := [each.citation_id for each in own if each.kind == AssignmentKind.SECOND_LOOK]:
        valid |= still_open_to_look(member, looks)
    # `routing` keeps the other kinds right, for as long as they are live and their citation is eligible.
    if others := [each.citation_id for each in own if each.citation_id not in (*reserved, *looks)]:
        live = stage.assignments.objects.live().filter(member=member, citation__in=others)
        valid.update(stage.pool().filter(pk__in=live.values("citation")).values_list("pk", flat=True))
    yield from (each for each in own if each.citation_id in valid)


def _mark_served(stage: Stage, assignments: list[BaseAssignment]) -> list[BaseAssignment]:
    now = timezone.now()
    for place, each in enumerate(assignments):
        each.served_at = now + timedelta(microseconds=place)
        # One that only fills the end of a reserve stays skipped, and so stays behind the unseen.
        if each.skipped_at and each.skipped_at <= now - SKIPPED_FOR:
            each.skipped_at = None
        each.expires_at = None if each.kind in QUEUED else now + RESERVED_FOR
    _save(stage, assignments)
    return assignments


def _save(stage: Stage, assignments: list[BaseAssignment]) -> None:
    """One statement, whether they are new, changed, or take the place of lapsed reservations."""
    changing = ["kind", "score", "stands_in_for_id", "served_at", "skipped_at", "expires_at"]
    fields = ["project_id", "citation_id", "member_id", *changing]
    stage.assignments.objects.bulk_create(
        [stage.assignments(**{name: getattr(each, name) for name in fields}) for each in assignments],
        update_conflicts=True,
        unique_fields=["citation", "member", "active"],
        update_fields=changing,
    )
