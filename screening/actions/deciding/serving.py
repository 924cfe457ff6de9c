"""Handing citations to reviewers: their own queue, then second opinions, then the ranked pool."""

from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from itertools import islice
from random import Random

from django.db.models import Max, Q, QuerySet
from django.utils import timezone

from learning.allocation import experts, takes_recheck
from screening import prepared
from screening.actions.locking import locked
from screening.actions.ranking import priority
from screening.models.assignments import QUEUED, Assignment, AssignmentKind
from screening.models.citations import Citation
from screening.models.decisions import Decision, Origin
from screening.models.projects import Membership
from screening.queries.abstracts import shares
from screening.queries.deciding import serving as offers

# A reviewer who has asked for nothing in this long has left, and what they held returns to the pool.
LEASE = timedelta(minutes=30)
# How long a skipped citation stays away, unless nothing else is left.
SKIP = timedelta(hours=1)
# A decision that waited in a browser for this long after its lease ended still counts as served.
REMEMBERED = timedelta(days=3)


def serve(member: Membership, count: int = 1, keep: Sequence[int] | None = None) -> list[Citation]:
    """The member's next citations. They stay the same, and no one else's, until decided or abandoned.

    With `keep`, only those ids stay, first and in that order, and the rest are chosen afresh: so a
    page's reserve never makes the order stale.
    """
    with locked(member.project):
        hand, skipped = _in_hand(member, keep)
        if len(hand) < count:
            passed = {hold.citation_id for hold in (*hand, *skipped)}
            dealt = _deal(member, hand, passed, count - len(hand))
            dealt += islice(_still_open(member, skipped), count - len(hand) - len(dealt))
            hand += _put_on_desk(dealt)
    return offers.in_order(member, [hold.citation_id for hold in hand[:count]])


def skip(member: Membership, citation: Citation) -> None:
    """Put a citation aside for now. One from the pool is free for others meanwhile. Safe to repeat."""
    with locked(member.project):
        hold = citation.assignments.filter(member=member)
        hold.update(skipped_at=timezone.now(), served_at=None)
        hold.exclude(kind__in=QUEUED).update(expires_at=timezone.now())


def hand_back(member: Membership, vote: Decision) -> None:
    """Hold a citation for the member who undid this vote, in the way that they held it before.

    Needs the project's lock, and a `status.refresh` afterwards, which drops the hold if it is not needed.
    """
    hold = _lease(member, (vote.citation_id, vote.score))
    if vote.stands_in_for_id:
        vote.citation.assignments.filter(stands_in_for=vote.stands_in_for_id).delete()
        hold.kind, hold.stands_in_for_id = AssignmentKind.MAYBE, vote.stands_in_for_id
    elif vote.citation.pilot_entries.filter(pilot__ended_at=None).exists():
        hold.kind = AssignmentKind.PILOT
    elif vote.origin == Origin.CHECK:
        hold.kind = AssignmentKind.MACHINE_CHECK
    elif vote.origin == Origin.RECHECK:
        hold.kind = AssignmentKind.RECHECK
    _put_on_desk([hold])


def _in_hand(member: Membership, keep: Sequence[int] | None) -> tuple[list[Assignment], list[Assignment]]:
    """What stays on the member's desk, renewed, and what they have lately skipped."""
    now = timezone.now()
    holds = _on_desk_or_skipped(member.pk, now - SKIP, keep or ())
    skipped = [hold for hold in holds if hold.skipped_at and hold.citation_id not in (keep or ())]
    if keep is None:
        pinned = sorted((hold for hold in holds if hold.served_at), key=lambda hold: hold.served_at or now)
    else:
        by_citation = {hold.citation_id: hold for hold in holds}
        # A re-check stays too, or the coin that chose it would be tossed again.
        rechecks = [h.citation_id for h in holds if h.served_at and h.kind == AssignmentKind.RECHECK]
        pinned = [by_citation[pk] for pk in dict.fromkeys([*keep, *rechecks]) if pk in by_citation]
    hand = list(_still_open(member, pinned))
    if released := [hold for hold in holds if hold.served_at and hold not in hand]:
        for hold in released:
            hold.served_at, hold.expires_at = None, hold.expires_at and now
        _save(released)
        member.assignments.filter(served_at=None, expires_at__lt=now - REMEMBERED).delete()
    for hold in hand:
        hold.served_at, hold.skipped_at = hold.served_at or now, None
        hold.expires_at = hold.expires_at and now + LEASE
    _save(hand)
    return hand, sorted(skipped, key=lambda hold: hold.skipped_at or now)


@prepared.select
def _on_desk_or_skipped(member_id: int, since: datetime, also: Sequence[int]) -> QuerySet[Assignment]:
    wanted = Q(served_at__isnull=False) | Q(skipped_at__gt=since) | Q(citation__in=also)
    return Assignment.objects.filter(wanted, member=member_id)


def _still_open(member: Membership, holds: list[Assignment]) -> Iterator[Assignment]:
    leased = [hold.citation_id for hold in holds if hold.kind == AssignmentKind.LEASE]
    valid = offers.open_to(member, leased) if leased else set()
    # `actions.routing` keeps the other kinds right, for as long as they are live and in the pool.
    if others := [hold.citation_id for hold in holds if hold.kind != AssignmentKind.LEASE]:
        live = member.assignments.live().filter(citation__in=others).values("citation")
        valid.update(Citation.objects.filter(pk__in=live).in_pool().values_list("pk", flat=True))
    yield from (hold for hold in holds if hold.citation_id in valid)


def _deal(member: Membership, hand: list[Assignment], passed: set[int], count: int) -> list[Assignment]:
    dealt = offers.own_queue(member, passed, count)
    if len(dealt) < count and member.project.rechecks:
        dealt += _recheck(member, hand, passed)
    if len(dealt) < count:
        found = _from_pool(member, passed, count - len(dealt), len(hand) + len(dealt))
        dealt += [_lease(member, offer) for offer in found]
    return dealt


def _recheck(member: Membership, hand: list[Assignment], passed: set[int]) -> list[Assignment]:
    if not member.screens or any(hold.kind == AssignmentKind.RECHECK for hold in hand):
        return []
    team = dict(member.project.members.active().values_list("pk", "expertise"))
    # One toss for each decision, however often the page asks in between.
    latest = member.decisions.votes().aggregate(latest=Max("pk"))["latest"]
    if not takes_recheck(member.pk, team, Random(f"{member.project.seed} {member.pk} {latest}")):
        return []
    found = offers.recheck(member, passed, experts(team))
    return [_lease(member, offer, AssignmentKind.RECHECK) for offer in found]


def _from_pool(member: Membership, passed: set[int], count: int, holding: int) -> list[offers.Offer]:
    project = member.project
    room = shares.room(member, project)
    if room == 0 and member.screens:
        # Pilots, maybes and dual screening all use up shares, so the last citations may be in no one's.
        team = list(project.members.screening())
        if shares.uncovered(project, team):
            return []
        if with_room := [other for other in team if shares.room(other, project) != 0]:
            return offers.second_opinions(member, passed, count, voted_by=with_room)
    elif room is not None:
        count = min(count, room - holding)
    found: list[offers.Offer] = []
    for source in (offers.second_opinions, _ranked_with_refill, offers.unranked):
        if len(found) < count:
            found += source(member, passed | {pk for pk, _ in found}, count - len(found))
    return found


def _ranked_with_refill(member: Membership, passed: set[int], count: int) -> list[offers.Offer]:
    found = offers.ranked(member, passed, count)
    while len(found) < count and priority.refill(member.project):
        found = offers.ranked(member, passed, count)
    return found


def _lease(member: Membership, offer: offers.Offer, kind: str = AssignmentKind.LEASE) -> Assignment:
    pk, score = offer
    return Assignment(project_id=member.project_id, member=member, citation_id=pk, score=score, kind=kind)


def _put_on_desk(holds: list[Assignment]) -> list[Assignment]:
    now = timezone.now()
    for place, hold in enumerate(holds):
        hold.served_at, hold.skipped_at = now + timedelta(microseconds=place), None
        hold.expires_at = None if hold.kind in QUEUED else now + LEASE
    _save(holds)
    return holds


def _save(holds: list[Assignment]) -> None:
    """One statement, whether they are new, changed, or take the place of lapsed leases."""
    changing = ["kind", "score", "stands_in_for_id", "served_at", "skipped_at", "expires_at"]
    fields = ["project_id", "citation_id", "member_id", *changing]
    Assignment.objects.bulk_create(
        [Assignment(**{name: getattr(hold, name) for name in fields}) for hold in holds],
        update_conflicts=True,
        unique_fields=["citation", "member"],
        update_fields=changing,
    )
