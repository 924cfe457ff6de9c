"""Casting and undoing votes."""

from collections.abc import Iterable
from uuid import UUID

from django.db.models import QuerySet
from django.utils import timezone

from screening import prepared
from screening.actions.batches import paced
from screening.actions.deciding import changes, serving
from screening.actions.locking import locked
from screening.errors import Refused
from screening.models.assignments import AssignmentKind, BaseAssignment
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
    AssignmentKind.RECHECK: Origin.RECHECK,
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
) -> BaseDecision:
    """Record the member's vote. Safe to repeat.

    To add a reason to a vote, cast it again with the reason: without `seconds` it keeps its time.
    A vote is taken even when the citation has since gone to someone else: one too many is
    better than one lost.
    """
    check_decision(stage, member, label, reason)
    with locked(member.project) as project:
        if request_id and (
            repeated := stage.decisions.objects.filter(member=member, request_id=request_id).first()
        ):
            return repeated
        earlier = _history(stage, member, [citation.pk])
        standing = next((vote for vote in earlier if vote.current), None)
        if (
            standing
            and not request_id
            and (standing.label, standing.reason, standing.note) == (label, reason, note)
        ):
            return standing
        assignment = next(iter(assignments_of(stage, member.pk, [citation.pk])), None)
        vote = _new_vote(stage, member, citation.pk, label, standing, assignment)
        vote.reason, vote.note, vote.request_id = reason, note, request_id
        if earlier and not standing and not (assignment and assignment.kind != AssignmentKind.RESERVATION):
            vote.origin, vote.score = earlier[0].origin, earlier[0].score
        if seconds is not None:
            vote.seconds = seconds
        elif assignment and assignment.served_at:
            vote.seconds = max(0, (timezone.now() - assignment.served_at).total_seconds())
        if standing:
            stage.decisions.objects.filter(pk=standing.pk).update(current=False)
        if assignment:
            assignment.delete()
        vote.save()
        changes.follow_up(stage, project, [citation.pk])
    return vote


def undo(stage: Stage, member: Membership, citation: Citation, *, request_id: UUID | None = None) -> None:
    """Take the member's vote back, and serve the citation to them again. Safe to repeat."""
    with locked(member.project) as project:
        if request_id and stage.decisions.objects.filter(member=member, request_id=request_id).exists():
            return
        if vote := stage.decisions.objects.votes().filter(citation=citation, member=member).first():
            stage.decisions.objects.filter(pk=vote.pk).update(current=False)
            stage.decisions.objects.create(
                project=project, citation=citation, member=member, current=False, request_id=request_id
            )
            serving.serve_again(stage, member, vote)
            changes.follow_up(stage, project, [citation.pk])


def decide_many(
    stage: Stage,
    member: Membership,
    citation_ids: Iterable[int],
    label: str,
    *,
    reason: ExclusionReason | None = None,
    origin: str = Origin.PICKED,
) -> list[int]:
    """Cast one vote on each, a batch at a time. Returns the ids that changed, for `undo_many`.

    Ids of other projects are passed over.
    """
    check_decision(stage, member, label, reason)
    changed = []
    for chunk in paced(dict.fromkeys(citation_ids)):
        with locked(member.project) as project:
            standing = _standing(stage, member, chunk)
            mine = stage.assignments.objects.filter(citation__in=chunk, member=member)
            assignments = {each.citation_id: each for each in mine}
            votes = []
            for pk in ids_in_project(member, chunk):
                before = standing.get(pk)
                if not before or (before.label, before.reason_id) != (label, reason and reason.pk):
                    vote = _new_vote(stage, member, pk, label, before, assignments.get(pk))
                    vote.reason = reason
                    if not before and vote.origin in (Origin.SERVED, Origin.PICKED):
                        vote.origin, vote.score = origin, None
                    votes.append(vote)
            mine.delete()
            changed += _replace(stage, standing, votes)
            changes.follow_up(stage, project, [vote.citation_id for vote in votes])
    return changed


def undo_many(stage: Stage, member: Membership, citation_ids: Iterable[int]) -> None:
    """Take back the member's vote on each. Where it replaced an earlier vote of theirs, that returns."""
    for chunk in paced(dict.fromkeys(citation_ids)):
        with locked(member.project) as project:
            standing = _standing(stage, member, chunk)
            before = {vote.citation_id: vote for vote in _history(stage, member, chunk) if not vote.current}
            piloted = Citation.objects.filter(
                pk__in=chunk, pilot_entries__pilot__isnull=False, pilot_entries__pilot__ended_at=None
            )
            in_pilot, rows = set(piloted.values_list("pk", flat=True)), []
            for pk, vote in standing.items():
                row = before.get(pk) or stage.decisions(project=project, citation_id=pk, member=member)
                row.pk, row.request_id, row.created_at = None, None, timezone.now()
                row.current = bool(row.label)
                rows.append(row)
                if not row.label and (vote.origin == Origin.CHECK or pk in in_pilot):
                    serving.serve_again(stage, member, vote)  # no pool would serve it to them again
            changes.follow_up(stage, project, _replace(stage, standing, rows))


def withdraw_all(stage: Stage, member: Membership) -> int:
    """Take back every vote of someone who has left, a batch at a time. Returns how many."""
    count = 0
    for chunk in paced(
        list(stage.decisions.objects.votes().filter(member=member).values_list("citation", flat=True))
    ):
        with locked(member.project) as project:
            standing = _standing(stage, member, chunk)
            rows = [
                stage.decisions(
                    project=project, citation_id=pk, member=member, current=False, origin=Origin.WITHDRAWN
                )
                for pk in standing
            ]
            changes.follow_up(stage, project, _replace(stage, standing, rows))
        count += len(rows)
    return count


def check_decision(stage: Stage, member: Membership, label: str, reason: ExclusionReason | None) -> None:
    if label not in stage.labels:
        raise Refused(f"A decision here is one of: {', '.join(stage.labels)}.")
    if stage.exclusion_needs_reason and label == Label.IRRELEVANT and not reason:
        raise Refused("Choose a reason for the exclusion.")
    if reason and (reason.project_id != member.project_id or label != Label.IRRELEVANT):
        raise Refused("An exclusion reason must be one of this project's, and goes only with Irrelevant.")


def ids_in_project(member: Membership, chunk: list[int]) -> list[int]:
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
        vote.stands_in_for_id = replaces.stands_in_for_id
    elif assignment:
        vote.origin, vote.score, vote.stands_in_for_id = (
            ORIGINS[assignment.kind],
            assignment.score,
            assignment.stands_in_for_id,
        )
    return vote


def _standing(stage: Stage, member: Membership, citation_ids: list[int]) -> dict[int, BaseDecision]:
    return {vote.citation_id: vote for vote in _history(stage, member, citation_ids) if vote.current}


def _history(stage: Stage, member: Membership, citation_ids: list[int]) -> list[BaseDecision]:
    """Oldest first. Sifted here, or SQLite would read all the member's votes to find these few."""
    return [row for row in _votes_ever(stage, citation_ids) if row.member_id == member.pk]


@prepared.select
def _votes_ever(stage: Stage, citation_ids: list[int]) -> QuerySet[BaseDecision]:
    return stage.decisions.objects.filter(citation__in=citation_ids, kind=DecisionKind.VOTE).order_by("pk")


def _replace(stage: Stage, standing: dict[int, BaseDecision], rows: list[BaseDecision]) -> list[int]:
    ids = [row.citation_id for row in rows]
    replaced = [standing[pk].pk for pk in ids if pk in standing]
    stage.decisions.objects.filter(pk__in=replaced).update(current=False)
    stage.decisions.objects.bulk_create(rows)
    return ids
