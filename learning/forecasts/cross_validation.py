"""The points of a learning curve: how well a model of the first decisions tells held-out ones apart."""

import numpy as np
from scipy import sparse
from sklearn.metrics import roc_auc_score
from sklearn.svm import LinearSVC

from learning.forecasts.learning_curve import Points
from learning.text.features import Features

FOLDS = 3
STEP = 16
# These bound the cost, however many decisions there are.
MAX_POINTS = 36
MAX_TRAINED_A_CLASS = 1500
MAX_TESTED = 2000


def measure_curve(features: Features, rows: np.ndarray, relevant: np.ndarray, seed: int = 0) -> Points:
    """`rows` are the screened rows of `features` in the order screened, and `relevant` their decisions.

    Each fold is tested on the same citations at every point, so that the points differ by learning alone.
    There are no points until each kind of decision has been made twice for each fold.
    """
    rows, relevant = np.asarray(rows, dtype=int), np.asarray(relevant, dtype=bool)
    kinds = np.flatnonzero(relevant), np.flatnonzero(~relevant)
    if min(map(len, kinds)) < 2 * FOLDS:
        return Points(np.zeros(0, dtype=int), np.zeros(0), np.zeros(0))
    step = STEP * -(-len(rows) // (STEP * MAX_POINTS))
    sizes = np.arange(step, len(rows) + 1, step)
    # With two of each kind, every fold has one to train on.
    sizes = sizes[sizes > max(kind[1] for kind in kinds)]
    luck = np.random.default_rng(seed).random(len(rows))

    def sample(positions: np.ndarray, most: int) -> np.ndarray:
        return positions[np.argsort(luck[positions])[:most]]

    measures = np.zeros((len(sizes), 2))
    for fold in range(FOLDS):
        held_out = [kind[fold::FOLDS] for kind in kinds]
        tested = [sample(kind, MAX_TESTED // 2) for kind in held_out]
        weights = np.concatenate(
            [np.full(len(t), len(h) / len(t)) for t, h in zip(tested, held_out, strict=True)]
        )
        test = np.concatenate(tested)
        test_vectors = features.space.sparse[rows[test]]
        trainable = [np.setdiff1d(kind, held) for kind, held in zip(kinds, held_out, strict=True)]
        for point, size in enumerate(sizes):
            train = np.concatenate([sample(kind[kind < size], MAX_TRAINED_A_CLASS) for kind in trainable])
            scores = _scores(features.space.sparse[rows[train]], relevant[train], test_vectors, seed)
            accuracy = np.average((scores > 0) == relevant[test], weights=weights)
            measures[point] += roc_auc_score(relevant[test], scores), accuracy
    return Points(sizes, *(measures.T / FOLDS))


def _scores(train: sparse.csr_array, relevant: np.ndarray, test: sparse.csr_array, seed: int) -> np.ndarray:
    """One plain SVM stands in for the ranking's bags, at a small share of their cost."""
    if not train.nnz:
        return np.zeros(test.shape[0])
    model = LinearSVC(C=0.1, class_weight="balanced", dual=True, tol=0.01, random_state=seed)
    return model.fit(train, relevant).decision_function(test)
