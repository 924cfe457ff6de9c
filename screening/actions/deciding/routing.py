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
from screening.models.assignments import FILLING_A_VOTE, QUEUED, AssignmentKind, BaseAssignment
from screening.models.citations import Citation
from screening.models.projects import Membership, Project
from screening.rules.consensus import SETTLED, Status, Vote
from screening.stages import Stage


def update_assignments(stage: Stage, project: Project, states: dict[int, State]) -> None:
    """Make active exactly the assignments that are needed, and find a receiver for each maybe without one."""
    kept: dict[int, list[BaseAssignment]] = defaultdict(list)
    ended, resumed = [], []
    for assignment in _live_or_suspended(stage, list(states), timezone.now()):
        earlier = kept[assignment.citation_id]
        if _needed(assignment, states[assignment.citation_id], earlier):
            earlier.append(assignment)
            resumed += [] if assignment.active else [assignment]
        elif assignment.active:
            ended.append(assignment)
    if ended:
        _end(stage, ended, states)
    for assignment in resumed:
        _make_way(stage, assignment)
        stage.assignments.with_suspended.filter(pk=assignment.pk).update(active=True)
    unrouted = [
        (pk, maybe)
        for pk, state in states.items()
        for maybe in state.open_maybes
        if not _is_routed(maybe.counts_for, kept[pk])
    ]
    if unrouted:
        everyone = {member.pk: member for member in project.members.select_related("user").order_by("pk")}
        for pk, maybe in unrouted:
            if receiver := _receiver(project, pk, maybe, states[pk], kept[pk], everyone):
                kept[pk].append(routed := maybe_for(stage, receiver, pk, maybe.counts_for))
                _make_way(stage, routed)
                routed.save()
                events.record(project, None, "maybe routed", citation=Citation(pk=pk), subject=receiver.user)


def maybe_for(stage: Stage, receiver: Membership, citation_id: int, counts_for: int) -> BaseAssignment:
    """Unsaved."""
    return stage.assignments(
        project_id=receiver.project_id,
        citation_id=citation_id,
        member=receiver,
        kind=AssignmentKind.MAYBE,
        stands_in_for_id=counts_for,
    )


def allow_late_answers(stage: Stage, taken_away: list[BaseAssignment]) -> None:
    """A maybe may still be on its former receiver's screen, and their vote must then count as its answer.

    A lapsed reservation remembers that, and claims nothing.
    """
    stage.assignments.objects.bulk_create(
        (
            stage.assignments(
                project_id=each.project_id,
                citation_id=each.citation_id,
                member_id=each.member_id,
                stands_in_for_id=each.stands_in_for_id,
                expires_at=timezone.now(),
            )
            for each in taken_away
            if each.kind == AssignmentKind.MAYBE and each.served_at
        ),
        ignore_conflicts=True,
    )


@prepared.select
def _live_or_suspended(stage: Stage, citation_ids: list[int], now: datetime) -> QuerySet[BaseAssignment]:
    """Oldest first, which is who keeps a citation when not all are needed."""
    return stage.assignments.with_suspended.live(now).filter(citation__in=citation_ids).order_by("pk")


def _end(stage: Stage, ended: list[BaseAssignment], states: dict[int, State]) -> None:
    rows = stage.assignments.objects.filter(pk__in=[each.pk for each in ended])
    rows.filter(kind__in=QUEUED).update(active=None, served_at=None, skipped_at=None)
    if any(each.kind not in QUEUED for each in ended):
        rows.update(served_at=None, expires_at=timezone.now())
        # A vote that still comes counts, but is no second look at an exclusion.
        rows.filter(kind=AssignmentKind.SECOND_LOOK).update(kind=AssignmentKind.RECHECK)
    allow_late_answers(stage, [each for each in ended if not _has_voted(each, states[each.citation_id])])


def _make_way(stage: Stage, assignment: BaseAssignment) -> None:
    """A member has one active assignment for a citation, so a reservation of theirs goes."""
    stage.assignments.objects.filter(citation=assignment.citation_id, member=assignment.member_id).delete()


def _has_voted(assignment: BaseAssignment, state: State) -> bool:
    return any(vote.member == assignment.member_id for vote in state.votes)


def _is_routed(counts_for: int | None, assignments: list[BaseAssignment]) -> bool:
    return any(
        each.kind == AssignmentKind.MAYBE and each.stands_in_for_id == counts_for for each in assignments
    )


def _needed(assignment: BaseAssignment, state: State, earlier: list[BaseAssignment]) -> bool:
    queued_for = {each.member_id for each in earlier if each.kind in QUEUED}
    if _has_voted(assignment, state) or assignment.member_id in queued_for:
        return False
    match assignment.kind:
        case AssignmentKind.MAYBE:
            is_open = any(maybe.counts_for == assignment.stands_in_for_id for maybe in state.open_maybes)
            return is_open and not _is_routed(assignment.stands_in_for_id, earlier)
        case AssignmentKind.CONFLICT:
            return state.verdict.status == Status.CONFLICT
        case AssignmentKind.ASSIGNED:
            return sum(other.kind == assignment.kind for other in earlier) < state.votes_missing
        case AssignmentKind.RECHECK:
            return state.verdict.status in SETTLED and not state.ruled
        case AssignmentKind.SECOND_LOOK:
            return state.verdict.status == Status.IRRELEVANT and len(state.votes) == 1 and not state.ruled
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
    able = (member for member in everyone.values() if not member.left_at and member.user.is_active)
    free = [member for member in able if member.pk not in used]
    # The receiver can cast no other vote on it, so never take someone whom the citation still needs.
    spare = sum(member.screens for member in free) > state.votes_missing
    assignees = {each.member_id for each in assignments}
    candidates = {
        member.pk: member.expertise
        for member in free
        if member.pk not in assignees
        and (spare or not member.screens)
        and not (state.votes_missing and project.blind_leads and member.is_lead)  # it would show them a vote
    }
    rng = Random(f"{project.seed} {citation_id} {maybe.member}")
    drawn = draw_receiver(everyone[maybe.member].expertise, candidates, rng)
    return everyone[drawn] if drawn else None
