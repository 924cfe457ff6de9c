"""How finds thin out as a ranked screening goes on, learnt from one review's own decisions.

A curve says where in the pool the relevant citations lie. At the share x of the pool, their density is

    (1 − floor) · c / (1 + (x / knee)^steepness) + floor

where c makes the first part's area 1. The floor is the share of them that the ranking does not recognise.
Every curve of a grid is weighed by how usual it is in finished reviews, and by how well it explains this one.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from learning.stopping.history import Stretch


class Settings(NamedTuple):
    """A curve's log weight is the sum of its `terms`, each times one of these."""

    all_finds: float  # Well under 1, since no curve fits a real review exactly.
    later_finds: float  # Added for the finds that came once the ranking had learnt most.
    knee: float
    knee_squared: float
    steepness: float
    steepness_squared: float
    floor: float
    floor_by_finds: float  # A ranking that has few finds to learn from recognises less.


# From `python -m benchmarks.stopping`.
SETTINGS = Settings(0.08, 0.35, -0.37, -1.88, 1.07, -1.89, -2.26, -1.28)

_KNEE, _STEEPNESS, _FLOOR = (
    axis.ravel()
    for axis in np.meshgrid(np.geomspace(0.001, 2, 20), np.geomspace(1, 7, 8), np.geomspace(0.002, 0.6, 9))
)
# The density is constant between these shares of the pool.
_EDGES = np.append(0, np.geomspace(1e-4, 1, 256))
_EARLY = 0.25  # of the decisions
_MAX_FINDS = 300  # No review that the settings come from had many more.


def found_by(share: float) -> np.ndarray:
    """For each curve, the share of the relevant citations that lie within this share of the pool."""
    cumulative, _ = _curves()
    cell = min(int(np.searchsorted(_EDGES, share, "right")), len(_EDGES) - 1) - 1
    within = (share - _EDGES[cell]) / (_EDGES[cell + 1] - _EDGES[cell])
    return cumulative[cell] + within * (cumulative[cell + 1] - cumulative[cell])


def terms(stretch: Stretch) -> np.ndarray:
    """A row for each setting, and a column for each curve."""
    served = len(stretch.relevant)
    pool, places = served + stretch.unscreened, np.flatnonzero(stretch.relevant)
    _, log_density = _curves()

    def log_likelihood(start: int) -> np.ndarray:
        """Of the places of the finds from `start` on, given their number."""
        shares = (places[places >= start] + 0.5) / pool
        counts, _ = np.histogram(shares, _EDGES)
        area = found_by(served / pool) - found_by(start / pool)
        values = counts @ log_density - len(shares) * np.log(area)
        return values - values.max()

    # Logarithms, roughly centred and scaled.
    knee, steepness, floor = (np.log(_KNEE) + 3) / 2, (np.log(_STEEPNESS) - 1) * 2, (np.log(_FLOOR) + 3) / 1.5
    finds = np.log(min(len(places), _MAX_FINDS) + 1) - 3.5
    fit = log_likelihood(0), log_likelihood(int(_EARLY * served))
    return np.array([*fit, knee, knee**2, steepness, steepness**2, floor, floor * finds])


def weights(stretch: Stretch, settings: Settings = SETTINGS) -> np.ndarray:
    """For each curve. They add up to 1."""
    logs = np.array(settings) @ terms(stretch)
    unscaled = np.exp(logs - logs.max())
    return unscaled / unscaled.sum()


@cache
def _curves() -> tuple[np.ndarray, np.ndarray]:
    """A column for each curve: its area up to each edge, and its log density in each cell."""
    widths, middles = np.diff(_EDGES)[:, None], (_EDGES[1:] + _EDGES[:-1])[:, None] / 2
    falling = 1 / (1 + (middles / _KNEE) ** _STEEPNESS)
    density = (1 - _FLOOR) * falling / (falling * widths).sum(axis=0) + _FLOOR
    return np.vstack([np.zeros(len(_KNEE)), np.cumsum(density * widths, axis=0)]), np.log(density)
