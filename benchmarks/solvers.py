"""The fast solver against cvxopt, on the same problems: COPD with its experts' terms."""

import time
from itertools import product

import numpy as np
from sklearn.utils import compute_sample_weight

from benchmarks.expert_reviews import ExpertReview, expert_reviews
from learning.options import ConstraintForm
from learning.problem import Problem, constrain
from learning.solvers import exact, fast


def compare(review: ExpertReview, rows: np.ndarray, form: ConstraintForm, squared: bool) -> str:
    matrix, ranks = review.binary_words[rows], list(review.ranks.values())
    problem = Problem(
        blocks=[matrix[:, len(ranks) :]],
        terms=matrix[:, : len(ranks)],
        labels=np.where(review.relevant[rows], 1, -1),
        costs=0.02 * compute_sample_weight("balanced", review.relevant[rows]),
        squared=squared,
        constraints=constrain(ranks, form, (0.01, 0.01, 0.01)),
        box=(-0.3, 0.3),
    )
    seconds, values = [], []
    for solve in (exact.solve, fast.solve):
        began = time.process_time()
        solution = solve(problem)
        seconds.append(time.process_time() - began)
        values.append(problem.objective(solution))
    return (
        f"{len(rows):9}  {form:13}{'squared hinge' if squared else 'hinge':15}{seconds[0]:8.2f}"
        f"{seconds[1]:8.3f}{seconds[0] / seconds[1]:7.0f}{abs(values[1] / values[0] - 1):14.0e}"
    )


def main() -> None:
    review = next(review for review in expert_reviews() if review.name == "copd")
    whole = np.arange(len(review.documents))
    print(f"{review.binary_words.shape[1]:,} words, {len(review.terms)} terms; seconds of CPU")
    print(f"citations  {'form':13}{'loss':15}{'cvxopt':>8}{'fast':>8}{'ratio':>7}{'relative gap':>14}")
    for form, squared in product(ConstraintForm, (True, False)):
        print(compare(review, review.balanced(whole, np.random.default_rng(0)), form, squared), flush=True)
    for form, squared in product((ConstraintForm.RANKED, ConstraintForm.EXPONENTIAL), (True, False)):
        print(compare(review, whole, form, squared), flush=True)


if __name__ == "__main__":
    main()
