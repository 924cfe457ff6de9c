"""Section 5.4: U₁₉ over the whole pool after some decisions, for each ordering. Means of five starts."""

from dataclasses import replace

import numpy as np

from benchmarks.experiments import Rows
from benchmarks.expert_reviews import ExpertReview
from learning.options import Options, Ordering
from learning.simulation.replay import outcome_of_stopping, replay
from learning.text.features import Features

_DECISIONS = (25, 50, 100, 200, 400, 600)


def columns(review: ExpertReview) -> list[str]:
    return [f"{decisions} decisions" for decisions in _DECISIONS]


def rows(review: ExpertReview) -> Rows:
    """Only CoFeature sees the terms, and the classifier that is judged never does."""
    features, plain = Features(review.documents), replace(review.evidence, terms={})
    for ordering, evidence in (
        (Ordering.RANDOM, plain),
        (Ordering.UNCERTAINTY, plain),
        (Ordering.COFEATURE, review.evidence),
        (Ordering.COFEATURE_CWSVM, review.evidence),
        (Ordering.RELEVANCE, plain),
    ):
        runs = []
        for seed in range(5):
            options = Options(ordering=ordering, seed=seed)
            until = 0 if ordering == Ordering.RANDOM else max(_DECISIONS)
            done = replay(features, review.relevant, review.start(seed), evidence, options, until)
            runs.append([outcome_of_stopping(done, n, features, plain, options).u19 for n in _DECISIONS])
        yield ordering, np.mean(runs, axis=0)
