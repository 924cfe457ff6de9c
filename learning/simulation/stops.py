"""Where each stopping rule would have ended a review."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from learning.stopping.hypergeometric import SIGNIFICANCE, History, p_value
from learning.stopping.remaining import SETTINGS, Settings, estimate_remaining

if TYPE_CHECKING:  # It loads scikit-learn, which the rules do not need.
    from learning.simulation.replay import Replay


def histories(relevant: np.ndarray, hand_picked: int, unscreened: int = 0) -> Iterator[History]:
    """The review as it stood at least every 1% of the pool, for as long as something was unscreened."""
    decisions = len(relevant)
    total, served = decisions + unscreened, np.arange(decisions) >= hand_picked
    step = max(1, total // 100)
    for screened in range(max(step, hand_picked), decisions, step):
        yield History(total, relevant[:screened], served[:screened])
    if unscreened:
        yield History(total, relevant, served)


def passes_test(history: History, recall_target: float) -> bool:
    return history.found > 0 and p_value(history, recall_target) < SIGNIFICANCE


def passes_estimate(history: History, recall_target: float, settings: Settings = SETTINGS) -> bool:
    remaining = estimate_remaining(history, settings)
    return remaining is not None and remaining.meets(history, recall_target)


def first_stop(
    relevant: np.ndarray, hand_picked: int, rule: Callable[[History], bool], unscreened: int = 0
) -> int:
    """How many citations were screened when the rule first said stop: the whole pool if it never did."""
    passing = filter(rule, histories(relevant, hand_picked, unscreened))
    return next((history.screened for history in passing), len(relevant) + unscreened)


def first_stops(
    relevant: np.ndarray, hand_picked: int, recall_target: float, unscreened: int = 0
) -> dict[str, int]:
    return {
        name: first_stop(relevant, hand_picked, partial(rule, recall_target=recall_target), unscreened)
        for name, rule in (("test", passes_test), ("estimate", passes_estimate))
    }


def stops(replay: "Replay", recall_target: float = 0.95) -> dict[str, int]:
    return first_stops(replay.relevant, replay.started_with, recall_target)
