"""Replays of finished reviews, which are slow, and so can be kept in a folder between runs."""

import argparse
from pathlib import Path

import numpy as np

from benchmarks.finished_reviews import FinishedReview
from learning.options import Options
from learning.simulation.replay import replay
from learning.text.features import Features


def add_cache_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--cache", type=Path, help="a folder for replays; empty it when the ranking changes")


def orders(review: FinishedReview, seeds: int, cache: Path | None) -> list[np.ndarray]:
    """For each seed, the rows in the order that the ranking served them."""
    found, features = [], None
    for seed in range(seeds):
        file = cache / f"{review.name}.{seed}.npy" if cache else None
        if file and file.exists():
            found.append(np.load(file))
            continue
        features = features or Features(review.documents)
        found.append(replay(features, review.relevant, review.start(seed), options=Options(seed=seed)).order)
        if file:
            file.parent.mkdir(parents=True, exist_ok=True)
            np.save(file, found[-1])
    return found
