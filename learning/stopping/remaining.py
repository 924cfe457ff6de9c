"""An estimate of the relevant citations that are still unscreened. It needs only numpy.

It holds for screening in order of relevance. docs/stopping-methods.md gives its record.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from learning.stopping import decay
from learning.stopping.decay import SETTINGS, Settings
from learning.stopping.history import History, Stretch

__all__ = ["MEASURED", "SETTINGS", "History", "Remaining", "Settings", "estimate_remaining"]


class TrackRecord(NamedTuple):
    reviews: int
    replays: int
    recall_target: float
    reached_target: float  # the share of reviews in which stopping on the estimate met the target
    screened: float  # the mean share of the pool screened by then
    interval_held: float  # the share of estimates whose interval held the true number


# From `python -m benchmarks.stopping`. Each review is measured with settings chosen without it.
MEASURED = TrackRecord(31, 63, 0.95, reached_target=0.946, screened=0.536, interval_held=0.938)

CHANCE_TO_STOP = 0.9
MIN_FOUND = 1
MIN_SERVED = 50
MIN_SHARE_SERVED = 0.1
PRIOR_FINDS = 0.5  # Jeffreys' prior on the number of relevant citations, so that no finds is not no chance.


@dataclass(frozen=True)
class Remaining:
    expected: float
    # The number is at least `low`, and at most `high`, each with a chance of CHANCE_TO_STOP or more.
    low: int
    high: int
    # Citations of which the screening says nothing. `high` and the chances take them all to be relevant.
    latecomers: int = 0
    at_most: np.ndarray = field(default_factory=lambda: np.ones(1), compare=False, repr=False)
    # From a share of the unscreened citations, read in order, to the share of `expected` among them.
    share_found: Callable[[float], float] = field(default=float, compare=False, repr=False)

    def chance(self, history: History, recall_target: float = 0.95) -> float:
        """That recall has reached the target."""
        may_miss = history.may_miss(recall_target) - self.latecomers
        return float(self.at_most[min(may_miss, len(self.at_most) - 1)]) if may_miss >= 0 else 0.0

    def meets(self, history: History, recall_target: float = 0.95) -> bool:
        """The stopping rule: the chance is at least CHANCE_TO_STOP."""
        return self.high <= history.may_miss(recall_target)

    def finds_in(self, share: float) -> float:
        """The finds to expect from reading this share of the unscreened citations."""
        return self.expected * self.share_found(share)


def estimate_remaining(history: History, settings: Settings = SETTINGS) -> Remaining | None:
    """None when there is too little evidence."""
    if not history.unscreened:
        return Remaining(0.0, 0, 0)
    if history.found < MIN_FOUND:
        return None
    prevalence = history.found / history.screened
    estimates = (_estimate(each, prevalence, settings) for each in history.stretches() if is_enough(each))
    return min(estimates, key=lambda estimate: estimate.high, default=None)


def is_enough(stretch: Stretch) -> bool:
    served = len(stretch.relevant)
    return served >= max(MIN_SERVED, MIN_SHARE_SERVED * (served + stretch.unscreened))


def _estimate(stretch: Stretch, prevalence: float, settings: Settings) -> Remaining:
    # Latecomers are probably as often relevant as the screened ones, but might all be.
    late, unscreened, served = stretch.latecomers, stretch.unscreened, len(stretch.relevant)
    if not unscreened:
        return Remaining(late * prevalence, 0, late, late)
    weights, so_far = decay.weights(stretch, settings), decay.found_by(served / (served + unscreened))
    chances = predictive(int(stretch.relevant.sum()), so_far, weights, unscreened)
    at_most = np.cumsum(chances).clip(max=1)
    at_most[-1] = 1
    low, high = np.searchsorted(at_most, [1 - CHANCE_TO_STOP, CHANCE_TO_STOP]).tolist()

    def to_come(share: float) -> float:
        return float(
            weights @ (decay.found_by((served + share * unscreened) / (served + unscreened)) / so_far - 1)
        )

    expected = float(chances @ np.arange(len(chances))) + late * prevalence
    return Remaining(expected, low, high + late, late, at_most, lambda share: to_come(share) / to_come(1))


def predictive(finds: int, so_far: np.ndarray, weights: np.ndarray, unscreened: int) -> np.ndarray:
    """The chance of each number remaining, from 0 up, and at most `unscreened`.

    Under a curve by which the share `so_far` of the relevant citations are found, it is negative binomial.
    """
    # Curves that agree on that share to 2% are taken together, and those with no weight to speak of left out.
    used = weights > 1e-4 * weights.max()
    log_odds = np.log((1 - so_far[used]).clip(1e-12) / so_far[used])
    _, group = np.unique(np.round(log_odds / 0.02), return_inverse=True)
    weight = np.bincount(group, weights[used])
    odds = np.exp(np.bincount(group, weights[used] * log_odds) / weight)[:, None]

    shape, most = finds + PRIOR_FINDS, odds.max()
    last = min(unscreened, int(shape * most + 12 * np.sqrt(shape * most * (1 + most))) + 12)
    counts = np.arange(last + 1)
    log_ways = np.append(0, np.cumsum(np.log((counts[:-1] + shape) / counts[1:])))
    logs = log_ways + counts * np.log(odds) - (counts + shape) * np.log1p(odds)
    chances = weight @ np.exp(logs - logs.max())
    return chances / chances.sum()
