"""What the model expects of the citations that are left. Unlike the advice, it can be out of date."""

from dataclasses import dataclass

import numpy as np

from learning.forecasts.learning_curve import Forecast, Points, forecast
from screening.models.predictions import ON_DEMAND, PREDICT
from screening.models.projects import Project
from screening.queries.finishing.stopping import Advice
from screening.queries.ranking import predictions as stored

MORE_DECISIONS = 500
BANDS = 10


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

    @property
    def still_learning(self) -> bool:
        return bool(self.forecast and self.forecast.later - self.forecast.now > self.forecast.error)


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
        forecast=forecast(points.decisions, points.auc, MORE_DECISIONS),
    )


@dataclass(frozen=True)
class Refresh:
    asked_for: bool
    error: str


def refresh_state(project: Project) -> Refresh:
    pending = list(project.jobs.pending().filter(kind=PREDICT.name))
    error = next((job.error for job in pending if job.error), "")
    return Refresh(any(job.target == ON_DEMAND for job in pending), error)
