"""Measures of a classifier, of probabilities and of a screening order. `relevant` is always boolean."""

import math
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple, Self

import numpy as np


def _share(part: float, whole: float) -> float:
    return float(part / whole) if whole else math.nan


@dataclass(frozen=True)
class Confusion:
    """A measure whose denominator is empty is NaN."""

    true_positives: int
    false_positives: int
    false_negatives: int
    true_negatives: int

    @classmethod
    def of(cls, relevant: np.ndarray, predicted: np.ndarray) -> Self:
        both = (predicted & relevant, predicted & ~relevant, ~predicted & relevant, ~predicted & ~relevant)
        return cls(*(int(cell.sum()) for cell in both))

    @property
    def sensitivity(self) -> float:
        return _share(self.true_positives, self.true_positives + self.false_negatives)

    @property
    def specificity(self) -> float:
        return _share(self.true_negatives, self.true_negatives + self.false_positives)

    @property
    def precision(self) -> float:
        return _share(self.true_positives, self.true_positives + self.false_positives)

    @property
    def f2(self) -> float:
        hits = 5 * self.true_positives
        return _share(hits, hits + 4 * self.false_negatives + self.false_positives)

    @property
    def f2_specificity(self) -> float:
        """F₂ with specificity in the place of precision."""
        return _share(5 * self.specificity * self.sensitivity, 4 * self.specificity + self.sensitivity)

    @property
    def g_mean(self) -> float:
        return math.sqrt(self.sensitivity * self.specificity)


class Brier(NamedTuple):
    overall: float
    relevant: float
    irrelevant: float


def brier(relevant: np.ndarray, probabilities: np.ndarray) -> Brier:
    errors = (relevant - probabilities) ** 2
    return Brier(*(_share(part.sum(), len(part)) for part in (errors, errors[relevant], errors[~relevant])))


def loss(relevant_in_order: np.ndarray) -> float:
    """The area between the recall curve and the best one: 0 is perfect, 0.5 random and 1 the worst."""
    irrelevant_before = np.cumsum(~relevant_in_order)[relevant_in_order]
    return _share(irrelevant_before.sum(), relevant_in_order.sum() * (~relevant_in_order).sum())


def screened_to_recall(relevant_in_order: np.ndarray, recall: float = 0.95) -> int:
    """How many citations had been screened when that share of the relevant ones was found."""
    positions = np.flatnonzero(relevant_in_order)
    needed = math.ceil(Fraction(str(recall)) * len(positions))
    return int(positions[needed - 1]) + 1 if needed else 0


def work_saved(relevant_in_order: np.ndarray, recall: float = 0.95) -> float:
    """The share of the pool left unread at that recall, less what a random order would leave."""
    return recall - _share(screened_to_recall(relevant_in_order, recall), len(relevant_in_order))


def utility(sensitivity: float, workload: float, weight: float = 19) -> float:
    """U_λ, where λ = (1 − p) / p for the chance p of relevance below which a lead would skip a citation."""
    return (weight * sensitivity + 1 - workload) / (weight + 1)


class Outcome(NamedTuple):
    sensitivity: float
    workload: float
    u19: float


def outcome(relevant: np.ndarray, read: np.ndarray) -> Outcome:
    """What reading only some of the pool finds and costs."""
    sensitivity, workload = Confusion.of(relevant, read).sensitivity, _share(read.sum(), len(read))
    return Outcome(sensitivity, workload, utility(sensitivity, workload))
