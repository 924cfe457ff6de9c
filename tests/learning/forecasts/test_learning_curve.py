import numpy as np
import pytest

from learning.forecasts import cross_validation
from learning.forecasts.cross_validation import measure_curve
from learning.forecasts.learning_curve import (
    Curve,
    back_test,
    fit_curve,
    forecast,
    no_change_error,
    useful_forecast,
)
from learning.text.documents import Document
from learning.text.features import Features
from tests.learning.made_up_review import made_up_review

X = np.arange(16, 481, 16)
TRUE = Curve(a=0.85, b=20, c=5e-5)


def test_the_fit_recovers_a_curve_and_forecasts_it():
    result = forecast(X, TRUE.at(X), more=500)
    assert (result.now, result.later) == pytest.approx((TRUE.at(480), TRUE.at(980)), abs=0.003)
    assert result.error < 0.003


def test_later_points_weigh_more():
    noisy = TRUE.at(X) + np.random.default_rng(0).normal(0, 0.02, len(X))
    residuals = fit_curve(X, noisy).at(X) - noisy
    # At the optimum the weighted residuals are orthogonal to the linear term.
    assert (np.arange(1, len(X) + 1) * residuals) @ X == pytest.approx(0, abs=1e-6)


def test_a_curve_that_has_levelled_off_is_not_forecast_to_fall():
    result = forecast(X, np.minimum(0.5 + X / 500, 0.9))
    assert result.later >= result.now


def test_the_back_test_starts_at_a_third_and_never_sees_ahead():
    values = TRUE.at(X)
    values[-1] -= 0.1
    errors = back_test(X, values)
    assert list(errors) == X[9:-1].tolist()
    assert errors[X[-2]] == pytest.approx(0.1, abs=0.002)


def test_a_forecast_stays_within_bounds_and_needs_enough_points():
    assert forecast(X, np.linspace(0.5, 0.99, len(X))).later == 1
    assert forecast(X[:8], TRUE.at(X[:8])) is None


def test_a_forecast_is_of_use_only_if_its_back_test_beats_no_change():
    assert useful_forecast(X, TRUE.at(X)) == forecast(X, TRUE.at(X))
    levelled_off = np.minimum(0.5 + X / 400, 0.9)
    assert no_change_error(X, levelled_off) == 0 < forecast(X, levelled_off).error
    assert useful_forecast(X, levelled_off) is None
    assert useful_forecast(X[:8], TRUE.at(X[:8])) is None


def measured(size, **options):
    documents, relevant = made_up_review(size, **options)
    rows = np.arange(size)[::-1]
    return measure_curve(Features(documents), rows, relevant[rows])


def test_the_measured_curve_rises_as_the_model_learns():
    points = measured(320)
    assert set(np.diff(points.decisions)) == {16}
    assert points.auc[0] + 0.1 < points.auc[-1]
    assert points.accuracy[-1] > 0.8


def test_held_out_decisions_do_not_reach_the_model():
    assert measured(320, telling=0).auc[-1] == pytest.approx(0.5, abs=0.12)


def test_many_decisions_space_the_points_out(monkeypatch):
    monkeypatch.setattr(cross_validation, "MAX_POINTS", 5)
    assert measured(320).decisions.tolist() == [64, 128, 192, 256, 320]


def test_too_few_decisions_of_one_kind_give_no_points():
    features = Features([Document("Walnut oil")] * 100)
    assert len(measure_curve(features, np.arange(100), np.arange(100) < 3).decisions) == 0


def test_citations_without_words_score_as_chance():
    points = measure_curve(Features([Document("")] * 48), np.arange(48), np.arange(48) % 2)
    assert points.auc.tolist() == [0.5] * 3
