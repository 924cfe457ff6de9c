"""Two simulated reviewers screen a finished review: one alone, with a second look, or both in full."""

from enum import StrEnum
from typing import NamedTuple

import numpy as np
from scipy.stats import rankdata
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_predict

from learning.evidence import Evidence
from learning.second_look import Patience, likeliest_mistakes, reach
from learning.text.features import Features

MISSED = 0.13  # of the relevant citations, by one reviewer (Gartlehner et al. 2020)
KEPT = 0.05  # of the irrelevant ones


class Mistakes(StrEnum):
    RANDOM = "random"
    HARD = "on hard citations"


class Result(NamedTuple):
    recall: float
    votes: float  # as a share of dual screening's


def error_rates(features: Features, relevant: np.ndarray, mistakes: Mistakes) -> np.ndarray:
    """Each citation's chance of a wrong vote, the same for every reviewer.

    A citation is hard as far as its text resembles the other class. The chance grows with the square of its
    place by hardness, at which two reviewers both miss 3%, as in the trial that `MISSED` is from.
    """
    rates = np.where(relevant, MISSED, KEPT)
    if mistakes == Mistakes.HARD:
        model = LogisticRegression(C=10, class_weight="balanced")
        scores = cross_val_predict(model, features.space.topics, relevant, method="decision_function")
        for kind, hardness in ((relevant, -scores), (~relevant, scores)):
            rates[kind] *= 3 * ((rankdata(hardness[kind]) - 0.5) / kind.sum()) ** 2
    return rates


class Pair:
    """Every conflict is resolved rightly. The exclusions are put in order once, after the first reading."""

    def __init__(self, features: Features, relevant: np.ndarray, rates: np.ndarray, seed: int) -> None:
        first, second = (np.random.default_rng(seed).random((2, len(relevant))) < rates) != relevant
        told = Evidence(np.where(first, 1, -1).astype(np.int8))
        order = likeliest_mistakes(features, told, np.flatnonzero(~first))
        self._caught = (relevant & second)[order]
        self._found, self._relevant, self._size = (relevant & first).sum(), relevant.sum(), len(relevant)

    @property
    def single(self) -> Result:
        return self._after(0)

    @property
    def dual(self) -> Result:
        return Result(self._after(len(self._caught)).recall, 1)

    def for_votes(self, share: float) -> Result:
        """Looking until that share of dual screening's votes is spent."""
        return self._after(min(len(self._caught), int((2 * share - 1) * self._size)))

    def while_it_pays(self, patience: Patience) -> Result:
        places, read = np.arange(len(self._caught)), 0
        while (depth := reach(self._caught & (places < read), patience).depth) > read:
            read = depth
        return self._after(read)

    def _after(self, looks: int) -> Result:
        found = self._found + self._caught[:looks].sum()
        return Result(float(found / self._relevant), (self._size + looks) / (2 * self._size))
