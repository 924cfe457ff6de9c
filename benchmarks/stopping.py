"""The stopping rules on finished reviews, the choice of the estimate's settings, and its calibration.

Each review is scored with settings chosen without it, and without the other reviews of its study.
"""

import argparse
import json
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import softmax
from scipy.stats import nbinom

from benchmarks.finished_reviews import COHEN_2006, FinishedReview, finished_reviews, reviews_folder
from benchmarks.replays import add_cache_argument, orders
from learning.simulation import metrics
from learning.simulation.stops import first_stop, histories, passes_estimate, passes_test
from learning.stopping import decay
from learning.stopping.hypergeometric import History, irrelevant_needed, p_value
from learning.stopping.remaining import PRIOR_FINDS, SETTINGS, Settings, estimate_remaining, is_enough

TARGET = 0.95
HAND_PICKED = 2
COCHRANE, FEW = "reviews-cochrane", "few finds"
FEW_FINDS = (4, 8)
FEW_WEIGHT = 0.25  # in the fit, since these are made from other reviews
MOMENTS = 12  # of each review, in the fit
BANDS = [0, 0.1, 0.3, 0.5, 0.7, 0.8, 0.9, 0.95, 0.99, 1.001]


class Case(NamedTuple):
    name: str
    kind: str
    runs: list[np.ndarray]  # the decisions in the order served, from each start
    hand_picked: int = HAND_PICKED

    @property
    def study(self) -> str:
        return "cohen-2006" if self.name in COHEN_2006 else self.name


def cases(seeds: int, cache: Path | None) -> Iterator[Case]:
    for name, curve in json.loads((reviews_folder(COCHRANE) / "curves.json").read_text()).items():
        yield Case(name, COCHRANE, [np.isin(np.arange(1, curve["total"] + 1), curve["relevant"])], 0)
    for kind in ("reviews", "reviews-recent"):
        for review in finished_reviews(kind):
            yield Case(review.name, kind, replays(review, seeds, cache))
            for finds in FEW_FINDS:
                yield Case(review.name, FEW, replays(with_only(review, finds), 1, cache))


def with_only(review: FinishedReview, finds: int) -> FinishedReview:
    """Without most of its relevant citations, so that the ranking has few to learn from."""
    rng = np.random.default_rng([finds, len(review.relevant)])
    kept = np.union1d(
        np.flatnonzero(~review.relevant), rng.choice(np.flatnonzero(review.relevant), finds, False)
    )
    return review._replace(
        name=f"{review.name}-{finds}",
        documents=[review.documents[row] for row in kept],
        relevant=review.relevant[kept],
        included=review.included[kept],
    )


def replays(review: FinishedReview, seeds: int, cache: Path | None) -> list[np.ndarray]:
    return [review.relevant[order] for order in orders(review, seeds, cache)]


def estimable(case: Case, run: np.ndarray) -> list[History]:
    return [
        each for each in histories(run, case.hand_picked) if each.found and is_enough(next(each.stretches()))
    ]


class Lessons(NamedTuple):
    """A row for each moment of a review that the fit learns from."""

    terms: np.ndarray
    # Each curve's chance of the true number remaining, and of the truth about the target.
    of_count: np.ndarray
    of_target: np.ndarray
    weight: np.ndarray
    study: np.ndarray


def lessons(reviews: Sequence[Case]) -> Lessons:
    rows = []
    for case in reviews:
        moments = estimable(case, case.runs[0])
        for place in np.linspace(0, len(moments) - 1, MOMENTS).astype(int):
            history = moments[place]
            stretch, left = next(history.stretches()), case.runs[0][history.screened :].sum()
            so_far = decay.found_by(len(stretch.relevant) / (len(stretch.relevant) + stretch.unscreened))
            shape, may_miss = stretch.relevant.sum() + PRIOR_FINDS, history.may_miss(TARGET)
            reached = nbinom.cdf(may_miss, shape, so_far)
            weight = (FEW_WEIGHT if case.kind == FEW else 1) / MOMENTS
            chances = nbinom.pmf(left, shape, so_far), reached if left <= may_miss else 1 - reached
            rows.append((decay.terms(stretch), *chances, weight, case.study))
    terms, *others = map(np.array, zip(*rows, strict=True))
    return Lessons(np.ascontiguousarray(terms.swapaxes(0, 1)), *others)


def choose(known: Lessons, without: str = "") -> Settings:
    """Those that give the truth the highest mean log chance, with a slight pull towards zero."""
    weight, terms = known.weight * (known.study != without), known.terms.reshape(len(SETTINGS), -1)

    def surprise(settings: np.ndarray) -> tuple[float, np.ndarray]:
        weights = softmax((settings @ terms).reshape(known.of_count.shape).clip(-60), axis=1)
        loss, slopes = 0.1 * settings @ settings, np.zeros_like(weights)
        for chances in (known.of_count, known.of_target):
            joint = weights * chances
            total = joint.sum(axis=1, keepdims=True) + 1e-12
            loss -= weight @ np.log(total[:, 0])
            slopes += weight[:, None] * (weights - joint / total)
        return loss, terms @ slopes.ravel() + 0.2 * settings

    bounds = [(0, None)] * 2 + [(None, None)] * 6  # A good fit must never count against a curve.
    found = minimize(surprise, [0.3, 0.3, 0, -1, 0, -1, -1, 0], jac=True, bounds=bounds, tol=1e-6)
    return Settings(*found.x.round(2).tolist())


def outcome(case: Case, stop_of: Callable[[np.ndarray], int], target: float) -> np.ndarray:
    """For each run: the share screened, whether the target was reached, and the recall."""
    recalls = [(stop := stop_of(run), run[:stop].sum() / run.sum()) for run in case.runs]
    return np.array([(stop / len(case.runs[0]), recall >= target - 1e-9, recall) for stop, recall in recalls])


def summary(outcomes: list[np.ndarray]) -> str:
    """Each review weighs the same, however many runs it has."""
    screened, reached, _ = np.mean([each.mean(axis=0) for each in outcomes], axis=0)
    runs = np.concatenate(outcomes)
    return (
        f"{screened:5.1%} screened, reached in {reached:6.1%} ({runs[:, 1].sum():2.0f} of {len(runs)} runs), "
        f"lowest recall {runs[:, 2].min():.1%}"
    )


def compare(held_out: list[tuple[Case, Settings]], target: float) -> None:
    def by(case: Case, rule: Callable[..., bool]) -> np.ndarray:
        asked = partial(rule, recall_target=target)
        return outcome(case, lambda run: first_stop(run, case.hand_picked, asked), target)

    def truth(run: np.ndarray) -> int:
        return metrics.screened_to_recall(run, target)

    print("  knowing the truth", summary([outcome(case, truth, target) for case, _ in held_out]))
    print("  the test         ", summary([by(case, passes_test) for case, _ in held_out]))
    estimates = [by(case, partial(passes_estimate, settings=settings)) for case, settings in held_out]
    print("  the estimate     ", summary(estimates))


def calibration(held_out: list[tuple[Case, Settings]]) -> None:
    rows = []
    for number, (case, settings) in enumerate(held_out):
        for run in case.runs:
            for history in (moments := estimable(case, run)):
                estimate, left = estimate_remaining(history, settings), run[history.screened :].sum()
                assert estimate
                truths = left <= history.may_miss(TARGET), left < estimate.low, left > estimate.high
                weight = 1 / len(moments) / len(case.runs)
                rows.append((number, weight, estimate.chance(history), *truths, estimate.expected, left))
    review, weight, chance, reached, under, over, expected, left = np.array(rows).T
    for low, high in pairwise(BANDS):
        if (band := (low <= chance) & (chance < high)).any():
            said, was = (np.average(each[band], weights=weight[band]) for each in (chance, reached))
            reviews = len(set(review[band]))
            print(f"  {low:4.0%} to {high:4.0%}: said {said:6.1%}, reached {was:6.1%}, in {reviews} reviews")
    below, above, said, were = np.average([under, over, expected, left], axis=1, weights=weight)
    print(f"  The number left was under its interval {below:.1%} of the time, and over it {above:.1%}.")
    print(f"  On average {said:.1f} were expected, and {were:.1f} were left.")


def score(reviews: list[Case]) -> None:
    known = lessons(reviews)
    print(f"Chosen on all reviews: {choose(known)}\nIn use:                {SETTINGS}")
    without = {study: choose(known, study) for study in dict.fromkeys(case.study for case in reviews)}
    held_out = [(case, without[case.study]) for case in reviews]
    for kind in dict.fromkeys(case.kind for case in reviews):
        print(f"\n{kind}, target {TARGET:.0%}")
        compare([pair for pair in held_out if pair[0].kind == kind], TARGET)
    real = [pair for pair in held_out if pair[0].kind != FEW]
    for target in (0.8, 0.9, TARGET, 0.99):
        print(f"\nAll {len(real)} real reviews, target {target:.0%}")
        compare(real, target)
    print("\nCalibration on the real reviews")
    calibration(real)
    print("\nCalibration with few finds")
    calibration([pair for pair in held_out if pair[0].kind == FEW])


def speed() -> None:
    history = History(100_000, np.random.default_rng(0).random(50_000) < np.geomspace(0.8, 0.001, 50_000))
    for function in (p_value, irrelevant_needed, estimate_remaining):
        began = time.process_time()
        function(history)
        print(f"{function.__name__} at 50,000 decisions: {time.process_time() - began:.3f} s of CPU")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=3, help="replays of each review")
    add_cache_argument(parser)
    arguments = parser.parse_args()
    speed()
    score(list(cases(arguments.seeds, arguments.cache)))
