"""The orders in which citations can be served. Each gives sort keys, the weightiest first, higher sooner."""

from dataclasses import replace

import numpy as np
from scipy.special import expit

from learning.evidence import Evidence
from learning.forecasts.reading_time import MIN_SECONDS, ReadingTime
from learning.options import ConstraintForm, Options, Ordering
from learning.text.features import Features
from learning.training import Trainer, average, term_matrix, undersample


def sort_keys(
    features: Features, evidence: Evidence, options: Options, scores: np.ndarray
) -> list[np.ndarray]:
    """Ties, and so everything under the random ordering, are left to chance."""
    if options.ordering == Ordering.RANDOM:
        return []
    if options.ordering == Ordering.RELEVANCE or not evidence.has_both_kinds:
        return [scores]
    if options.ordering == Ordering.VALUE_PER_SECOND:
        seconds = ReadingTime().predict(features.words) if evidence.seconds is None else evidence.seconds
        return [_value(scores) / np.fmax(seconds, MIN_SECONDS)]
    if options.ordering == Ordering.UNCERTAINTY:
        return [-abs(margins(features, evidence, options))]
    plain = margins(features, replace(evidence, terms={}), options)
    if options.ordering == Ordering.COFEATURE:
        return cofeature(plain, term_log_odds(evidence))
    return cofeature(plain, margins(features, evidence, replace(options, form=ConstraintForm.EXPONENTIAL)))


def term_log_odds(evidence: Evidence) -> np.ndarray:
    """log((positive terms present + 1) / (negative terms present + 1)), for each row."""
    present = term_matrix(evidence)
    positive = np.array([term.level > 0 for term in evidence.terms], dtype=float)
    return np.log1p(present @ positive) - np.log1p(present @ (1 - positive))


def cofeature(plain: np.ndarray, second_view: np.ndarray) -> list[np.ndarray]:
    """Where the two disagree, the second view's surest first; then the plain SVM's least sure."""
    return [np.where(plain * second_view < 0, abs(second_view), 0), -abs(plain)]


def margins(features: Features, evidence: Evidence, options: Options) -> np.ndarray:
    """Scores from balanced bags: the ranking's own favour relevance so much that zero is no boundary."""
    trainer = Trainer(features.space, evidence, options)
    bags = undersample(evidence.labels, 1, np.random.default_rng(options.seed))
    return trainer.score(average([trainer.fit_evenly(rows) for rows in bags]))


def _value(scores: np.ndarray) -> np.ndarray:
    """A rough chance of relevance: one in twenty for a middling score, even at 1.5 deviations above it."""
    return expit(2 * (scores - scores.mean()) / max(scores.std(), 1e-9) - 3)
