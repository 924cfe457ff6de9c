"""When and how each citation of the pool was first decided, as arrays."""

from itertools import groupby
from operator import attrgetter
from typing import Any, NamedTuple

import numpy as np
from django.db.models import Case, F, Q, When

from screening.models.decisions import DecisionKind, Origin
from screening.models.projects import Project
from screening.queries.columns import Microseconds, columns, place_among
from screening.queries.deciding.acts import standing_acts
from screening.rules.consensus import Label, Status

NEVER = np.iinfo(np.int64).max
_STATUSES = list(Status)
# What is asked of each decision. The answers travel as the bits of one number, which is quicker to read.
_ASKED = [
    Q(current=True),
    Q(label=Label.IRRELEVANT),
    Q(in_bulk=True),
    Q(origin=Origin.SERVED),
    Q(origin=Origin.CHECK),
    Q(origin=Origin.IMPORTED),
    Q(kind=DecisionKind.RULING),
]


class FirstDecisions(NamedTuple):
    """One entry for each citation in the pool, by ascending id."""

    ids: np.ndarray
    statuses: np.ndarray
    imports: np.ndarray
    # A citation keeps its place when a decision is revised, but not that of a vote which is gone.
    at: np.ndarray  # in microseconds, or NEVER if no person's decision stands
    decisions: np.ndarray  # the id of that first decision
    drawn: np.ndarray  # it was served, or drawn for a check
    only_served: np.ndarray  # it was served, and so was any earlier one that is gone
    # Of the decisions that stand:
    all_irrelevant: np.ndarray
    all_in_bulk: np.ndarray
    any_imported: np.ndarray

    def having(self, *statuses: Status) -> np.ndarray:
        return np.array([status in statuses for status in _STATUSES])[self.statuses]


def first_decisions(project: Project) -> FirstDecisions:
    pool = columns(project.citations.in_pool(), "pk", place_among("status", _STATUSES), "batch")
    ids, statuses, imports = pool[:, np.argsort(pool[0])]
    at, pks, citations, packed = _trail(project, ids)
    place = np.asarray(np.searchsorted(ids, citations))
    current, irrelevant, in_bulk, served, checked, imported, _ = (
        (packed >> bit & 1).astype(bool) for bit in range(len(_ASKED))
    )

    def first_row(among: np.ndarray) -> np.ndarray:
        """For each citation. One past the last row if it has none."""
        rows = np.full(len(ids), len(at))
        np.minimum.at(rows, place[among], np.flatnonzero(among))
        return rows

    def any_standing(among: np.ndarray) -> np.ndarray:
        return first_row(current & among) < len(at)

    # The member, and whether it is a ruling.
    decider = (packed >> len(_ASKED) - 1) * len(ids) + place
    still_deciding = current.copy()
    still_deciding[~current] = np.isin(decider[~current], decider[current])
    first = first_row(still_deciding)
    decided = first < len(at)
    return FirstDecisions(
        ids,
        statuses,
        imports,
        at=np.append(at, NEVER)[first],
        decisions=np.append(pks, 0)[first],
        drawn=np.append(served | checked, False)[first],
        only_served=first < first_row(~served),
        all_irrelevant=decided & ~any_standing(~irrelevant),
        all_in_bulk=decided & ~any_standing(~in_bulk),
        any_imported=any_standing(imported),
    )


def _trail(project: Project, pool: np.ndarray) -> np.ndarray:
    """Every vote and ruling ever made on the pool, oldest first. A merge keeps a decision's time.

    A hand-picked one that was undone is left out. A served one keeps its place, or undoing old decisions and
    making them again would lengthen the irrelevant streak.
    """
    decisions = project.decisions.exclude(kind=DecisionKind.MACHINE)
    packed: Any = F("member") * (1 << len(_ASKED))
    for bit, question in enumerate(_ASKED):
        packed += Case(When(question, then=1 << bit), default=0)
    rows = columns(decisions.exclude(label=""), Microseconds("created_at"), "pk", "citation", packed)

    undos = decisions.filter(current=False, origin=Origin.UNDO)
    with_undo = decisions.filter(citation__in=undos.values("citation")).uncarried()
    fields = ("pk", "citation_id", "member_id", "kind", "label", "origin", "current")
    revised = with_undo.order_by("citation_id", "pk").values_list(*fields, named=True)
    undone = [pk for _, own in groupby(revised, attrgetter("citation_id")) for pk in _undone_picks(list(own))]
    rows = rows[:, np.isin(rows[2], pool) & ~np.isin(rows[1], undone)]
    return rows[:, np.lexsort((rows[1], rows[0]))]


def _undone_picks(rows: list[Any]) -> set[int]:
    """Of one citation. Not one that stood when a vote was served: it, and not the ranking, led to that."""
    moments = [*(place for place, row in enumerate(rows) if row.origin == Origin.SERVED), len(rows)]
    stood = {act.pk for place in moments for acts in standing_acts(rows[:place]).values() for act in acts}
    return {row.pk for row in rows if row.origin == Origin.PICKED and not row.current} - stood
