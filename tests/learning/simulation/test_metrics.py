import math

import numpy as np
import pytest

from learning.simulation import metrics


def flags(text):
    return np.array([character == "1" for character in text])


def test_confusion():
    found = metrics.Confusion.of(flags("1111000000"), flags("1110110000"))
    assert (found.sensitivity, found.specificity, found.precision) == (3 / 4, 4 / 6, 3 / 5)
    assert (found.f2, found.f2_specificity, found.g_mean) == pytest.approx((15 / 21, 30 / 41, 0.5**0.5))
    assert math.isnan(metrics.Confusion.of(flags("00"), flags("00")).sensitivity)


@pytest.mark.parametrize(("order", "loss"), [("11000", 0), ("00011", 1), ("10010", 1 / 3)])
def test_loss(order, loss):
    assert metrics.loss(flags(order)) == loss


def test_work_saved():
    order = flags("1" * 18 + "01" + "0" * 79 + "1")
    assert metrics.screened_to_recall(order) == 20
    assert metrics.work_saved(order) == pytest.approx(0.75)


def test_brier_by_class():
    assert metrics.brier(flags("100"), np.array([0.5, 0.1, 0.3])) == pytest.approx((0.35 / 3, 0.25, 0.05))


def test_utility_counts_the_whole_pool():
    assert metrics.outcome(flags("1100"), flags("1000")) == (0.5, 0.25, (9.5 + 0.75) / 20)
