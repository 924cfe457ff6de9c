"""Where each stopping rule would have ended a replayed review."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from learning.simulation.replay import Replay
from learning.stopping.hypergeometric import SIGNIFICANCE, History, p_value
from learning.stopping.remaining import SETTINGS, Settings, estimate_remaining


def histories(relevant: np.ndarray, hand_picked: int) -> Iterator[History]:
    """The review as it stood at least every 1% of the pool, until just before its end."""
    total, step = len(relevant), max(1, len(relevant) // 100)
    served = np.arange(total) >= hand_picked
    for screened in range(max(step, hand_picked), total, step):
        yield History(total, relevant[:screened], served[:screened])


def passes_test(history: History, recall_target: float) -> bool:
    return p_value(history, recall_target) < SIGNIFICANCE


def passes_estimate(history: History, recall_target: float, settings: Settings = SETTINGS) -> bool:
    remaining = estimate_remaining(history, settings)
    return remaining is not None and remaining.meets(history, recall_target)


def first_stop(relevant: np.ndarray, hand_picked: int, rule: Callable[[History], bool]) -> int:
    """How many citations were screened when the rule first said stop: all of them if it never did."""
    return next(
        (history.screened for history in filter(rule, histories(relevant, hand_picked))), len(relevant)
    )


def stops(replay: Replay, recall_target: float = 0.95) -> dict[str, int]:
    return {
        name: first_stop(replay.relevant, replay.started_with, partial(rule, recall_target=recall_target))
        for name, rule in (("test", passes_test), ("estimate", passes_estimate))
    }
