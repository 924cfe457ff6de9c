"""The CW-SVM's optimisation problem (Wallace 2012, section 3.2), stated once for both solvers.

    minimise  ½‖w‖² + Σ Cᵢ·loss(ξᵢ) − C₂ Σ ρ_αβ − C₃ ρ₊ − C₄ ρ₋

subject to the SVM's margins, w_α − w_β ≥ ρ_αβ for free pairs, w_α − w_β ≥ ρ₊·g or ρ₋·g for the pairs that
share a ρ, and τ₋ ≤ w ≤ τ₊ for labelled terms.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise, product
from typing import NamedTuple

import numpy as np
from scipy import sparse

from learning.options import ConstraintForm

KAPPA = 0.1

Block = np.ndarray | sparse.csr_array


class SharedGap(NamedTuple):
    """Pairs whose differences must all reach one ρ, each scaled by its gap g."""

    differences: sparse.csr_array
    gaps: np.ndarray
    reward: float


class Constraints(NamedTuple):
    """Each row of a matrix of differences takes one pair's w_α − w_β from the terms' weights."""

    differences: sparse.csr_array
    reward: float
    shared: tuple[SharedGap, ...] = ()

    @property
    def pull(self) -> np.ndarray:
        """A free ρ equals its difference at the optimum, so the free pairs' reward is `pull @ weights`."""
        return self.reward * self.differences.sum(axis=0)

    def total_reward(self, weights: np.ndarray) -> float:
        shared = sum(s.reward * (s.differences @ weights / s.gaps).min() for s in self.shared)
        return float(self.reward * (self.differences @ weights).sum() + shared)


def constrain(
    ranks: Sequence[int] | np.ndarray,
    form: ConstraintForm,
    rewards: tuple[float, float, float],
    kappa: float = KAPPA,
) -> Constraints:
    """The constraints on terms of these ranks (1 and -1 the strongest), with the rewards C₂, C₃ and C₄."""
    ranks = np.sign(ranks) if form == ConstraintForm.POLARITY else np.asarray(ranks)
    positive, negative = sorted(set(ranks[ranks > 0])), sorted(set(ranks[ranks < 0]))

    def differences(steps: list[tuple[int, int]]) -> sparse.csr_array:
        # Rank 0 stands for the number zero, which a side without terms is compared with.
        members = {rank: np.flatnonzero(ranks == rank) for rank in positive + negative} | {0: [len(ranks)]}
        pairs = [pair for high, low in steps for pair in product(members[high], members[low])]
        higher, lower = np.array(pairs, dtype=int).reshape(-1, 2).T
        identity = sparse.eye_array(len(ranks) + 1, len(ranks), format="csr")
        return identity[higher] - identity[lower]

    def gap(high: int, low: int) -> float:
        if form == ConstraintForm.LINEAR:
            return abs(high - low)
        return abs(np.exp(-kappa * abs(high)) - np.exp(-kappa * abs(low)))

    border = [(max(positive, default=0), min(negative, default=0))] if len(ranks) else []
    sides = [list(pairwise(positive)), list(pairwise(negative))]
    if form in (ConstraintForm.POLARITY, ConstraintForm.RANKED):
        return Constraints(differences(border + sides[0] + sides[1]), rewards[0])
    shared = tuple(
        SharedGap(
            differences(steps),
            np.concatenate([np.full((ranks == a).sum() * (ranks == b).sum(), gap(a, b)) for a, b in steps]),
            reward,
        )
        for steps, reward in zip(sides, rewards[1:], strict=True)
        if steps and reward
    )
    return Constraints(differences(border), rewards[0], shared)


class Solution(NamedTuple):
    weights: list[np.ndarray]  # one array for each block
    term_weights: np.ndarray
    intercept: float

    def decide(self, blocks: Sequence[Block], terms: Block) -> np.ndarray:
        parts = (block @ w.astype(block.dtype) for block, w in zip(blocks, self.weights, strict=True))
        return sum(parts, terms @ self.term_weights + self.intercept)


@dataclass(frozen=True)
class Problem:
    blocks: Sequence[Block]  # the unconstrained features, in blocks so that each is sparse or dense
    terms: Block  # one column for each labelled term
    labels: np.ndarray  # 1 or -1; of both kinds, or none at all
    costs: np.ndarray  # Cᵢ, above zero
    squared: bool  # whether the loss is ξ² rather than ξ
    constraints: Constraints
    box: tuple[float, float]

    def objective(self, solution: Solution, decisions: np.ndarray | None = None) -> float:
        if decisions is None:
            decisions = solution.decide(self.blocks, self.terms)
        slack = np.maximum(0, 1 - self.labels * decisions)
        size = sum(w @ w for w in (*solution.weights, solution.term_weights))
        loss = self.costs @ (slack**2 if self.squared else slack)
        return float(size / 2 + loss - self.constraints.total_reward(solution.term_weights))
