"""The learning curve's back-test on the first half of a replay of each finished review, and its cost."""

import argparse
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from benchmarks.finished_reviews import finished_reviews
from benchmarks.replays import add_cache_argument, orders
from learning.forecasts.cross_validation import measure_curve
from learning.forecasts.learning_curve import MIN_POINTS, back_test, no_change_error, useful_forecast
from learning.text.features import Features

COLUMNS = "first", "mean", "last", "no change"


def errors(decisions: np.ndarray, values: np.ndarray) -> list[float]:
    """The back-test's first, mean and last error, and the mean error of forecasting no change."""
    found = list(back_test(decisions, values).values())
    return [found[0], float(np.mean(found)), found[-1], no_change_error(decisions, values)]


def errors_when_shown(decisions: np.ndarray, values: np.ndarray) -> Iterator[tuple[float, float]]:
    """Of each forecast that the page would have shown, and of no change, on the points that came later."""
    for used in range(MIN_POINTS, len(decisions)):
        if shown := useful_forecast(decisions[:used], values[:used]):
            guesses = shown.curve.at(decisions[used:]), values[used - 1]
            curve, unchanged = (np.abs(guess - values[used:]).mean() for guess in guesses)
            yield curve, unchanged


def accuracy(cache: Path | None) -> None:
    print(
        f"{'':18}", *(f"{f'{measure} {column}':>18}" for measure in ("AUC", "accuracy") for column in COLUMNS)
    )
    table, shown, moments = [], [], 0
    for review in finished_reviews():
        [order] = orders(review, 1, cache)
        half = order[: len(order) // 2]
        points = measure_curve(Features(review.documents), half, review.relevant[half])
        if len(points.decisions) >= MIN_POINTS:
            table.append(errors(points.decisions, points.auc) + errors(points.decisions, points.accuracy))
            shown += list(errors_when_shown(points.decisions, points.auc))
            moments += len(points.decisions) - MIN_POINTS
            print(f"{review.name:18}", *(f"{error:18.3f}" for error in table[-1]))
    print(f"{'mean':18}", *(f"{error:18.3f}" for error in np.mean(table, axis=0)))
    curve, unchanged = np.mean(shown, axis=0)
    print(f"Shown at {len(shown)} of {moments} moments: off by {curve:.3f}, and no change by {unchanged:.3f}")


def cost() -> None:
    review = max(finished_reviews(), key=lambda review: len(review.documents))
    features = Features(review.documents)
    features.space  # noqa: B018  The ranking has always paid for this already.
    for size in (5_000, 50_000):
        rows = np.resize(np.arange(len(features)), size)
        began = time.process_time()
        measure_curve(features, rows, review.relevant[rows])
        print(f"{size:,} decisions: {time.process_time() - began:.1f} s of CPU")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    add_cache_argument(parser)
    accuracy(parser.parse_args().cache)
    cost()
