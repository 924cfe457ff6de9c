"""The CW-SVM's optimisation problem (Wallace 2012, section 3.2), stated once for both solvers.

    minimise  ½‖w‖² + Σ Cᵢ·loss(ξᵢ) − C₂ Σ ρ_αβ − C₃ ρ₊ − C₄ ρ₋

subject to the SVM's margins, w_α − w_β ≥ ρ_αβ for free pairs, w_α − w_β ≥ ρ₊·g or ρ₋·g for the pairs that
share a ρ, and τ₋ ≤ w ≤ τ₊ for labelled terms.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise, product
from typing import NamedTuple, TypeAlias

import numpy as np
from scipy import sparse

from learning.options import ConstraintForm

KAPPA = 0.1

Block: TypeAlias = np.ndarray | sparse.csr_array


class SharedGap(NamedTuple):
    """Pairs whose differences must all reach one ρ, each scaled by its gap g."""

    differences: sparse.csr_array
    gaps: np.ndarray
    reward: float


class Constraints(NamedTuple):
    """Each row of a matrix of differences takes one pair's w_α − w_β from the terms' weights."""

    differences: sparse.csr_array
    rewards: np.ndarray  # for each of those free pairs
    shared: tuple[SharedGap, ...]

    @property
    def pull(self) -> np.ndarray:
        """A free ρ equals its difference at the optimum, so the free pairs' reward is `pull @ weights`."""
        return self.differences.T @ self.rewards

    def total_reward(self, weights: np.ndarray) -> float:
        shared = sum(s.reward * (s.differences @ weights / s.gaps).min() for s in self.shared)
        return float(self.rewards @ (self.differences @ weights) + shared)


def constrain(
    ranks: Sequence[int], form: ConstraintForm, rewards: Sequence[float], kappa: float = KAPPA
) -> Constraints:
    """The constraints on terms of these ranks, of which 1 and -1 are the strongest.

    `rewards` is for the pairs across the polarity border, those among positive terms and those among
    negative ones. It counts for each pair where ρ is free, and once where ρ is shared.
    """
    groups = _pair_up(ranks, form, kappa)
    free = groups if form == ConstraintForm.RANKED else groups[:1]
    return Constraints(
        sparse.vstack([differences for differences, _ in free], format="csr"),
        np.repeat(rewards[: len(free)], [len(gaps) for _, gaps in free]),
        tuple(
            SharedGap(differences, gaps, reward)
            for (differences, gaps), reward in list(zip(groups, rewards, strict=True))[len(free) :]
            if len(gaps) and reward
        ),
    )


def spread_reward(total: float, ranks: Sequence[int], form: ConstraintForm) -> list[float]:
    """Rewards for `constrain` that pull each polarity's terms by `total` in all, however many they are.

    Of two ranks a side, a strong term is pulled twice as hard as a weak one. Equal rewards would instead
    push weak terms the wrong way whenever strong ones outnumber the other side.
    """
    (_, border), *sides = _pair_up(ranks, form, KAPPA)
    rewards = [total / max(len(border), 1)]
    for sign, (_, gaps) in zip((1, -1), sides, strict=True):
        strong, weak = 2 * ranks.count(sign), ranks.count(2 * sign)
        scale = 1 / max(len(gaps), 1) if form == ConstraintForm.RANKED else gaps.max(initial=0)
        rewards.append(total * strong / max(strong + weak, 1) * scale)
    return rewards


def _pair_up(
    given: Sequence[int], form: ConstraintForm, kappa: float
) -> list[tuple[sparse.csr_array, np.ndarray]]:
    """The differences and gaps of adjacent ranks: across the border, among positives, among negatives."""
    ranks = np.sign(given) if form == ConstraintForm.POLARITY else np.array(given)
    positive, negative = sorted(set(ranks[ranks > 0])), sorted(set(ranks[ranks < 0]))
    border = [(max(positive, default=0), min(negative, default=0))] if len(ranks) else []
    # A side without terms is stood in for by one more term, of rank 0 and weight 0.
    weight_of = sparse.eye_array(len(ranks) + 1, len(ranks), format="csr")
    ranks = np.append(ranks, 0)
    height = abs(ranks) if form == ConstraintForm.LINEAR else np.exp(-kappa * abs(ranks))
    groups = []
    for steps in (border, pairwise(positive), pairwise(negative)):
        pairs = [p for a, b in steps for p in product(np.flatnonzero(ranks == a), np.flatnonzero(ranks == b))]
        higher, lower = np.array(pairs, dtype=int).reshape(-1, 2).T
        groups.append((weight_of[higher] - weight_of[lower], abs(height[higher] - height[lower])))
    return groups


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
