"""Bagged, undersampled CW-SVMs as a scikit-learn estimator."""

from collections.abc import Iterator
from math import ceil
from numbers import Integral, Real
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse
from sklearn.base import clone
from sklearn.utils import check_array, check_consistent_length, check_scalar
from sklearn.utils.validation import validate_data

from learning.cwsvm import CWSVM, LinearClassifier, two_classes
from learning.problem import Block

BAGS = 11
_FLOATS = [np.float64, np.float32]


class BaggedCWSVM(LinearClassifier):
    """The mean of CW-SVMs, each fitted to every positive row and to its own draw of the negative ones.

    From Wallace (2012), "Machine Learning in Health Informatics", section 2.2.3. The positive class is
    `classes_[1]`, which should be the rare one.

    Parameters
    ----------
    estimator : the `CWSVM` that is cloned for each bag; by default, a plain one.
    n_estimators : the number of bags.
    ratio : a bag draws at most this many negative rows for each positive one.
    max_share : and at most this share of them, so that bags differ while negative rows are few.
    n_unlabelled : the most unlabelled rows that a bag draws, if `fit` is given any. They count as negative.
    unlabelled_weight : what those weigh together, where a labelled row weighs 1.
    random_state : a seed, or a numpy generator.

    Attributes
    ----------
    estimators_ : the fitted CW-SVMs.
    estimators_samples_ : the labelled rows of each.
    coef_, intercept_, classes_ : of their mean, as for `sklearn.svm.LinearSVC`.
    """

    def __init__(
        self,
        estimator: CWSVM | None = None,
        *,
        n_estimators: int = BAGS,
        ratio: float = 1,
        max_share: float = 0.8,
        n_unlabelled: int = 50,
        unlabelled_weight: float = 1.0,
        random_state: int | np.random.Generator | None = None,
    ) -> None:
        self.estimator = estimator
        self.n_estimators = n_estimators
        self.ratio = ratio
        self.max_share = max_share
        self.n_unlabelled = n_unlabelled
        self.unlabelled_weight = unlabelled_weight
        self.random_state = random_state

    def fit(
        self,
        X: ArrayLike,
        y: ArrayLike,
        sample_weight: ArrayLike | None = None,
        unlabelled: ArrayLike | None = None,
    ) -> Self:
        """`unlabelled` holds rows of unknown class, most of which are thought to be negative."""
        self._check_parameters()
        matrix, targets = validate_data(self, X, y, accept_sparse="csr", dtype=_FLOATS)
        self.classes_, signs = two_classes(targets)
        weights = _checked_weights(sample_weight, signs)
        known = len(signs)
        if unlabelled is not None:
            matrix = _stack(matrix, validate_data(self, unlabelled, accept_sparse="csr", reset=False))
        unknown = matrix.shape[0] - known
        size = min(self.n_unlabelled, ceil(self.max_share * unknown))
        signs = np.append(signs, np.full(unknown, -1))
        weights = np.append(weights, np.full(unknown, self.unlabelled_weight / max(size, 1)))

        rng = np.random.default_rng(self.random_state)
        self.estimators_: list[CWSVM] = []
        self.estimators_samples_ = list(
            _draw_bags(signs[:known], self.ratio, self.max_share, self.n_estimators, rng)
        )
        # Dealt like cards, so that no unlabelled row is drawn twice before all have been drawn once.
        dealt = np.resize(known + rng.permutation(unknown), (self.n_estimators, size))
        for labelled, others in zip(self.estimators_samples_, dealt, strict=True):
            rows, svm = np.concatenate([labelled, others]), clone(self.estimator or CWSVM())
            svm.classes_ = self.classes_
            svm._fit(matrix[rows], signs[rows], weights[rows], *self.estimators_[-1:])
            self.estimators_.append(svm)
        self.coef_ = np.mean([svm.coef_ for svm in self.estimators_], axis=0)
        self.intercept_ = np.mean([svm.intercept_ for svm in self.estimators_], axis=0)
        return self

    def _check_parameters(self) -> None:
        if not isinstance(self.estimator, CWSVM | None):
            raise TypeError(f"estimator is a CWSVM, not {self.estimator!r}.")
        check_scalar(self.n_estimators, "n_estimators", Integral, min_val=1)
        check_scalar(self.n_unlabelled, "n_unlabelled", Integral, min_val=0)
        check_scalar(self.unlabelled_weight, "unlabelled_weight", Real, min_val=0)
        check_scalar(self.ratio, "ratio", Real, min_val=0, include_boundaries="neither")
        check_scalar(self.max_share, "max_share", Real, min_val=0, max_val=1, include_boundaries="right")


def draw_size(positive: int, negative: int, ratio: float, max_share: float) -> int:
    """How many of the labelled negative rows a bag holds."""
    return max(1, int(min(ratio * positive, max_share * negative)))


def _draw_bags(
    signs: np.ndarray, ratio: float, max_share: float, bags: int, rng: np.random.Generator
) -> Iterator[np.ndarray]:
    """The rows of each bag: every positive one, and a fresh draw of the negative ones."""
    positive, negative = np.flatnonzero(signs > 0), np.flatnonzero(signs < 0)
    size = draw_size(len(positive), len(negative), ratio, max_share)
    for _ in range(bags):
        yield np.concatenate([positive, np.sort(rng.permutation(negative)[:size])])


def _checked_weights(given: ArrayLike | None, signs: np.ndarray) -> np.ndarray:
    if given is None:
        return np.ones(len(signs))
    weights = check_array(given, ensure_2d=False, dtype=np.float64, input_name="sample_weight")
    check_consistent_length(weights, signs)
    if weights.ndim != 1 or weights.min() < 0 or not weights.any():
        raise ValueError("sample_weight holds one number for each row: none negative, and not all zero.")
    return weights


def _stack(upper: Block, lower: Block) -> Block:
    if sparse.issparse(upper) or sparse.issparse(lower):
        return sparse.vstack([sparse.csr_array(upper), sparse.csr_array(lower)], "csr", upper.dtype)
    return np.vstack([upper, lower])
