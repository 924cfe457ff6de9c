"""The default solver: accelerated projected gradient on the CW-SVM's dual.

The dual has one multiplier α for each citation (0 ≤ α ≤ C, Σ yα = 0) and one μ for each pair that shares
a ρ (μ ≥ 0, Σ gμ = that ρ's reward). Given them, w = Xᵀ(yα), and the terms' weights are that plus the free
pairs' pull plus Dᵀμ, clipped to the box. Every step so yields a bound on the optimum from each side, and the
solver stops when they meet.
"""

import warnings

import numpy as np
from scipy import sparse

from learning.problem import Problem, Solution

_MAX_STEPS = 50_000


def solve(problem: Problem, tolerance: float = 1e-4, near: Solution | None = None) -> Solution:
    """Solve to a relative duality gap of `tolerance`, sooner when given the solution of a like problem."""
    dual = _Dual(problem)
    point = dual.start(near)
    image = dual.image(point)
    ahead, image_ahead, momentum = point, image, 1.0
    for _ in range(_MAX_STEPS):
        solution = dual.primal(image_ahead, 0.0)
        decisions = solution.decide(problem.blocks, problem.terms)
        new, new_image, intercept = dual.step(ahead, image_ahead, solution, decisions)
        solution = solution._replace(intercept=intercept)
        upper = problem.objective(solution, decisions + intercept)
        if upper - dual.value(new, new_image) <= tolerance * max(abs(upper), 1e-3):
            return solution
        if (ahead - new) @ (new - point) > 0:  # the momentum now points the wrong way
            momentum = 1.0
        previous, momentum = momentum, (1 + np.sqrt(1 + 4 * momentum**2)) / 2
        inertia = float((previous - 1) / momentum)
        ahead, image_ahead = new + inertia * (new - point), new_image + inertia * (new_image - image)
        point, image = new, new_image
    warnings.warn("The CW-SVM solver stopped short of its tolerance.", RuntimeWarning, stacklevel=2)
    return solution


class _Dual:
    """A point is α followed by each μ. Its image is the weights that it implies, before pull and box."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.labels = problem.labels.astype(float)
        self.shared = problem.constraints.shared
        self.pull = problem.constraints.pull
        self.transposed = [block.T for block in (*problem.blocks, problem.terms)]
        self.pairs_transposed = [group.differences.T for group in self.shared]
        self.point_ends = np.cumsum([len(self.labels), *(len(group.gaps) for group in self.shared)])[:-1]
        self.image_ends = np.cumsum([block.shape[1] for block in problem.blocks])
        self.dtype = np.result_type(np.float32, *(block.dtype for block in problem.blocks))
        # The squared loss has no cap on α, and a ridge in its place.
        self.ridge = 1 / (2 * problem.costs) if problem.squared else np.zeros(len(self.labels))
        self.cap = np.inf if problem.squared else problem.costs
        # Gershgorin's bound serves for μ. For α a bound would be far too loose, so `step` learns one.
        self.pair_curvatures = [2 * _row_bounds(group.differences) for group in self.shared]
        # In units of 1 / C, so that a cheap class does not slow the steps of a costly one.
        self.curvature = 1.0
        self.shifts = [0.0] * (1 + len(self.shared))

    def start(self, near: Solution | None) -> np.ndarray:
        problem, alpha = self.problem, np.zeros(len(self.labels))
        if near and problem.squared:  # at the optimum, α = 2Cξ
            slack = 1 - self.labels * near.decide(problem.blocks, problem.terms)
            alpha, _ = _project(slack / self.ridge, 1 / self.ridge, self.labels, 0, self.cap, 0.0)
        even = (np.full(len(group.gaps), group.reward / group.gaps.sum()) for group in self.shared)
        return np.concatenate([alpha, *even])

    def image(self, point: np.ndarray) -> np.ndarray:
        alpha, *mus = np.split(point, self.point_ends)
        signed = (self.labels * alpha).astype(self.dtype)
        parts = [matrix @ signed for matrix in self.transposed]
        for matrix, mu in zip(self.pairs_transposed, mus, strict=True):
            parts[-1] = parts[-1] + matrix @ mu
        return np.concatenate(parts, dtype=self.dtype)

    def primal(self, image: np.ndarray, intercept: float) -> Solution:
        *weights, terms = np.split(image, self.image_ends)
        return Solution(weights, np.clip(terms + self.pull, *self.problem.box), intercept)

    def value(self, point: np.ndarray, image: np.ndarray) -> float:
        alpha = point[: len(self.labels)]
        *weights, terms = np.split(image, self.image_ends)
        boxed = np.clip(terms + self.pull, *self.problem.box)
        size = sum(float(w @ w) for w in weights) / 2 + boxed @ (terms + self.pull - boxed / 2)
        return float(alpha.sum() - self.ridge @ alpha**2 / 2 - size)

    def step(
        self, point: np.ndarray, image: np.ndarray, solution: Solution, decisions: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray, float]:
        """The next point, its image, and the intercept, which is the multiplier of Σ yα = 0."""
        alpha, *mus = np.split(point, self.point_ends)
        new_mus, allowed = [], 0.0
        for i, (group, mu, bound) in enumerate(zip(self.shared, mus, self.pair_curvatures, strict=True), 1):
            target = mu - group.differences @ solution.term_weights / bound
            new, self.shifts[i] = _project(
                target, 1 / bound, group.gaps, group.reward, np.inf, self.shifts[i]
            )
            new_mus.append(new)
            allowed += bound @ (new - mu) ** 2
        slope = 1 - self.labels * decisions - self.ridge * alpha
        rounding = (100 * np.finfo(self.dtype).eps) ** 2 * float(image @ image)
        while True:
            steps = 1 / (self.curvature / self.problem.costs + self.ridge)
            target = alpha + steps * slope
            new, self.shifts[0] = _project(target, steps, self.labels, 0, self.cap, self.shifts[0])
            new_point = np.concatenate([new, *new_mus])
            new_image = self.image(new_point)
            moved, stride = new_image - image, (new - alpha) ** 2 @ (1 / self.problem.costs)
            met = (float(moved @ moved) - allowed - rounding) / stride if stride else 0
            if met <= self.curvature:
                return new_point, new_image, self.shifts[0]
            self.curvature = 1.5 * min(met, 10 * self.curvature)


def _row_bounds(matrix: sparse.csr_array) -> np.ndarray:
    return abs(matrix) @ abs(matrix).sum(axis=0)


def _project(
    target: np.ndarray,
    steps: np.ndarray,
    normal: np.ndarray,
    total: float,
    cap: float | np.ndarray,
    shift: float,
) -> tuple[np.ndarray, float]:
    """The nearest point with 0 ≤ x ≤ cap and normal·x = total, and the shift along the normal that gives it.

    normal·x falls piecewise linearly with the shift, so Newton's method inside a bracket ends in a few steps.
    """
    direction = steps * normal
    low, high, reach = -np.inf, np.inf, 1.0
    for _ in range(200):
        point = np.minimum(np.maximum(target - shift * direction, 0), cap)
        excess = normal @ point - total
        if abs(excess) <= 1e-11 * point.sum():
            break
        low, high = (shift, high) if excess > 0 else (low, shift)
        slope = (normal * direction) @ ((point > 0) & (point < cap))
        reach *= 2
        shift += excess / slope if slope else np.copysign(reach, excess)
        if not low < shift < high:
            if not np.isfinite(low + high):  # the step was lost in rounding
                break
            shift = (low + high) / 2
    return point, float(shift)
