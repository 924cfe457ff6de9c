"""The statistical stopping test (Callaghan and Müller-Hansen 2020), and the bound from a random check.

Both hold with 95% confidence under their assumptions. They need only numpy, so a page can call them.
"""

import math
from bisect import bisect_left
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from learning.stopping.history import History

__all__ = ["SIGNIFICANCE", "History", "RecallBound", "irrelevant_needed", "p_value", "passes", "recall_bound"]

SIGNIFICANCE = 0.05


def p_value(history: History, recall_target: float = 0.95) -> float:
    """The chance of so few recent finds if recall were under the target. It passes below SIGNIFICANCE."""
    too_many = history.may_miss(recall_target) + 1
    return min(
        _smallest_p(stretch.relevant, stretch.unscreened, too_many - stretch.latecomers)
        for stretch in history.stretches()
    )


def passes(history: History, recall_target: float = 0.95) -> bool:
    """Whether `p_value` is under SIGNIFICANCE, which takes less working out."""
    too_many = history.may_miss(recall_target) + 1
    return any(
        _passes(stretch.relevant, stretch.unscreened, too_many - stretch.latecomers)
        for stretch in history.stretches()
    )


def irrelevant_needed(history: History, recall_target: float = 0.95) -> int:
    """How many more irrelevant decisions in a row would pass the test: 0 when it passes now."""
    too_many = history.may_miss(recall_target) + 1
    return min(
        _run_needed(stretch.relevant, stretch.unscreened, too_many - stretch.latecomers)
        for stretch in history.stretches()
        if too_many > stretch.latecomers
    )


class RecallBound(NamedTuple):
    most_missed: int  # relevant citations among the excluded ones that nobody checked
    least_recall: float


def recall_bound(found: int, excluded: int, checked: int, found_in_check: int) -> RecallBound:
    """What a random check of `checked` of the `excluded` citations proves, with 95% confidence.

    `found` counts the relevant citations from before the check. Those that it finds count as found too.
    """
    if found < 0 or not 0 <= found_in_check <= checked <= excluded:
        raise ValueError("A check cannot find more than it reads, or read more than was excluded.")

    def ruled_out(missed: int) -> bool:
        return _at_most(found_in_check, checked, excluded, found_in_check + missed) < SIGNIFICANCE

    missed = bisect_left(range(excluded - checked + 1), True, key=ruled_out) - 1
    found += found_in_check
    return RecallBound(missed, found / (found + missed) if missed else 1.0)


def _run_needed(relevant: np.ndarray, unscreened: int, too_many: int) -> int:
    def is_enough(run: int) -> bool:
        return _passes(np.append(relevant, np.zeros(run, bool)), unscreened - run, too_many)

    return bisect_left(range(unscreened + 1), True, key=is_enough)


def _passes(relevant: np.ndarray, unscreened: int, too_many: int) -> bool:
    """Only the latest decisions need trying.

    A hypergeometric median lies within 1 of the mean, so a window with more finds than that has a p of a half
    at least. Of the windows with one number of finds, the widest has the smallest p.
    """
    widths = np.append(np.flatnonzero(relevant[::-1]), len(relevant))
    finds = np.arange(len(widths))
    is_sparse = (finds - 1) * (unscreened + widths) <= widths * (too_many + finds)
    latest = relevant[len(relevant) - widths[is_sparse].max(initial=0) :]
    return _smallest_p(latest, unscreened, too_many) < SIGNIFICANCE


def _smallest_p(relevant: np.ndarray, unscreened: int, too_many: int) -> float:
    """Over every window of the latest decisions, supposing that `too_many` relevant citations are left."""
    if too_many > unscreened:
        return 0.0
    if too_many <= 0 or not len(relevant):
        return 1.0
    # A window's p is also the chance that at least `too_many` of its urn's relevant citations are among the
    # unscreened. Widening it by one decision changes that chance only where the unscreened hold exactly
    # `too_many`, or one fewer, so all windows together cost one pass.
    latest_first = relevant[::-1].astype(int)
    finds = np.cumsum(latest_first)
    urn = unscreened + np.arange(len(relevant))
    at_the_edge = _exactly(too_many - latest_first, unscreened, urn, too_many + finds - latest_first)
    changes = np.where(latest_first, unscreened - too_many + 1, -too_many) * at_the_edge / (urn + 1)
    best = int(np.argmin(np.cumsum(changes)))
    # That running sum finds the window, but has lost the digits of a small p.
    return _at_most(int(finds[best]), best + 1, unscreened + best + 1, too_many + int(finds[best]))


def _at_most(hits: int, draws: int, urn: int, marked: int) -> float:
    return min(1.0, float(_exactly(np.arange(hits + 1), draws, np.array(urn), np.array(marked)).sum()))


def _exactly(hits: np.ndarray, draws: int, urn: np.ndarray, marked: np.ndarray) -> np.ndarray:
    """The hypergeometric chance of `hits` marked items in `draws` from `urn` items."""
    table = _log_factorials(1 << int(urn.max()).bit_length())

    def log_choose(n: np.ndarray, k: np.ndarray | int) -> np.ndarray:
        possible = np.clip(k, 0, n)
        return np.where(possible == k, table[n] - table[possible] - table[n - possible], -np.inf)

    return np.exp(log_choose(marked, hits) + log_choose(urn - marked, draws - hits) - log_choose(urn, draws))


@lru_cache
def _log_factorials(size: int) -> np.ndarray:
    return np.fromiter(map(math.lgamma, range(1, size + 1)), dtype=float, count=size)
