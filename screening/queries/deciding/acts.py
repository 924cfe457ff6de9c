"""Which acts on a citation have not been undone. Undo, merges and pilots all read decisions this way.

Casting, changing and withdrawing a decision are acts, and each is a row. An undo is a row too, which cancels
the latest act that still stands.
"""

from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime
from typing import TypeVar

from screening.models.decisions import BaseDecision, DecisionKind, Origin
from screening.stages import Stage

Row = TypeVar("Row", bound=BaseDecision)

RULING = 0


def whose(decision: BaseDecision) -> int:
    """The voter's id, or RULING: all leads share one ruling."""
    return decision.member_id if decision.kind == DecisionKind.VOTE else RULING


def standing_acts(rows: Iterable[Row]) -> dict[tuple[int, int], list[Row]]:
    """By citation and `whose`, oldest first. The rows must come in that order too."""
    acts: dict[tuple[int, int], list[Row]] = defaultdict(list)
    for row in rows:
        stack = acts[row.citation_id, whose(row)]
        if row.origin == Origin.UNDO:
            del stack[-1:]
        elif row.origin == Origin.WITHDRAWN:  # by a lead, for good
            stack.clear()
        elif not row.label and row.origin != Origin.TAKEN_BACK:
            stack[:] = [row]  # an undo in release 1.0.0, whose vote must never come back
        else:
            stack.append(row)
    return acts


def as_of(rows: Iterable[Row], time: datetime) -> list[Row]:
    """The rows that had been written by then, with `current` set as it was then. Never save them."""
    earlier = [row for row in rows if row.created_at <= time]
    current = {acts[-1].pk for acts in standing_acts(earlier).values() if acts and acts[-1].label}
    for row in earlier:
        row.current = row.pk in current
    return earlier


def undoable(
    stage: Stage, kind: str, key: int, citation_ids: list[int]
) -> tuple[dict[int, BaseDecision], dict[int, list[BaseDecision]]]:
    """By citation: the current decision of `key` (see `whose`), and the acts that undos cancel, last first.

    A decision that a merge carried here is no act's, so it has none, and can only be withdrawn.
    """
    rows = stage.decisions.objects.filter(citation__in=citation_ids, kind=kind).order_by("pk")
    current = {row.citation_id: row for row in rows.standing() if whose(row) == key}
    standing = standing_acts(rows.uncarried())
    to_undo = {}
    for pk in citation_ids:
        acts = standing[pk, key]
        last = acts[-1] if acts and acts[-1].label else None
        to_undo[pk] = acts[::-1] if last == current.get(pk) else []
    return current, to_undo
