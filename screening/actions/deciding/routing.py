"""Keeps the members' queues in step with the decisions. All of it needs the project's lock."""

from collections import defaultdict
from datetime import datetime
from random import Random
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils import timezone

from learning.allocation import draw_receiver
from screening import prepared
from screening.actions import events
from screening.models.assignments import FILLING_A_VOTE, Assignment, AssignmentKind
from screening.models.citations import Citation
from screening.models.projects import Membership, Project
from screening.rules.consensus import (
    NEEDING_A_VOTE,
    SETTLED,
    WITH_OPEN_MAYBES,
    Label,
    Status,
    Verdict,
    Vote,
    counted_votes,
)


class State(NamedTuple):
    """Where one citation stands."""

    votes: list[Vote]
    verdict: Verdict
    ruled: bool

    @property
    def maybes(self) -> list[Vote]:
        if self.verdict.status not in WITH_OPEN_MAYBES:
            return []
        return [vote for vote in counted_votes(self.votes) if vote.label == Label.MAYBE]

    def missing(self, required: int) -> int:
        return required - self.verdict.votes if self.verdict.status in NEEDING_A_VOTE else 0


def reconcile(project: Project, states: dict[int, State]) -> None:
    """Drop what no longer needs doing, and find a receiver for each maybe that has none."""
    holds: dict[int, list[Assignment]] = defaultdict(list)
    stale = []
    for hold in _live_holds(list(states), timezone.now()):
        others = holds[hold.citation_id]
        if _needed(hold, states[hold.citation_id], others, project.reviewers_per_citation):
            others.append(hold)
        else:
            stale.append(hold.pk)
    if stale:
        Assignment.objects.filter(pk__in=stale).delete()
    unheld = [
        (pk, maybe)
        for pk, state in states.items()
        for maybe in state.maybes
        if all(hold.stands_in_for_id != maybe.seat for hold in holds[pk])
    ]
    if unheld:
        everyone = {member.pk: member for member in project.members.select_related("user").order_by("pk")}
        for pk, maybe in unheld:
            if receiver := _receiver(project, pk, maybe, states[pk], holds[pk], everyone):
                holds[pk].append(hand_maybe(receiver, pk, maybe.seat))
                events.record(project, None, "maybe routed", citation=Citation(pk=pk), subject=receiver.user)


def hand_maybe(receiver: Membership, citation_id: int, seat: int) -> Assignment:
    Assignment.objects.filter(citation=citation_id, member=receiver).delete()  # a lease that has lapsed
    return Assignment.objects.create(
        project_id=receiver.project_id,
        citation_id=citation_id,
        member=receiver,
        kind=AssignmentKind.MAYBE,
        stands_in_for_id=seat,
    )


@prepared.select
def _live_holds(citation_ids: list[int], now: datetime) -> QuerySet[Assignment]:
    return Assignment.objects.live(now).filter(citation__in=citation_ids).order_by("pk")


def _needed(hold: Assignment, state: State, earlier: list[Assignment], required: int) -> bool:
    if any(vote.member == hold.member_id for vote in state.votes):
        return False
    match hold.kind:
        case AssignmentKind.MAYBE:
            return any(maybe.seat == hold.stands_in_for_id for maybe in state.maybes)
        case AssignmentKind.ASSIGNED:
            return sum(other.kind == hold.kind for other in earlier) < state.missing(required)
        case AssignmentKind.RECHECK:
            return state.verdict.status in SETTLED and not state.ruled
        case AssignmentKind.MACHINE_CHECK:
            return state.verdict.status == Status.MACHINE_EXCLUDED
    return True  # everyone finishes a pilot, and a lease is judged when its holder next asks


def _receiver(
    project: Project,
    citation_id: int,
    maybe: Vote,
    state: State,
    holds: list[Assignment],
    everyone: dict[int, Membership],
) -> Membership | None:
    spent = {vote.member for vote in state.votes}
    spent |= {hold.member_id for hold in holds if hold.kind not in FILLING_A_VOTE}
    unspent = [member for member in everyone.values() if not member.left_at and member.pk not in spent]
    # The receiver can cast no other vote on it, so never take someone whom the citation still needs.
    spare = sum(member.screens for member in unspent) > state.missing(project.reviewers_per_citation)
    holders = {hold.member_id for hold in holds}
    candidates = {
        member.pk: member.expertise
        for member in unspent
        if member.pk not in holders and (spare or not member.screens)
    }
    rng = Random(f"{project.seed} {citation_id} {maybe.member}")
    drawn = draw_receiver(everyone[maybe.member].expertise, candidates, rng)
    return everyone[drawn] if drawn else None
