"""Casting, withdrawing and undoing votes."""

from collections.abc import Iterable
from uuid import UUID

from django.db.models import QuerySet
from django.utils import timezone

from screening import prepared
from screening.actions.batches import paced
from screening.actions.deciding import changes, serving, undoing
from screening.actions.locking import locked
from screening.errors import Refused
from screening.models.assignments import QUEUED, AssignmentKind, BaseAssignment
from screening.models.citations import Citation
from screening.models.decisions import BaseDecision, DecisionKind, Origin
from screening.models.projects import ExclusionReason, Membership
from screening.queries.deciding.serving import assignments_of
from screening.rules.consensus import Label
from screening.stages import Stage

ORIGINS: dict[str, str] = {
    AssignmentKind.RESERVATION: Origin.SERVED,
    AssignmentKind.PILOT: Origin.SERVED,  # drawn at random
    AssignmentKind.ASSIGNED: Origin.PICKED,
    AssignmentKind.MAYBE: Origin.ROUTED,
    AssignmentKind.CONFLICT: Origin.RECHECK,
    AssignmentKind.RECHECK: Origin.RECHECK,
    AssignmentKind.SECOND_LOOK: Origin.RECHECK,
    AssignmentKind.MACHINE_CHECK: Origin.CHECK,
}


def decide(
    stage: Stage,
    member: Membership,
    citation: Citation,
    label: str,
    *,
    reason: ExclusionReason | None = None,
    note: str = "",
    seconds: float | None = None,
    request_id: UUID | None = None,
    **own_fields: object,
) -> BaseDecision:
    """Record the member's vote. `own_fields` are any others that this stage's decisions have. Safe to repeat.

    To add a reason to a vote, cast it again with the reason: without `seconds` it keeps its time.
    A vote is taken even when the citation has since gone to someone else: one too many is
    better than one lost.
    """
    check_decision(stage, member, label, reason)
    with locked(member.project) as project:
        if repeated := made_by_request(stage, member, request_id):
            return repeated
        standing = _standing(stage, member, [citation.pk]).get(citation.pk)
        if (
            standing
            and not request_id
            and not standing.in_bulk
            and (standing.label, standing.reason, standing.note) == (label, reason, note)
            and own_fields.items() <= vars(standing).items()
        ):
            return standing
        assignment = next(iter(assignments_of(stage, member.pk, [citation.pk])), None)
        vote = _new_vote(stage, member, citation.pk, label, standing, assignment)
        vote.reason, vote.note, vote.request_id = reason, note, request_id
        vars(vote).update(own_fields)
        if seconds is not None:
            vote.seconds = seconds
        elif assignment and assignment.served_at:
            vote.seconds = max(0, (timezone.now() - assignment.served_at).total_seconds())
        if standing:
            stage.decisions.objects.filter(pk=standing.pk).update(current=False)
        if assignment and assignment.kind not in QUEUED:  # routing suspends the others
            assignment.delete()
        vote.save()
        changes.follow_up(stage, project, [citation.pk])
    return vote


def undo(stage: Stage, member: Membership, citation: Citation, *, request_id: UUID | None = None) -> None:
    """Cancel the member's latest act on the citation, so that the vote which it replaced stands again.

    Each call goes one act further back, unless it repeats a `request_id`.
    """
    with locked(member.project) as project:
        if not made_by_request(stage, member, request_id):
            for vote in undoing.undo(stage, member, DecisionKind.VOTE, [citation.pk], request_id):
                serving.serve_again(stage, member, vote)
            changes.follow_up(stage, project, [citation.pk])


def withdraw(stage: Stage, member: Membership, citation: Citation, *, request_id: UUID | None = None) -> None:
    """Leave the member with no vote on the citation. Safe to repeat."""
    with locked(member.project) as project:
        if made_by_request(stage, member, request_id):
            return
        if vote := _standing(stage, member, [citation.pk]).get(citation.pk):
            undoing.withdraw(stage, member, [vote], request_id=request_id)
            serving.serve_again(stage, member, vote)
            changes.follow_up(stage, project, [citation.pk])


def decide_many(
    stage: Stage,
    member: Membership,
    citation_ids: Iterable[int],
    label: str,
    *,
    reason: ExclusionReason | None = None,
) -> list[int]:
    """Cast one hand-picked vote on each, a batch at a time. Returns the new votes' ids, for `undo_many`.

    Ids of other projects are passed over.
    """
    check_decision(stage, member, label, reason)
    cast: list[int] = []
    for chunk in paced(dict.fromkeys(citation_ids)):
        with locked(member.project) as project:
            standing = _standing(stage, member, chunk)
            mine = stage.assignments.objects.filter(citation__in=chunk, member=member)
            assignments = {each.citation_id: each for each in mine}
            votes = []
            for pk in _in_project(member, chunk):
                before = standing.get(pk)
                if not before or (before.label, before.reason_id) != (label, reason and reason.pk):
                    vote = _new_vote(stage, member, pk, label, before, assignments.get(pk))
                    vote.reason, vote.in_bulk = reason, not before or before.in_bulk
                    if not before and (vote.origin == Origin.SERVED or vote.second_look):
                        vote.origin, vote.score, vote.second_look = Origin.PICKED, None, False
                    votes.append(vote)
            changed = [vote.citation_id for vote in votes]
            replaced = [standing[pk].pk for pk in changed if pk in standing]
            stage.decisions.objects.filter(pk__in=replaced).update(current=False)
            mine.exclude(kind__in=QUEUED).filter(skipped_at=None).delete()  # an undo must find a skip again
            cast += [vote.pk for vote in stage.decisions.objects.bulk_create(votes)]
            changes.follow_up(stage, project, changed)
    return cast


def undo_many(stage: Stage, member: Membership, vote_ids: Iterable[int]) -> int:
    """Undo those of these votes that are still the member's latest act. Returns how many."""
    count = 0
    for chunk in paced(vote_ids):
        with locked(member.project) as project:
            rows = stage.decisions.objects.filter(pk__in=chunk).values_list("citation", "member", "current")
            ids = [pk for pk, voter, current in rows if current and voter == member.pk]
            undoing.undo(stage, member, DecisionKind.VOTE, ids)
            changes.follow_up(stage, project, ids)
        count += len(ids)
    return count


def withdraw_all(stage: Stage, member: Membership) -> int:
    """Withdraw for good every vote of someone who has left, a batch at a time. Returns how many."""
    voted_on = list(stage.decisions.objects.votes().filter(member=member).values_list("citation", flat=True))
    for chunk in paced(voted_on):
        with locked(member.project) as project:
            standing = _standing(stage, member, chunk)
            undoing.withdraw(stage, member, standing.values(), origin=Origin.WITHDRAWN)
            changes.follow_up(stage, project, standing)
    return len(voted_on)


def check_decision(stage: Stage, member: Membership, label: str, reason: ExclusionReason | None) -> None:
    if label not in stage.labels:
        raise Refused(f"A decision here is one of: {', '.join(stage.labels)}.")
    if stage.exclusion_needs_reason and label == Label.IRRELEVANT and not reason:
        raise Refused("Choose a reason for the exclusion.")
    if reason and (reason.project_id != member.project_id or label != Label.IRRELEVANT):
        raise Refused("An exclusion reason must be one of this project's, and goes only with Irrelevant.")


def made_by_request(stage: Stage, member: Membership, request_id: UUID | None) -> BaseDecision | None:
    """The row that this request added, if it has been here before."""
    return (
        stage.decisions.objects.filter(member=member, request_id=request_id).first() if request_id else None
    )


def _in_project(member: Membership, chunk: list[int]) -> list[int]:
    projects = dict(Citation.objects.filter(pk__in=chunk).values_list("pk", "project"))
    return [pk for pk in chunk if projects.get(pk) == member.project_id]


def _new_vote(
    stage: Stage,
    member: Membership,
    citation_id: int,
    label: str,
    replaces: BaseDecision | None,
    assignment: BaseAssignment | None,
) -> BaseDecision:
    vote = stage.decisions(project_id=member.project_id, citation_id=citation_id, member=member, label=label)
    if replaces:
        vote.origin, vote.score, vote.seconds = replaces.origin, replaces.score, replaces.seconds
        vote.stands_in_for_id, vote.second_look = replaces.stands_in_for_id, replaces.second_look
    elif assignment:
        vote.origin = Origin.ROUTED if assignment.stands_in_for_id else ORIGINS[assignment.kind]
        vote.score, vote.stands_in_for_id = assignment.score, assignment.stands_in_for_id
        vote.second_look = assignment.kind == AssignmentKind.SECOND_LOOK
    return vote


def _standing(stage: Stage, member: Membership, citation_ids: list[int]) -> dict[int, BaseDecision]:
    # Sifted here, or SQLite would read all the member's votes to find these few.
    return {vote.citation_id: vote for vote in _votes(stage, citation_ids) if vote.member_id == member.pk}


@prepared.select
def _votes(stage: Stage, citation_ids: list[int]) -> QuerySet[BaseDecision]:
    return stage.decisions.objects.votes().filter(citation__in=citation_ids)
