"""The constrained weight space SVM as a scikit-learn estimator."""

from collections.abc import Mapping
from dataclasses import replace
from numbers import Real
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import Tags, check_scalar, compute_sample_weight
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from learning.options import ConstraintForm, Solver
from learning.problem import KAPPA, Block, Constraints, Problem, Solution, constrain, spread_reward
from learning.solvers import plain_box, solve


class LinearClassifier(ClassifierMixin, BaseEstimator):
    """Of two classes, on dense or sparse rows."""

    def decision_function(self, X: ArrayLike) -> np.ndarray:
        check_is_fitted(self)
        return validate_data(self, X, accept_sparse="csr", reset=False) @ self.coef_[0] + self.intercept_[0]

    def predict(self, X: ArrayLike) -> np.ndarray:
        positive = self.decision_function(X) > 0
        return self.classes_[positive.astype(int)]

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_class = False
        tags.input_tags.sparse = True
        return tags


class CWSVM(LinearClassifier):
    """A linear SVM whose weights for labelled features are pushed into an expert's order.

    From Wallace (2012), "Machine Learning in Health Informatics", section 3.2. `learning.problem` states
    what is minimised.

    Parameters
    ----------
    ranks : the rank of each labelled column: 1, 2, ... for the positive class, `classes_[1]`, and -1, -2, ...
        against it, strongest first. Without any this is a plain SVM.
    form : "polarity", "ranked", "linear" or "exponential".
    C : the cost of a training error, C₁.
    pair_reward, positive_reward, negative_reward : C₂ for each free pair, and C₃ and C₄ for the scales that
        the linear and exponential forms share within each polarity.
    total_reward : in place of those three, what pulls each polarity's columns in all, however many they are.
    kappa : the exponential form's rate.
    box : the least and greatest weight of a labelled column; by default, a plain SVM's extreme weights.
    loss : "hinge" or "squared_hinge".
    class_weight : as for `sklearn.svm.SVC`.
    solver : "fast", or "cvxopt" for the exact quadratic programme.
    tol : the relative duality gap at which the fast solver stops.

    Attributes
    ----------
    coef_, intercept_, classes_ : as for `sklearn.svm.LinearSVC`.
    box_ : the box that was used.
    objective_ : the value reached.
    """

    def __init__(
        self,
        ranks: Mapping[int, int] | None = None,
        *,
        form: str = "polarity",
        C: float = 1.0,
        pair_reward: float = 0.01,
        positive_reward: float = 0.01,
        negative_reward: float = 0.01,
        total_reward: float | None = None,
        kappa: float = KAPPA,
        box: tuple[float, float] | None = None,
        loss: str = "hinge",
        class_weight: Mapping[object, float] | str | None = None,
        solver: str = "fast",
        tol: float = 1e-4,
    ) -> None:
        self.ranks = ranks
        self.form = form
        self.C = C
        self.pair_reward = pair_reward
        self.positive_reward = positive_reward
        self.negative_reward = negative_reward
        self.total_reward = total_reward
        self.kappa = kappa
        self.box = box
        self.loss = loss
        self.class_weight = class_weight
        self.solver = solver
        self.tol = tol

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        matrix, targets = validate_data(self, X, y, accept_sparse="csr", dtype=np.float64)
        self.classes_, signs = two_classes(targets)
        return self._fit(matrix, signs, np.ones(len(signs)))

    def _fit(
        self, matrix: Block, signs: np.ndarray, weights: np.ndarray, near: "CWSVM | None" = None
    ) -> Self:
        """Checked rows, once `classes_` is set. A model that was fitted to like rows shortens the work."""
        self.n_features_in_, ranks = matrix.shape[1], dict(self.ranks or {})
        self._check_parameters(ranks)
        labelled = np.array(list(ranks), dtype=int)
        matrix = sparse.csr_array(matrix) if sparse.issparse(matrix) else matrix
        columns, blocks = _blocks(matrix, labelled)
        weights = weights * compute_sample_weight(self.class_weight, self.classes_[(signs > 0).astype(int)])
        problem = Problem(
            blocks=blocks,
            terms=matrix[:, labelled],
            labels=signs,
            costs=self.C * np.maximum(weights, 1e-12),
            squared=self.loss == "squared_hinge",
            constraints=self._constraints(list(ranks.values())),
            box=self.box or (-np.inf, np.inf),
        )
        if ranks and self.box is None:
            problem = replace(problem, box=plain_box(problem, self.tol))
        start = None
        if near is not None:
            start = Solution([near.coef_[0, c] for c in columns], near.coef_[0, labelled], near.intercept_[0])
        solution = solve(problem, Solver(self.solver), self.tol, start)
        self.coef_: np.ndarray = np.zeros((1, self.n_features_in_))
        self.coef_[0, np.concatenate(columns)] = np.concatenate(solution.weights)
        self.coef_[0, labelled] = solution.term_weights
        self.intercept_: np.ndarray = np.array([solution.intercept])
        self.box_, self.objective_ = problem.box, problem.objective(solution)
        return self

    def _constraints(self, ranks: list[int]) -> Constraints:
        form = ConstraintForm(self.form)
        if self.total_reward is not None:
            rewards = spread_reward(self.total_reward, ranks, form)
        elif form == ConstraintForm.RANKED:
            rewards = [self.pair_reward] * 3
        else:
            rewards = [self.pair_reward, self.positive_reward, self.negative_reward]
        return constrain(ranks, form, rewards, self.kappa)

    def _check_parameters(self, ranks: Mapping[int, int]) -> None:
        for name in ("C", "kappa", "tol"):
            check_scalar(getattr(self, name), name, Real, min_val=0, include_boundaries="neither")
        for name in ("pair_reward", "positive_reward", "negative_reward"):
            check_scalar(getattr(self, name), name, Real, min_val=0)
        check_scalar(self.total_reward or 0, "total_reward", Real, min_val=0)
        if self.loss not in ("hinge", "squared_hinge"):
            raise ValueError(f"loss is 'hinge' or 'squared_hinge', not {self.loss!r}.")
        if self.box and not -np.inf < self.box[0] <= self.box[1] < np.inf:
            raise ValueError(f"box is a finite least and greatest weight, not {self.box!r}.")
        for column, rank in ranks.items():
            if not 0 <= column < self.n_features_in_:
                raise ValueError(f"ranks names column {column}, but X has {self.n_features_in_} columns.")
            if not rank:
                raise ValueError(f"Column {column} has rank 0. Ranks run 1, 2, ... and -1, -2, ...")


def two_classes(targets: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The classes, and for each row -1 if it is of the first or 1 if of the second."""
    check_classification_targets(targets)
    classes, places = np.unique(targets, return_inverse=True)
    if (count := len(classes)) != 2:
        raise ValueError(f"Only binary classification is supported. y holds {count} class(es).")
    return classes, 2 * places - 1


def _blocks(matrix: Block, labelled: np.ndarray) -> tuple[list[np.ndarray], list[Block]]:
    """The unlabelled columns. Of a sparse matrix, empty ones are left out and full ones made dense."""
    free = np.ones(matrix.shape[1], dtype=bool)
    free[labelled] = False
    if isinstance(matrix, np.ndarray):
        return [np.flatnonzero(free)], [matrix[:, free]]
    filled = free * np.bincount(matrix.indices, minlength=len(free))
    is_full = filled == matrix.shape[0]
    some, full = np.flatnonzero((filled > 0) & ~is_full), np.flatnonzero(is_full)
    return [some, full], [matrix[:, some], matrix[:, full].toarray()]
