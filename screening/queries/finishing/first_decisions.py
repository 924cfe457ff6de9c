"""When and how each citation of the pool was first decided, as arrays."""

from itertools import groupby
from operator import attrgetter
from typing import Any, NamedTuple

import numpy as np

from screening.models.decisions import Decision, DecisionKind, Origin
from screening.models.projects import Project
from screening.queries.columns import first_rows, places_in
from screening.queries.deciding.acts import standing_acts
from screening.queries.deciding.history import Acts, by_people
from screening.queries.pool import Citations, as_columns
from screening.rules.consensus import Label
from screening.stages import ABSTRACTS

NEVER = np.iinfo(np.int64).max


class FirstDecisions(NamedTuple):
    """One entry for each citation in the pool."""

    pool: Citations
    # A citation keeps its place when a decision is revised, but not that of a vote which is gone.
    at: np.ndarray  # in microseconds, or NEVER if no person's decision stands
    order: np.ndarray  # ascends with `at`, and has no ties among those that are decided
    decisions: np.ndarray  # the id of that first decision
    drawn: np.ndarray  # it was served, or drawn for a check
    only_served: np.ndarray  # it was served, and so was any earlier one that is gone
    # Of the decisions that stand:
    all_irrelevant: np.ndarray
    all_in_bulk: np.ndarray
    any_imported: np.ndarray


def first_decisions(
    project: Project, pool: Citations | None = None, history: Acts | None = None
) -> FirstDecisions:
    """Giving the pool, and people's decisions on abstracts, spares reading them again."""
    pool = pool or as_columns(project.citations.in_pool())
    acts = _trail(project, pool.ids, by_people(ABSTRACTS, project) if history is None else history)
    place, served = places_in(pool.ids, acts.citation), acts.having(Origin.SERVED)

    def any_standing(among: np.ndarray) -> np.ndarray:
        found = np.zeros(len(pool.ids), bool)
        found[place[acts.current & among]] = True
        return found

    first = first_rows(place, acts.still_deciding(), len(pool.ids))
    decided = first < len(acts)
    return FirstDecisions(
        pool,
        at=np.append(acts.at, NEVER)[first],
        order=first,
        decisions=np.append(acts.pk, 0)[first],
        drawn=np.append(served | acts.having(Origin.CHECK), False)[first],
        only_served=first < first_rows(place, ~served, len(pool.ids)),
        all_irrelevant=decided & ~any_standing(~acts.labelled(Label.IRRELEVANT)),
        all_in_bulk=decided & ~any_standing(~acts.in_bulk),
        any_imported=any_standing(acts.having(Origin.IMPORTED)),
    )


def _trail(project: Project, pool: np.ndarray, acts: Acts) -> Acts:
    """Every vote and ruling ever made on the pool.

    A hand-picked one that was undone is left out. A served one keeps its place, or undoing old decisions and
    making them again would lengthen the irrelevant streak.
    """
    decisions = project.decisions.exclude(kind=DecisionKind.MACHINE)
    undos = decisions.past().filter(origin=Origin.UNDO)
    with_undo = Decision.objects.filter(citation__in=undos.values("citation")).exclude(
        kind=DecisionKind.MACHINE
    )
    fields = ("pk", "citation_id", "member_id", "kind", "label", "origin", "current")
    revised = with_undo.uncarried().order_by("citation_id", "pk").values_list(*fields, named=True)
    undone = [pk for _, own in groupby(revised, attrgetter("citation_id")) for pk in _undone_picks(list(own))]
    return acts.where(acts.labelled() & acts.on(pool) & ~np.isin(acts.pk, undone))


def _undone_picks(rows: list[Any]) -> set[int]:
    """Of one citation. Not one that stood when a vote was served: it, and not the ranking, led to that."""
    moments = [*(place for place, row in enumerate(rows) if row.origin == Origin.SERVED), len(rows)]
    stood = {act.pk for place in moments for acts in standing_acts(rows[:place]).values() for act in acts}
    return {row.pk for row in rows if row.origin == Origin.PICKED and not row.current} - stood
