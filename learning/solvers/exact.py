"""The CW-SVM as the quadratic programme of the thesis, solved by cvxopt.

cvxopt is GPL-3.0-or-later. No other module imports it, and this one is loaded only when it is chosen.
"""

import cvxopt
import numpy as np
from scipy import linalg, sparse

from learning.problem import Block, Problem, Solution


def solve(problem: Problem) -> Solution:
    """The variables are u, the terms' weights, the intercept, ξ and the shared ρ.

    u stands for the unconstrained weights. They lie in the span of the training rows, so u needs no more
    coordinates than there are rows, however many words there are.
    """
    rows, terms = problem.terms.shape
    constraints, shared = problem.constraints, problem.constraints.shared
    coordinates, to_rows = _span(problem)
    sizes = [coordinates.shape[1], terms, min(rows, 1), rows, len(shared)]
    if not sum(sizes):
        return Solution([np.zeros(block.shape[1]) for block in problem.blocks], np.zeros(0), 0.0)

    def at_most(limit: float, parts: dict[int, Block]) -> tuple[sparse.coo_array, np.ndarray]:
        height = next(iter(parts.values())).shape[0]
        row = [sparse.coo_array(parts.get(i, (height, size))) for i, size in enumerate(sizes)]
        return sparse.hstack(row, dtype=float), np.full(height, limit, dtype=float)

    signs, eye = sparse.diags_array(-problem.labels.astype(float)), sparse.eye_array
    margins = {0: signs @ coordinates, 1: signs @ problem.terms, 2: signs @ np.ones((rows, sizes[2]))}
    inequalities = [
        at_most(-1, margins | {3: -eye(rows)}),
        at_most(0, {3: -eye(rows)}),
        at_most(problem.box[1], {1: eye(terms)}),
        at_most(-problem.box[0], {1: -eye(terms)}),
        *(
            at_most(0, {1: -group.differences, 4: np.outer(group.gaps, own)})
            for group, own in zip(shared, np.eye(len(shared)), strict=True)
        ),
    ]
    slacks = slice(sum(sizes[:3]), sum(sizes[:4]))
    squares = np.repeat([1.0, 1, 0, 0, 0], sizes)
    rewards = np.array([group.reward for group in shared])
    linear = -np.concatenate([np.zeros(sizes[0]), constraints.pull, np.zeros(sizes[2] + rows), rewards])
    if problem.squared:
        squares[slacks] = 2 * problem.costs
    else:
        linear[slacks] = problem.costs

    answer = cvxopt.solvers.qp(
        cvxopt.matrix(np.diag(squares)),
        cvxopt.matrix(linear),
        cvxopt.matrix(sparse.vstack([matrix for matrix, _ in inequalities]).toarray()),
        cvxopt.matrix(np.concatenate([limits for _, limits in inequalities])),
        options={"show_progress": False},
    )
    u, term_weights, intercept, *_ = np.split(np.ravel(answer["x"]), np.cumsum(sizes))
    weights = [block.T @ (to_rows @ u) for block in problem.blocks]
    return Solution(weights, term_weights, float(intercept.sum()))


def _span(problem: Problem) -> tuple[np.ndarray, np.ndarray]:
    """The rows in an orthonormal basis of their span, and that basis as combinations of rows."""
    gram = np.zeros((len(problem.labels),) * 2)
    for block in problem.blocks:
        gram += block.astype(float) @ block.astype(float).T
    values, vectors = linalg.eigh(gram)
    real = values > 1e-10 * values.max(initial=0)
    return vectors[:, real] * np.sqrt(values[real]), vectors[:, real] / np.sqrt(values[real])
