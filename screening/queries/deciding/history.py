"""Every vote and ruling of a project, as columns.

Decisions are append-only, so a process keeps what it has read of a large project, and reads only the rows
that have come since. What is kept is checked before each use, and which rows stand is always read afresh.
"""

from collections import Counter
from collections.abc import Callable, Hashable
from datetime import datetime
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from django.db.models import Case, Count, F, Q, QuerySet, Sum, When

from screening.models.decisions import DecisionKind, Origin
from screening.models.projects import Project
from screening.queries.columns import (
    Microseconds,
    columns,
    first_rows,
    ids_of,
    place_among,
    places_in,
    time_of,
)
from screening.queries.snapshot import snapshot
from screening.rules.consensus import Label
from screening.stages import Stage

MIN_KEPT = 2000  # decisions. Fewer are read in a few milliseconds.
MAX_KEPT = 16  # projects' stages, at 40 bytes a decision

LABELS = [*(label.value for label in Label), ""]
_ORIGINS = Origin.values
_NUMBERS = ["at", "pk", "citation", "member"]
_FLAGS = {
    "is_ruling": Q(kind=DecisionKind.RULING),
    "in_bulk": Q(in_bulk=True),
    "second_look": Q(second_look=True),
    "is_scored": Q(score__isnull=False),
}
# The flags, the label and the origin travel as the bits of a fifth number.
_LABEL_BIT, _ORIGIN_BIT = len(_FLAGS), len(_FLAGS) + 2


class Act(NamedTuple):
    """The same as a decision's fields."""

    created_at: datetime
    pk: int
    citation_id: int
    member_id: int
    label: str
    origin: str
    is_ruling: bool
    current: bool
    in_bulk: bool
    second_look: bool


class Acts:
    """Rows of decisions, oldest first. Each column is made when it is first needed."""

    at: np.ndarray  # in microseconds
    pk: np.ndarray
    citation: np.ndarray
    member: np.ndarray
    label: np.ndarray  # its place in LABELS
    origin: np.ndarray
    is_ruling: np.ndarray
    in_bulk: np.ndarray
    second_look: np.ndarray
    is_scored: np.ndarray
    current: np.ndarray
    counts: np.ndarray  # a row that a merge added counts only while it stands

    def __init__(self, column: Callable[[str], np.ndarray]) -> None:
        self._column = column

    def __getattr__(self, name: str) -> np.ndarray:
        return vars(self).setdefault(name, self._column(name))

    def __len__(self) -> int:
        return len(self.current)

    def where(self, chosen: np.ndarray) -> "Acts":
        if chosen.all():
            return self
        rows = np.flatnonzero(chosen)
        return Acts(lambda name: getattr(self, name).take(rows))

    def on(self, citation_ids: np.ndarray) -> np.ndarray:
        return places_in(citation_ids, self.citation) >= 0

    def labelled(self, *labels: str) -> np.ndarray:
        """Naming none means any. An undo or a withdrawal has no label."""
        return np.array([each in labels if labels else bool(each) for each in LABELS]).take(self.label)

    def having(self, *origins: Origin) -> np.ndarray:
        return np.array([each in origins for each in _ORIGINS]).take(self.origin)

    def on_revised(self) -> np.ndarray:
        """Whether any of these rows on the same citation no longer stands."""
        return self.on(self.citation[~self.current])

    def still_deciding(self) -> np.ndarray:
        """Whether its maker has a decision of the same kind on the same citation, which stands."""
        found, near = self.current.copy(), np.flatnonzero(self.on_revised())
        deciders = 2 * self.member[near] + self.is_ruling[near]
        keys = self.citation[near] * (deciders.max(initial=0) + 1) + deciders
        found[near] = np.isin(keys, keys[self.current[near]])
        return found

    def first_votes(self) -> np.ndarray:
        """Whether it is its maker's earliest vote on a citation on which they still have one."""
        found = self.still_deciding() & self.labelled() & ~self.is_ruling
        near = np.flatnonzero(found & self.on_revised())
        _, earliest = np.unique([self.citation[near], self.member[near]], axis=1, return_index=True)
        found[np.delete(near, earliest)] = False
        return found

    def by_member(self) -> Counter[int]:
        """How many each member has, in the order of their first."""
        people, counts = np.unique(self.member, return_counts=True)
        first = first_rows(places_in(people, self.member), np.ones(len(self), bool), len(people))
        return Counter({int(people[place]): int(counts[place]) for place in np.argsort(first)})

    def rows(self) -> list[Act]:
        """For the few that need looking through one by one."""
        values = (getattr(self, name).tolist() for name in (*_NUMBERS, *Act._fields[len(_NUMBERS) :]))
        return [
            Act(time_of(at), pk, citation, member, LABELS[label], _ORIGINS[origin], *flags)
            for at, pk, citation, member, label, origin, *flags in zip(*values, strict=True)
        ]


def by_people(stage: Stage, project: Project) -> Acts:
    """With the undos and what merges carried."""
    everyones = stage.decisions.objects.exclude(kind=DecisionKind.MACHINE)
    decisions = everyones.filter(project=project)
    # Adding 0 keeps SQLite from going through the project's index, when a range of ids is far shorter.
    by_id = everyones.alias(own=F("project") + 0).filter(own=project.pk)
    # Taking over a stand-in's work moves decisions between memberships, and deletes one.
    team = project.members.order_by("pk").values_list("pk", flat=True)
    kept = _kept(stage, project.pk, *team) if decisions[MIN_KEPT:].exists() else {}
    known = kept.get("rows")  # before the snapshot, so that it cannot be of a later moment
    with snapshot():
        rows = _read(decisions) if known is None else _extended(known, decisions, by_id)
        past, past_own = ids_of(decisions.past()), ids_of(decisions.past().uncarried())
    if rows.size:
        kept["rows"] = rows
    numbers, packed = dict(zip(_NUMBERS, rows, strict=False)), rows[-1].astype(np.int16)
    current = places_in(past, numbers["pk"]) < 0
    found = numbers | {
        **{name: (packed >> bit & 1).astype(bool) for bit, name in enumerate(_FLAGS)},
        "label": packed >> _LABEL_BIT & 3,
        "origin": packed >> _ORIGIN_BIT,
        "current": current,
        "counts": current | (places_in(past_own, numbers["pk"]) >= 0),
    }
    return Acts(found.__getitem__)


@lru_cache(maxsize=MAX_KEPT)
def _kept(*key: Hashable) -> dict[str, np.ndarray]:
    return {}


def _extended(known: np.ndarray, decisions: QuerySet, by_id: QuerySet) -> np.ndarray:
    """All are read again if a row has been deleted, rolled back, or committed after one with a higher id."""
    last = known[:, [known[1].argmax()]]
    read = _read(by_id.filter(pk__gte=last[1, 0]))
    new = read[:, (read != last).any(axis=0)]
    totals = {"count": known.shape[1] + new.shape[1], "ids": int(known[1].sum() + new[1].sum())}
    if new.shape == read.shape or decisions.aggregate(count=Count("*"), ids=Sum("pk")) != totals:
        return _read(decisions)
    if not new.size:
        return known
    rows = np.hstack([known, new])
    return rows if new[0, 0] >= known[0, -1] else _oldest_first(rows)


def _read(decisions: QuerySet) -> np.ndarray:
    packed: Any = place_among("label", LABELS) * (1 << _LABEL_BIT)
    packed += place_among("origin", _ORIGINS) * (1 << _ORIGIN_BIT)
    for bit, flag in enumerate(_FLAGS.values()):
        packed += Case(When(flag, then=1 << bit), default=0)
    return _oldest_first(columns(decisions, Microseconds("created_at"), *_NUMBERS[1:], packed))


def _oldest_first(rows: np.ndarray) -> np.ndarray:
    """A merge keeps a decision's time, so that is not the order of the ids."""
    return rows.take(np.lexsort((rows[1], rows[0])), axis=1)
