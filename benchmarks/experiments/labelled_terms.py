"""Section 3.2.3: F₂ by five-fold cross-validation as relevant citations are added, on balanced samples."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np
from scipy import sparse
from sklearn.metrics import fbeta_score, make_scorer
from sklearn.model_selection import GridSearchCV, StratifiedKFold, cross_val_predict
from sklearn.naive_bayes import MultinomialNB

from benchmarks.experiments import Rows
from benchmarks.expert_reviews import ExpertReview
from learning.cwsvm import CWSVM
from learning.options import ConstraintForm
from learning.problem import spread_reward
from learning.simulation.metrics import Confusion

_SIZES = {"copd": (40, 80, 120, 160, 196), "proton-beam": (50, 100, 150, 200, 243)}
_COSTS = [2.0**power for power in (-8, -6, -4, -2)]
_REWARDS = (0.3, 1, 3)
_POLARITY_LEVEL = 100  # how much likelier the lexical model finds a term in its own class


def columns(review: ExpertReview) -> list[str]:
    return [f"{size} relevant" for size in _SIZES[review.name]]


def _tuned(model: CWSVM, grid: object, matrix: sparse.csr_array, relevant: np.ndarray) -> CWSVM:
    scorer = make_scorer(fbeta_score, beta=2, zero_division=0)
    return GridSearchCV(model, grid, scoring=scorer, cv=2).fit(matrix, relevant).best_estimator_


def _lexical_model(signs: np.ndarray) -> np.ndarray:
    """Each word's chance in the irrelevant and the relevant class, from the terms' polarities alone."""
    chances = np.array([np.where(signs == sign, 1, 1 / _POLARITY_LEVEL) for sign in (-1, 1)])
    chances[:, signs == 0] = 0
    chances /= np.count_nonzero(signs)
    chances[:, signs == 0] = (1 - chances.sum(axis=1, keepdims=True)) / np.count_nonzero(signs == 0)
    return chances


def _pooled(matrix: sparse.csr_array, relevant: np.ndarray, ranks: dict[int, int]) -> np.ndarray:
    """Pooling multinomials: word weights from naive Bayes and the lexical model, mixed by their errors."""
    signs = np.zeros(matrix.shape[1])
    signs[list(ranks)] = np.sign(list(ranks.values()))
    lexical = _lexical_model(signs)
    bayes = np.exp(MultinomialNB().fit(matrix, relevant).feature_log_prob_)
    calls = (
        cross_val_predict(MultinomialNB(), matrix, relevant, cv=2),
        matrix @ np.log(lexical[1] / lexical[0]) > 0,
    )
    found = [Confusion.of(relevant, called) for called in calls]
    errors = np.clip([(1 - f.specificity + 10 * (1 - f.sensitivity)) / 11 for f in found], 0.001, 0.499)
    trust = np.log((1 - errors) / errors)
    pooled = trust[0] * bayes + trust[1] * lexical
    return np.log(pooled[1] / pooled[0])


def _predictions(
    review: ExpertReview, train: np.ndarray, test: np.ndarray
) -> Iterator[tuple[str, np.ndarray]]:
    matrix, relevant, unseen = review.binary_words[train], review.relevant[train], review.binary_words[test]
    yield "Naive Bayes", MultinomialNB().fit(matrix, relevant).predict(unseen)
    yield "Pooling multinomials", unseen @ _pooled(matrix, relevant, review.ranks) > 0
    plain = _tuned(CWSVM(tol=1e-3), {"C": _COSTS}, matrix, relevant)
    yield "SVM", plain.predict(unseen)
    box = (plain.coef_.min(), plain.coef_.max())
    for form in ConstraintForm:
        names = ("pair_reward", "positive_reward", "negative_reward")
        rewards = (spread_reward(total, list(review.ranks.values()), form) for total in _REWARDS)
        grid = [{name: [value] for name, value in zip(names, each, strict=True)} for each in rewards]
        model = CWSVM(review.ranks, form=form, C=plain.C, box=box, tol=1e-3)
        yield f"CW-SVM, {form}", _tuned(model, grid, matrix, relevant).predict(unseen)


def rows(review: ExpertReview) -> Rows:
    rng, results = np.random.default_rng(0), defaultdict(list)
    relevant, irrelevant = rng.permutation(np.flatnonzero(review.relevant)), np.flatnonzero(~review.relevant)
    for size in _SIZES[review.name]:
        pool = np.concatenate([relevant[:size], irrelevant])
        for train, test in StratifiedKFold(5, shuffle=True, random_state=0).split(
            pool, review.relevant[pool]
        ):
            for name, called in _predictions(review, review.balanced(pool[train], rng), pool[test]):
                results[name].append(Confusion.of(review.relevant[pool[test]], called).f2)
    return ((name, np.reshape(scores, (-1, 5)).mean(axis=1)) for name, scores in results.items())
