"""What the model expects of the citations that are left. Unlike the advice, it can be out of date."""

import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from learning.forecasts.learning_curve import Forecast, Points, useful_forecast
from screening.models.predictions import ON_DEMAND, PREDICT
from screening.models.projects import Project
from screening.queries.finishing.stopping import Advice
from screening.queries.ranking import predictions as stored

MORE_DECISIONS = 500
BANDS = 10
PRICED = (0.1, 0.25, 0.5, 1)  # shares of the unread citations


@dataclass(frozen=True)
class Expectations:
    freshness: stored.Freshness
    histogram: list[int]  # of the unread citations' probabilities, in equal bands
    called_relevant: int
    unpredicted: int
    hours_to_read_all: float
    hours_to_pass_test: float | None
    points: Points
    forecast: Forecast | None  # of the AUC


def expectations(project: Project, advice: Advice) -> Expectations | None:
    """None until the model has seen a few relevant and irrelevant citations."""
    unread, half_read = advice.sequence.waiting, advice.sequence.half_read
    freshness, predicted, points = (
        stored.freshness(project),
        stored.predictions(project),
        stored.learning_points(project),
    )
    seconds = stored.reading_seconds(project, np.concatenate([unread, half_read]))
    if freshness is None or predicted is None or points is None or seconds is None:
        return None
    probabilities = predicted.probability[np.isin(predicted.ids, unread)]
    votes_needed = np.repeat([0, -1], [len(unread), len(half_read)]) + project.reviewers_per_citation
    hours = float(seconds @ votes_needed) / 3600
    needed = advice.test.irrelevant_needed if advice.test else None
    return Expectations(
        freshness=freshness,
        histogram=np.histogram(probabilities, BANDS, (0, 1))[0].tolist(),
        called_relevant=int((probabilities >= 0.5).sum()),
        unpredicted=len(unread) - len(probabilities),
        hours_to_read_all=hours,
        hours_to_pass_test=None if needed is None else hours * needed / max(1, len(seconds)),
        points=points,
        forecast=_forecast(tuple(points.decisions), tuple(points.auc)),
    )


@lru_cache(maxsize=64)
def _forecast(decisions: tuple[int, ...], auc: tuple[float, ...]) -> Forecast | None:
    """Its back-test fits some twenty curves, and the points seldom change."""
    return useful_forecast(np.array(decisions), np.array(auc), MORE_DECISIONS)


@dataclass(frozen=True)
class Price:
    """Of reading on."""

    citations: int
    finds: float
    hours: float | None  # the whole team's; None until their pace is known


def prices(advice: Advice, expected: Expectations | None) -> list[Price]:
    """For more and more of what is left. The last is for all of it."""
    left, remaining = advice.sequence.history.unscreened, advice.remaining
    if not left or not remaining:
        return []
    shares = {count: count / left for count in (math.ceil(left * share) for share in PRICED)}
    return [
        Price(count, remaining.finds_in(share), expected.hours_to_read_all * share if expected else None)
        for count, share in shares.items()
    ]


@dataclass(frozen=True)
class Refresh:
    asked_for: bool
    error: str


def refresh_state(project: Project) -> Refresh:
    pending = list(project.jobs.pending().filter(kind=PREDICT.name))
    error = next((job.error for job in pending if job.error), "")
    return Refresh(any(job.target == ON_DEMAND for job in pending), error)
