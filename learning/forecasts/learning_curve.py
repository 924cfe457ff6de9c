"""A curve through a measure of the model against its number of decisions (Kandula, Figueroa, Zeng-Treitler).

It needs only numpy. `cross_validation` measures the points.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

MIN_POINTS = 9  # The back-test starts from a third of them, and the curve has three parameters.


class Points(NamedTuple):
    """Cross-validated over the screened citations, so they describe those, not the unscreened."""

    decisions: np.ndarray
    auc: np.ndarray
    accuracy: np.ndarray


@dataclass(frozen=True)
class Curve:
    """y = a·x / (b + x) + c·x"""

    a: float
    b: float
    c: float

    def at(self, decisions: np.ndarray | float) -> np.ndarray:
        return np.clip(self.a * decisions / (self.b + decisions) + self.c * decisions, 0, 1)


def fit_curve(decisions: np.ndarray, values: np.ndarray) -> Curve:
    """Least squares, with weight i/k on point i of k.

    c is kept from going negative: a curve that has levelled off would otherwise be forecast to fall.
    """
    x, y = np.asarray(decisions, dtype=float), np.asarray(values, dtype=float)
    if len(x) < 3:
        raise ValueError("A learning curve needs at least three points.")
    root_weights = np.sqrt(np.arange(1, len(x) + 1) / len(x))
    # Given b the curve is linear in a and c, so a search over b alone cannot end in a poor local optimum.
    b = np.geomspace(x[0] / 1000, x[-1], 400)[:, None]
    designs = np.stack(np.broadcast_arrays(x / (b + x), x), axis=-1) * root_weights[:, None]
    solutions = np.linalg.pinv(designs) @ (y * root_weights)
    falling = solutions[:, 1] < 0
    designs[falling, :, 1] = 0
    solutions[falling] = np.linalg.pinv(designs[falling]) @ (y * root_weights)
    residuals = (designs @ solutions[..., None])[..., 0] - y * root_weights
    best = np.argmin((residuals**2).sum(axis=1))
    return Curve(float(solutions[best, 0]), float(b[best, 0]), float(solutions[best, 1]))


def back_test(decisions: np.ndarray, values: np.ndarray) -> dict[int, float]:
    """From a third of the points on: the mean absolute error on all later points, by the decisions fitted."""
    errors = {}
    for used in _fitted(decisions):
        forecast = fit_curve(decisions[:used], values[:used]).at(np.asarray(decisions[used:]))
        errors[int(decisions[used - 1])] = float(np.abs(forecast - values[used:]).mean())
    return errors


def no_change_error(decisions: np.ndarray, values: np.ndarray) -> float:
    """The back-test's mean, had each forecast been that the measure stays as it is."""
    return float(np.mean([np.abs(values[used:] - values[used - 1]).mean() for used in _fitted(decisions)]))


def _fitted(decisions: np.ndarray) -> range:
    return range(max(3, -(-len(decisions) // 3)), len(decisions))


class Forecast(NamedTuple):
    curve: Curve
    now: float
    later: float
    error: float  # the back-test's mean; a smaller change than this means nothing


def forecast(decisions: np.ndarray, values: np.ndarray, more: int = 500) -> Forecast | None:
    """The measure after `more` further decisions. None when there are too few points."""
    if len(decisions) < MIN_POINTS:
        return None
    curve, error = fit_curve(decisions, values), np.mean(list(back_test(decisions, values).values()))
    return Forecast(
        curve, float(curve.at(decisions[-1])), float(curve.at(decisions[-1] + more)), float(error)
    )


def useful_forecast(decisions: np.ndarray, values: np.ndarray, more: int = 500) -> Forecast | None:
    """None too where the back-test is no better than assuming no change."""
    made = forecast(decisions, values, more)
    return made if made and made.error < no_change_error(decisions, values) else None
