"""The current ranking, and how it is doing."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import NamedTuple

import numpy as np
from django.utils import timezone

from screening import access, arrays
from screening.models.projects import Membership, Project
from screening.models.ranking import FullOrder, Ranking
from screening.queries.ranking.options import OFFERED, choices

STALE_AFTER = timedelta(minutes=1)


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
    stale: bool  # work has waited untouched for a minute, as when no worker runs
    error: str
    ordering: str

    @property
    def ordering_name(self) -> str:
        return OFFERED["ordering"][self.ordering].name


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
    long_ago = timezone.now() - STALE_AFTER
    stale = any(max(job.not_before, job.leased_until or job.not_before) < long_ago for job in pending)
    ordering = choices(project)["ordering"]
    return RankingState(
        basis, ranking.decisions_used, ranking.ranked_at, bool(pending), stale, error, ordering
    )
