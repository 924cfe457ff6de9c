"""Recall against votes spent with a second look, for simulated reviewers on finished reviews.

Each review is run with the patience that did best on the reviews from other studies.
"""

from argparse import ArgumentParser
from collections.abc import Callable
from itertools import product

import numpy as np

from benchmarks.finished_reviews import COHEN_2006, finished_reviews
from learning.second_look import PATIENCE, Patience
from learning.simulation.second_look import Mistakes, Pair, Result, error_rates
from learning.text.features import Features

AFFORDABLE = 0.65  # of dual screening's votes
CANDIDATES = [Patience(*each) for each in product((0.1, 0.15, 0.2, 0.25, 0.3), (0.05, 0.1, 0.15, 0.2))]

Runs = dict[str, dict[Mistakes, list[Pair]]]


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=10)
    seeds = range(parser.parse_args().seeds)
    runs: Runs = {}
    for review in finished_reviews():
        features, runs[review.name] = Features(review.documents), {}
        for mistakes in Mistakes:
            rates = error_rates(features, review.relevant, mistakes)
            runs[review.name][mistakes] = [Pair(features, review.relevant, rates, seed) for seed in seeds]
    report(runs)


def report(runs: Runs) -> None:
    chosen = {name: best(others(runs, name)) for name in runs}
    print(f"Best on all {len(runs)} reviews: {best(runs)}. In use: {PATIENCE}.")
    ways: dict[str, Callable[[str, Pair], Result]] = {
        "Single": lambda _, pair: pair.single,
        **{
            f"Until {s:.0%} is spent": lambda _, pair, s=s: pair.for_votes(s) for s in (0.55, 0.6, 0.65, 0.75)
        },
        "While it pays, left out": lambda name, pair: pair.while_it_pays(chosen[name]),
        "While it pays, as in use": lambda _, pair: pair.while_it_pays(PATIENCE),
        "Dual": lambda _, pair: pair.dual,
    }
    print(f"{'Recall, and votes':26}" + "".join(f"{mistakes:>20}" for mistakes in Mistakes))
    for title, way in ways.items():
        print(f"{title:26}" + "".join(f"{recall:13.1%}{votes:7.1%}" for recall, votes in means(runs, way)))


def others(runs: Runs, left_out: str) -> Runs:
    alike = COHEN_2006 if left_out in COHEN_2006 else {left_out}
    return {name: each for name, each in runs.items() if name not in alike}


def best(runs: Runs) -> Patience:
    """The highest recall that is affordable with both kinds of mistake."""

    def merit(patience: Patience) -> tuple[float, float]:
        recall, votes = means(runs, lambda _, pair: pair.while_it_pays(patience)).T
        return -max(votes.max(), AFFORDABLE), recall.mean()

    return max(CANDIDATES, key=merit)


def means(runs: Runs, way: Callable[[str, Pair], Result]) -> np.ndarray:
    """A row for each kind of mistake. Every review counts alike."""
    results = [[way(name, pair) for name in runs for pair in runs[name][mistakes]] for mistakes in Mistakes]
    return np.mean(results, axis=1)


if __name__ == "__main__":
    main()
