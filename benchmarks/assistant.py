"""What a language model's answers do to the ranking, on finished reviews. The answers are simulated."""

import argparse
import json
from dataclasses import replace
from pathlib import Path
from statistics import geometric_mean

import numpy as np

from benchmarks.finished_reviews import reviews_folder
from learning.evidence import Evidence
from learning.options import Options
from learning.simulation import metrics
from learning.simulation.replay import replay
from learning.text.features import Features
from screening.management.simulation.review import read_review

# Each one's sensitivity and specificity. Its mistakes fall at random, which flatters it.
MODELS = {
    "useless": (0.5, 0.5),
    "useless, mostly excluding": (0.1, 0.9),
    "weak": (0.8, 0.6),
    "good": (0.95, 0.8),
}


def simulated(relevant: np.ndarray, sensitivity: float, specificity: float, seed: int) -> np.ndarray:
    is_right = np.random.default_rng([seed, 1]).random(len(relevant)) < np.where(
        relevant, sensitivity, specificity
    )
    return np.where(is_right == relevant, 1, -1).astype(np.int8)


def main(folder: Path) -> None:
    ratios: dict[str, list[float]] = {model: [] for model in MODELS}
    for name, runs in json.loads((folder / "asreview.json").read_text())["reviews"].items():
        review = read_review(folder / f"{name}.csv.gz", "relevant")
        features, evidence = Features(review.documents), Evidence(np.zeros(len(review.ids), dtype=np.int8))
        losses = dict.fromkeys([None, *MODELS], 0.0)
        for seed, run in enumerate(runs):
            start = review.rows_of([str(source_id) for source_id in run["start"]])
            for model in losses:
                answers = simulated(review.relevant, *MODELS[model], seed) if model else None
                known = replace(evidence, answers=answers)
                found = replay(features, review.relevant, start, known, Options(seed=seed)).relevant
                losses[model] += metrics.loss(found[len(start) :])
        for model in MODELS:
            ratios[model].append(losses[model] / losses[None])
        print(f"{name:28}", *(f"{ratios[model][-1]:.3f}" for model in MODELS), flush=True)
    for model, each in ratios.items():
        print(
            f"{model}: loss is {geometric_mean(each):.3f} of that with no model, and {max(each):.3f} at worst"
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, help="of reviews; by default those of the test data")
    main(parser.parse_args().folder or reviews_folder())
