"""Keeps assignments in step with the decisions. All of it needs the project's lock."""

from collections import defaultdict
from datetime import datetime
from random import Random

from django.db.models import QuerySet
from django.utils import timezone

from learning.allocation import draw_receiver
from screening import prepared
from screening.actions import events
from screening.actions.deciding.status import State
from screening.models.assignments import FILLING_A_VOTE, AssignmentKind, BaseAssignment
from screening.models.citations import Citation
from screening.models.projects import Membership, Project
from screening.rules.consensus import SETTLED, Status, Vote
from screening.stages import Stage


def update_assignments(stage: Stage, project: Project, states: dict[int, State]) -> None:
    """Drop what no longer needs doing, and find a receiver for each maybe that has none."""
    kept: dict[int, list[BaseAssignment]] = defaultdict(list)
    stale = []
    for assignment in _live(stage, list(states), timezone.now()):
        earlier = kept[assignment.citation_id]
        if _needed(assignment, states[assignment.citation_id], earlier):
            earlier.append(assignment)
        else:
            stale.append(assignment.pk)
    if stale:
        stage.assignments.objects.filter(pk__in=stale).delete()
    unrouted = [
        (pk, maybe)
        for pk, state in states.items()
        for maybe in state.open_maybes
        if all(assignment.stands_in_for_id != maybe.counts_for for assignment in kept[pk])
    ]
    if unrouted:
        everyone = {member.pk: member for member in project.members.select_related("user").order_by("pk")}
        for pk, maybe in unrouted:
            if receiver := _receiver(project, pk, maybe, states[pk], kept[pk], everyone):
                kept[pk].append(route_maybe(stage, receiver, pk, maybe.counts_for))
                events.record(project, None, "maybe routed", citation=Citation(pk=pk), subject=receiver.user)


def route_maybe(stage: Stage, receiver: Membership, citation_id: int, counts_for: int) -> BaseAssignment:
    assignments = stage.assignments.objects
    assignments.filter(citation=citation_id, member=receiver).delete()  # a reservation that has lapsed
    return assignments.create(
        project_id=receiver.project_id,
        citation_id=citation_id,
        member=receiver,
        kind=AssignmentKind.MAYBE,
        stands_in_for_id=counts_for,
    )


@prepared.select
def _live(stage: Stage, citation_ids: list[int], now: datetime) -> QuerySet[BaseAssignment]:
    return stage.assignments.objects.live(now).filter(citation__in=citation_ids).order_by("pk")


def _needed(assignment: BaseAssignment, state: State, earlier: list[BaseAssignment]) -> bool:
    if any(vote.member == assignment.member_id for vote in state.votes):
        return False
    match assignment.kind:
        case AssignmentKind.MAYBE:
            return any(maybe.counts_for == assignment.stands_in_for_id for maybe in state.open_maybes)
        case AssignmentKind.ASSIGNED:
            return sum(other.kind == assignment.kind for other in earlier) < state.votes_missing
        case AssignmentKind.RECHECK:
            return state.verdict.status in SETTLED and not state.ruled
        case AssignmentKind.MACHINE_CHECK:
            return state.verdict.status == Status.MACHINE_EXCLUDED
    return True  # everyone finishes a pilot, and a reservation is judged when its member next asks


def _receiver(
    project: Project,
    citation_id: int,
    maybe: Vote,
    state: State,
    assignments: list[BaseAssignment],
    everyone: dict[int, Membership],
) -> Membership | None:
    used = {vote.member for vote in state.votes}
    used |= {each.member_id for each in assignments if each.kind not in FILLING_A_VOTE}
    free = [member for member in everyone.values() if not member.left_at and member.pk not in used]
    # The receiver can cast no other vote on it, so never take someone whom the citation still needs.
    spare = sum(member.screens for member in free) > state.votes_missing
    assignees = {each.member_id for each in assignments}
    candidates = {
        member.pk: member.expertise
        for member in free
        if member.pk not in assignees and (spare or not member.screens)
    }
    rng = Random(f"{project.seed} {citation_id} {maybe.member}")
    drawn = draw_receiver(everyone[maybe.member].expertise, candidates, rng)
    return everyone[drawn] if drawn else None
