import numpy as np
import pytest

from learning.forecasts.reading_time import ReadingTime


def test_it_recovers_the_spline_and_drops_distractions():
    earlier, words = np.arange(1500), np.random.default_rng(0).integers(20, 400, 1500)
    seconds = 20 + 0.05 * words - 0.01 * earlier.clip(max=1000) - 0.002 * (earlier - 1000).clip(0)
    seconds[::10], seconds[1::10] = 101, np.nan
    model = ReadingTime.fit(words, seconds)
    assert model.coefficients == pytest.approx([20, 0.05, -0.01, -0.002], rel=0.01)
    assert model.predict([100, 300]) == pytest.approx([14, 24], rel=0.01)


def test_few_times_give_a_sensible_line():
    assert ReadingTime.fit([], []).predict(200) == ReadingTime.fit([9], [None]).predict(200) == 30
    assert ReadingTime.fit([200, 201], [10, 20]).predict([150, 250]) == pytest.approx([10, 20], abs=1)


def test_a_prediction_is_never_under_a_second():
    assert ReadingTime.fit([300], [2]).predict(0) == 1
