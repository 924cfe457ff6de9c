"""The current ranking, and how it is doing."""

from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

import numpy as np

from screening import access, arrays
from screening.models.projects import Membership, Project
from screening.models.ranking import FullOrder, Ranking


class Order(NamedTuple):
    """Every ranked citation, the first to be served first. Those already begun come last."""

    ids: np.ndarray
    scores: np.ndarray  # NaN until there is a model


@dataclass(frozen=True)
class RankingState:
    basis: str | None
    decisions_used: int
    ranked_at: datetime | None
    updating: bool
    error: str


def full_order(project: Project) -> Order | None:
    stored = FullOrder.objects.filter(project=project).first()
    return Order(**arrays.unpack(stored.arrays)) if stored else None


def ranking_state(member: Membership) -> RankingState:
    project = member.project
    ranking = Ranking.objects.filter(project=project).first() or Ranking()
    pending = list(project.jobs.pending().filter(kind__in=["features", "rank"]))
    error = next((job.error for job in pending if job.error and member.is_lead), "")
    # That a model exists would tell a blind member that someone has found a relevant citation.
    basis = ranking.basis if access.sees_others(member) else None
    return RankingState(basis, ranking.decisions_used, ranking.ranked_at, bool(pending), error)
