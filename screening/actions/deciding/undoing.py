"""Withdrawing and undoing a vote or a ruling. Needs the project's lock, and `changes.follow_up` after."""

from collections.abc import Iterable
from uuid import UUID

from screening.models.decisions import BaseDecision, DecisionKind, Origin
from screening.models.projects import Membership
from screening.queries.deciding.acts import RULING, undoable
from screening.stages import Stage


def withdraw(stage: Stage, member: Membership, decisions: Iterable[BaseDecision], **fields: object) -> None:
    decisions, fields = list(decisions), {"origin": Origin.TAKEN_BACK} | fields
    stage.decisions.objects.filter(pk__in=[each.pk for each in decisions]).update(current=False)
    stage.decisions.objects.bulk_create(
        unlabelled(stage, member, each.citation_id, each.kind, **fields) for each in decisions
    )


def undo(
    stage: Stage, member: Membership, kind: str, citation_ids: list[int], request_id: UUID | None = None
) -> list[BaseDecision]:
    """Cancel the latest act on each citation. Returns the decisions that nothing takes the place of.

    The row that the act replaced becomes current again, so it keeps its time, its origin and its place.
    """
    key = member.pk if kind == DecisionKind.VOTE else RULING
    current, to_undo = undoable(stage, kind, key, citation_ids)
    undone, restored, carried = [], {}, []
    for pk in citation_ids:
        if latest := to_undo[pk]:
            undone.append(pk)
            if len(latest) > 1 and latest[1].label:
                restored[pk] = latest[1].pk
        elif pk in current:
            carried.append(current[pk])
    withdraw(stage, member, carried, request_id=request_id)
    decisions = stage.decisions.objects
    decisions.filter(pk__in=[current[pk].pk for pk in undone if pk in current]).update(current=False)
    decisions.filter(pk__in=restored.values()).update(current=True)
    decisions.bulk_create(
        unlabelled(stage, member, pk, kind, origin=Origin.UNDO, request_id=request_id) for pk in undone
    )
    return [decision for pk, decision in current.items() if pk not in restored]


def unlabelled(
    stage: Stage, member: Membership, citation_id: int, kind: str, **fields: object
) -> BaseDecision:
    return stage.decisions(
        project_id=member.project_id,
        citation_id=citation_id,
        member=member,
        kind=kind,
        current=False,
        **fields,
    )
