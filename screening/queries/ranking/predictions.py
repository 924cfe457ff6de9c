"""The model's latest probabilities, and how far they lag behind the project."""

from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

import numpy as np

from learning.forecasts.learning_curve import Points
from screening import arrays
from screening.models.decisions import DecisionKind
from screening.models.predictions import Outlook
from screening.models.projects import Project

# Predictions are out of date once the decisions since outnumber this share of those that they learnt from.
MAX_LAG = 0.05


class Predictions(NamedTuple):
    """One entry for each citation that was in the pool, by ascending id. `low` to `high` is the interval.

    These are model scores: show them only where `access.sees_others` allows.
    """

    ids: np.ndarray
    probability: np.ndarray
    low: np.ndarray
    high: np.ndarray


@dataclass(frozen=True)
class Freshness:
    made_at: datetime
    decisions_used: int
    decisions_since: int
    pool_changed: bool

    @property
    def is_stale(self) -> bool:
        return self.pool_changed or self.decisions_since > MAX_LAG * self.decisions_used


def predictions(project: Project) -> Predictions | None:
    stored = _stored(project, "predictions")
    return Predictions(**stored) if stored else None


def reading_seconds(project: Project, ids: np.ndarray) -> np.ndarray | None:
    """How long one reviewer would take over each. A citation that came since gets the average."""
    if not (stored := _stored(project, "reading_seconds")):
        return None
    places = np.searchsorted(stored["ids"], ids).clip(max=len(stored["ids"]) - 1)
    return np.where(stored["ids"][places] == ids, stored["seconds"][places], stored["seconds"].mean())


def learning_points(project: Project) -> Points | None:
    stored = _stored(project, "learning_curve")
    return Points(**stored) if stored else None


def freshness(project: Project) -> Freshness | None:
    latest = (
        Outlook.objects.filter(project=project).only("begun_at", "pool_version", "decisions_used").first()
    )
    if latest is None:
        return None
    since = project.decisions.filter(created_at__gt=latest.begun_at).exclude(kind=DecisionKind.MACHINE)
    return Freshness(
        latest.begun_at, latest.decisions_used, since.count(), latest.pool_version != project.pool_version
    )


def _stored(project: Project, column: str) -> dict[str, np.ndarray] | None:
    data = Outlook.objects.filter(project=project).values_list(column, flat=True).first()
    return arrays.unpack(data) if data else None
