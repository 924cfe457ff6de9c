"""Tagging, assigning and deciding many citations at once, and taking that back."""

from collections.abc import Mapping
from datetime import date
from typing import Any, TypeVar

import numpy as np
from django.db.models import Max

from screening import arrays
from screening.actions.batches import paced
from screening.actions.citations import tags
from screening.actions.deciding import assignments, decisions
from screening.actions.locking import locked
from screening.errors import Refused
from screening.models.bulk import BulkChange, BulkKind
from screening.models.decisions import Decision
from screening.models.projects import Membership
from screening.queries.citations.citation_filter import matching
from screening.stages import ABSTRACTS

KEPT = 20  # for each member
T = TypeVar("T")


def apply(
    member: Membership,
    filters: Mapping[str, Any],
    action: str,
    *,
    expected: int | None = None,
    tag: str = "",
    private: bool = False,
    assignee: int | None = None,
    due: date | None = None,
    label: str = "",
    reason: int | None = None,
) -> BulkChange:
    """Act on every citation that the filters select. `expected` is how many the user takes that to be."""
    ids = sorted(matching(member, filters).values_list("pk", flat=True))
    if expected not in (None, len(ids)):
        raise Refused(
            f"{len(ids):,} citations match now, not {expected:,}, so nothing was changed. Look again."
        )
    change = BulkChange(member=member, kind=action, selected=len(ids))
    if action == BulkKind.TAG:
        change.tag = tags.make_tag(member, tag, private=private)
        changed = tags.apply_tag(member, change.tag, ids)
    elif action == BulkKind.UNTAG:
        change.tag = _required(tags.find_tag(member, tag, private=private), f"There is no tag “{tag}”.")
        changed = tags.remove_tag(member, change.tag, ids)
    elif action == BulkKind.ASSIGN:
        colleague = member.project.members.active().filter(pk=assignee or 0).first()
        change.assignee = _required(colleague, "Choose a member of this project.")
        changed = assignments.assign(ABSTRACTS, member, change.assignee, ids, due=due)
    else:
        change.label = _required(label, "Choose a decision.")
        why = reason and _required(
            member.project.reasons.filter(pk=reason).first(), "There is no such reason."
        )
        changed = decisions.decide_many(ABSTRACTS, member, ids, label, reason=why or None)
    last_decision = member.decisions.aggregate(last=Max("pk", default=0))["last"]
    change.changed = len(changed)
    change.arrays = arrays.pack(ids=np.array(changed, np.int64), last_decision=np.array(last_decision))
    change.save()
    own = BulkChange.objects.filter(member=member)
    own.filter(pk__in=list(own.order_by("-pk").values_list("pk", flat=True)[KEPT:])).delete()
    return change


def undo(member: Membership, change: BulkChange) -> int:
    """Put back what has not changed again since, and return for how many citations."""
    stored = arrays.unpack(change.arrays)
    ids = stored["ids"].tolist()
    if change.tag:
        reverse = tags.remove_tag if change.kind == BulkKind.TAG else tags.apply_tag
        count = len(reverse(member, change.tag, ids))
    elif change.assignee:
        count = assignments.unassign(ABSTRACTS, member, change.assignee, ids)
    else:
        count = sum(_undo_votes(member, chunk, int(stored["last_decision"])) for chunk in paced(ids))
    change.delete()
    return count


def _undo_votes(member: Membership, citation_ids: list[int], last_decision: int) -> int:
    with locked(member.project):
        votes = Decision.objects.votes().filter(citation__in=citation_ids, member=member)
        untouched = [citation for citation, pk in votes.values_list("citation", "pk") if pk <= last_decision]
        decisions.undo_many(ABSTRACTS, member, untouched)
    return len(untouched)


def _required(value: T | None, otherwise: str) -> T:
    if not value:
        raise Refused(otherwise)
    return value
