"""The learning curve's back-test on the first half of a replay of each finished review, and its cost."""

import time

import numpy as np

from benchmarks.finished_reviews import finished_reviews
from learning.forecasts.cross_validation import measure_curve
from learning.forecasts.learning_curve import MIN_POINTS, back_test
from learning.simulation.replay import replay
from learning.text.features import Features

COLUMNS = "first", "mean", "last", "no change"


def errors(decisions: np.ndarray, values: np.ndarray) -> list[float]:
    """The back-test's first, mean and last error, and the mean error of forecasting no change."""
    by_size = back_test(decisions, values)
    unchanged = [np.abs(values[decisions > size] - values[decisions == size]).mean() for size in by_size]
    found = list(by_size.values())
    return [found[0], float(np.mean(found)), found[-1], float(np.mean(unchanged))]


def accuracy() -> None:
    print(
        f"{'':18}", *(f"{f'{measure} {column}':>18}" for measure in ("AUC", "accuracy") for column in COLUMNS)
    )
    table = []
    for review in finished_reviews():
        features = Features(review.documents)
        done, half = replay(features, review.relevant, review.start(0)), len(features) // 2
        points = measure_curve(features, done.order[:half], done.relevant[:half])
        if len(points.decisions) >= MIN_POINTS:
            table.append(errors(points.decisions, points.auc) + errors(points.decisions, points.accuracy))
            print(f"{review.name:18}", *(f"{error:18.3f}" for error in table[-1]))
    print(f"{'mean':18}", *(f"{error:18.3f}" for error in np.mean(table, axis=0)))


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
    accuracy()
    cost()
