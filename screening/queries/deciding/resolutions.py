"""How conflicts were resolved. A ruling's origin records it, and its member by whom."""

from collections import Counter
from dataclasses import dataclass
from enum import StrEnum
from itertools import compress

import numpy as np
from django.db.models import Exists, OuterRef, Q

from screening import access
from screening.models.decisions import DecisionKind, Origin
from screening.models.projects import Membership, Project
from screening.queries.columns import ids_of, places_in
from screening.queries.deciding.agreement import pooled_decisions
from screening.rules.consensus import Label, Status
from screening.stages import Stage


class Resolution(StrEnum):
    LEAD = "lead"
    CONSENSUS = "consensus"
    THIRD_REVIEWER = "third_reviewer"
    IMPORTED = "imported"


_BY_ORIGIN: dict[str, Resolution] = {
    Origin.CONSENSUS: Resolution.CONSENSUS,
    Origin.THIRD: Resolution.THIRD_REVIEWER,
    Origin.IMPORTED: Resolution.IMPORTED,
}


def resolution_of(origin: str) -> Resolution:
    """Of a ruling."""
    return _BY_ORIGIN.get(origin, Resolution.LEAD)


def resolutions_to_export(stage: Stage, member: Membership) -> dict[int, str]:
    """By citation. Empty unless reviewers have resolved some, since rulings are otherwise the leads'."""
    rulings = stage.decisions.objects.standing().filter(project=member.project_id, kind=DecisionKind.RULING)
    rulings = rulings.filter(access.not_withheld(member, stage))
    if not rulings.filter(origin__in=(Origin.CONSENSUS, Origin.THIRD)).exists():
        return {}
    return {pk: resolution_of(origin).value for pk, origin in rulings.values_list("citation", "origin")}


@dataclass(frozen=True)
class Resolutions:
    """Counts of eligible citations. Imported rulings are in none of them."""

    by_consensus: int
    by_third_reviewer: int
    by_lead: int  # rulings on votes that disagree
    other_rulings: int  # a lead's, on a maybe, on too few votes, or on votes that agree
    open: int  # conflicts that wait


def resolutions(stage: Stage, project: Project, among: np.ndarray | None = None) -> Resolutions:
    votes = stage.decisions.objects.votes().exclude(label=Label.MAYBE)
    differs = ~Q(label=OuterRef("label"))
    if stage.exclusion_needs_reason:
        differs |= Q(reason__gt=OuterRef("reason"))
    opposed = votes.filter(Exists(votes.filter(differs, citation=OuterRef("citation"))))
    disputed = Exists(opposed.filter(citation=OuterRef("citation")))
    rulings = pooled_decisions(stage, project).filter(current__in=[True], kind=DecisionKind.RULING)
    waiting = stage.pool().filter(project=project, status=Status.CONFLICT)
    ruled, waiting_ids = list(rulings.values_list("citation", "origin", disputed)), ids_of(waiting)
    if among is not None:
        ruled = list(compress(ruled, places_in(among, np.array([pk for pk, _, _ in ruled], int)) >= 0))
        waiting_ids = waiting_ids[places_in(among, waiting_ids) >= 0]
    ways = Counter((resolution_of(origin), is_disputed) for _, origin, is_disputed in ruled)
    return Resolutions(
        by_consensus=ways[Resolution.CONSENSUS, True] + ways[Resolution.CONSENSUS, False],
        by_third_reviewer=ways[Resolution.THIRD_REVIEWER, True] + ways[Resolution.THIRD_REVIEWER, False],
        by_lead=ways[Resolution.LEAD, True],
        other_rulings=ways[Resolution.LEAD, False],
        open=len(waiting_ids),
    )
