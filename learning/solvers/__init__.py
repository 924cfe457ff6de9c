"""The choice of solver, and the box that both take from a plain SVM."""

from dataclasses import replace

import numpy as np

from learning.optional import why_missing
from learning.options import ConstraintForm, Solver
from learning.problem import Problem, Solution, constrain
from learning.solvers import fast


def solve(problem: Problem, solver: Solver, tolerance: float, near: Solution | None = None) -> Solution:
    if solver == Solver.CVXOPT:
        if missing := why_missing("cvxopt"):  # the project may have come from another computer
            raise ModuleNotFoundError(f"{missing} Choose the fast solver.")
        from learning.solvers import exact

        return exact.solve(problem)
    return fast.solve(problem, tolerance, near)


def plain_box(problem: Problem, tolerance: float) -> tuple[float, float]:
    """τ₋ and τ₊: the extreme weights of an SVM that knows nothing of the terms, widened to hold zero."""
    plain = replace(
        problem,
        blocks=[*problem.blocks, problem.terms],
        terms=np.zeros((len(problem.labels), 0)),
        constraints=constrain([], ConstraintForm.POLARITY, (0, 0, 0)),
    )
    weights = np.concatenate(fast.solve(plain, tolerance).weights)
    return float(weights.min(initial=0)), float(weights.max(initial=0))
