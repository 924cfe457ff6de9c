"""How a citation came to its first reader, and at which place. Only some places are the ranking's doing."""

from collections.abc import Collection
from enum import StrEnum
from typing import Any, NamedTuple

import numpy as np

from learning.options import Ordering
from screening import access
from screening.models.assignments import PilotCitation
from screening.models.decisions import Decision, Origin
from screening.models.projects import Membership, Project
from screening.queries.columns import ids_of
from screening.queries.deciding.in_bulk import decided_in_bulk
from screening.queries.finishing.sequence import ORDERINGS, Sequence
from screening.queries.ranking.state import full_order
from screening.rules.chunks import chunks
from screening.rules.consensus import Status
from screening.stages import ABSTRACTS


class How(StrEnum):
    RANKED = "ranked"
    UNTRAINED = "untrained"
    OTHER_ORDER = "other_order"
    PILOT = "pilot"
    CHECK = "check"
    PICKED = "picked"
    IMPORTED = "imported"
    # These have no place.
    IN_BULK = "in_bulk"
    INHERITED = "inherited"
    UNREAD = "unread"
    HALF_READ = "half_read"
    WITHHELD = "withheld"

    @property
    def wording(self) -> str:
        return {
            How.RANKED: "By the ranking",
            How.UNTRAINED: "Before a model had ranked it",
            How.OTHER_ORDER: "In another order than by relevance",
            How.PILOT: "In a pilot round",
            How.CHECK: "In a double-check, after exclusion by machine",
            How.PICKED: "Hand-picked or assigned",
            How.IMPORTED: "With an imported decision",
            How.IN_BULK: "Decided in bulk",
            How.INHERITED: "In the previous version",
            How.UNREAD: "Not read",
            How.HALF_READ: "Awaits another vote",
            How.WITHHELD: "Hidden until you have voted",
        }[self]


class Place(NamedTuple):
    how: How
    screened_as: int | None = None  # from 1
    in_queue: int | None = None  # of one that waits: from 1, among the unscreened as they are ranked now


def places(lead: Membership, screening: Sequence, ids: Collection[int]) -> dict[int, Place]:
    """Of citations in the pool."""
    project, screened = lead.project, screening.screened
    found = dict.fromkeys(ids, Place(How.INHERITED))
    in_bulk = set(decided_in_bulk(project).values_list("pk", flat=True)) & found.keys()
    found |= dict.fromkeys(in_bulk, Place(How.IN_BULK))
    if unread := np.intersect1d(screening.waiting, list(ids), assume_unique=True).tolist():
        queue = _places_in_queue(project, unread)
        found |= {pk: Place(How.UNREAD, in_queue=queue.get(pk)) for pk in unread}
    found |= dict.fromkeys(found.keys() & screening.half_read.tolist(), Place(How.HALF_READ))

    rows = np.flatnonzero(np.isin(screened.citation, list(ids)))
    row_of = dict(zip(screened.decision[rows].tolist(), rows.tolist(), strict=True))
    in_pilots = PilotCitation.objects.filter(pilot__project=project).order_by("pk")
    pilot_ends = dict(in_pilots.values_list("citation", "pilot__ended_at"))
    fields = ("pk", "citation_id", "origin", "score", "created_at", "in_bulk")
    for chunk in chunks(row_of):
        for first in Decision.objects.filter(pk__in=chunk).values_list(*fields, named=True):
            pk, row = first.citation_id, row_of[first.pk]
            in_pilot = pk in pilot_ends and first.created_at <= (pilot_ends[pk] or first.created_at)
            found[pk] = Place(_how(first, ORDERINGS[screened.ordering[row]], in_pilot), row + 1)
    withheld = access.withheld(ABSTRACTS, lead).values_list("pk", flat=True)
    return found | dict.fromkeys(found.keys() & withheld, Place(How.WITHHELD))


def _how(first: Any, ordering: str, in_pilot: bool) -> How:
    if first.in_bulk or first.origin != Origin.SERVED:
        return {Origin.CHECK: How.CHECK, Origin.IMPORTED: How.IMPORTED}.get(first.origin, How.PICKED)
    if in_pilot:
        return How.PILOT
    if ordering != Ordering.RELEVANCE:
        return How.OTHER_ORDER
    # A vote has the score that its citation was served with, and only a trained model gives one.
    return How.UNTRAINED if first.score is None else How.RANKED


def _places_in_queue(project: Project, ids: list[int]) -> dict[int, int]:
    if not (order := full_order(project)):
        return {}
    unscreened = ids_of(project.citations.in_pool().filter(status=Status.UNSCREENED))
    queue = order.ids[np.isin(order.ids, unscreened) & ~np.isnan(order.scores)]
    return {int(queue[place]): int(place) + 1 for place in np.flatnonzero(np.isin(queue, ids))}
