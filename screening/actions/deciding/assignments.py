"""A lead's say in who screens which citations."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import date
from typing import NamedTuple

from django.utils import timezone

from screening import access
from screening.actions import events
from screening.actions.batches import paced
from screening.actions.deciding import changes, routing
from screening.actions.deciding.status import State, states_of
from screening.actions.locking import locked
from screening.errors import Refused
from screening.models.assignments import BY_A_LEAD, FILLING_A_VOTE, QUEUED, AssignmentKind, BaseAssignment
from screening.models.projects import Membership
from screening.queries.deciding.maybes import waiting_maybes
from screening.rules.chunks import chunks
from screening.rules.consensus import Status
from screening.stages import Stage


class Move(NamedTuple):
    """A citation that went to a member, with whom it was taken from and its due date there."""

    citation: int
    taken_from: int | None = None
    due: date | None = None


def assign(
    stage: Stage,
    lead: Membership,
    member: Membership,
    citation_ids: Iterable[int],
    *,
    due: date | None = None,
    relieve: int | None = None,
) -> list[Move]:
    """Put citations in a member's queue, taking them from colleagues where that is needed.

    The member is asked for a vote that a citation lacks, or else to answer its maybe or to vote on its
    conflict. One that is settled, or that they have voted on, is passed over. With `relieve`, they take
    over whatever the colleague with that id was asked to do.
    """
    access.require_lead(lead)
    moves: list[Move] = []
    for chunk in paced(dict.fromkeys(citation_ids)):
        with locked(lead.project) as project:
            require_able(lead, member)
            owners = dict(stage.pool().filter(pk__in=chunk).values_list("pk", "project"))
            ids = [pk for pk in chunk if owners.get(pk) == project.pk]
            states, live = states_of(stage, ids, stage.votes_needed(project)), _live(stage, ids)
            chosen = [_choose(stage, member, pk, states[pk], live[pk], due, relieve) for pk in ids]
            moves += _give(stage, lead, member, list(filter(None, chosen)), due)
    return moves


def undo_moves(stage: Stage, lead: Membership, member: Membership, moves: Iterable[Move]) -> int:
    """Give back what `assign` moved and the member has yet to decide. Returns how many."""
    access.require_lead(lead)
    count = 0
    for chunk in paced(moves):
        with locked(lead.project) as project:
            ids = [move.citation for move in chunk]
            live, team = _live(stage, ids), project.members.able().select_related("user").in_bulk()
            back: dict[tuple[int | None, date | None], list[BaseAssignment]] = defaultdict(list)
            for pk, taken_from, due in chunk:
                queued = {each.member_id: each for each in live[pk] if each.kind in QUEUED}
                if (own := queued.pop(member.pk, None)) and own.kind in (*BY_A_LEAD, AssignmentKind.MAYBE):
                    back[taken_from if taken_from in team and taken_from not in queued else None, due].append(
                        own
                    )
                    count += 1
            for (to, due), assignments in back.items():
                if to:
                    _give(stage, lead, team[to], assignments, due)
                else:
                    release(stage, lead, assignments)
            changes.follow_up(stage, project, ids)
    return count


def unassign(
    stage: Stage, lead: Membership, member: Membership, citation_ids: Iterable[int] | None = None
) -> int:
    """Take back the citations that a lead assigned, or all when no ids are named. Returns how many."""
    access.require_lead(lead)
    if member.project_id != lead.project_id:
        raise Refused("That person is not in this project.")
    given = stage.assignments.with_suspended.filter(member=member, kind__in=BY_A_LEAD)
    if citation_ids is None:
        citation_ids = list(given.values_list("citation", flat=True))
    count = 0
    for chunk in paced(citation_ids):
        with locked(lead.project) as project:
            assignments = list(given.filter(citation__in=chunk))
            count += release(stage, lead, assignments)
            changes.follow_up(stage, project, [each.citation_id for each in assignments if each.active])
    return count


def reassign_maybes(stage: Stage, lead: Membership, member: Membership, vote_ids: Iterable[int]) -> list[int]:
    """Give open maybes to a member of any expertise, and return the ids of those that went.

    One stays where it is if the member has voted on its citation, or has it in their queue already.
    """
    access.require_lead(lead)
    moved = []
    for chunk in chunks(dict.fromkeys(vote_ids), 50):
        with locked(lead.project):
            require_able(lead, member)
            for vote in waiting_maybes(stage, lead).filter(pk__in=chunk):
                pk = vote.citation_id
                live = _live(stage, [pk])[pk]
                voted = stage.decisions.objects.votes().filter(citation=pk, member=member).exists()
                if not voted and not _queued_for(member, live):
                    maybe = _maybe(stage, member, pk, vote.counts_for, live)
                    _give(stage, lead, member, [maybe], maybe.due)
                    moved.append(vote.pk)
    return moved


def require_able(lead: Membership, member: Membership) -> None:
    """Refuse to give work to someone who could not do it. Needs the project's lock."""
    access.reload_colleague(lead, member)
    if not member.user.is_active:
        raise Refused(f"{member} is locked out of this site, so they cannot get citations.")


def release(stage: Stage, lead: Membership | None, assignments: list[BaseAssignment]) -> int:
    """Delete assignments, and note in the trail those that were active. Returns how many were."""
    active = [each for each in assignments if each.active]
    _record(stage, lead, "unassigned", active)
    for chunk in chunks(each.pk for each in assignments):
        stage.assignments.with_suspended.filter(pk__in=chunk).delete()
    routing.allow_late_answers(stage, active)
    return len(active)


def _live(stage: Stage, citation_ids: list[int]) -> dict[int, list[BaseAssignment]]:
    found = defaultdict(list)
    for each in stage.assignments.objects.live().filter(citation__in=citation_ids).order_by("pk"):
        found[each.citation_id].append(each)
    return found


def _queued_for(member: Membership, live: list[BaseAssignment]) -> BaseAssignment | None:
    return next((each for each in live if each.member_id == member.pk and each.kind in QUEUED), None)


def _choose(
    stage: Stage,
    member: Membership,
    pk: int,
    state: State,
    live: list[BaseAssignment],
    due: date | None,
    relieve: int | None,
) -> BaseAssignment | None:
    """The assignment to give the member: a colleague's, or a new one."""
    if any(vote.member == member.pk for vote in state.votes):
        return None
    if own := _queued_for(member, live):
        return own if own.kind in BY_A_LEAD and due and due != own.due else None
    movable = (each for each in live if each.kind in (*BY_A_LEAD, AssignmentKind.MAYBE))
    if theirs := next((each for each in movable if each.member_id == relieve), None):
        return theirs
    new = stage.assignments(project_id=member.project_id, citation_id=pk, member=member)
    if state.votes_missing:
        taken = [each for each in live if each.kind in FILLING_A_VOTE and each.kind in QUEUED]
        if len(taken) >= state.votes_missing:
            return next((each for each in reversed(taken) if each.kind == AssignmentKind.ASSIGNED), None)
        new.kind = AssignmentKind.ASSIGNED
        return new
    if state.open_maybes:
        routed = {each.stands_in_for_id for each in live}
        maybe = min(state.open_maybes, key=lambda vote: vote.counts_for in routed)
        return _maybe(stage, member, pk, maybe.counts_for, live)
    if state.verdict.status == Status.CONFLICT:
        new.kind = AssignmentKind.CONFLICT
        return next((each for each in live if each.kind == new.kind), new)
    return None


def _maybe(
    stage: Stage, member: Membership, pk: int, counts_for: int, live: list[BaseAssignment]
) -> BaseAssignment:
    routed = (
        each for each in live if each.kind == AssignmentKind.MAYBE and each.stands_in_for_id == counts_for
    )
    return next(routed, routing.maybe_for(stage, member, pk, counts_for))


def _give(
    stage: Stage, lead: Membership, member: Membership, assignments: list[BaseAssignment], due: date | None
) -> list[Move]:
    """A colleague's assignment changes hands, and so keeps its place among the citation's assignments."""
    stored, new = [each for each in assignments if each.pk], [each for each in assignments if not each.pk]
    taken = [each for each in stored if each.member_id != member.pk]
    moves = [Move(each.citation_id, each.member_id if each.pk else None, each.due) for each in assignments]
    rows = stage.assignments.objects
    ids = [each.citation_id for each in assignments]
    rows.filter(citation__in=ids, member=member).exclude(kind__in=QUEUED).delete()
    _record(stage, lead, "unassigned", [each for each in taken if each.kind != AssignmentKind.MAYBE])
    rows.filter(pk__in=[each.pk for each in stored]).update(
        member=member, due=due, served_at=None, skipped_at=None
    )
    routing.allow_late_answers(stage, taken)
    for each in assignments:
        each.member, each.due = member, due
    rows.bulk_create(new)
    _record(stage, lead, "assigned", assignments)
    _end_spare_reservations(stage, lead, [each.citation_id for each in new])
    return moves


def _end_spare_reservations(stage: Stage, lead: Membership, citation_ids: list[int]) -> None:
    """They lapse rather than go, so that a vote which is already on its way still counts as served."""
    states, spare = states_of(stage, citation_ids, stage.votes_needed(lead.project)), []
    for pk, live in _live(stage, citation_ids).items():
        filling = sorted(
            (each for each in live if each.kind in FILLING_A_VOTE), key=lambda a: a.kind not in QUEUED
        )
        spare += [each.pk for each in filling[states[pk].votes_missing :] if each.kind not in QUEUED]
    stage.assignments.objects.filter(pk__in=spare).update(served_at=None, expires_at=timezone.now())


def _record(stage: Stage, lead: Membership | None, verb: str, assignments: list[BaseAssignment]) -> None:
    """A line for each citation. The stopping rules read those of ASSIGNED, which keep it from the pool."""
    if not assignments:
        return
    nouns: dict[str, str] = {AssignmentKind.MAYBE: "maybe", AssignmentKind.CONFLICT: "conflict"}
    users = dict(Membership.objects.filter(project=assignments[0].project_id).values_list("pk", "user"))
    events.record_many(
        {
            "project_id": each.project_id,
            "actor_id": lead and lead.user_id,
            "action": f"{nouns.get(each.kind, stage.noun)} {verb}",
            "citation_id": each.citation_id,
            "subject_id": users[each.member_id],
            "details": {"due": str(each.due)} if each.due and verb == "assigned" else {},
        }
        for each in assignments
    )
