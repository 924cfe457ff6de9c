"""Each citation's probability of being relevant: Platt's method on balanced bags."""

import numpy as np

from learning.calibration import Combination, Probabilities, Sigmoid, combine
from learning.evidence import Evidence
from learning.options import Options
from learning.text.features import Features
from learning.training import BAGS, Trainer

__all__ = ["Combination", "Probabilities", "predict"]

FOLDS = 3
MIN_OF_EACH_KIND = FOLDS
_MAX_OF_EACH_KIND = 2000  # in one bag, which bounds the cost


def predict(
    features: Features,
    evidence: Evidence,
    options: Options | None = None,
    combination: Combination = Combination.POSTERIOR,
    level: float = 0.95,
) -> Probabilities | None:
    """With a credible interval at `level`. None until there are MIN_OF_EACH_KIND decisions of each kind.

    The probabilities of decided rows come from models that trained on them, and mean little.
    """
    options = options or Options()
    evidence.check(len(features))
    kinds = [np.flatnonzero(evidence.labels == label) for label in (1, -1)]
    size = min(*map(len, kinds), _MAX_OF_EACH_KIND)
    if size < MIN_OF_EACH_KIND:
        return None
    trainer, rng = Trainer(features.space, evidence, options), np.random.default_rng(options.seed)
    sigmoids, scores = [], []
    for _ in range(BAGS):
        rows = np.concatenate([rng.permutation(kind)[:size] for kind in kinds])
        sigmoids.append(Sigmoid.fit(held_out_scores(trainer, rows), evidence.labels[rows] > 0, rng))
        scores.append(trainer.score(trainer.fit_evenly(rows)))
    return combine(sigmoids, scores, combination, level)


def held_out_scores(trainer: Trainer, rows: np.ndarray) -> np.ndarray:
    """Cross-validated scores of decided rows, which must come shuffled and grouped by their label."""
    folds = np.arange(len(rows)) % FOLDS
    scores = np.empty(len(rows))
    for fold in range(FOLDS):
        scores[folds == fold] = trainer.decide(trainer.fit_evenly(rows[folds != fold]), rows[folds == fold])
    return scores
