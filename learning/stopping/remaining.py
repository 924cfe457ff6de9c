"""An estimate of the relevant citations that are still unscreened. It needs only numpy.

It holds for screening in order of relevance, and is no guarantee: docs/stopping-methods.md gives its record.
"""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from learning.stopping.history import History, Stretch

__all__ = ["MEASURED", "History", "Remaining", "estimate_remaining"]


class TrackRecord(NamedTuple):
    reviews: int
    replays: int
    recall_target: float
    reached_target: float  # the share of replays in which stopping on the estimate met the target
    screened: float  # the mean share of the pool screened by then
    interval_held: float  # the share of estimates whose interval held the true number


class Settings(NamedTuple):
    scale: float  # how the tail of the finds compares with a rate that falls as 1 / position
    shape: float  # of the negative binomial: the smaller, the wider
    risk: float  # the chance left out at each end of the interval


# `python -m benchmarks.stopping` gives both. Each review is measured with settings chosen on the others.
MEASURED = TrackRecord(12, 60, 0.95, reached_target=1.0, screened=0.626, interval_held=0.935)
SETTINGS = Settings(scale=0.34, shape=2.38, risk=0.065)

MIN_FOUND = 10
MIN_SERVED = 50
MIN_SHARE_SERVED = 0.1
SLOWDOWN = 0.6  # The recent rate of finds must have fallen to this share of the average rate.
_RECENCY = 5  # A decision weighs its position to this power: the latest 11% carry half the weight.
_PRIOR_FINDS = 0.5  # Jeffreys' prior, so that an irrelevant streak never gives a rate of zero.


@dataclass(frozen=True)
class Remaining:
    expected: float
    low: int
    high: int

    def meets(self, history: History, recall_target: float = 0.95) -> bool:
        """The stopping rule: recall reaches the target even at the high end of the interval."""
        return self.high <= history.may_miss(recall_target)


def estimate_remaining(history: History, settings: Settings = SETTINGS) -> Remaining | None:
    """None when there is too little evidence."""
    if not history.unscreened:
        return Remaining(0.0, 0, 0)
    if history.found < MIN_FOUND:
        return None
    estimates = []
    for stretch in history.stretches():
        if (projected := project(stretch)) is not None:
            chances = predictive(projected, stretch.unscreened, settings)
            low, high = np.searchsorted(np.cumsum(chances), [settings.risk, 1 - settings.risk]).tolist()
            # Latecomers are probably as often relevant as the screened ones, but might all be.
            late = stretch.latecomers * history.found / history.screened
            high += stretch.latecomers
            estimates.append(Remaining(min(float(chances @ np.arange(len(chances))) + late, high), low, high))
    return min(estimates, key=lambda estimate: estimate.high, default=None)


def project(stretch: Stretch) -> float | None:
    """The finds to come if their recent rate fell as 1 / position. None until they have slowed."""
    served = len(stretch.relevant)
    pool = served + stretch.unscreened
    if served < max(MIN_SERVED, MIN_SHARE_SERVED * pool):
        return None
    weights = (np.arange(1, served + 1) / served) ** _RECENCY
    recent_finds = weights[stretch.relevant].sum()
    if recent_finds / weights.sum() > SLOWDOWN * stretch.relevant.mean():
        return None
    return float((recent_finds + _PRIOR_FINDS) / weights.sum() * served * math.log(pool / served))


def predictive(projected: float, unscreened: int, settings: Settings) -> np.ndarray:
    """The chance of each number remaining, from 0 to `unscreened`: a negative binomial, cut off there."""
    mean, counts = settings.scale * projected, np.arange(1, unscreened + 1)
    ratios = (counts - 1 + settings.shape) / counts * mean / (mean + settings.shape)
    chances = np.cumprod(np.concatenate([[1.0], ratios]))
    return chances / chances.sum()
