"""Which exclusions look most like mistakes, and how many of them are worth reading again."""

from dataclasses import replace
from math import ceil
from typing import NamedTuple

import numpy as np

from learning.evidence import Evidence
from learning.options import Options, Ordering
from learning.ranking import rank
from learning.text.features import Features

FOLDS = 2


class Patience(NamedTuple):
    """Both are shares of the exclusions."""

    least: float  # read again, whatever is found
    beyond: float  # read again after the last mistake


PATIENCE = Patience(least=0.25, beyond=0.1)  # chosen by benchmarks/second_look.py
LEAST_BEYOND = 20


class Reach(NamedTuple):
    depth: int  # how many of the exclusions to read again, from the likeliest mistake on
    since_last_mistake: int  # how many of those come after the last known mistake


def likeliest_mistakes(
    features: Features, evidence: Evidence, rows: np.ndarray, options: Options | None = None
) -> np.ndarray:
    """These rows, the most relevant-looking first. Each is scored by a model that was not told its label."""
    options = replace(options or Options(), ordering=Ordering.RELEVANCE)
    scores = np.zeros(len(features))
    for fold in range(FOLDS):
        # By row, so that a citation stays in its fold as more are excluded.
        if len(held_out := rows[rows % FOLDS == fold]):
            labels = evidence.labels.copy()
            labels[held_out] = 0
            fitted = rank(features, replace(evidence, labels=labels), options).scores
            scores[held_out] = (fitted[held_out] - fitted.mean()) / (fitted.std() or 1)
    return rows[np.argsort(-scores[rows], kind="stable")]


def reach(mistakes: np.ndarray, patience: Patience = PATIENCE) -> Reach:
    """`mistakes` says of each exclusion, the likeliest first, whether a second look has overturned it."""
    size, last = len(mistakes), int(np.flatnonzero(mistakes).max(initial=-1)) + 1
    beyond = max(LEAST_BEYOND, ceil(patience.beyond * size))
    depth = min(size, max(ceil(patience.least * size), last + beyond))
    return Reach(depth, depth - last)
