"""Table 2.3: Brier scores, training on a random tenth. Means of ten runs."""

from collections import defaultdict

import numpy as np
from sklearn.model_selection import StratifiedKFold

from benchmarks.experiments import Rows
from benchmarks.expert_reviews import ExpertReview
from learning.calibration import Combination, Sigmoid, combine
from learning.evidence import Evidence
from learning.probabilities import FOLDS, predict
from learning.simulation.metrics import brier
from learning.text.features import Features
from learning.training import BAGS


def columns(review: ExpertReview) -> list[str]:
    return ["Overall", "Relevant", "Irrelevant"]


def _platt(review: ExpertReview, train: np.ndarray, rng: np.random.Generator) -> tuple[Sigmoid, np.ndarray]:
    matrix, relevant = review.binary_words[train], review.relevant[train]
    held_out = np.empty(len(train))
    for fitted, tested in StratifiedKFold(FOLDS).split(matrix, relevant):
        held_out[tested] = review.svm_scores(matrix[fitted], relevant[fitted])[train[tested]]
    return Sigmoid.fit(held_out, relevant, rng), review.svm_scores(matrix, relevant)


def rows(review: ExpertReview) -> Rows:
    features, results = Features(review.documents), defaultdict(list)
    for run in range(10):
        rng = np.random.default_rng(run)
        train, test = review.tenth(run)
        sigmoid, scores = _platt(review, train, rng)
        found = {"Plain Platt, binary words": sigmoid.predict(scores)}
        sigmoids, bagged = zip(
            *(_platt(review, review.balanced(train, rng), rng) for _ in range(BAGS)), strict=True
        )
        found["Bagged, binary words"] = combine(sigmoids, bagged, Combination.MEAN).probability
        labels = np.zeros(len(features), dtype=np.int8)
        labels[train] = np.where(review.relevant[train], 1, -1)
        for combination in Combination:
            live = predict(features, Evidence(labels), combination=combination)
            assert live is not None
            found[f"Winnow, {combination.replace('_', ' ')}"] = live.probability
        for name, probability in found.items():
            results[name].append(brier(review.relevant[test], probability[test]))
    return ((name, np.mean(runs, axis=0)) for name, runs in results.items())
