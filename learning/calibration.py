"""Platt's sigmoid, its posterior, and the three ways to combine several (Wallace 2012, section 2.3)."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple, Self

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit, log_expit, softmax

_DRAWS = 40
_PROPOSALS = 1000
_PRIOR_PRECISION = 0.01  # all but uninformative, on standardised scores
_BATCH = 1000


class Combination(StrEnum):
    MEAN = "mean"  # equation 2.22
    INVERSE_VARIANCE = "inverse_variance"  # 2.23
    POSTERIOR = "posterior"  # 2.25 to 2.28


class Probabilities(NamedTuple):
    """Each is float32, for each row. They assume equal classes, so their sum is not the number relevant."""

    probability: np.ndarray
    low: np.ndarray
    high: np.ndarray


@dataclass(frozen=True)
class Sigmoid:
    """P(relevant) = expit(β₀ + β₁·score), with β₁ ≥ 0: a higher score never means less likely."""

    best: np.ndarray  # β₀ and β₁ at the posterior's mode
    draws: np.ndarray  # a row for each draw from the posterior

    @classmethod
    def fit(cls, scores: np.ndarray, relevant: np.ndarray, rng: np.random.Generator) -> Self:
        """The scores must come from models that did not train on these citations."""
        centre, spread = scores.mean(), scores.std() if np.ptp(scores) > 1e-6 else 1.0
        design = np.column_stack([np.ones(len(scores)), (scores - centre) / spread])
        # Platt's softened targets keep a few well-separated citations from giving certainty.
        targets = np.where(relevant, 1 - 1 / (relevant.sum() + 2), 1 / ((~relevant).sum() + 2))

        def log_posterior(betas: np.ndarray) -> np.ndarray:
            logits = betas @ design.T
            fit = log_expit(logits) @ targets + log_expit(-logits) @ (1 - targets)
            return fit - _PRIOR_PRECISION * (betas**2).sum(axis=-1) / 2

        best = minimize(lambda beta: -log_posterior(beta), [0, 1], bounds=[(None, None), (0, None)]).x
        fitted = expit(design @ best)
        precision = design.T * (fitted * (1 - fitted)) @ design + _PRIOR_PRECISION * np.eye(2)
        # Importance resampling, from Laplace's approximation widened to cover the skew.
        noise = rng.standard_normal((_PROPOSALS, 2))
        proposals = best + 1.5 * noise @ np.linalg.cholesky(np.linalg.inv(precision)).T
        log_weights = log_posterior(proposals) + (noise**2).sum(axis=1) / 2
        draws = rng.choice(proposals, _DRAWS, p=softmax(np.where(proposals[:, 1] < 0, -np.inf, log_weights)))
        unstandardise = np.array([[1, 0], [-centre / spread, 1 / spread]])
        return cls(best @ unstandardise, draws @ unstandardise)

    def predict(self, scores: np.ndarray) -> np.ndarray:
        return expit(self.best[0] + self.best[1] * scores)

    def sample(self, scores: np.ndarray) -> np.ndarray:
        """A row for each score and a column for each draw."""
        return expit(self.draws[:, 0] + np.outer(scores, self.draws[:, 1]))


def combine(
    sigmoids: Sequence[Sigmoid], scores: Sequence[np.ndarray], combination: Combination, level: float = 0.95
) -> Probabilities:
    """`scores` holds each bag's scores of the same citations.

    The interval is over all bags' draws together. Averaging the bags first would treat them as independent,
    though they share their relevant citations, and would hide their disagreement.
    """
    parts = []
    for first in range(0, max(len(scores[0]), 1), _BATCH):
        bags = [(sigmoid, s[first : first + _BATCH]) for sigmoid, s in zip(sigmoids, scores, strict=True)]
        draws = np.array([sigmoid.sample(batch) for sigmoid, batch in bags])
        best = np.array([sigmoid.predict(batch) for sigmoid, batch in bags])
        match Combination(combination):
            case Combination.MEAN:
                probability = best.mean(axis=0)
            case Combination.INVERSE_VARIANCE:
                probability = np.average(best, axis=0, weights=1 / draws.var(axis=2).clip(1e-12))
            case Combination.POSTERIOR:
                probability = draws.mean(axis=(0, 2))
        low, high = np.quantile(np.sort(np.hstack(list(draws))), [(1 - level) / 2, (1 + level) / 2], axis=1)
        parts.append([probability, np.minimum(low, probability), np.maximum(high, probability)])
    return Probabilities(*np.hstack(parts).astype(np.float32))
