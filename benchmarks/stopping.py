"""The stopping rules on replays of finished reviews, and the choice of the estimate's settings.

Each review is scored with settings chosen on the other reviews alone.
"""

import argparse
import time
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.ndimage import gaussian_filter1d
from scipy.optimize import minimize
from scipy.stats import nbinom, poisson

from benchmarks.finished_reviews import FinishedReview, finished_reviews
from learning.options import Options
from learning.simulation import metrics
from learning.simulation.replay import replay
from learning.simulation.stops import first_stop, histories, passes_estimate, passes_test
from learning.stopping.hypergeometric import History, irrelevant_needed, p_value
from learning.stopping.remaining import SETTINGS, Settings, estimate_remaining, project
from learning.text.features import Features

HAND_PICKED = 2
TARGET = 0.95
# The risk is the lowest of these that keeps the mean share screened within the budget.
RISKS = np.arange(0.03, 0.2, 0.005).round(3).tolist()
BUDGET = 0.63


class Outcome(NamedTuple):
    recall: float
    screened: float

    @classmethod
    def of(cls, run: np.ndarray, stop: int) -> "Outcome":
        return cls(run[:stop].sum() / run.sum(), stop / len(run))


def record(review: FinishedReview, seeds: int, cache: Path | None) -> list[np.ndarray]:
    """For each seed, the decisions in the order that the ranking served them."""
    file = cache / f"{review.name}.{seeds}.npy" if cache else None
    if file and file.exists():
        return list(np.load(file))
    features = Features(review.documents)
    runs = [
        replay(features, review.relevant, review.start(seed), options=Options(seed=seed)).relevant
        for seed in range(seeds)
    ]
    if file:
        file.parent.mkdir(parents=True, exist_ok=True)
        np.save(file, runs)
    return runs


def by_estimate(run: np.ndarray, settings: Settings, target: float = TARGET) -> Outcome:
    return Outcome.of(run, first_stop(run, HAND_PICKED, lambda h: passes_estimate(h, target, settings)))


def by_test(run: np.ndarray, target: float = TARGET) -> Outcome:
    return Outcome.of(run, first_stop(run, HAND_PICKED, lambda h: passes_test(h, target)))


def by_known_rate(run: np.ndarray, draws: int = 20) -> Iterator[Outcome]:
    """A yardstick: reviews drawn from the smoothed rate of finds, stopped by one who knows that rate."""
    rate, rng = gaussian_filter1d(run.astype(float), 0.04 * len(run)), np.random.default_rng(run.sum())
    expected = np.maximum(rate.sum() - rate.cumsum(), 1e-9)
    for drawn in rng.random((draws, len(run))) < rate:
        safe = drawn.cumsum() >= TARGET * (drawn.cumsum() + poisson.ppf(0.95, expected))
        yield Outcome.of(drawn, int(safe.argmax()) + 1)


def choose(runs: Sequence[np.ndarray]) -> Settings:
    """Scale and shape by maximum likelihood over every estimate that would be shown, then the risk."""
    shown = [(run, h) for run in runs for h in histories(run, HAND_PICKED) if estimate_remaining(h)]
    projected = np.array([project(next(history.stretches())) for _, history in shown])
    remaining = np.array([run[history.screened :].sum() for run, history in shown])

    def surprise(logs: np.ndarray) -> float:
        scale, shape = np.exp(logs)
        return -nbinom.logpmf(remaining, shape, shape / (shape + scale * projected)).mean()

    scale, shape = np.exp(minimize(surprise, [0, 0]).x).round(2).tolist()

    def affordable(risk: float) -> bool:
        return bool(
            np.mean([by_estimate(run, Settings(scale, shape, risk)).screened for run in runs]) <= BUDGET
        )

    return Settings(scale, shape, RISKS[bisect_left(RISKS[:-1], True, key=affordable)])


def interval_held(run: np.ndarray, settings: Settings) -> list[int]:
    """For each estimate shown: -1 when the truth was under its interval, 1 when over, and 0 when inside."""
    sides = []
    for history in histories(run, HAND_PICKED):
        if estimate := estimate_remaining(history, settings):
            truth = run[history.screened :].sum()
            sides.append(int(truth > estimate.high) - int(truth < estimate.low))
    return sides


def summary(outcomes: Iterable[Outcome], target: float = TARGET) -> str:
    recall, screened = np.array(list(outcomes)).T
    reached = recall >= target
    return (
        f"{screened.mean():5.1%} screened, {reached.sum():2} of {len(reached)} reached "
        f"({reached.mean():4.0%}), lowest recall {recall.min():.1%}"
    )


def score(reviews: dict[str, list[np.ndarray]]) -> None:
    held_out = []
    for name, runs in reviews.items():
        settings = choose([run for other in reviews if other != name for run in reviews[other]])
        held_out += [(run, settings) for run in runs]
        print(f"{name:18} {summary(by_estimate(run, settings) for run in runs)}  {settings}")
    runs = [run for run, _ in held_out]
    print(f"\nChosen on all reviews: {choose(runs)}\nIn use:                {SETTINGS}")
    print(f"In use, on all reviews: {summary(by_estimate(run, SETTINGS) for run in runs)}")
    for target in (0.8, 0.9, TARGET, 0.99):
        print(f"\nTarget {target:.0%}")
        truth = (Outcome.of(run, metrics.screened_to_recall(run, target)) for run in runs)
        print(f"  knowing the truth {summary(truth, target)}")
        print(f"  the test          {summary((by_test(run, target) for run in runs), target)}")
        print(f"  the estimate      {summary((by_estimate(*pair, target) for pair in held_out), target)}")
    print(
        f"\nKnowing the rate, target {TARGET:.0%}: {summary(chain.from_iterable(map(by_known_rate, runs)))}"
    )
    sides = np.concatenate([interval_held(*pair) for pair in held_out])
    print(
        f"\nOf {len(sides):,} intervals {np.mean(sides == 0):.1%} held the number remaining; "
        f"it was over {np.mean(sides > 0):.1%} and under {np.mean(sides < 0):.1%}"
    )


def speed() -> None:
    history = History(100_000, np.random.default_rng(0).random(50_000) < np.geomspace(0.8, 0.001, 50_000))
    for function in (p_value, irrelevant_needed, estimate_remaining):
        began = time.process_time()
        function(history)
        print(f"{function.__name__} at 50,000 decisions: {time.process_time() - began:.3f} s of CPU")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=5, help="replays of each review")
    parser.add_argument(
        "--cache", type=Path, help="a folder for the replays; empty it when the ranking changes"
    )
    arguments = parser.parse_args()
    speed()
    score({review.name: record(review, arguments.seeds, arguments.cache) for review in finished_reviews()})
