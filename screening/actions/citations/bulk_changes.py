"""Tagging, assigning and deciding many citations at once, and taking that back."""

from collections.abc import Mapping
from datetime import date
from typing import Any, TypeVar

import numpy as np

from screening import arrays
from screening.actions.citations import tags
from screening.actions.deciding import assignments, decisions
from screening.actions.deciding.assignments import Move
from screening.actions.locking import locked
from screening.errors import Refused
from screening.models.bulk import BulkChange, BulkKind
from screening.models.decisions import DecisionKind
from screening.models.projects import Membership
from screening.queries.citations.citation_filter import chosen, matching
from screening.queries.citations.full_text_listing import FullTextListing
from screening.stages import ABSTRACTS, FULL_TEXTS, Stage

KEPT = 20  # for each member
T = TypeVar("T")


def apply(
    member: Membership,
    filters: Mapping[str, Any],
    action: str,
    *,
    stage: Stage = ABSTRACTS,
    expected: int | None = None,
    tag: str = "",
    private: bool = False,
    assignee: int | None = None,
    due: date | None = None,
    label: str = "",
    reason: int | None = None,
) -> BulkChange:
    """Act on every citation that the filters select. `expected` is how many the user takes that to be."""
    if stage is FULL_TEXTS:
        listing = FullTextListing(member, filters)
        ids, relieve = listing.ids, listing.given.get("queue")
    else:
        ids, relieve = (
            sorted(matching(member, filters).values_list("pk", flat=True)),
            chosen(filters).get("queue"),
        )
    if expected not in (None, len(ids)):
        raise Refused(
            f"{len(ids):,} {stage.noun}s match now, not {expected:,}, so nothing was changed. Look again."
        )
    change = BulkChange(member=member, kind=action, selected=len(ids), of_full_texts=stage is FULL_TEXTS)
    to_undo: dict[str, Any] = {}
    if action == BulkKind.TAG:
        to_undo["made_tag"] = not tags.find_tag(member, tag, private=private)
        change.tag = tags.make_tag(member, tag, private=private)
        to_undo["ids"] = changed = tags.apply_tag(member, change.tag, ids)
    elif action == BulkKind.UNTAG:
        change.tag = _required(tags.find_tag(member, tag, private=private), f"There is no tag “{tag}”.")
        to_undo["ids"] = changed = tags.remove_tag(member, change.tag, ids)
    elif action == BulkKind.ASSIGN:
        colleague = member.project.members.active().filter(pk=assignee or 0).first()
        change.assignee = _required(colleague, "Choose a member of this project.")
        moves = assignments.assign(stage, member, change.assignee, ids, due=due, relieve=relieve)
        to_undo["ids"] = changed = [move.citation for move in moves]
        to_undo["taken_from"] = [move.taken_from or 0 for move in moves]
        to_undo["due"] = [move.due.toordinal() if move.due else 0 for move in moves]
    else:
        change.label = _required(label, "Choose a decision.")
        why = reason and _required(
            member.project.reasons.filter(pk=reason).first(), "There is no such reason."
        )
        to_undo["votes"] = changed = decisions.decide_many(stage, member, ids, label, reason=why or None)
    change.changed = len(changed)
    change.arrays = arrays.pack(**{name: np.array(values, np.int64) for name, values in to_undo.items()})
    own = BulkChange.objects.filter(member=member)
    own.filter(changed=0).delete()
    change.save()
    own.filter(
        pk__in=list(own.filter(changed__gt=0).order_by("-pk").values_list("pk", flat=True)[KEPT:])
    ).delete()
    return change


def undo(member: Membership, change: BulkChange) -> int:
    """Put back what has not changed again since, and return for how many citations."""
    stored, stage = _stored(change), FULL_TEXTS if change.of_full_texts else ABSTRACTS
    if change.tag:
        reverse = tags.remove_tag if change.kind == BulkKind.TAG else tags.apply_tag
        count = len(reverse(member, change.tag, stored["ids"]))
    elif change.assignee:
        count = assignments.undo_moves(stage, member, change.assignee, _moves(stored))
    else:
        count = decisions.undo_many(stage, member, _votes(member, stored))
    change.delete()
    if stored.get("made_tag"):
        with locked(member.project) as project:
            project.tags.filter(pk=change.tag_id or 0, taggings=None).delete()
    return count


def votes_of(member: Membership, change: BulkChange) -> list[int]:
    """The ids of the votes that it cast."""
    return _votes(member, _stored(change)) if change.kind == BulkKind.DECIDE else []


def _stored(change: BulkChange) -> dict[str, Any]:
    return {name: values.tolist() for name, values in arrays.unpack(change.arrays).items()}


def _moves(stored: dict[str, Any]) -> list[Move]:
    """Release 1.0.0 stored only the ids."""
    none = [0] * len(stored["ids"])
    columns = zip(stored["ids"], stored.get("taken_from", none), stored.get("due", none), strict=True)
    return [Move(pk, member or None, date.fromordinal(day) if day else None) for pk, member, day in columns]


def _votes(member: Membership, stored: dict[str, Any]) -> list[int]:
    """Release 1.0.0 stored the citations, and the member's last decision at the time."""
    if "votes" in stored:
        return stored["votes"]
    cast = member.decisions.filter(kind=DecisionKind.VOTE, pk__lte=stored["last_decision"]).order_by("pk")
    latest = dict(cast.values_list("citation", "pk"))
    return [latest[pk] for pk in stored["ids"] if pk in latest]


def _required(value: T | None, otherwise: str) -> T:
    if not value:
        raise Refused(otherwise)
    return value
